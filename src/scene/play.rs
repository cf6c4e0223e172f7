//! A scene under way, and its latest frame.

use anyhow::Result;
use fogline::fog::Camera;
use fogline::geometry::{Point, Rect};
use fogline::sight::Eye;
use glam::UVec2;

use super::{Frame, Scene};

pub struct Play {
    pub scene: Box<dyn Scene>,
    pub frame: Frame,
    /// If any, these see in place of all the scene's own eyes.
    pub eyes: Vec<Eye>,
    /// The world at the picture's top left and bottom right, if the user has fixed them.
    pub view: Option<[Point; 2]>,
}

impl Play {
    pub fn new(scene: Box<dyn Scene>) -> Self {
        let mut play = Self { scene, frame: Frame::default(), eyes: Vec::new(), view: None };
        play.describe(1.0);
        play
    }

    /// Lets the scene play itself for a tick.
    pub fn play_itself(&mut self) -> Result<()> {
        let input = self.scene.autopilot();
        self.scene.tick(&input)?;
        self.describe(1.0);
        Ok(())
    }

    pub fn describe(&mut self, blend: f64) {
        self.frame.clear();
        self.scene.describe(blend, &mut self.frame);
        if !self.eyes.is_empty() {
            self.frame.teams.iter_mut().for_each(Vec::clear);
            self.frame.eyes(self.frame.team).extend(&self.eyes);
        }
    }

    pub fn camera(&self, size: UVec2) -> Camera {
        if let Some([top_left, bottom_right]) = self.view {
            return Camera::new(top_left, bottom_right, size);
        }
        let camera = Camera::fit(self.frame.view.unwrap_or(Rect::new(Point::ZERO, Point::ONE)), size);
        if self.frame.y_up { camera.flipped() } else { camera }
    }
}
