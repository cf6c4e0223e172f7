//! Cuts the open ground into the convex plots that are baked.

use smallvec::SmallVec;

use crate::geometry::predicates::side;
use crate::geometry::ring_area;
use crate::sight::mesh::{Edge, Link, Mesh, at_horizon};
use crate::sight::{Role, World};

/// A wider cell has a longer list for each of its eyes to scan.
const MAX_TRIANGLES: usize = 8;

/// A convex group of triangles, with no corner inside it and nothing that stops sight.
pub struct Plot {
    pub triangles: SmallVec<[usize; MAX_TRIANGLES]>,
    /// The edges round it, turning left.
    pub sides: SmallVec<[Edge; MAX_TRIANGLES + 2]>,
    pub area: f64,
}

/// The world's triangles and links alone, with sight also stopped at every door and short of the
/// horizon. Such a gate is linked as a low wall is, and a query that finds either letting sight
/// through takes the ordinary path.
pub fn with_gates_shut(world: &World) -> Mesh {
    let mesh = &world.mesh;
    let is_door = |shape| matches!(world.shapes[shape].role, Role::Wall(kind) if kind.is_door());
    let is_gate = |edge: Edge| {
        mesh.beyond(edge).is_none_or(|beyond| reaches_horizon(mesh, beyond))
            || mesh.sources(edge).any(|(source, _)| is_door(source.shape))
    };
    let mut shut = Mesh { triangles: mesh.triangles.clone(), details: Vec::new(), ..Mesh::empty() };
    for triangle in (0..mesh.triangles.len()).filter(|&triangle| mesh.is_open(triangle)) {
        let link = |edge| {
            if !mesh.link(edge).is_solid() && is_gate(edge) { Link::low(edge) } else { mesh.link(edge) }
        };
        shut.set_links(triangle, Edge::all_of(triangle).map(link));
    }
    shut
}

/// The plots that make up the open ground, largest first. `mesh` has its gates shut.
pub fn convex_plots(world: &World, mesh: &Mesh) -> Vec<Plot> {
    let area = |triangle: usize| ring_area(&mesh.triangles[triangle].corners).abs();
    let mut is_free: Vec<bool> = (0..mesh.triangles.len())
        .map(|triangle| world.mesh.is_open(triangle) && !reaches_horizon(mesh, triangle))
        .collect();
    let mut seeds: Vec<usize> = (0..is_free.len()).filter(|&triangle| is_free[triangle]).collect();
    seeds.sort_by_cached_key(|&triangle| !area(triangle).to_bits());
    let mut plots = Vec::new();
    for seed in seeds {
        if !std::mem::take(&mut is_free[seed]) {
            continue;
        }
        let sides = Edge::all_of(seed).into_iter().collect();
        let mut plot = Plot { triangles: SmallVec::from_slice(&[seed]), sides, area: area(seed) };
        let mut index = 0;
        while index < plot.sides.len() && plot.triangles.len() < MAX_TRIANGLES {
            match plot.way_to_grow(mesh, index).filter(|entry| is_free[entry.triangle()]) {
                Some(entry) => {
                    is_free[entry.triangle()] = false;
                    plot.triangles.push(entry.triangle());
                    plot.area += area(entry.triangle());
                    plot.sides[index] = entry.next();
                    plot.sides.insert(index + 1, entry.previous());
                }
                None => index += 1,
            }
        }
        plots.push(plot);
    }
    plots.sort_by_cached_key(|plot| !plot.area.to_bits());
    plots
}

impl Plot {
    /// The far side of one of its sides, if sight passes both ways and the triangle there would leave
    /// it convex.
    fn way_to_grow(&self, mesh: &Mesh, index: usize) -> Option<Edge> {
        let count = self.sides.len();
        let entry = Some(mesh.link(self.sides[index])).filter(|link| !link.stops())?.entry();
        let keeps_in = |neighbour: usize| {
            let neighbour = mesh.segment(self.sides[neighbour % count]);
            side(neighbour.from, neighbour.to, mesh.apex(entry)) >= 0.0
        };
        (!mesh.link(entry).stops() && keeps_in(index + 1) && keeps_in(index + count - 1)).then_some(entry)
    }
}

fn reaches_horizon(mesh: &Mesh, triangle: usize) -> bool {
    mesh.triangles[triangle].corners.into_iter().any(at_horizon)
}
