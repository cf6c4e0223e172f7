//! The field: its road, and the rocks beside it.

use anyhow::Result;
use fogline::geometry::{Circle, Point, Rect, Segment, degrees_of, direction};
use fogline::sight::{Shape, World};
use rand::RngExt;

use crate::scene::Random;

pub const FIELD: Rect = Rect { min: Point::ZERO, max: Point::new(1920.0, 1080.0) };
/// A road tile's side, the distance between two, and the gap at each end of a leg.
pub const TILE: f64 = 60.0;
const TILE_STEP: f64 = 20.0;
const TILE_GAP: f64 = 5.0;
const ROCKS: usize = 46;

pub struct Road {
    pub legs: Vec<Segment>,
}

impl Road {
    pub fn new(random: &mut Random) -> Self {
        let mut from = Point::new(0.0, FIELD.center().y + random.random_range(-50.0..=50.0));
        let mut legs = Vec::new();
        while from.x < FIELD.max.x {
            let step = Point::new(random.random_range(50.0..=150.0), random.random_range(-100.0..=100.0));
            let to = FIELD.nearest(from + step);
            legs.push(Segment::new(std::mem::replace(&mut from, to), to));
        }
        Self { legs }
    }

    pub fn length(&self) -> f64 {
        self.legs.iter().map(|leg| leg.vector().length()).sum()
    }

    /// The place so far along it, and the degrees that it runs at there.
    pub fn pose(&self, mut distance: f64) -> (Point, f64) {
        let mut pose = (Point::ZERO, 0.0);
        for leg in &self.legs {
            pose = (leg.from.move_towards(leg.to, distance), degrees_of(leg.vector()));
            distance -= leg.vector().length();
            if distance <= 0.0 {
                break;
            }
        }
        pose
    }

    pub fn end(&self) -> Point {
        self.pose(f64::INFINITY).0
    }

    pub fn distance(&self, place: Point) -> f64 {
        self.legs.iter().map(|leg| leg.distance(place)).fold(f64::INFINITY, f64::min)
    }

    /// A random place no further than `reach` from it.
    pub fn somewhere_within(&self, reach: f64, random: &mut Random) -> Point {
        let (on_road, _) = self.pose(random.random_range(0.0..self.length()));
        on_road + direction(random.random_range(0.0..360.0)) * random.random_range(0.0..reach)
    }

    /// The middle of each tile, and the degrees that it is turned by.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, f64)> {
        self.legs.iter().flat_map(|leg| {
            let steps = (0..).map(|tile| TILE_GAP + TILE_STEP * f64::from(tile));
            let steps = steps.take_while(|&along| along <= leg.vector().length() - TILE_GAP);
            steps.map(|along| (leg.from.move_towards(leg.to, along), degrees_of(leg.vector())))
        })
    }
}

pub struct Land {
    pub road: Road,
    /// Each rock's outline, and a circle round it.
    pub rocks: Vec<(Vec<Point>, Circle)>,
    pub world: World,
}

impl Land {
    pub fn new(random: &mut Random) -> Result<Self> {
        let road = Road::new(random);
        let mut rocks: Vec<(Vec<Point>, Circle)> = Vec::new();
        for _ in 0..10 * ROCKS {
            let rock = Circle::new(road.somewhere_within(620.0, random), random.random_range(24.0..52.0));
            let spaced = Circle::new(rock.center, rock.radius + TILE);
            let is_clear = road.distance(rock.center) > spaced.radius
                && !rocks.iter().any(|other| other.1.overlaps(&spaced));
            if is_clear
                && rocks.len() < ROCKS
                && FIELD.contains(rock.center)
                && rock.center.distance(road.end()) > 170.0
            {
                let corner = |step| {
                    let degrees = f64::from(step) * 360.0 / 7.0 + random.random_range(0.0..30.0);
                    rock.center + direction(degrees) * rock.radius * random.random_range(0.78..1.0)
                };
                rocks.push(((0..7).map(corner).collect(), rock));
            }
        }
        let world = World::new(rocks.iter().map(|(outline, _)| Shape::solid(outline.iter().copied())))?;
        Ok(Self { road, rocks, world })
    }

    /// Whether `plot` is on the field, and off the road and the rocks.
    pub fn has_room_for(&self, plot: &Circle) -> bool {
        FIELD.contains(plot.center)
            && self.road.distance(plot.center) >= plot.radius + TILE / 2.0
            && !self.rocks.iter().any(|(_, rock)| rock.overlaps(plot))
    }
}
