//! Someone who strolls about.

use anyhow::Result;
use fogline::geometry::{Point, degrees_of, direction};
use fogline::sight::World;
use rand::RngExt;

use super::{Moving, Random};

/// How many directions are weighed for each leg of the walk.
const CHOICES: usize = 3;
/// The share of the way to its heading that the head turns in a tick.
const TURN: f64 = 0.08;

#[derive(Clone)]
pub struct Wanderer {
    pub place: Moving,
    heading: Point,
    gaze: Point,
    /// What remains of this leg, which was clear when it began.
    ahead: f64,
}

impl Wanderer {
    pub fn at(position: Point, facing: f64) -> Self {
        let heading = direction(facing);
        Self { place: Moving::at(position), heading, gaze: heading, ahead: 0.0 }
    }

    /// Walks `stride` along straight legs of up to `longest`, each ending short of what blocks sight.
    pub fn step(&mut self, world: &World, random: &mut Random, stride: f64, longest: f64) -> Result<()> {
        if self.ahead < stride {
            let onward = degrees_of(self.heading);
            for _ in 0..CHOICES {
                let heading = direction(onward + random.random_range(-130.0..130.0));
                let hit = world.cast_ray(self.place.now, heading)?;
                let ahead = 0.8 * hit.map_or(longest, |hit| hit.distance.min(longest));
                if ahead > self.ahead {
                    (self.heading, self.ahead) = (heading, ahead);
                }
            }
        }
        if self.ahead >= stride {
            self.place.step_by(self.heading * stride);
            self.ahead -= stride;
        } else {
            self.place.step_by(Point::ZERO);
            self.heading = -self.heading;
        }
        self.gaze = self.gaze.lerp(self.heading, TURN);
        Ok(())
    }

    /// Holds the last step to what a body of `radius` can do, since windows and hedges stop no ray.
    pub fn collide(&mut self, world: &World, radius: f64) -> Result<()> {
        let (wanted, motion) = (self.place.now, self.place.now - self.place.before);
        self.place.now = world.slide(self.place.before, motion, radius)?;
        if self.place.now.distance(wanted) > 0.5 * motion.length() {
            self.ahead = 0.0;
        }
        Ok(())
    }

    /// Where it is between two ticks, and the degrees that it faces.
    pub fn pose(&self, blend: f64) -> (Point, f64) {
        (self.place.blended(blend), degrees_of(self.gaze))
    }
}
