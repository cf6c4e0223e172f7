//! Triangulates a cavity and sews the result into the mesh.

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::cavity::{Cavity, RimEdge};
use super::node::{Piece, Tangle};
use crate::geometry::predicates::by_position;
use crate::geometry::{Point, Rect, Segment};
use crate::sight::mesh::{Detail, Edge, Mesh, Run, Triangle, ascends, at_horizon};
use crate::sight::{SightError, World};

type Cdt = ConstrainedDelaunayTriangulation<Corner>;

/// A corner with its own number, since the triangulation puts them in another order.
#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    number: u32,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

/// The new triangles for a cavity, not yet part of the mesh.
pub struct Patch {
    cdt: Cdt,
    /// Each rim edge, with the cavity on its left.
    rim: Vec<FixedDirectedEdgeHandle>,
    /// Each edge with shapes on it, and those shapes.
    walls: Vec<FixedDirectedEdgeHandle>,
    runs: Vec<Run>,
    /// An edge of each face inside the rim.
    faces: Vec<FixedDirectedEdgeHandle>,
}

/// A cavity after its patch is sewn in.
pub struct Filled {
    pub triangles: Vec<usize>,
    /// The new side of each rim edge.
    pub rim: Vec<Edge>,
    /// Places in the mesh that the patch did not need, in rising order.
    pub spare: Vec<usize>,
}

pub fn triangulate(pieces: Vec<Piece>, rim: &[RimEdge]) -> Result<Patch, Tangle> {
    let segments = pieces.iter().map(|piece| piece.segment).chain(rim.iter().map(|edge| edge.segment));
    let (corners, ends) = number_corners(segments);
    let (piece_ends, rim_ends) = ends.split_at(pieces.len());

    // Sorted, so that the mesh does not depend on the order or direction of the shapes.
    let mut walls: Vec<([u32; 2], u32)> =
        piece_ends.iter().map(|&[a, b]| [a.min(b), a.max(b)]).zip(0..).collect();
    walls.sort_unstable_by_key(|&([low, high], index)| (u64::from(low) << 32 | u64::from(high), index));
    let (mut edges, mut runs) = (Vec::with_capacity(ends.len()), Vec::with_capacity(walls.len()));
    for stack in walls.chunk_by(|a, b| a.0 == b.0) {
        let stacked = stack.iter().map(|&(_, index)| &pieces[index as usize]);
        runs.push(stacked.map(|piece| (piece.source, ascends(piece.segment))).collect());
        edges.push(stack[0].0);
    }
    edges.extend(rim_ends);
    drop((pieces, walls, ends));

    let is_far = |end: u32| at_horizon(corners[end as usize].at);
    let keeps_hull = edges.iter().all(|&[from, to]| is_far(from) == is_far(to));
    let mut cdt = delaunay(corners, keeps_hull).map_err(Tangle::Refused)?;
    let mut walls = force_edges(&mut cdt, &edges).map_err(Tangle::Refused)?;
    drop(edges);
    let rim = walls.split_off(runs.len());
    let faces = faces_inside(&cdt, &rim, &walls).ok_or(Tangle::ReachesRim)?;
    Ok(Patch { cdt, rim, walls, runs, faces })
}

/// The distinct ends of the segments, in order of position, and each segment as two numbers.
fn number_corners(segments: impl Iterator<Item = Segment> + Clone) -> (Vec<Corner>, Vec<[u32; 2]>) {
    // An end where the next segment starts is left out of the sort, and copied afterward.
    const SAME_AS_NEXT: u32 = u32::MAX;
    let mut ends = vec![[SAME_AS_NEXT; 2]; segments.clone().count()];
    let mut uses: Vec<(Point, u32)> = Vec::with_capacity(2 * ends.len());
    for (Segment { from, to }, end) in segments.zip((0..).step_by(2)) {
        uses.pop_if(|before| before.0 == from);
        uses.extend([(from, end), (to, end + 1)]);
    }
    uses.sort_unstable_by(|a, b| by_position(a.0, b.0));
    let mut corners: Vec<Corner> = Vec::new();
    for (at, end) in uses {
        if corners.last().is_none_or(|last| last.at != at) {
            corners.push(Corner { at, number: corners.len() as u32 });
        }
        ends.as_flattened_mut()[end as usize] = corners.len() as u32 - 1;
    }
    for index in 1..ends.len() {
        if ends[index - 1][1] == SAME_AS_NEXT {
            ends[index - 1][1] = ends[index][0];
        }
    }
    (corners, ends)
}

