//! The triangles that an edit replaces, and the walls found in them.

use std::collections::{BTreeSet, HashMap, HashSet};

use smallvec::SmallVec;

use super::node::Piece;
use crate::geometry::predicates::convex_overlap;
use crate::geometry::{Point, Segment, key};
use crate::sight::mesh::{Edge, Mesh, RunId, Source, ascends};
use crate::sight::{ShapeId, World};

/// How far round a shape the cavity reaches, as a share of the world's magnitude: thousands of
/// times further than rounding can bend a wall.
const MARGIN: f64 = 1e-12;

pub struct Cavity {
    pub triangles: BTreeSet<usize>,
}

/// An edge between the cavity, on its left, and the rest of the mesh. It stays as it is.
pub struct RimEdge {
    pub segment: Segment,
    pub twin: Edge,
    pub run: RunId,
}

impl RimEdge {
    pub fn outside(&self) -> Option<usize> {
        (self.twin != Edge::NONE).then(|| self.twin.triangle())
    }
}

impl Cavity {
    pub fn whole(mesh: &Mesh) -> Self {
        Self { triangles: (0..mesh.triangles.len()).collect() }
    }

    /// Every triangle that the shape touches or covers.
    pub fn around(world: &World, id: ShapeId) -> Self {
        let shape = &world.shapes[id];
        let margin = world.magnitude * MARGIN;
        let mut triangles = BTreeSet::new();
        let mut take = |start: Point, zone: [Point; 4]| {
            let touches = |edge: Edge| {
                convex_overlap(&world.mesh.triangles[world.mesh.twin(edge).triangle()].corners, &zone)
            };
            let start = world.locator.locate(&world.mesh, start).triangle;
            triangles.extend(flood(&world.mesh, start, touches));
        };
        if !shape.has_area() {
            shape.segments().for_each(|segment| take(segment.from, sleeve(segment, margin)));
        } else if let Some(segment) = shape.segments().next() {
            take(segment.from, shape.bounds().grown(margin).corners());
        }
        Self { triangles }
    }

    /// Adds the triangles next to it.
    pub fn grow(&mut self, mesh: &Mesh) {
        let rim = self.rim(mesh);
        self.triangles.extend(rim.iter().filter_map(RimEdge::outside));
    }

    pub fn rim(&self, mesh: &Mesh) -> Vec<RimEdge> {
        (self.edges().filter(|&edge| !self.surrounds(mesh, edge)))
            .map(|edge| RimEdge {
                segment: mesh.segment(edge),
                twin: mesh.twin(edge),
                run: mesh.run_id(edge),
            })
            .collect()
    }

    /// One side of each edge inside the cavity that has a shape on it.
    pub fn inner_walls(&self, mesh: &Mesh) -> impl Iterator<Item = Edge> {
        self.edges()
            .filter(|&edge| !mesh.is_bare(edge) && self.surrounds(mesh, edge) && ascends(mesh.segment(edge)))
    }

    /// The pieces of wall inside the cavity, with the shape `removed` left out, and the walls that
    /// it had cut made whole again.
    pub fn pieces(&self, world: &World, rim: &[RimEdge], removed: Option<ShapeId>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut loose = HashSet::new();
        for edge in self.inner_walls(&world.mesh) {
            let segment = world.mesh.segment(edge);
            for (source, same_way) in world.mesh.sources(edge) {
                if Some(source.shape) == removed {
                    loose.extend([key(segment.from), key(segment.to)]);
                } else {
                    let segment = if same_way { segment } else { segment.reversed() };
                    pieces.push(Piece { segment, source, is_new: false });
                }
            }
        }
        if !loose.is_empty() {
            let ends = pieces.iter().map(|piece| world.original(piece.source));
            for segment in ends.chain(rim.iter().map(|edge| edge.segment)) {
                loose.remove(&key(segment.from));
                loose.remove(&key(segment.to));
            }
            rejoin(&mut pieces, &loose);
        }
        pieces
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.triangles.iter().copied().flat_map(Edge::all_of)
    }

    fn surrounds(&self, mesh: &Mesh, edge: Edge) -> bool {
        mesh.beyond(edge).is_some_and(|triangle| self.triangles.contains(&triangle))
    }
}

impl World {
    /// The whole segment that a piece was cut from.
    pub(in crate::sight) fn original(&self, source: Source) -> Segment {
        self.shapes[source.shape].segment(source.ring, source.index)
    }
}

/// The triangles reached from `start` by crossing edges that `passes` accepts.
pub fn flood(mesh: &Mesh, start: usize, mut passes: impl FnMut(Edge) -> bool) -> SmallVec<[usize; 64]> {
    // The first few are looked up in the list itself, so that a small flood allocates nothing.
    let mut found = SmallVec::from_elem(start, 1);
    let (few, mut later) = (found.inline_size(), BTreeSet::new());
    let mut next = 0;
    while let Some(&triangle) = found.get(next) {
        next += 1;
        for edge in Edge::all_of(triangle) {
            if let Some(beyond) = mesh.beyond(edge)
                && passes(edge)
                && !found.iter().take(few).any(|&known| known == beyond)
                && (found.len() < few || later.insert(beyond))
            {
                found.push(beyond);
            }
        }
    }
    found
}

/// The corners of the rectangle that lies `margin` outside a segment.
fn sleeve(segment: Segment, margin: f64) -> [Point; 4] {
    let along = segment.vector().normalize() * margin;
    let (from, to, left) = (segment.from - along, segment.to + along, along.perp());
    [from - left, to - left, to + left, from + left]
}

/// Joins the pieces of each wall across the `loose` corners.
fn rejoin(pieces: &mut Vec<Piece>, loose: &HashSet<[u64; 2]>) {
    let mut onward: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Source { shape, ring, index: number, area_side } = piece.source;
        if loose.contains(&key(piece.segment.from)) {
            onward.entry((shape, ring, number, area_side, key(piece.segment.from))).or_default().push(index);
        }
    }
    for index in 0..pieces.len() {
        let Source { shape, ring, index: number, area_side } = pieces[index].source;
        // A piece that has been swallowed is left with no length.
        while pieces[index].segment.from != pieces[index].segment.to
            && let Some(next) = onward
                .get_mut(&(shape, ring, number, area_side, key(pieces[index].segment.to)))
                .and_then(Vec::pop)
        {
            pieces[index].segment.to = pieces[next].segment.to;
            pieces[index].is_new = true;
            pieces[next].segment.to = pieces[next].segment.from;
        }
    }
    pieces.retain(|piece| piece.segment.from != piece.segment.to);
}
