//! Triangulates a cavity and sews the result into the mesh.

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::cavity::{Cavity, RimEdge};
use super::node::Piece;
use crate::geometry::predicates::by_position;
use crate::geometry::{Point, Rect, Segment};
use crate::sight::mesh::{Detail, Edge, Mesh, Run, Triangle, ascends, at_horizon};
use crate::sight::{SightError, World};

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The new triangles for a cavity, not yet part of the mesh.
pub struct Patch {
    cdt: Cdt,
    /// Each rim edge, with the cavity on its left.
    rim: Vec<FixedDirectedEdgeHandle>,
    runs: Vec<(FixedDirectedEdgeHandle, Run)>,
}

/// A cavity after its patch is sewn in.
pub struct Filled {
    pub triangles: Vec<usize>,
    /// The new side of each rim edge.
    pub rim: Vec<Edge>,
    /// Places in the mesh that the patch did not need, in rising order.
    pub spare: Vec<usize>,
}

pub fn triangulate(pieces: &[Piece], rim: &[RimEdge]) -> Result<Patch, SightError> {
    let segments = pieces.iter().map(|piece| piece.segment).chain(rim.iter().map(|edge| edge.segment));
    let (corners, ends) = number_corners(segments);
    let (piece_ends, rim_ends) = ends.split_at(pieces.len());

    // Sorted, so that the mesh does not depend on the order or direction of the shapes.
    let mut walls: Vec<([u32; 2], u32)> =
        piece_ends.iter().map(|&[a, b]| [a.min(b), a.max(b)]).zip(0..).collect();
    walls.sort_unstable();
    let stacks = || walls.chunk_by(|a, b| a.0 == b.0);
    let constraints = stacks().map(|stack| stack[0].0).chain(rim_ends.iter().copied());
    let cdt = constrained_delaunay(&corners, constraints)?;

    let edge_between = |[from, to]: [u32; 2]| {
        let edge = cdt.get_edge_from_neighbors(vertex(from), vertex(to));
        edge.map(|edge| edge.fix()).ok_or(SightError::Tangled(corners[from as usize]))
    };
    let runs = stacks().map(|stack| {
        let stacked = stack.iter().map(|&(_, index)| &pieces[index as usize]);
        Ok((edge_between(stack[0].0)?, stacked.map(|piece| (piece.source, ascends(piece.segment))).collect()))
    });
    let runs = runs.collect::<Result<_, SightError>>()?;
    let rim = rim_ends.iter().copied().map(edge_between).collect::<Result<_, _>>()?;
    Ok(Patch { cdt, rim, runs })
}

/// The distinct ends of the segments, those at the horizon last, and each segment as two numbers.
fn number_corners(segments: impl Iterator<Item = Segment>) -> (Vec<Point>, Vec<[u32; 2]>) {
    let mut uses: Vec<(Point, u32)> =
        segments.flat_map(|segment| [segment.from, segment.to]).zip(0..).collect();
    uses.sort_unstable_by(|a, b| at_horizon(a.0).cmp(&at_horizon(b.0)).then_with(|| by_position(a.0, b.0)));
    let mut corners = Vec::new();
    let mut ends = vec![[0; 2]; uses.len() / 2];
    for (point, end) in uses {
        if corners.last() != Some(&point) {
            corners.push(point);
        }
        ends[end as usize / 2][end as usize % 2] = corners.len() as u32 - 1;
    }
    (corners, ends)
}

fn vertex(number: u32) -> FixedVertexHandle {
    FixedVertexHandle::from_index(number as usize)
}

fn constrained_delaunay(corners: &[Point], edges: impl Iterator<Item = [u32; 2]>) -> Result<Cdt, SightError> {
    // The bulk loader sweeps out from the corners' mean, which the horizon would swamp.
    let near = corners.partition_point(|&corner| !at_horizon(corner));
    let (near_edges, far_edges): (Vec<_>, Vec<_>) =
        edges.partition(|ends| ends.iter().all(|&end| (end as usize) < near));
    let position = |point: &Point| Point2::new(point.x, point.y);
    let refused = |_| SightError::Tangled(corners[0]);
    // Any conflict shows up later, as a missing edge.
    let mut cdt = Cdt::try_bulk_load_cdt(
        corners[..near].iter().map(position).collect(),
        near_edges.iter().map(|ends| ends.map(|end| end as usize)).collect(),
        |_| {},
    )
    .map_err(refused)?;
    for corner in &corners[near..] {
        cdt.insert(position(corner)).map_err(refused)?;
    }
    for [from, to] in far_edges {
        cdt.try_add_constraint(vertex(from), vertex(to));
    }
    Ok(cdt)
}