/// `keeps_hull` says that no edge will be forced between the near corners and the horizon.
fn delaunay(mut corners: Vec<Corner>, keeps_hull: bool) -> Result<Cdt, SightError> {
    let some_corner = corners[0].at;
    let refused = |_| SightError::Tangled(some_corner);
    // The bulk loader sweeps out from the corners' mean, which the horizon would swamp.
    let far: Vec<Corner> = corners.extract_if(.., |corner| at_horizon(corner.at)).collect();
    // It makes room for as many as it is given, so repeats keep the far ones from doubling its memory.
    if let Some(&last) = corners.last() {
        corners.extend(far.iter().map(|_| last));
    }
    let mut cdt = Cdt::bulk_load(corners).map_err(refused)?;
    if hull_loops(&cdt) {
        let mut corners: Vec<Corner> = cdt.vertices().map(|vertex| *vertex.data()).collect();
        corners.sort_unstable_by_key(|corner| corner.number);
        cdt.clear();
        corners.into_iter().try_for_each(|corner| cdt.insert(corner).map(drop)).map_err(refused)?;
    }
    if keeps_hull && !far.is_empty() {
        // Spares each of these edges a test against the horizon, which only exact arithmetic settles.
        for [from, to] in
            cdt.convex_hull().map(|edge| [edge.from().fix(), edge.to().fix()]).collect::<Vec<_>>()
        {
            cdt.add_constraint(from, to);
        }
    }
    for corner in far {
        cdt.insert(corner).map_err(refused)?;
    }
    Ok(cdt)
}

/// The bulk loader orders corners by rounded angles and distances, and where those all but tie it can
/// lay triangles over each other. Its hull then goes round twice. Inserting one by one is exact.
fn hull_loops(cdt: &Cdt) -> bool {
    let rises = |edge: FixedDirectedEdgeHandle| {
        let [from, to] = cdt.directed_edge(edge).vertices().map(|end| end.data().number);
        from < to
    };
    cdt.convex_hull().filter(|edge| rises(edge.fix()) != rises(edge.next().fix())).count() > 2
}

/// Makes each pair of corners an edge, and gives those edges. Most are edges already, and marking
/// them as constraints would cost more than putting back the few that another constraint upsets.
fn force_edges(cdt: &mut Cdt, pairs: &[[u32; 2]]) -> Result<Vec<FixedDirectedEdgeHandle>, SightError> {
    let mut vertices = vec![FixedVertexHandle::from_index(0); cdt.num_vertices()];
    cdt.vertices().for_each(|vertex| vertices[vertex.data().number as usize] = vertex.fix());
    let mut edges: Vec<Option<FixedDirectedEdgeHandle>> = vec![None; pairs.len()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (edge, pair) in edges.iter_mut().zip(pairs) {
            let [from, to] = pair.map(|number| vertices[number as usize]);
            let joins = |edge| cdt.directed_edge(edge).vertices().map(|end| end.fix()) == [from, to];
            if edge.is_some_and(joins) {
                continue;
            }
            *edge = cdt.get_edge_from_neighbors(from, to).map(|found| found.fix());
            if edge.is_none() {
                let &[added] = &cdt.try_add_constraint(from, to)[..] else {
                    return Err(SightError::Tangled(cdt.vertex(from).data().at));
                };
                (*edge, has_changed) = (Some(added), true);
            }
        }
    }
    Ok(edges.into_iter().flatten().collect())
}

