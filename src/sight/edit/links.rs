//! What each edge does to sight and to movement, from the shapes on it and beside it.

use crate::sight::mesh::{Edge, Link};
use crate::sight::{Role, ShapeId, WallKind, World};

/// Brings a triangle's links up to date.
pub fn relink(world: &mut World, triangle: usize) {
    let links = Edge::all_of(triangle).map(|edge| world.link_for(edge));
    world.mesh.set_links(triangle, links);
}

impl World {
    fn link_for(&self, edge: Edge) -> Link {
        let Some(beyond) = self.mesh.beyond(edge) else { return Link::FADED };
        let onward = Link::through(self.mesh.twin(edge));
        if self.mesh.is_bare(edge) {
            return onward;
        }
        let (open_here, open_beyond) = (self.mesh.is_open(edge.triangle()), self.mesh.is_open(beyond));
        if open_here != open_beyond {
            return Link::solid(edge);
        }
        let mut link = onward;
        for (kind, same_way) in self.thin_walls(edge, open_here) {
            match kind {
                WallKind::OpenDoor | WallKind::Window => {}
                // Sight leaves an edge from its left.
                WallKind::OneWay if same_way => {}
                WallKind::Low => link = Link::low(edge),
                _ => return Link::wall(edge),
            }
        }
        link
    }

    /// Whether a body in an open triangle cannot leave it by `edge`.
    pub(in crate::sight) fn stops_movement(&self, edge: Edge) -> bool {
        self.mesh.link(edge).is_solid() || self.thin_walls(edge, true).any(|(kind, _)| kind.stops_movement())
    }

    /// The thin walls on `edge`, each with whether it runs the same way.
    fn thin_walls(&self, edge: Edge, in_the_open: bool) -> impl Iterator<Item = (WallKind, bool)> {
        let sources = self.mesh.sources(edge);
        sources.clone().filter_map(move |(source, same_way)| match self.shapes[source.shape].role {
            Role::Wall(kind) => Some((kind, same_way)),
            // An outline that doubles back on itself has no area, but is a wall all the same.
            _ => {
                let same_ring = sources
                    .clone()
                    .filter(|(other, _)| (other.shape, other.ring) == (source.shape, source.ring));
                (in_the_open && same_ring.count() > 1).then_some((WallKind::Plain, same_way))
            }
        })
    }

    /// A shape on `edge` that sight cannot simply pass, preferring a thin wall to an outline.
    pub(in crate::sight) fn shape_stopping_sight(&self, edge: Edge) -> Option<ShapeId> {
        let rank = |&id: &ShapeId| match self.shapes[id].role {
            Role::Wall(WallKind::OpenDoor | WallKind::Window) => 4,
            Role::Wall(WallKind::OneWay | WallKind::Low) => 3,
            Role::Floor => 2,
            Role::Solid => 1,
            Role::Wall(_) => 0,
        };
        self.mesh.sources(edge).map(|(source, _)| source.shape).min_by_key(rank)
    }
}
