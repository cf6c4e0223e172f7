//! The endless mountains: added ahead of the camera, and dropped behind it.

use std::collections::VecDeque;

use fogline::geometry::{Circle, Point, ring_contains, ring_edges};
use rand::seq::IndexedRandom;

use super::HEIGHT;
use crate::scene::Random;

pub const SPACING: f64 = 10.8;
/// How far the ridge reaches to each side of the camera, at least: enough for a very wide window.
pub const REACH: f64 = 1200.0;
/// Where the rock ends, far below the screen.
const DEPTH: f64 = 3.0 * HEIGHT;

/// Heights over the bottom of the screen. Below 0 is a chasm.
#[rustfmt::skip]
pub const PROFILES: [&[i16]; 10] = [
    &[20, 26, 22, 30, 24, 20],
    &[20, 32, 48, 58, 55, 66, 72, 64, 50, 44, 30, 22],
    &[22, 40, 72, 96, 138, 172, 210, 180, 150, 142, 104, 70, 46, 24],
    &[20, 34, 60, 92, 110, 140, 158, 140, 118, 108, 122, 150, 176, 194, 170, 134, 116, 80, 58, 36, 22],
    &[24, 44, 84, 118, 126, 124, 130, 128, 134, 130, 126, 130, 122, 88, 52, 38, 20],
    &[20, 28, 40, 44, 60, 72, 76, 94, 108, 112, 130, 146, 150, 170, 186, 200, 164, 112, 70, 40, 22],
    &[22, 38, 30, -20, -70, -90, -100, -100, -96, -100, -90, -66, -14, 34, 44, 24],
    &[20, 52, 90, 70, 54, 88, 128, 104, 80, 116, 162, 130, 96, 72, 98, 66, 40, 20],
    &[24, 30, 42, 50, 62, 68, 80, 84, 92, 90, 98, 96, 88, 86, 74, 70, 56, 52, 40, 34, 26, 20],
    &[
        20, 30, 46, 54, 76, 92, 88, 104, 126, 142, 134, 122, 130, 152, 168, 174, 192, 206, 198, 210,
        190, 176, 180, 160, 142, 148, 164, 152, 128, 116, 98, 102, 84, 70, 74, 58, 46, 40, 28, 22,
    ],
];

pub struct Ridge {
    /// The number of the first point. Places are counted from it, so no error builds up.
    first: i64,
    heights: VecDeque<i16>,
    /// The skyline from left to right, then two corners that close it far below.
    pub outline: Vec<Point>,
}

impl Ridge {
    pub fn new() -> Self {
        Self { first: (-REACH / SPACING).floor() as i64, heights: VecDeque::new(), outline: Vec::new() }
    }

    /// Makes it reach well to each side of `x`, and says whether it changed.
    pub fn cover(&mut self, x: f64, random: &mut Random) -> bool {
        let count = self.heights.len();
        while self.x_of(self.heights.len()) - SPACING < x + REACH {
            self.heights.extend(PROFILES.choose(random).copied().unwrap_or_default());
        }
        if self.heights.len() == count {
            return false;
        }
        while self.x_of(1) < x - REACH {
            self.heights.pop_front();
            self.first += 1;
        }
        let skyline = self
            .heights
            .iter()
            .enumerate()
            .map(|(index, &height)| Point::new(self.x_of(index), HEIGHT - f64::from(height)));
        let floor = [self.heights.len() - 1, 0].map(|index| Point::new(self.x_of(index), DEPTH));
        self.outline = skyline.chain(floor).collect();
        true
    }

    pub fn skyline(&self) -> &[Point] {
        &self.outline[..self.heights.len()]
    }

    /// Whether `body` touches the rock anywhere on its way, or is in it.
    pub fn stops(&self, body: Circle, motion: Point) -> bool {
        ring_edges(&self.outline).any(|edge| body.sweeps(motion, &edge))
            || ring_contains(&self.outline, body.center)
    }

    fn x_of(&self, index: usize) -> f64 {
        (self.first + index as i64) as f64 * SPACING
    }
}
