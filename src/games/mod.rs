//! The scenes, and the one table that lists them. None imports another.

mod bingo;
mod crowd;
mod runner;
mod sandbox;
mod shooter;
mod swing;
#[cfg(test)]
mod tests;
mod towers;

use anyhow::Result;

use crate::scene::{Arcade, Game, Scene, Setup};

pub use sandbox::{Sandbox, home_map, start_eyes};

pub struct Entry {
    pub name: &'static str,
    pub start: fn(Setup) -> Result<Box<dyn Scene>>,
    /// Whether it takes `Setup::eyes` itself. Otherwise they are laid over its frames.
    pub takes_eyes: bool,
    /// Whether it takes `Setup::viewers`.
    pub takes_viewers: bool,
}

impl Entry {
    const fn game<G: Game>(name: &'static str) -> Self {
        Self { name, start: Arcade::<G>::start, takes_eyes: false, takes_viewers: false }
    }
}

/// It also shows map files.
pub const SANDBOX: &Entry = &SCENES[0];

pub const SCENES: &[Entry] = &[
    Entry { name: "sandbox", start: sandbox::start, takes_eyes: true, takes_viewers: false },
    Entry { name: "crowd", start: crowd::start, takes_eyes: false, takes_viewers: true },
    Entry::game::<shooter::Shooter>("shooter"),
    Entry::game::<swing::Swing>("swing"),
    Entry::game::<towers::Towers>("towers"),
    Entry::game::<runner::Runner>("runner"),
    Entry::game::<bingo::Bingo>("bingo"),
];

pub fn find(name: &str) -> Option<&'static Entry> {
    SCENES.iter().find(|entry| entry.name == name)
}
