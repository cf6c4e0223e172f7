//! Works out which triangles lie inside solids and floors.

use slotmap::sparse_secondary::SparseSecondaryMap;

use super::fill::Filled;
use crate::sight::mesh::{Cover, Edge, Mesh, ascends};
use crate::sight::{Role, ShapeId, World};

/// Marks a triangle whose cover is not known yet.
const UNKNOWN: Cover = Cover { solids: i32::MIN, floors: 0 };

/// Which of one shape's rings a traveller is inside.
struct Rings {
    inside: Vec<bool>,
    holes_inside: u32,
}

impl Rings {
    /// Crosses a ring. Gives +1 if that enters the shape, -1 if it leaves it, else 0.
    fn cross(&mut self, ring: u32) -> i8 {
        let before = self.in_shape();
        let inside = &mut self.inside[ring as usize];
        *inside = !*inside;
        if ring > 0 {
            self.holes_inside = if *inside { self.holes_inside + 1 } else { self.holes_inside - 1 };
        }
        self.in_shape() - before
    }

    fn in_shape(&self) -> i8 {
        i8::from(self.inside[0] && self.holes_inside == 0)
    }
}

/// Notes, on each piece of the `added` outlines, which side its shape is on.
///
/// Outlines may cross themselves and holes may overlap, so their direction says nothing. Instead a
/// traveller starts at the rim, outside them all, and counts the rings that it crosses.
pub fn find_area_sides(world: &mut World, filled: &Filled, added: &[ShapeId]) {
    let mut shapes: SparseSecondaryMap<ShapeId, Rings> = (added.iter().map(|&id| (id, &world.shapes[id])))
        .filter(|(_, shape)| shape.has_area())
        .map(|(id, shape)| (id, Rings { inside: vec![false; shape.rings().len()], holes_inside: 0 }))
        .collect();
    if shapes.is_empty() {
        return;
    }
    let mesh = &mut world.mesh;
    let mut cross = |mesh: &mut Mesh, edge: Edge| {
        if mesh.is_bare(edge) {
            return;
        }
        let (run, edge_ascends) = (mesh.run_id(edge), ascends(mesh.segment(edge)));
        for (source, ascending) in &mut mesh.runs[run] {
            if let Some(rings) = shapes.get_mut(source.shape) {
                // The traveller leaves the edge's left for its right.
                let entered = rings.cross(source.ring);
                source.area_side = if *ascending == edge_ascends { -entered } else { entered };
            }
        }
    };
    forget_covers(mesh, filled);
    // Each wall is crossed there and back, so the traveller's state always fits where it stands.
    let mut trail: Vec<(Edge, bool)> = Vec::new();
    for start in &filled.rim {
        let mut arrived = Some(start.triangle());
        loop {
            if let Some(triangle) = arrived.take().filter(|&triangle| mesh.details[triangle].cover == UNKNOWN)
            {
                mesh.details[triangle].cover = Cover::default();
                trail.extend(Edge::all_of(triangle).map(|edge| (edge, true)));
            }
            let Some((edge, outward)) = trail.pop() else { break };
            let Some(beyond) = mesh.beyond(edge) else { continue };
            if !outward || !mesh.is_bare(edge) {
                cross(mesh, edge);
                trail.extend(outward.then(|| (mesh.twin(edge), false)));
            }
            arrived = outward.then_some(beyond);
        }
    }
}

/// Counts the solids and floors over each new triangle, working in from the rim.
pub fn spread(world: &mut World, filled: &Filled) {
    forget_covers(&mut world.mesh, filled);
    let mut entries = filled.rim.clone();
    while let Some(entry) = entries.pop() {
        let mesh = &world.mesh;
        if mesh.details[entry.triangle()].cover != UNKNOWN {
            continue;
        }
        let mut cover = mesh.beyond(entry).map_or(Cover::default(), |before| mesh.details[before].cover);
        for (source, same_way) in mesh.sources(entry) {
            let entered = i32::from(if same_way { source.area_side } else { -source.area_side });
            match world.shapes[source.shape].role {
                Role::Solid => cover.solids += entered,
                Role::Floor => cover.floors += entered,
                Role::Wall(_) => {}
            }
        }
        let onward = [entry.next(), entry.previous()].map(|exit| mesh.twin(exit));
        entries.extend(onward.into_iter().filter(|&edge| edge != Edge::NONE));
        world.mesh.details[entry.triangle()].cover = cover;
    }
}

fn forget_covers(mesh: &mut Mesh, filled: &Filled) {
    filled.triangles.iter().for_each(|&triangle| mesh.details[triangle].cover = UNKNOWN);
}
