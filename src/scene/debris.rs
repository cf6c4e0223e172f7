//! Sparks and fragments that fly, bounce off walls, slow down and fade.

use anyhow::Result;
use fogline::geometry::{Point, direction};
use fogline::sight::World;
use rand::{RngExt, SeedableRng};

use super::{Color, Frame, Mark, Moving, Random};

/// The share of its speed that a piece keeps through a tick, and through a bounce.
const DRAG: f64 = 0.93;
const BOUNCE: f64 = 0.6;
/// How far short of a wall a piece turns, so that its next ray starts in the open.
const SKIN: f64 = 0.01;

/// One kind of burst.
#[derive(Clone, Copy)]
pub struct Spray {
    pub count: usize,
    /// Degrees to each side of the burst's direction.
    pub spread: f64,
    /// Each of these is the most that a piece gets: units a tick, ticks, and units across.
    pub speed: f64,
    pub life: f64,
    pub size: f64,
    pub color: Color,
    /// Whether it shines in the dark.
    pub glows: bool,
}

#[derive(Clone, Copy)]
struct Piece {
    place: Moving,
    heading: Point,
    speed: f64,
    /// How far off the wall ahead is, and its normal. One ray serves until the next bounce.
    wall: Option<(f64, Point)>,
    /// From 1 down to 0, by `ageing` a tick.
    life: f32,
    ageing: f32,
    size: f32,
    color: Color,
    glows: bool,
}

/// All its memory is taken at the start. When it is full, new pieces replace old ones.
pub struct Debris {
    pieces: Vec<Piece>,
    next_replaced: usize,
    /// Its own, so that decoration never changes a game's course.
    random: Random,
}

impl Debris {
    pub const CAPACITY: usize = 10_000;

    pub fn new(seed: u64) -> Self {
        Self {
            pieces: Vec::with_capacity(Self::CAPACITY),
            next_replaced: 0,
            random: Random::seed_from_u64(seed),
        }
    }

    /// Throws pieces from `from` along the unit vector `along`, such as the normal of a surface.
    pub fn throw(&mut self, spray: &Spray, from: Point, along: Point) {
        for _ in 0..spray.count {
            let turn = direction(spray.spread * self.random.random_range(-1.0..1.0));
            let mut part_of = |most: f64| most * self.random.random_range(0.3..1.0);
            let piece = Piece {
                place: Moving::at(from + along * SKIN),
                heading: turn.rotate(along),
                speed: part_of(spray.speed),
                wall: None,
                life: 1.0,
                ageing: part_of(spray.life).recip() as f32,
                size: part_of(spray.size) as f32,
                color: spray.color,
                glows: spray.glows,
            };
            if self.pieces.len() < Self::CAPACITY {
                self.pieces.push(piece);
            } else {
                self.pieces[self.next_replaced] = piece;
                self.next_replaced = (self.next_replaced + 1) % Self::CAPACITY;
            }
        }
    }

    /// Call it when the world's walls have changed.
    pub fn forget_walls(&mut self) {
        self.pieces.iter_mut().for_each(|piece| piece.wall = None);
    }

    pub fn tick(&mut self, world: &World) -> Result<()> {
        self.pieces.retain(|piece| piece.life > piece.ageing);
        self.pieces.iter_mut().try_for_each(|piece| piece.fly(world))
    }

    /// Pieces show only where they are seen.
    pub fn describe(&self, blend: f64, frame: &mut Frame) {
        for piece in &self.pieces {
            let (place, size) = (piece.place.blended(blend), f64::from(piece.size));
            let color = piece.color.with_alpha((2.0 * piece.life).min(1.0));
            if piece.glows {
                frame.glows.push(Mark::line(place, place - piece.heading * piece.speed, size, color));
            } else {
                frame.entities.push(Mark::bar(place, place - piece.heading * 1.6 * size, size, color));
            }
        }
    }
}

impl Piece {
    fn fly(&mut self, world: &World) -> Result<()> {
        let (distance, normal) = match self.wall {
            Some(wall) => wall,
            None => (world.cast_ray(self.place.now, self.heading)?)
                .map_or((f64::INFINITY, Point::X), |hit| (hit.distance - SKIN, hit.normal)),
        };
        self.place.step_by(self.heading * distance.clamp(0.0, self.speed));
        self.wall = (distance > self.speed).then_some((distance - self.speed, normal));
        if self.wall.is_none() {
            self.heading = self.heading.reflect(normal);
            self.speed *= BOUNCE;
        }
        self.speed *= DRAG;
        self.life -= self.ageing;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fogline::geometry::Rect;
    use fogline::sight::Shape;

    use super::*;

    const ROOM: Rect = Rect { min: Point::ZERO, max: Point::splat(40.0) };
    const SPARKS: Spray = Spray {
        count: 500,
        spread: 70.0,
        speed: 30.0,
        life: 90.0,
        size: 2.0,
        color: Color::WHITE,
        glows: true,
    };

    fn room() -> World {
        World::new([Shape::floor(ROOM.corners())]).unwrap()
    }

    #[test]
    fn pieces_fly_back_from_a_surface_bounce_slow_down_and_fade() {
        let (world, mut debris) = (room(), Debris::new(1));
        debris.throw(&SPARKS, Point::new(0.0, 20.0), Point::X);
        assert!(debris.pieces.iter().all(|piece| piece.heading.x > 0.0));
        for _ in 0..20 {
            debris.tick(&world).unwrap();
            assert!(debris.pieces.iter().all(|piece| ROOM.contains(piece.place.now)));
        }
        assert!(debris.pieces.iter().filter(|piece| piece.heading.x < 0.0).count() > 100);
        assert!(debris.pieces.iter().all(|piece| piece.speed < 8.0 && piece.life < 0.8));
        (0..70).for_each(|_| debris.tick(&world).unwrap());
        assert!(debris.pieces.is_empty());
    }

    #[test]
    fn ten_thousand_fly_at_once_without_allocation() {
        let (world, mut debris, mut frame) = (room(), Debris::new(1), Frame::default());
        frame.glows.reserve(Debris::CAPACITY);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..25 {
                frame.clear();
                debris.throw(&SPARKS, ROOM.center(), Point::X);
                debris.tick(&world).unwrap();
                debris.describe(0.5, &mut frame);
            }
        });
        assert_eq!((frame.glows.len(), allocations.count_total), (10_000, 0));
    }
}
