//! The edits themselves.

use super::history::{Change, Splice};
use super::{Corner, EditError, Editor, Target};
use crate::geometry::Point;
use crate::geometry::predicates::side;
use crate::map::{Leak, Light};
use crate::sight::{Eye, Role, Shape, SightError, WallKind};

/// A slit is listed once, but a forked one needs several patches. Each pass closes another branch.
const LEAK_PASSES: usize = 8;

impl Editor {
    /// Adds a wall, a solid polygon or a floor, and gives its index. A point given twice running, as
    /// by a double click, counts once.
    pub fn add_shape(&mut self, shape: Shape) -> Result<usize, EditError> {
        let mut rings = shape.rings().to_vec();
        rings.iter_mut().for_each(Vec::dedup);
        if !is_large_enough(shape.role(), &rings[0]) {
            return Err(EditError::TooSmall);
        }
        let index = self.map.shapes.len();
        self.make(vec![Change::Shape(Splice::Insert(index, Shape::of_rings(shape.role(), rings)))])
            .map(|()| index)
    }

    /// Adds a corner to the edge within `reach` of `point`, if there is one, ready to be dragged.
    pub fn add_corner(&mut self, point: impl Into<Point>, reach: f64) -> Result<Option<Corner>, EditError> {
        let Some((place, before)) = self.edge_near(point.into(), reach) else { return Ok(None) };
        self.end_drag();
        let corner = Corner { index: before.index + 1, ..before };
        self.make(vec![self.reshaped(corner.shape, |rings| rings[corner.ring].insert(corner.index, place))])?;
        Ok(Some(corner))
    }

    /// Changes what a thin wall stops. This also opens and shuts doors.
    pub fn set_kind(&mut self, shape: usize, kind: WallKind) -> Result<(), EditError> {
        let old = self.map.shapes.get(shape).ok_or(EditError::Missing)?;
        if !matches!(old.role(), Role::Wall(_)) {
            return Err(SightError::WrongShape("thin wall").into());
        }
        self.make(vec![Change::Shape(Splice::Replace(
            shape,
            Shape::of_rings(Role::Wall(kind), old.rings().to_vec()),
        ))])
    }

    /// Runs a shape the other way, so that a one-way wall is seen through from its other side.
    pub fn reverse(&mut self, shape: usize) -> Result<(), EditError> {
        self.map.shapes.get(shape).ok_or(EditError::Missing)?;
        self.end_drag();
        self.make(vec![self.reshaped(shape, |rings| rings.iter_mut().for_each(|ring| ring.reverse()))])
    }

    /// Deletes `target`. A corner that its shape or hole cannot do without takes that with it.
    pub fn delete(&mut self, target: Target) -> Result<(), EditError> {
        let place = self.position(target, Point::ZERO).ok_or(EditError::Missing)?;
        self.end_drag();
        let change = match target {
            Target::Viewer(index) => Change::Viewer(Splice::Remove(index)),
            Target::Light(index) => Change::Light(Splice::Remove(index)),
            Target::Shape(index) => Change::Shape(Splice::Remove(index)),
            Target::Hole { shape, ring } => self.reshaped(shape, |rings| drop(rings.remove(ring))),
            Target::Corner(Corner { shape, ring, .. }) => {
                let (role, old) = (self.map.shapes[shape].role(), &self.map.shapes[shape].rings()[ring]);
                let mut rest: Vec<_> = old.iter().copied().filter(|&corner| corner != place).collect();
                // A wall that ran in a loop from this corner still does.
                if old.first() == Some(&place) && old.last() == Some(&place) && rest.len() > 2 {
                    rest.push(rest[0]);
                }
                match (is_large_enough(role, &rest), ring) {
                    (true, _) => self.reshaped(shape, |rings| rings[ring] = rest),
                    (false, 0) => Change::Shape(Splice::Remove(shape)),
                    (false, _) => self.reshaped(shape, |rings| drop(rings.remove(ring))),
                }
            }
        };
        self.make(vec![change])
    }

