//! The player's flight: on a rope, or free.

use fogline::geometry::{Circle, Point};

use crate::scene::Moving;

pub const RADIUS: f64 = 20.0;
/// In units a tick: the push that letting go gives, and the speed that nothing goes beyond.
const KICK: Point = Point::new(0.3, -0.9);
const TOP_SPEED: f64 = 15.0;

#[derive(Clone, Copy)]
pub struct Flyer {
    pub place: Moving,
    pub velocity: Point,
    /// Where its rope is tied.
    pub anchor: Option<Point>,
}

impl Flyer {
    /// Ties a rope to the top of the view. A pendulum only moves across its rope, so all speed turns that way.
    pub fn throw(&mut self, ahead: f64) {
        let anchor = Point::new(self.place.now.x + ahead, 0.0);
        self.velocity = (anchor - self.place.now).normalize().perp() * self.velocity.length();
        self.anchor = Some(anchor);
    }

    pub fn let_go(&mut self) {
        self.velocity += self.anchor.take().map_or(Point::ZERO, |_| KICK);
    }

    pub fn fly(&mut self, gravity: f64) {
        self.velocity = (self.velocity + gravity * Point::Y).clamp_length_max(TOP_SPEED);
        let next = match self.anchor {
            Some(anchor) => {
                let rope = self.place.now - anchor;
                let radians = rope.perp_dot(self.velocity) / rope.length_squared();
                let swung = Point::from_angle(radians).rotate(rope);
                self.velocity = swung.perp() * radians;
                anchor + swung
            }
            None => self.place.now + self.velocity,
        };
        self.place.step_to(next.with_y(next.y.max(RADIUS)));
        if next.y < RADIUS {
            (self.anchor, self.velocity.y) = (None, 0.0);
        }
    }

    pub fn body(&self) -> Circle {
        Circle::new(self.place.now, RADIUS)
    }
}
