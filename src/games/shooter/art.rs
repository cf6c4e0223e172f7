//! What is where on the shooter's sprite sheet.

use std::ops::Range;

use crate::scene::{Color, Reel, Sheet};

pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/shooter.svg"), cell: [64, 64], detail: 2 };

/// The colour of the clothes on the sheet, which each wearer swaps for its own.
pub const CLOTH: Color = Color::hex(0xe000e0);

/// Both are driven by the distance walked.
pub const ZOMBIE: Reel = Reel { first: 0, cells: 4, each: 13.0 };
pub const BOOTS: Reel = Reel { first: 4, cells: 4, each: 16.0 };
/// With each weapon in turn.
pub const SOLDIER: u32 = 8;
pub const FALLEN: u32 = 11;
/// Whole, then cracked.
pub const CRATE: u32 = 12;
pub const PLANKS: u32 = 14;
pub const MEDKIT: u32 = 15;
pub const BLOOD: u32 = 16;
pub const FLASH: u32 = 17;
pub const GLOW: u32 = 18;
pub const LAMP: u32 = 19;
pub const LITTER: Range<u32> = 20..24;
