//! The world as sight finds it, after overlaps are settled: for drawing it and placing things on it.

use super::World;
use super::mesh::{Edge, at_horizon};
use crate::geometry::Point;

/// An open triangle.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "fog"), expect(dead_code, reason = "only culling asks what lies between them"))]
pub(crate) struct Ground {
    pub number: usize,
    pub corners: [Point; 3],
    /// The neighbours that it has a shape's edge between, whether or not that stops sight now.
    pub fenced_from: [Option<usize>; 3],
}

impl World {
    /// Whether it has a floor, outside which all is solid. If not, it is endless.
    pub fn is_bounded(&self) -> bool {
        self.mesh.bounded
    }

    /// The triangles that make up the open ground, less those that reach out to an endless world's
    /// horizon. They are the ones that sight travels through.
    pub fn open_triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        self.ground().map(|ground| ground.corners).filter(|corners| !corners.iter().copied().any(at_horizon))
    }

    /// The open triangles, out to the horizon.
    pub(crate) fn ground(&self) -> impl Iterator<Item = Ground> {
        let mesh = &self.mesh;
        (0..mesh.triangles.len()).filter(|&triangle| mesh.is_open(triangle)).map(|number| Ground {
            number,
            corners: mesh.triangles[number].corners,
            fenced_from: Edge::all_of(number).map(|edge| mesh.beyond(edge).filter(|_| !mesh.is_bare(edge))),
        })
    }

    /// A number that two worlds share only if their shapes lie alike: for keeping what is worked out
    /// from them. Adding, moving or removing a shape changes it; doors and occluders do not.
    #[cfg(feature = "fog")]
    pub(crate) fn layout(&self) -> u64 {
        self.layout
    }

    #[cfg(feature = "fog")]
    pub(crate) fn has_occluders(&self) -> bool {
        !self.occluders.is_empty()
    }

    /// The closed outlines between open ground, on their left, and solid. They never cross.
    pub fn shorelines(&self) -> Vec<Vec<Point>> {
        let mesh = &self.mesh;
        let is_shore = |edge: Edge| mesh.link(edge).is_solid() && mesh.is_open(edge.triangle());
        let mut traced = vec![[false; 3]; mesh.triangles.len()];
        let mut shorelines = Vec::new();
        for mut edge in mesh.edges().filter(|&edge| is_shore(edge)) {
            let mut ring = Vec::new();
            while !std::mem::replace(&mut traced[edge.triangle()][edge.slot()], true) {
                ring.push(mesh.segment(edge).from);
                edge = edge.next();
                while !is_shore(edge) {
                    edge = mesh.twin(edge).next();
                }
            }
            shorelines.extend((!ring.is_empty()).then_some(ring));
        }
        shorelines
    }
}
