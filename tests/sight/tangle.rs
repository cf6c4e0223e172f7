//! Seeded heaps of walls on a small grid, where crossing, touching and lining up are the rule.

use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Shape, WallKind};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// The floor runs from minus this to this.
pub const HALF: i32 = 8;

pub const KINDS: [WallKind; 8] = [
    WallKind::Plain,
    WallKind::ShutDoor,
    WallKind::OpenDoor,
    WallKind::Window,
    WallKind::Curtain,
    WallKind::OneWay,
    WallKind::Low,
    WallKind::Low,
];

/// Runs `check` for `count` seeds, or that many times `FOGLINE_EFFORT`, and names one that fails.
pub fn for_seeds(count: u64, check: impl Fn(&mut Dice)) {
    let effort: u64 = std::env::var("FOGLINE_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in 0..count * effort {
        let run = std::panic::AssertUnwindSafe(|| check(&mut Dice(StdRng::seed_from_u64(seed))));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed} failed");
    }
}

pub fn room() -> Shape {
    Shape::floor(Rect::centered(Point::ZERO, Point::splat(f64::from(2 * HALF))).corners())
}

pub struct Dice(pub StdRng);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    pub fn grid_point(&mut self, reach: i32) -> Point {
        Point::from([(); 2].map(|()| f64::from(self.0.random_range(-reach..=reach))))
    }

    /// On no wall and in line with nothing, all but surely.
    pub fn point(&mut self) -> Point {
        Point::from([(); 2].map(|()| self.between(-1.05, 1.05) * f64::from(HALF)))
    }

    pub fn eye(&mut self) -> Eye {
        let mut eye = Eye::at(self.point());
        if self.below(2) == 0 {
            eye.range = self.between(0.1, 14.0);
        }
        match self.below(4) {
            0 => eye.with_cone(self.between(-720.0, 720.0), self.between(1.0, 360.0)),
            1 => eye.with_cone(45.0 * self.below(8) as f64, 90.0 * (1 + self.below(3)) as f64),
            _ => eye,
        }
    }

    /// An outline with area, which may cross itself.
    pub fn ring(&mut self) -> Vec<Point> {
        let center = self.grid_point(HALF);
        loop {
            let ring: Vec<Point> = match self.below(3) {
                0 => Rect::new(center, center + self.grid_point(3)).corners().to_vec(),
                _ => (0..3 + self.below(2)).map(|_| center + self.grid_point(3)).collect(),
            };
            let corner = |i: usize| ring[i % ring.len()];
            if (0..ring.len()).all(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i)) != 0.0)
            {
                return ring;
            }
        }
    }

    pub fn shape(&mut self, kinds: &[WallKind]) -> Shape {
        let (start, kind) = (self.grid_point(HALF), kinds[self.below(kinds.len())]);
        match self.below(9) {
            0 => Shape::solid(self.ring()),
            1 => Shape::solid(self.ring()).with_hole(self.ring()),
            2 => Shape::wall_of(kind, [start, self.grid_point(HALF + 2)]),
            3 | 4 => Shape::wall_of(kind, [start, start + self.grid_point(3), start + self.grid_point(3)]),
            // On a few shared lines, so that many overlap.
            _ => {
                let (base, step) =
                    (self.grid_point(1) * 3.0, self.grid_point(1) + Point::X * self.below(2) as f64);
                Shape::wall_of(kind, self.grid_point(6).to_array().map(|count| base + step * count))
            }
        }
    }

    /// A room with holes that may overlap, and a heap of shapes.
    pub fn tangle(&mut self, kinds: &[WallKind]) -> Vec<Shape> {
        let floor = (0..self.below(4)).fold(room(), |floor, _| floor.with_hole(self.ring()));
        (0..self.below(24)).map(|_| self.shape(kinds)).chain([floor]).collect()
    }
}

/// A turn, a scaling and a move.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub degrees: f64,
    pub scale: f64,
    pub offset: Point,
}

impl Placement {
    /// `distance` from the origin, in the tangle's own units.
    pub fn random(dice: &mut Dice, distance: f64) -> Self {
        let scale = 10f64.powf(dice.between(-9.0, 9.0));
        let offset = Point::from_angle(dice.between(0.0, 7.0)) * distance * scale;
        Self { degrees: dice.between(0.0, 360.0), scale, offset }
    }

    pub fn point(&self, point: Point) -> Point {
        Point::from_angle(self.degrees.to_radians()).rotate(point) * self.scale + self.offset
    }

    pub fn shape(&self, shape: &Shape) -> Shape {
        shape.clone().mapped(|point| self.point(point))
    }

    pub fn eye(&self, eye: &Eye) -> Eye {
        Eye::at(self.point(eye.position))
            .with_range(eye.range * self.scale)
            .with_cone(eye.facing + self.degrees, eye.fov)
    }
}
