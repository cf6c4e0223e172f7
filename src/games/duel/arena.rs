//! The ground of a duel: what stops a body, a blow and sight.

use anyhow::{Context, Result, ensure};
use fogline::geometry::{Figure, Point, Rect, Segment, ring_edges};
use fogline::map::Map;
use fogline::sight::{Eye, Role, Shape, World};
use serde::{Deserialize, Serialize};

const BOUNDS: Rect = Rect { min: Point::ZERO, max: Point::new(500.0, 400.0) };
/// Each one's middle and width. The first hides the two starts from each other.
const PILLARS: [([f64; 2], f64); 5] = [
    ([250.0, 200.0], 64.0),
    ([130.0, 130.0], 44.0),
    ([370.0, 270.0], 44.0),
    ([360.0, 104.0], 44.0),
    ([140.0, 296.0], 44.0),
];
/// A map is enlarged until a cell of its grid is this wide, or if it is shorter than this, to the usual size.
const LEAST_CELL: f64 = 48.0;
const LEAST_LENGTH: f64 = 200.0;
/// So that a plan fits in one reply, and a place in an `i32`.
const MOST_CORNERS: usize = 20_000;
const FURTHEST: f64 = 1e8;

/// An arena as it is sent to a client.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    bounds: [Point; 2],
    shapes: Vec<Piece>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Piece {
    role: String,
    rings: Vec<Vec<Point>>,
}

impl Plan {
    /// Doors are left out, since a duel has no key that opens them.
    fn new(bounds: Rect, shapes: &[Shape], scale: f64) -> Self {
        let has_floor = shapes.iter().any(|shape| shape.role() == Role::Floor);
        let floor = (!has_floor).then(|| Shape::floor(bounds.corners()));
        let pieces =
            shapes.iter().filter(|shape| !matches!(shape.role(), Role::Wall(kind) if kind.is_door()));
        let pieces = pieces.cloned().chain(floor).map(|shape| Piece {
            role: shape.role().name().to_owned(),
            rings: shape.mapped(|point| point * scale).rings().to_vec(),
        });
        Self { bounds: [bounds.min * scale, bounds.max * scale], shapes: pieces.collect() }
    }
}

impl Piece {
    fn shape(&self) -> Option<Shape> {
        Role::named(&self.role)
            .filter(|_| !self.rings.is_empty())
            .map(|role| Shape::of_rings(role, self.rings.clone()))
    }
}

pub struct Arena {
    pub plan: Plan,
    pub bounds: Rect,
    pub world: World,
    /// All that a body cannot pass.
    barriers: Vec<Segment>,
}

impl Arena {
    /// The arena that `map` makes, or the usual one.
    pub fn of(map: Option<&Map>) -> Result<Self> {
        let Some(map) = map else {
            let pillar =
                |(center, width)| Shape::solid(Rect::centered(center, Point::splat(width)).corners());
            return Self::new(Plan::new(BOUNDS, &PILLARS.map(pillar), 1.0));
        };
        let length = map.bounds.size().max_element();
        let by_length = if length < LEAST_LENGTH { BOUNDS.max.x / length } else { 1.0 };
        let scale = map.grid.map_or(by_length, |cell| (LEAST_CELL / cell).max(1.0));
        Self::new(Plan::new(map.bounds, &map.shapes, scale))
    }

    pub fn new(plan: Plan) -> Result<Self> {
        let bounds = Rect::new(plan.bounds[0], plan.bounds[1]);
        let corners: usize = plan.shapes.iter().flat_map(|piece| &piece.rings).map(Vec::len).sum();
        ensure!(
            corners <= MOST_CORNERS,
            "it has {corners} corners, and the limit for an arena is {MOST_CORNERS}"
        );
        let reach = bounds.max.max(-bounds.min).max_element();
        ensure!(reach <= FURTHEST, "an arena must lie within {FURTHEST:e} of the origin");
        ensure!(bounds.size().min_element() >= LEAST_CELL, "it is too narrow for an arena");
        let shapes: Option<Vec<_>> = plan.shapes.iter().map(Piece::shape).collect();
        let shapes = shapes.context("the arena has a shape of an unknown kind")?;
        let is_barrier = |shape: &&Shape| matches!(shape.role(), Role::Wall(kind) if kind.stops_movement());
        let mut barriers: Vec<_> = shapes.iter().filter(is_barrier).flat_map(Shape::segments).collect();
        let world = World::new(shapes)?;
        world.shorelines().iter().for_each(|ring| barriers.extend(ring_edges(ring)));
        Ok(Self { plan, bounds, world, barriers })
    }

    /// Whether no barrier passes through the inside of `area`.
    pub fn is_clear(&self, area: &Rect) -> bool {
        let (center, half) = (area.center(), area.size() / 2.0);
        !self.barriers.iter().any(|barrier| {
            // They are apart if either axis or the barrier's own line divides them.
            let across = barrier.vector().perp();
            overlap(area, &barrier.bounds())
                && across.dot(center - barrier.from).abs() < across.abs().dot(half)
        })
    }

    pub fn has_room_for(&self, body: &Rect) -> bool {
        self.world.is_open(body.center()) && self.is_clear(body)
    }

    /// Whether any part of `body` is in line of sight from `eye`.
    pub fn shows(&self, body: &Rect, eye: Point) -> Result<bool> {
        Ok(self.world.see(&Eye::at(eye))?.sees(&Figure::polygon(body.corners())))
    }
}

/// Whether they do more than touch.
pub fn overlap(one: &Rect, other: &Rect) -> bool {
    (one.min.cmplt(other.max) & other.min.cmplt(one.max)).all()
}