/// Puts the patch where the cavity was. Covers and links are left to be worked out.
pub fn install(mesh: &mut Mesh, cavity: &Cavity, rim: &[RimEdge], patch: Patch) -> Filled {
    for run in cavity.inner_walls(mesh).map(|edge| mesh.run_id(edge)).collect::<Vec<_>>() {
        mesh.runs.remove(run);
    }
    let faces = patch.faces;
    let mut places = cavity.triangles.iter().copied().chain(mesh.triangles.len()..);
    let triangles: Vec<usize> = places.by_ref().take(faces.len()).collect();
    let spare = places.take(cavity.triangles.len().saturating_sub(faces.len())).collect();
    let count = mesh.triangles.len() + faces.len().saturating_sub(cavity.triangles.len());
    if count > mesh.triangles.capacity() {
        // With room to spare, or the first edit would have to move the whole mesh.
        let more = count + count / 16 - mesh.triangles.len();
        mesh.triangles.reserve(more);
        mesh.details.reserve(more);
        mesh.runs.reserve(patch.runs.len() + count / 32);
    }
    mesh.triangles.resize(count, Triangle::default());
    mesh.details.resize(count, Detail::default());

    let mut placed = vec![Edge::NONE; patch.cdt.num_directed_edges()];
    for (&first, &triangle) in faces.iter().zip(&triangles) {
        let first = patch.cdt.directed_edge(first);
        let sides = [first, first.next(), first.prev()];
        let corner = |index: usize| sides[index].from().data().at;
        mesh.triangles[triangle] = Triangle::new([corner(2), corner(0), corner(1)]);
        mesh.details[triangle] = Detail::default();
        for (side, edge) in sides.into_iter().zip(Edge::all_of(triangle)) {
            placed[side.index()] = edge;
            mesh.join(edge, placed[side.rev().index()]);
        }
    }
    for (side, run) in patch.walls.into_iter().zip(patch.runs) {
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
///
/// `None` if one of the `walls` is outside: a bent or straightened one can join two corners of a hollow rim.
fn faces_inside(
    cdt: &Cdt,
    rim: &[FixedDirectedEdgeHandle],
    walls: &[FixedDirectedEdgeHandle],
) -> Option<Vec<FixedDirectedEdgeHandle>> {
    let mut on_rim = vec![false; cdt.num_directed_edges()];
    rim.iter().for_each(|side| on_rim[side.index()] = true);
    let mut taken = vec![false; cdt.num_all_faces()];
    let mut faces = Vec::with_capacity(taken.len());
    let mut waiting = rim.to_vec();
    while let Some(entry) = waiting.pop() {
        let side = cdt.directed_edge(entry);
        if !std::mem::replace(&mut taken[side.face().index()], true) {
            faces.push((side.from().data().at, entry));
            let exits = [side.next(), side.prev()].into_iter().filter(|exit| !on_rim[exit.index()]);
            waiting.extend(exits.map(|exit| exit.rev().fix()));
        }
    }
    if !walls.iter().all(|&wall| taken[cdt.directed_edge(wall).face().index()]) {
        return None;
    }
    let bounds = Rect::around(faces.iter().map(|face| face.0).filter(|&corner| !at_horizon(corner)));
    let scale = f64::from(u16::MAX) / bounds.size().max_element();
    let order = |&(corner, entry): &(Point, FixedDirectedEdgeHandle)| {
        let cell = (corner - bounds.min) * scale;
        (spread_bits(cell.x as u16) | spread_bits(cell.y as u16) << 1, entry)
    };
    let mut faces: Vec<_> = faces.iter().map(order).collect();
    faces.sort_unstable_by_key(|face| face.0);
    Some(faces.iter().map(|face| face.1).collect())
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