/// Puts the patch where the cavity was. Covers and links are left to be worked out.
pub fn install(mesh: &mut Mesh, cavity: &Cavity, rim: &[RimEdge], patch: Patch) -> Filled {
    for run in cavity.inner_walls(mesh).map(|edge| mesh.run_id(edge)).collect::<Vec<_>>() {
        mesh.runs.remove(run);
    }
    let faces = faces_inside(&patch);
    let mut places = cavity.triangles.iter().copied().chain(mesh.triangles.len()..);
    let triangles: Vec<usize> = places.by_ref().take(faces.len()).collect();
    let spare = places.take(cavity.triangles.len().saturating_sub(faces.len())).collect();
    let count = mesh.triangles.len() + faces.len().saturating_sub(cavity.triangles.len());
    mesh.triangles.resize(count, Triangle::default());
    mesh.details.resize(count, Detail::default());

    let mut placed = vec![Edge::NONE; patch.cdt.num_directed_edges()];
    for (&first, &triangle) in faces.iter().zip(&triangles) {
        let first = patch.cdt.directed_edge(first);
        let sides = [first, first.next(), first.prev()];
        let corners = [sides[2], sides[0], sides[1]].map(|side| side.from().position());
        mesh.triangles[triangle] = Triangle::new(corners.map(|corner| Point::new(corner.x, corner.y)));
        mesh.details[triangle] = Detail::default();
        for (side, edge) in sides.into_iter().zip(Edge::all_of(triangle)) {
            placed[side.index()] = edge;
            mesh.join(edge, placed[side.rev().index()]);
        }
    }
    for (side, run) in patch.runs {
        let run = mesh.runs.insert(run);
        for edge in [placed[side.index()], placed[side.rev().index()]] {
            mesh.details[edge.triangle()].runs[edge.slot()] = run;
        }
    }
    let new_rim: Vec<Edge> = patch.rim.iter().map(|side| placed[side.index()]).collect();
    for (&edge, old) in new_rim.iter().zip(rim) {
        mesh.join(edge, old.twin);
        mesh.details[edge.triangle()].runs[edge.slot()] = old.run;
    }
    Filled { triangles, rim: new_rim, spare }
}

/// An edge of each face inside the rim, in Z order so that neighbours lie together in memory.
fn faces_inside(patch: &Patch) -> Vec<FixedDirectedEdgeHandle> {
    let mut on_rim = vec![false; patch.cdt.num_directed_edges()];
    patch.rim.iter().for_each(|side| on_rim[side.index()] = true);
    let mut taken = vec![false; patch.cdt.num_all_faces()];
    let mut faces = Vec::new();
    let mut waiting = patch.rim.clone();
    while let Some(entry) = waiting.pop() {
        let side = patch.cdt.directed_edge(entry);
        if !std::mem::replace(&mut taken[side.face().index()], true) {
            let corner = side.from().position();
            faces.push((Point::new(corner.x, corner.y), entry));
            let exits = [side.next(), side.prev()].into_iter().filter(|exit| !on_rim[exit.index()]);
            waiting.extend(exits.map(|exit| exit.rev().fix()));
        }
    }
    let bounds = Rect::around(faces.iter().map(|face| face.0).filter(|&corner| !at_horizon(corner)));
    let scale = f64::from(u16::MAX) / bounds.size().max_element();
    faces.sort_by_cached_key(|&(corner, _)| {
        let cell = (corner - bounds.min) * scale;
        spread_bits(cell.x as u16) | spread_bits(cell.y as u16) << 1
    });
    faces.into_iter().map(|(_, entry)| entry).collect()
}

/// Puts a zero bit after each bit.
fn spread_bits(value: u16) -> u32 {
    let steps = [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)];
    steps.into_iter().fold(u32::from(value), |bits, (shift, mask)| (bits | bits << shift) & mask)
}

/// Moves the mesh's last triangles into the `spare` places, so that it never holds dead ones.
pub fn close_gaps(world: &mut World, spare: &[usize]) {
    for &gap in spare.iter().rev() {
        world.mesh.triangles.swap_remove(gap);
        world.mesh.details.swap_remove(gap);
        if gap < world.mesh.triangles.len() {
            for edge in Edge::all_of(gap) {
                world.mesh.join(edge, world.mesh.twin(edge));
            }
            let neighbours = Edge::all_of(gap).map(|edge| world.mesh.beyond(edge));
            for triangle in neighbours.into_iter().flatten().chain([gap]) {
                super::relink(world, triangle);
            }
        }
    }
}