    /// Adds a viewer, and gives its index.
    pub fn add_viewer(&mut self, viewer: Eye) -> Result<usize, EditError> {
        let index = self.map.viewers.len();
        self.make(vec![Change::Viewer(Splice::Insert(index, as_saved(viewer)?))]).map(|()| index)
    }

    /// Changes a viewer's place, range or cone.
    pub fn set_viewer(&mut self, index: usize, viewer: Eye) -> Result<(), EditError> {
        self.map.viewers.get(index).ok_or(EditError::Missing)?;
        self.make(vec![Change::Viewer(Splice::Replace(index, as_saved(viewer)?))])
    }

    /// Adds a light, and gives its index.
    pub fn add_light(&mut self, light: Light) -> Result<usize, EditError> {
        let index = self.map.lights.len();
        self.make(vec![Change::Light(Splice::Insert(index, light.checked()?))]).map(|()| index)
    }

    /// Changes anything about a light.
    pub fn set_light(&mut self, index: usize, light: Light) -> Result<(), EditError> {
        self.map.lights.get(index).ok_or(EditError::Missing)?;
        self.make(vec![Change::Light(Splice::Replace(index, light.checked()?))])
    }

    /// Changes the light that falls everywhere, in linear RGB.
    pub fn set_ambient(&mut self, color: [f32; 3]) -> Result<(), EditError> {
        Light { color, ..Light::new(Point::ZERO, 0.0) }.checked()?;
        self.make(vec![Change::Ambient(color)])
    }

    /// The map's [leaks](crate::map::Map::leaks) as it is now.
    pub fn leaks(&self) -> Vec<Leak> {
        self.map.leaks(&self.world)
    }

    /// Closes each of `leaks` with a short plain wall, in one step.
    pub fn close_leaks(&mut self, leaks: &[Leak]) -> Result<(), EditError> {
        let patch = |(leak, index): (&Leak, _)| {
            Change::Shape(Splice::Insert(index, Shape::wall([leak.patch.from, leak.patch.to])))
        };
        self.make(leaks.iter().zip(self.map.shapes.len()..).map(patch).collect())
    }

    /// Closes every leak in one step, with any that closing the others lays bare. Gives how many.
    pub fn close_all_leaks(&mut self) -> Result<usize, EditError> {
        self.close_leaks_up_to(self.map.leak_width())
    }

    /// The same, for leaks of up to another width.
    pub fn close_leaks_up_to(&mut self, widest: f64) -> Result<usize, EditError> {
        self.end_step();
        self.begin_step();
        let mut closed = 0;
        for _ in 0..LEAK_PASSES {
            let leaks = Leak::find(&self.world, widest);
            if leaks.is_empty() {
                break;
            }
            if let Err(error) = self.close_leaks(&leaks) {
                return self.cancel_step().and(Err(error));
            }
            closed += leaks.len();
        }
        self.end_step();
        Ok(closed)
    }

    /// The change that passes a shape's rings through `edit`.
    pub(super) fn reshaped(&self, index: usize, edit: impl FnOnce(&mut Vec<Vec<Point>>)) -> Change {
        let shape = &self.map.shapes[index];
        let mut rings = shape.rings().to_vec();
        edit(&mut rings);
        Change::Shape(Splice::Replace(index, Shape::of_rings(shape.role(), rings)))
    }
}

fn is_large_enough(role: Role, ring: &[Point]) -> bool {
    let Some(&other) = ring.iter().find(|&&point| point != ring[0]) else { return false };
    matches!(role, Role::Wall(_))
        || ring.iter().any(|&point| !point.is_finite() || side(ring[0], other, point) != 0.0)
}

/// Only what a file keeps of a viewer, so that saving changes nothing.
fn as_saved(viewer: Eye) -> Result<Eye, SightError> {
    Eye::at(viewer.position).with_range(viewer.range).with_cone(viewer.facing, viewer.fov).checked()
}
