//! The scenes, and the one table that lists them. None imports another.

mod crowd;
mod sandbox;

use anyhow::Result;

use crate::scene::{Scene, Setup};

pub use sandbox::{Sandbox, home_map, start_eyes};

pub struct Entry {
    pub name: &'static str,
    pub start: fn(Setup) -> Result<Box<dyn Scene>>,
    /// Whether it takes `Setup::eyes` itself. Otherwise they are laid over its frames.
    pub takes_eyes: bool,
    /// Whether it takes `Setup::viewers`.
    pub takes_viewers: bool,
}

/// It also shows map files.
pub const SANDBOX: &Entry = &SCENES[0];

pub const SCENES: &[Entry] = &[
    Entry { name: "sandbox", start: sandbox::start, takes_eyes: true, takes_viewers: false },
    Entry { name: "crowd", start: crowd::start, takes_eyes: false, takes_viewers: true },
];

pub fn find(name: &str) -> Option<&'static Entry> {
    SCENES.iter().find(|entry| entry.name == name)
}
