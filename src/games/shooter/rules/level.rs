//! The ground that is fought over: rooms, doorways, pillars and crates, all made from a seed.

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::sight::{Shape, ShapeId, World};
use rand::{RngExt, SeedableRng};

use super::paths::Paths;
use crate::scene::{Random, somewhere_in};

const ROOMS: [u32; 2] = [5, 3];
const ROOM: Point = Point::new(480.0, 460.0);
pub const BOUNDS: Rect =
    Rect { min: Point::ZERO, max: Point::new(ROOM.x * ROOMS[0] as f64, ROOM.y * ROOMS[1] as f64) };
const WALL: f64 = 26.0;
const DOORWAY: f64 = 120.0;
const PILLAR: f64 = 44.0;
pub const CRATE: f64 = 48.0;
pub const CRATE_HEALTH: u32 = 70;
/// Room for the largest zombie to pass between any two things.
const AISLE: f64 = 62.0;

pub struct Crate {
    pub outline: Rect,
    /// It is gone at 0.
    pub health: u32,
    pub(super) shape: ShapeId,
}

pub struct Level {
    pub world: World,
    pub rooms: Vec<Rect>,
    /// Walls and pillars.
    pub masonry: Vec<Rect>,
    pub crates: Vec<Crate>,
    pub(super) paths: Paths,
}

impl Level {
    /// The middle room is left clear, since the team starts there.
    pub fn new(seed: u64) -> Result<Self> {
        let random = &mut Random::seed_from_u64(seed);
        let corners = (0..ROOMS[1]).flat_map(|row| (0..ROOMS[0]).map(move |column| glam::uvec2(column, row)));
        let rooms: Vec<_> = corners
            .map(|corner| Rect::new(corner.as_dvec2() * ROOM, (corner + 1).as_dvec2() * ROOM))
            .collect();
        let (mut masonry, mut crates) = (Vec::new(), Vec::new());
        for room in &rooms {
            for along in [Point::X, Point::Y].into_iter().filter(|along| room.min.perp_dot(*along) != 0.0) {
                masonry.extend(partition(room.min, along, random));
            }
            if random.random_bool(0.35) {
                let reach = ROOM * random.random_range(0.36..0.46);
                let places = Rect::centered(room.center(), reach).corners();
                masonry.extend(places.map(|place| Rect::centered(place, Point::splat(PILLAR))));
            }
        }
        for room in rooms.iter().flat_map(|room| [room; 12]) {
            let place = somewhere_in(room.grown(-CRATE / 2.0 - AISLE), random);
            let outline = Rect::centered(place, Point::splat(CRATE));
            let is_crowded = masonry.iter().chain(&crates).any(|other| other.overlaps(&outline.grown(AISLE)));
            crates.extend((!is_crowded && place.distance(BOUNDS.center()) > 130.0).then_some(outline));
        }
        Self::of(rooms, masonry, &crates)
    }

    pub fn of(rooms: Vec<Rect>, masonry: Vec<Rect>, outlines: &[Rect]) -> Result<Self> {
        let solid = |rect: &Rect| Shape::solid(rect.corners());
        let mut world = World::new(masonry.iter().map(solid).chain([Shape::floor(BOUNDS.corners())]))?;
        let mut paths = Paths::new(BOUNDS);
        masonry.iter().chain(outlines).for_each(|rect| paths.count_obstacle(rect, 1));
        let mut crates = Vec::new();
        for &outline in outlines {
            crates.push(Crate { outline, health: CRATE_HEALTH, shape: world.add(solid(&outline))? });
        }
        Ok(Self { world, rooms, masonry, crates, paths })
    }

    /// Takes `damage` from a crate, and says whether that broke it. It then stops nothing.
    pub fn damage_crate(&mut self, index: usize, damage: u32) -> Result<bool> {
        let Some(target) = self.crates.get_mut(index).filter(|target| target.health > 0) else {
            return Ok(false);
        };
        target.health = target.health.saturating_sub(damage);
        if target.health == 0 {
            self.world.remove(target.shape)?;
            self.paths.count_obstacle(&target.outline, -1);
        }
        Ok(target.health == 0)
    }

    /// A place in `area` where anyone can stand, unless the one that is tried is taken.
    pub(super) fn try_place(&self, area: Rect, random: &mut Random) -> Option<Point> {
        self.paths.footing(somewhere_in(area, random))
    }
}

/// One side of a room, with a doorway or a wide breach in it.
fn partition(start: Point, along: Point, random: &mut Random) -> [Rect; 2] {
    let length = ROOM.dot(along);
    let gap = if random.random_bool(0.35) { 2.6 * DOORWAY } else { DOORWAY };
    let opening = random.random_range(50.0..length - gap - 50.0).round();
    [(0.0, opening), (opening + gap, length)]
        .map(|(from, to)| Rect::new(start + along * from, start + along * to).grown(WALL / 2.0))
}
