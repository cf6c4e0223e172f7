//! Smooth movement between ticks.

use fogline::geometry::{Point, Rect};

/// A place, and where it was a tick ago.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moving {
    pub now: Point,
    pub before: Point,
}

impl Moving {
    pub fn at(place: Point) -> Self {
        Self { now: place, before: place }
    }

    /// Call it once a tick, even when standing still.
    pub fn step_to(&mut self, place: Point) {
        self.before = std::mem::replace(&mut self.now, place);
    }

    pub fn step_by(&mut self, motion: Point) {
        self.step_to(self.now + motion);
    }

    pub fn blended(&self, blend: f64) -> Point {
        self.before + (self.now - self.before) * blend
    }
}

/// A camera that eases after a target. It moves in ticks, so the frame rate makes no difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follower {
    center: Moving,
    size: Point,
}

impl Follower {
    pub fn new(center: Point, size: Point) -> Self {
        Self { center: Moving::at(center), size }
    }

    /// Goes `share` of the way to `target`.
    pub fn follow(&mut self, target: Point, share: f64) {
        self.center.step_by((target - self.center.now) * share);
    }

    pub fn view(&self, blend: f64) -> Rect {
        Rect::centered(self.center.blended(blend), self.size)
    }
}

/// The bounds for the terrain of an endless side view, at `x`. Terrain is drawn in f32 from the middle of its
/// bounds, which must therefore keep near; but it moves seldom, since the ground's patterns jump with it.
pub fn stretch_around(x: f64, height: f64) -> Rect {
    const STEP: f64 = 36_000.0;
    Rect::centered([(x / STEP).round() * STEP, height / 2.0], [1.2 * STEP, height])
}
