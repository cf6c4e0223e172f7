//! What a scene is: input in, a fixed tick, a description of the frame out. A scene never touches a
//! clock, a socket, the GPU or egui.

mod arcade;
mod cover;
mod debris;
mod floor;
mod frame;
mod hud;
mod input;
mod mark;
mod motion;
pub mod online;
mod play;
mod sheet;
mod terrain;
mod ticker;
mod wander;

use std::ops::RangeInclusive;

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::map::Map;
use fogline::sight::{Eye, World};
use rand::RngExt;

pub use arcade::{Arcade, Game};
pub use cover::Cover;
pub use debris::{Debris, Spray};
pub use floor::Floor;
pub use frame::Frame;
pub use hud::{Card, Label, Readout};
pub use input::{Input, Key};
pub use mark::{Color, Mark};
pub use motion::{Follower, Moving, stretch_around};
pub use play::Play;
pub use sheet::{Reel, Sheet, Sprite};
pub use terrain::{Layer, Pen, Terrain, wall_color};
pub use ticker::{TICK_SECONDS, Ticker};
pub use wander::Wanderer;

/// Seeded alike on every machine, unlike rand's standard generator across its releases.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn somewhere_in(area: Rect, random: &mut Random) -> Point {
    area.min + area.size() * Point::new(random.random(), random.random())
}

pub trait Scene: std::any::Any {
    /// Moves on by one tick.
    fn tick(&mut self, input: &Input) -> Result<()>;

    /// What a player would do next, for when there is none.
    fn autopilot(&mut self) -> Input {
        Input::default()
    }

    fn world(&self) -> &World;

    /// Fills in a cleared `frame`, `blend` of the way from the last tick but one to the last.
    fn describe(&mut self, blend: f64, frame: &mut Frame);

    /// Offers its tunables.
    fn tune(&mut self, knobs: &mut dyn Knobs);

    /// Its keys, and what each does.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    /// How the round stands, if it is a game. The left mouse button is then the game's, and does not pan.
    fn score(&self) -> Option<Score> {
        None
    }

    /// Whether it is played on a server. It then cannot be paused, and loses its seat unless it is ticked.
    fn is_online(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: u64,
    /// Whether the round is over.
    pub is_final: bool,
}

/// The controls that a scene can offer, whatever draws them.
pub trait Knobs {
    fn slider(&mut self, label: &str, value: &mut f64, range: RangeInclusive<f64>);
    fn count(&mut self, label: &str, value: &mut usize, range: RangeInclusive<usize>);
    fn toggle(&mut self, label: &str, value: &mut bool);
    /// Whether it was pressed.
    fn button(&mut self, label: &str) -> bool;
}

/// What the user asked of a scene.
#[derive(Clone, Default)]
pub struct Setup {
    pub seed: u64,
    /// A map file to show in place of the scene's own.
    pub map: Option<Map>,
    /// Eyes to use in place of the scene's own, in world coordinates.
    pub eyes: Vec<Eye>,
    pub gaze: Gaze,
    /// How many viewers a scene with a crowd starts with.
    pub viewers: Option<usize>,
    /// The server and the room to play in.
    pub venue: Option<online::Venue>,
}

/// A range and a cone, as far as they were given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaze {
    pub range: Option<f64>,
    pub facing: Option<f64>,
    pub fov: Option<f64>,
}

impl Gaze {
    pub fn over(&self, eye: Eye) -> Eye {
        let eye = eye.with_cone(self.facing.unwrap_or(eye.facing), self.fov.unwrap_or(eye.fov));
        eye.with_range(self.range.unwrap_or(eye.range))
    }
}
