//! The triangulation that sight travels through. Every wall is a run of its edges.
//!
//! ```text
//!            corner 0                 Corners turn left. Edge k lies opposite corner k and runs
//!             /    \                  from corner k+1 to corner k+2, with its triangle on its left.
//!     edge 2 /      \ edge 1          Sight that enters by edge k meets corner k, the apex, and
//!           /        \                leaves by edge k+1 on its right, edge k+2 on its left, or both.
//!    corner 1 ------ corner 2
//!             edge 0
//! ```

use slotmap::{Key, SlotMap};
use smallvec::SmallVec;

use super::{Border, ShapeId};
use crate::geometry::predicates::by_position;
use crate::geometry::{Point, Rect, Segment};

/// Half the width of the square that the mesh fills: far beyond any coordinate accepted, so the
/// mesh never has to grow.
pub const HORIZON: f64 = 1e50;

/// One side of one triangle: four times the triangle's number, plus 0, 1 or 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge(u32);

impl Edge {
    /// What lies across the horizon.
    pub const NONE: Self = Self(Link::EDGE);

    #[inline]
    pub fn new(triangle: usize, slot: usize) -> Self {
        Self((4 * triangle + slot) as u32)
    }

    #[inline]
    pub fn all_of(triangle: usize) -> [Self; 3] {
        [0, 1, 2].map(|slot| Self::new(triangle, slot))
    }

    #[inline]
    pub fn triangle(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline]
    pub fn slot(self) -> usize {
        self.0 as usize & 3
    }

    /// The edge of the same triangle that starts where this one ends.
    #[inline]
    pub fn next(self) -> Self {
        Self(self.0 & !3 | (0b00_10_01 >> (2 * self.slot())) & 3)
    }

    /// The edge of the same triangle that ends where this one starts.
    #[inline]
    pub fn previous(self) -> Self {
        Self(self.0 & !3 | (0b01_00_10 >> (2 * self.slot())) & 3)
    }
}

/// What happens to sight that leaves a triangle by one of its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    const STOP: u32 = 1 << 31;
    const LOW: u32 = 1 << 30;
    const SOLID: u32 = 1 << 29;
    const EDGE: u32 = Self::SOLID - 1;

    /// Sight ran out of range, or reached the horizon.
    pub const FADED: Self = Self(Self::STOP | Self::EDGE);
    /// The eye does not look this way.
    pub const BLIND: Self = Self(Self::STOP | (Self::EDGE - 1));
    /// Sight stops at the back of a moving occluder, which is no edge of the mesh.
    pub const BODY: Self = Self(Self::STOP | (Self::EDGE - 2));

    /// Sight goes on, entering the next triangle by `entry`.
    #[inline]
    pub fn through(entry: Edge) -> Self {
        Self(entry.0)
    }

    /// Sight stops at `edge`, a thin wall.
    pub fn wall(edge: Edge) -> Self {
        Self(Self::STOP | edge.0)
    }

    /// Sight stops at `edge`, the face of a solid.
    pub fn solid(edge: Edge) -> Self {
        Self(Self::STOP | Self::SOLID | edge.0)
    }

    /// Sight stops at `edge` if it has passed a low wall before.
    pub fn low(edge: Edge) -> Self {
        Self(Self::STOP | Self::LOW | edge.0)
    }

    #[inline]
    pub fn stops(self) -> bool {
        self.0 & Self::STOP != 0
    }

    #[inline]
    pub fn is_low(self) -> bool {
        self.0 & Self::LOW != 0
    }

    #[inline]
    pub fn is_solid(self) -> bool {
        self.0 & Self::SOLID != 0
    }

    /// What the outline of sight follows where this link stops it.
    #[inline]
    pub fn border(self) -> Border {
        if self.is_solid() { Border::Solid } else { Border::Wall }
    }

    /// Whether there is something to hit: it is neither [`Self::FADED`] nor [`Self::BLIND`].
    #[inline]
    pub fn has_edge(self) -> bool {
        self.0 & Self::EDGE < Self::EDGE - 1
    }

    /// The edge that it enters by, if it does not stop.
    #[inline]
    pub fn entry(self) -> Edge {
        Edge(self.0)
    }

    #[inline(always)]
    pub fn of_number(number: u32) -> Self {
        Self(number)
    }

    /// A number that no other link has, whose top bit says whether it stops.
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0
    }

    /// The edge that it stops at.
    #[inline]
    pub fn edge(self) -> Edge {
        Edge(self.0 & Self::EDGE)
    }
}

/// All that a step of sight reads, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Triangle {
    pub corners: [Point; 3],
    /// The links of edges 1, 2, 0 and 1 again, so that both exits from edge k start at index k.
    exits: [Link; 4],
}

/// A piece of a shape's line or outline that lies on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub shape: ShapeId,
    pub ring: u32,
    pub index: u32,
    /// +1 if the shape's area is on the piece's left, -1 if on its right, else 0.
    pub area_side: i8,
}

slotmap::new_key_type! {
    /// Names the [`Run`] that both sides of an edge share.
    pub struct RunId;
}

/// The shapes on an edge, each with whether it runs in the order of [`by_position`].
pub type Run = SmallVec<[(Source, bool); 1]>;

