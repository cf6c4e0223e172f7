//! The viewer that the keys and the mouse move.

use anyhow::Result;
use fogline::geometry::{Figure, Point, degrees_of, direction};
use fogline::sight::{Eye, World};

use crate::scene::{Color, Input, Knobs, Mark, Moving};

/// In paces.
const RADIUS: f64 = 0.38;
/// In paces a tick, unless the map is so large that crossing it would take over `CROSSING_TICKS`.
const SPEED: f64 = 0.11;
const CROSSING_TICKS: f64 = 900.0;
/// A round of our own map, for when the scene plays itself.
const TOUR: [[f64; 2]; 12] = [
    [33.0, 24.2],
    [36.0, 21.5],
    [39.0, 24.0],
    [51.5, 24.0],
    [43.0, 24.0],
    [36.0, 24.0],
    [36.0, 36.2],
    [44.0, 36.2],
    [36.0, 36.2],
    [36.0, 24.0],
    [10.0, 24.0],
    [28.0, 24.0],
];

pub struct Player {
    /// All but its position, which is `place`.
    eye: Eye,
    place: Moving,
    radius: f64,
    stride: f64,
    /// The end of the range's slider, which stands for no limit.
    farthest: f64,
    /// The next stop of the tour, if it takes one.
    stop: Option<usize>,
}

impl Player {
    pub fn new(eye: Eye, pace: f64, map_side: f64, tours: bool) -> Self {
        let stride = (SPEED * pace).max(map_side / CROSSING_TICKS);
        Self {
            eye,
            place: Moving::at(eye.position),
            radius: RADIUS * pace,
            stride,
            farthest: map_side,
            stop: tours.then_some(0),
        }
    }

    pub fn tick(&mut self, world: &World, input: &Input, y_up: bool) -> Result<()> {
        let motion = input.heading() * Point::new(1.0, if y_up { -1.0 } else { 1.0 }) * self.stride;
        let from = self.place.now;
        self.place.step_to(if motion == Point::ZERO {
            from
        } else {
            world.slide(from, motion, self.radius)?
        });
        if let Some(pointer) = input.pointer.filter(|&pointer| pointer != self.place.now) {
            self.eye.facing = degrees_of(pointer - self.place.now);
        }
        Ok(())
    }

    pub fn tour(&mut self) -> Input {
        let mut input = Input::default();
        let Some(stop) = &mut self.stop else { return input };
        let way = Point::from(TOUR[*stop]) - self.place.now;
        if way.length() < 4.0 * self.stride {
            *stop = (*stop + 1) % TOUR.len();
        }
        input.steer(way, self.stride);
        // Far off, or the step itself would swing the gaze more than this turns it.
        let gaze = direction(self.eye.facing).rotate_towards(way, 0.05);
        input.pointer = Some(self.place.now + gaze * self.farthest);
        input
    }

    pub fn jump(&mut self, eye: Eye) {
        (self.eye, self.place) = (eye, Moving::at(eye.position));
    }

    pub fn position(&self) -> Point {
        self.place.now
    }

    pub fn body(&self) -> Figure {
        Figure::circle(self.place.now, self.radius)
    }

    pub fn eye(&self, blend: f64) -> Eye {
        let mut eye = self.eye;
        eye.position = self.place.blended(blend);
        eye
    }

    pub fn describe(&self, blend: f64, color: Color, marks: &mut Vec<Mark>) {
        let Eye { position, facing, .. } = self.eye(blend);
        person(position, facing, self.radius, color, marks);
    }

    pub fn tune(&mut self, knobs: &mut dyn Knobs) {
        let shown = self.eye.range.min(self.farthest);
        let mut range = shown;
        knobs.slider("Range", &mut range, 0.0..=self.farthest);
        if range != shown {
            self.eye.range = if range < self.farthest { range } else { f64::INFINITY };
        }
        knobs.slider("Cone", &mut self.eye.fov, 0.0..=360.0);
    }
}

/// Shoulders and a head, from above.
pub fn person(position: Point, facing: f64, radius: f64, color: Color, marks: &mut Vec<Mark>) {
    let ahead = direction(facing) * radius;
    let [left, right] = [1.0, -1.0].map(|side| position + ahead.perp() * 0.5 * side);
    marks.extend([
        Mark::line(left, right, 1.5 * radius, Color::hex(0x14131a)).at_least(5.0),
        Mark::line(left, right, 1.15 * radius, color).at_least(3.8),
        Mark::disc(position + 0.25 * ahead, 0.62 * radius, Color::hex(0x14131a)),
        Mark::disc(position + 0.25 * ahead, 0.48 * radius, Color::hex(0xf6e3c8)),
    ]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_the_tour_it_looks_where_it_is_going() {
        let (world, mut player) = (World::default(), Player::new(Eye::at([31.0, 24.0]), 1.0, 72.0, true));
        let looks_ahead = |_: &usize| {
            let input = player.tour();
            player.tick(&world, &input, false).unwrap();
            input.heading().dot(direction(player.eye.facing)) > 0.7
        };
        assert!((0..1000).filter(looks_ahead).count() > 700);
    }
}
