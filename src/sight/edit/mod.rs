//! Changes the mesh. Every edit cuts a cavity round the shape and fills it anew; the first build
//! is the same thing with the whole mesh as the cavity.

mod cavity;
mod cover;
mod fill;
mod links;
mod node;
mod stacks;

pub(super) use cavity::flood;
pub(super) use links::relink;
pub(super) use node::{WELD, weld_distance};

use super::mesh::Source;
use super::{ShapeId, SightError, World};
use cavity::Cavity;
use node::{Piece, Tangle};

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Lay every shape into an empty mesh.
    AddAll,
    Add(ShapeId),
    Remove(ShapeId),
}

/// Makes the change, or leaves the mesh as it was.
pub fn apply(world: &mut World, change: Change) -> Result<(), SightError> {
    let (mut cavity, added, removed) = match change {
        Change::AddAll => (Cavity::whole(&world.mesh), world.shapes.keys().collect(), None),
        Change::Add(id) => (Cavity::around(world, id), vec![id], None),
        Change::Remove(id) => (Cavity::around(world, id), Vec::new(), Some(id)),
    };
    if cavity.triangles.is_empty() {
        return Ok(());
    }
    let is_added = |id| change == Change::AddAll || change == Change::Add(id);
    let (rim, patch) = loop {
        let rim = cavity.rim(&world.mesh);
        let mut pieces = cavity.pieces(world, &rim, removed);
        pieces.reserve_exact(added.iter().flat_map(|&id| world.shapes[id].rings()).map(Vec::len).sum());
        pieces.extend(added.iter().flat_map(|&id| whole_pieces(world, id)));
        let pieces = node::split_where_they_meet(pieces, &rim, world, is_added);
        match pieces.and_then(|pieces| fill::triangulate(pieces, &rim)) {
            Ok(patch) => break (rim, patch),
            Err(Tangle::ReachesRim) => cavity.grow(&world.mesh),
            Err(Tangle::Refused(error)) => return Err(error),
        }
    };
    let filled = fill::install(&mut world.mesh, &cavity, &rim, patch);
    cover::find_area_sides(world, &filled, &added);
    cover::spread(world, &filled);
    let neighbours = rim.iter().filter_map(|edge| edge.outside());
    for triangle in filled.triangles.iter().copied().chain(neighbours) {
        relink(world, triangle);
    }
    fill::close_gaps(world, &filled.spare);
    Ok(())
}

/// Brings the links on both sides of a wall up to date with its kind.
pub fn relink_around(world: &mut World, id: ShapeId) {
    for triangle in Cavity::around(world, id).triangles {
        relink(world, triangle);
    }
}

fn whole_pieces(world: &World, shape: ShapeId) -> impl Iterator<Item = Piece> {
    world.shapes[shape].numbered_segments().map(move |(ring, index, segment)| Piece {
        segment,
        source: Source { shape, ring, index, area_side: 0 },
        is_new: true,
    })
}