/// How many solids and floors cover a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cover {
    pub solids: i32,
    pub floors: i32,
}

/// The part of a triangle that sight seldom reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Each edge as its other triangle has it.
    pub twins: [Edge; 3],
    /// Null where no shape lies.
    pub runs: [RunId; 3],
    pub cover: Cover,
}

#[derive(Clone, Debug)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
    pub details: Vec<Detail>,
    pub runs: SlotMap<RunId, Run>,
    /// Whether the world has a floor, outside which all is solid.
    pub bounded: bool,
}

impl Mesh {
    /// Two triangles out to the horizon, not yet linked.
    pub fn empty() -> Self {
        let [a, b, c, d] = Rect::new(Point::splat(-HORIZON), Point::splat(HORIZON)).corners();
        let detail =
            |other| Detail { twins: [Edge::new(other, 0), Edge::NONE, Edge::NONE], ..Detail::default() };
        Self {
            triangles: vec![Triangle::new([a, b, d]), Triangle::new([c, d, b])],
            details: vec![detail(1), detail(0)],
            runs: SlotMap::with_key(),
            bounded: false,
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        (0..self.triangles.len()).flat_map(Edge::all_of)
    }

    /// The corner opposite `edge`.
    #[inline]
    pub fn apex(&self, edge: Edge) -> Point {
        self.triangles[edge.triangle()].corners[edge.slot()]
    }

    #[inline]
    pub fn segment(&self, edge: Edge) -> Segment {
        self.triangles[edge.triangle()].segment(edge)
    }

    /// The apex and the links to its right and left, for sight that enters by `entry`.
    #[inline(always)]
    pub fn step(&self, entry: Edge) -> (Point, [Link; 2]) {
        self.triangles[entry.triangle()].step(entry)
    }

    #[inline]
    pub fn link(&self, edge: Edge) -> Link {
        self.triangles[edge.triangle()].exits[edge.previous().slot()]
    }

    pub fn set_links(&mut self, triangle: usize, [first, second, third]: [Link; 3]) {
        self.triangles[triangle].exits = [second, third, first, second];
    }

    /// The same edge as its other triangle has it, or [`Edge::NONE`] at the horizon.
    #[inline]
    pub fn twin(&self, edge: Edge) -> Edge {
        self.details[edge.triangle()].twins[edge.slot()]
    }

    /// The triangle across `edge`, if it is not the horizon.
    pub fn beyond(&self, edge: Edge) -> Option<usize> {
        Some(self.twin(edge)).filter(|&twin| twin != Edge::NONE).map(Edge::triangle)
    }

    /// Makes two edges each other's twin.
    pub fn join(&mut self, edge: Edge, twin: Edge) {
        self.details[edge.triangle()].twins[edge.slot()] = twin;
        if twin != Edge::NONE {
            self.details[twin.triangle()].twins[twin.slot()] = edge;
        }
    }

    pub fn run_id(&self, edge: Edge) -> RunId {
        self.details[edge.triangle()].runs[edge.slot()]
    }

    pub fn is_bare(&self, edge: Edge) -> bool {
        self.run_id(edge).is_null()
    }

    /// The shapes on `edge`, each with whether it runs the same way.
    pub fn sources(&self, edge: Edge) -> impl Iterator<Item = (Source, bool)> + Clone {
        let run = self.runs.get(self.run_id(edge)).map_or(&[][..], |run| run);
        let ascends = !run.is_empty() && ascends(self.segment(edge));
        run.iter().map(move |&(source, ascending)| (source, ascending == ascends))
    }

    /// Whether one can stand in the triangle.
    #[inline]
    pub fn is_open(&self, triangle: usize) -> bool {
        let cover = self.details[triangle].cover;
        cover.solids <= 0 && (cover.floors > 0 || !self.bounded)
    }
}

impl Triangle {
    /// As [`Mesh::segment`], for one of its own edges.
    #[inline(always)]
    pub fn segment(&self, edge: Edge) -> Segment {
        // A table of an enum needs no bounds checks, which takes about 4% off a polygon's time.
        #[derive(Clone, Copy)]
        enum Corner {
            A,
            B,
            C,
        }
        use Corner::*;
        const ENDS: [[Corner; 2]; 4] = [[B, C], [C, A], [A, B], [A, A]];
        let [from, to] = ENDS[edge.slot()];
        Segment { from: self.corners[from as usize], to: self.corners[to as usize] }
    }

    /// As [`Mesh::step`], for one of its own edges.
    #[inline(always)]
    pub fn step(&self, entry: Edge) -> (Point, [Link; 2]) {
        (self.corners[entry.slot()], [self.exits[entry.slot()], self.exits[entry.slot() + 1]])
    }

    pub fn new(corners: [Point; 3]) -> Self {
        Self { corners, ..Self::default() }
    }
}

/// Whether the segment runs in the order of [`by_position`].
pub fn ascends(segment: Segment) -> bool {
    by_position(segment.from, segment.to).is_lt()
}

/// Whether `point` is a corner of the horizon.
pub fn at_horizon(point: Point) -> bool {
    point.x.abs() == HORIZON
}
