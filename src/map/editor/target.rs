//! What lies under the pointer, and what a point snaps to.

use super::Editor;
use crate::geometry::{Point, Rect, ring_contains};
use crate::sight::{Role, Shape};

/// Something in a map that can be dragged or deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The viewer with this index.
    Viewer(usize),
    /// The light with this index.
    Light(usize),
    /// One corner of a shape.
    Corner(Corner),
    /// The whole shape with this index.
    Shape(usize),
    /// A hole in a floor or a solid, such as a pillar in a WKT map.
    Hole {
        /// The shape's index.
        shape: usize,
        /// The hole's index in [`Shape::rings`], from 1.
        ring: usize,
    },
}

/// Names a corner of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// The shape's index.
    pub shape: usize,
    /// The index in [`Shape::rings`].
    pub ring: usize,
    /// The index in that ring.
    pub index: usize,
}

impl Target {
    /// The index of the shape that it is, or is a part of.
    pub fn shape(self) -> Option<usize> {
        match self {
            Self::Corner(Corner { shape, .. }) | Self::Shape(shape) | Self::Hole { shape, .. } => Some(shape),
            Self::Viewer(_) | Self::Light(_) => None,
        }
    }
}

impl Editor {
    /// What is under `point`, within `reach`. A viewer or a light comes first, then a corner, then an
    /// edge, then the inside of a solid or of a floor's hole. A floor is taken by its edge alone.
    pub fn hit(&self, point: impl Into<Point>, reach: f64) -> Option<Target> {
        let point = point.into();
        let viewers =
            self.map.viewers.iter().zip(0..).map(|(viewer, index)| (viewer.position, Target::Viewer(index)));
        let lights =
            self.map.lights.iter().zip(0..).map(|(light, index)| (light.position, Target::Light(index)));
        let marker = nearest(lights.chain(viewers), point, reach);
        let corner = || {
            nearest(self.corners_near(point, reach), point, reach).map(|(_, corner)| Target::Corner(corner))
        };
        let edge =
            || self.edge_near(point, reach).map(|(_, Corner { shape, ring, .. })| self.part(shape, ring));
        marker.map(|(_, marker)| marker).or_else(corner).or_else(edge).or_else(|| self.area_at(point))
    }

    /// The nearest corner within `reach` of `point`; failing that the nearest crossing of a `grid` of
    /// that size, if one is given; or else `point`. What is being dragged does not snap to itself.
    pub fn snap(&self, point: impl Into<Point>, reach: f64, grid: Option<f64>) -> Point {
        let point = point.into();
        let is_still =
            |(_, corner): &(Point, Corner)| !self.drag.as_ref().is_some_and(|drag| drag.moves(*corner));
        match nearest(self.corners_near(point, reach).filter(is_still), point, reach) {
            Some((corner, _)) => corner,
            None => grid.filter(|&size| size > 0.0).map_or(point, |size| (point / size).round() * size + 0.0),
        }
    }

    /// Where a viewer, a light or a corner is. For a shape or a hole, its corner nearest to `near`.
    pub fn position(&self, target: Target, near: impl Into<Point>) -> Option<Point> {
        let rings = |shape: usize| self.map.shapes.get(shape).map(Shape::rings);
        let rings = match target {
            Target::Viewer(index) => return Some(self.map.viewers.get(index)?.position),
            Target::Light(index) => return Some(self.map.lights.get(index)?.position),
            Target::Corner(corner) => {
                return rings(corner.shape)?.get(corner.ring)?.get(corner.index).copied();
            }
            Target::Shape(shape) => rings(shape)?,
            Target::Hole { shape, ring } => {
                std::slice::from_ref(rings(shape)?.get(ring).filter(|_| ring > 0)?)
            }
        };
        let corners = rings.iter().flatten().map(|&corner| (corner, ()));
        nearest(corners, near.into(), f64::INFINITY).map(|(corner, ())| corner)
    }

    fn shapes_near(&self, point: Point, reach: f64) -> impl Iterator<Item = (usize, &Shape)> {
        let around = Rect::new(point, point).grown(reach);
        self.map.shapes.iter().enumerate().filter(move |&(index, _)| self.placed[index].1.overlaps(&around))
    }

    fn rings_near(&self, point: Point, reach: f64) -> impl Iterator<Item = (Corner, &[Point])> {
        self.shapes_near(point, reach).flat_map(|(shape, whole)| {
            whole
                .rings()
                .iter()
                .enumerate()
                .map(move |(ring, points)| (Corner { shape, ring, index: 0 }, &points[..]))
        })
    }

    fn corners_near(&self, point: Point, reach: f64) -> impl Iterator<Item = (Point, Corner)> {
        self.rings_near(point, reach).flat_map(|(first, points)| {
            points.iter().zip(0..).map(move |(&at, index)| (at, Corner { index, ..first }))
        })
    }

    /// The nearest point on an edge, and the corner that the edge starts at.
    pub(super) fn edge_near(&self, point: Point, reach: f64) -> Option<(Point, Corner)> {
        let edges = self.rings_near(point, reach).flat_map(|(first, _)| {
            let edges = self.map.shapes[first.shape].ring_segments(first.ring);
            edges.zip(0..).map(move |(edge, index)| (edge.nearest(point), Corner { index, ..first }))
        });
        nearest(edges, point, reach)
    }

    fn area_at(&self, point: Point) -> Option<Target> {
        let found = self.shapes_near(point, 0.0).filter_map(|(index, shape)| {
            let around: Vec<_> =
                (0..shape.rings().len()).filter(|&ring| ring_contains(&shape.rings()[ring], point)).collect();
            match (shape.role(), &around[..]) {
                (Role::Solid, [0]) => Some(Target::Shape(index)),
                (Role::Floor, &[0, ring]) if !self.world.is_open(point) => Some(self.part(index, ring)),
                _ => None,
            }
        });
        found.last()
    }

    fn part(&self, shape: usize, ring: usize) -> Target {
        let is_hole = ring > 0 && !matches!(self.map.shapes[shape].role(), Role::Wall(_));
        if is_hole { Target::Hole { shape, ring } } else { Target::Shape(shape) }
    }
}

/// Of several equally near, the last, which was drawn on top.
fn nearest<T>(places: impl Iterator<Item = (Point, T)>, point: Point, reach: f64) -> Option<(Point, T)> {
    let distance = |place: &(Point, T)| place.0.distance_squared(point);
    let within = places.filter(|place| distance(place) <= reach * reach);
    within.reduce(|best, next| if distance(&next) <= distance(&best) { next } else { best })
}
