//! Works out which triangles lie inside solids and floors.

use smallvec::{SmallVec, smallvec};

use super::fill::Filled;
use crate::sight::mesh::{Cover, Edge, Mesh, ascends};
use crate::sight::{Role, ShapeId, World};

/// Marks a triangle whose cover is not known yet.
const UNKNOWN: Cover = Cover { solids: i32::MIN, floors: 0 };

/// Which of one shape's rings a traveller is inside.
struct Rings {
    inside: SmallVec<[bool; 16]>,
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

/// Notes, on each piece of the `added` outlines, which side its shape is on. `added` is in order.
///
/// Outlines may cross themselves and holes may overlap, so their direction says nothing. Instead a
/// traveller starts at the rim, outside them all, and counts the rings that it crosses.
pub fn find_area_sides(world: &mut World, filled: &Filled, added: &[ShapeId]) {
    let areas = added.iter().filter(|&&id| world.shapes[id].has_area());
    let outside = |id| Rings { inside: smallvec![false; world.shapes[id].rings().len()], holes_inside: 0 };
    let mut shapes: Vec<Rings> = areas.clone().map(|&id| outside(id)).collect();
    if shapes.is_empty() {
        return;
    }
    let areas: Vec<ShapeId> = areas.copied().collect();
    let mesh = &mut world.mesh;
    let mut cross = |mesh: &mut Mesh, edge: Edge| {
        let (run, edge_ascends) = (mesh.run_id(edge), ascends(mesh.segment(edge)));
        for (source, ascending) in &mut mesh.runs[run] {
            if let Ok(index) = areas.binary_search(&source.shape) {
                // The traveller leaves the edge's left for its right.
                let entered = shapes[index].cross(source.ring);
                source.area_side = if *ascending == edge_ascends { -entered } else { entered };
            }
        }
    };
    forget_covers(mesh, filled);
    // Each wall is crossed there and back, so the traveller's state always fits where it stands.
    let mut trail: Vec<(Edge, bool)> = Vec::new();
    for &start in &filled.rim {
        if mesh.details[start.triangle()].cover == UNKNOWN {
            mesh.details[start.triangle()].cover = Cover::default();
            trail.extend(Edge::all_of(start.triangle()).map(|edge| (edge, true)));
        }
        while let Some((edge, outward)) = trail.pop() {
            let entry = mesh.twin(edge);
            if !mesh.is_bare(edge) && entry != Edge::NONE {
                cross(mesh, edge);
                trail.extend(outward.then_some((entry, false)));
            }
            if outward && entry != Edge::NONE && mesh.details[entry.triangle()].cover == UNKNOWN {
                mesh.details[entry.triangle()].cover = Cover::default();
                trail.extend([(entry.next(), true), (entry.previous(), true)]);
            }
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
