//! The world as sight finds it, after overlaps are settled: for drawing it and placing things on it.

use super::World;
use super::mesh::{Edge, at_horizon};
use crate::geometry::Point;

impl World {
    /// Whether it has a floor, outside which all is solid. If not, it is endless.
    pub fn is_bounded(&self) -> bool {
        self.mesh.bounded
    }

    /// The triangles that make up the open ground, less those that reach out to an endless world's
    /// horizon. They are the ones that sight travels through.
    pub fn open_triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        self.open_triangles_to_horizon().filter(|corners| !corners.iter().copied().any(at_horizon))
    }

    pub(crate) fn open_triangles_to_horizon(&self) -> impl Iterator<Item = [Point; 3]> {
        let open = (0..self.mesh.triangles.len()).filter(|&triangle| self.mesh.is_open(triangle));
        open.map(|triangle| self.mesh.triangles[triangle].corners)
    }

    /// A number that two worlds share only if their shapes lie alike: for keeping what is worked out
    /// from them. Adding, moving or removing a shape changes it; doors and occluders do not.
    pub fn layout(&self) -> u64 {
        self.layout
    }

    /// Whether it has any moving occluders.
    pub fn has_occluders(&self) -> bool {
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
