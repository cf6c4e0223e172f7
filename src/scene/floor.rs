//! Places on a world's open ground.

use fogline::geometry::{Point, Rect, direction, ring_area};
use fogline::sight::{Eye, World};
use rand::{RngExt, SeedableRng};

use super::Random;

/// How many places are tried for a good start.
const CANDIDATES: usize = 48;

pub struct Floor {
    /// Each triangle, after the area of all up to and with it.
    triangles: Vec<(f64, [Point; 3])>,
}

impl Floor {
    /// The open ground of `world`. In an endless world that is taken to end at `bounds`.
    pub fn of(world: &World, bounds: Rect) -> Self {
        let mut triangles: Vec<_> = world.open_triangles().collect();
        if triangles.is_empty() && !world.is_bounded() {
            let [a, b, c, d] = bounds.corners();
            triangles = vec![[a, b, c], [a, c, d]];
        }
        let mut total = 0.0;
        let summed = triangles.into_iter().map(|corners| {
            total += ring_area(&corners).abs();
            (total, corners)
        });
        Self { triangles: summed.collect() }
    }

    /// A point, any as likely as any other, unless there is no open ground.
    pub fn pick(&self, random: &mut Random) -> Option<Point> {
        let share = random.random::<f64>() * self.triangles.last()?.0;
        let (_, [a, b, c]) = self.triangles[self.triangles.partition_point(|(total, _)| *total < share)];
        let (along, across) = (random.random::<f64>().sqrt(), random.random::<f64>());
        Some(a.lerp(b.lerp(c, across), along))
    }

    /// `size` places, each a straight walk of at most `radius` from the first.
    pub fn squad(&self, world: &World, size: usize, radius: f64, random: &mut Random) -> Option<Vec<Point>> {
        let leader = self.pick(random)?;
        let followers = (1..size).map(|_| {
            let step = direction(random.random_range(0.0..360.0)) * random.random::<f64>().sqrt() * radius;
            world.slide(leader, step, radius / 20.0).unwrap_or(leader)
        });
        Some(std::iter::once(leader).chain(followers).collect())
    }

    /// Somewhere to start: clear of the walls, near the middle, and with plenty of them in view.
    pub fn good_start(&self, world: &World, bounds: Rect) -> Option<Point> {
        let mut random = Random::seed_from_u64(0);
        let size = bounds.size().max_element();
        let merit = |&place: &Point| {
            let view = world.see(&Eye::at(place).with_range(size / 4.0)).unwrap_or_default();
            let clearance = view.sides().map(|side| side.segment.distance(place)).fold(size / 40.0, f64::min);
            let off_center = place.distance(bounds.center()) / size;
            clearance * view.area().sqrt() * (view.corners().len() as f64).sqrt()
                / (0.05 + off_center * off_center)
        };
        let places = (0..CANDIDATES).filter_map(|_| self.pick(&mut random));
        places.map(|place| (merit(&place), place)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}
