//! The scenes, and the one table that lists them. None imports another.

mod bingo;
mod crowd;
mod duel;
#[cfg(test)]
mod endurance;
mod runner;
mod sandbox;
mod shooter;
mod swing;
#[cfg(test)]
mod tests;
mod towers;

use anyhow::Result;
use fogline::map::Map;

use crate::scene::online::Lobby;
use crate::scene::{Arcade, Scene, Setup};

pub use sandbox::{Sandbox, home_map, start_eyes};

pub struct Entry {
    pub name: &'static str,
    /// A line and a JPEG for the start screen.
    pub about: &'static str,
    pub picture: &'static [u8],
    pub start: fn(Setup) -> Result<Box<dyn Scene>>,
    /// Whether it takes `Setup::eyes` itself. Otherwise they are laid over its frames.
    pub takes_eyes: bool,
    /// Whether it takes `Setup::viewers`.
    pub takes_viewers: bool,
    /// Whether it takes `Setup::venue`.
    pub takes_venue: bool,
}

/// An entry whose picture is the one of its name in assets/pictures.
macro_rules! entry {
    ($name:literal, $start:expr, $about:literal) => {
        Entry {
            name: $name,
            about: $about,
            picture: include_bytes!(concat!("../../assets/pictures/", $name, ".jpg")),
            start: $start,
            takes_eyes: false,
            takes_viewers: false,
            takes_venue: false,
        }
    };
}

/// It also shows map files.
pub const SANDBOX: &Entry = &SCENES[0];

pub const SCENES: &[Entry] = &[
    Entry { takes_eyes: true, ..entry!("sandbox", sandbox::start, "Walk an abbey, and edit its walls") },
    Entry { takes_viewers: true, ..entry!("crowd", crowd::start, "Two teams explore a town") },
    Entry { takes_venue: true, ..entry!("shooter", shooter::start, "Hold off zombies by torchlight") },
    entry!("swing", Arcade::<swing::Swing>::start, "Rope by rope over endless mountains"),
    entry!("towers", Arcade::<towers::Towers>::start, "Towers shoot only what they can see"),
    entry!("runner", Arcade::<runner::Runner>::start, "Jump the blocks, ever faster"),
    entry!("bingo", Arcade::<bingo::Bingo>::start, "Light up twelve lines of fruit"),
    Entry { takes_venue: true, ..entry!("duel", duel::start, "Stalk a swordsman among pillars") },
];

/// All that a server hosts: duels on `arena`, and co-op battles whose levels count up from `seed`. No player
/// may learn `secret`, from which the zombies take their chances.
pub fn lobby(arena: Option<&Map>, seed: u64, secret: u64) -> Result<Lobby> {
    Ok(Lobby::new(vec![duel::hosting(arena)?, shooter::hosting(seed, secret)]))
}

pub fn find(name: &str) -> Option<&'static Entry> {
    SCENES.iter().find(|entry| entry.name == name)
}
