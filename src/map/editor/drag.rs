//! Moving things. Each move starts again from where the drag began, so no rounding builds up.

use super::{Corner, EditError, Editor, Target};
use crate::geometry::Point;
use crate::map::Light;

#[derive(Clone, Debug)]
pub struct Drag {
    pub target: Target,
    /// Where the point that follows the pointer began.
    anchor: Point,
    /// The corners that move, and where each began.
    corners: Vec<(Corner, Point)>,
}

impl Drag {
    pub fn moves(&self, corner: Corner) -> bool {
        match self.target {
            Target::Shape(shape) => corner.shape == shape,
            Target::Hole { shape, ring } => (corner.shape, corner.ring) == (shape, ring),
            _ => self.corners.iter().any(|&(moved, _)| moved == corner),
        }
    }
}

impl Editor {
    /// Begins a drag, which is one undo step. End it with [`end_step`](Self::end_step) or
    /// [`cancel_step`](Self::cancel_step).
    ///
    /// Gives the anchor that [`drag_to`](Self::drag_to) moves: the target's
    /// [position](Self::position) near `pointer`. Keep its offset from the pointer, and
    /// [snap](Self::snap) the sum.
    pub fn grab(&mut self, target: Target, pointer: impl Into<Point>) -> Result<Point, EditError> {
        let anchor = self.position(target, pointer).ok_or(EditError::Missing)?;
        let mut corners = Vec::new();
        if let Some(shape) = target.shape() {
            for (ring, points) in self.map.shapes[shape].rings().iter().enumerate() {
                let is_moved = |&(_, place): &(Corner, Point)| match target {
                    // Both ends of a wall that runs in a loop.
                    Target::Corner(corner) => corner.ring == ring && place == anchor,
                    Target::Hole { ring: hole, .. } => hole == ring,
                    _ => true,
                };
                let all =
                    points.iter().enumerate().map(|(index, &place)| (Corner { shape, ring, index }, place));
                corners.extend(all.filter(is_moved));
            }
        }
        self.settle_preview();
        self.begin_step();
        self.drag = Some(Drag { target, anchor, corners });
        Ok(anchor)
    }

    /// Moves what was [grabbed](Self::grab) so that its anchor is exactly at `place`. With no drag in
    /// progress, as after an undo, it does nothing.
    pub fn drag_to(&mut self, place: impl Into<Point>) -> Result<(), EditError> {
        let place = place.into();
        let Some(Drag { target, anchor, corners }) = &self.drag else { return Ok(()) };
        match *target {
            Target::Viewer(index) => {
                let mut viewer = self.map.viewers[index];
                viewer.position = place;
                self.set_viewer(index, viewer)
            }
            Target::Light(index) => {
                self.set_light(index, Light { position: place, ..self.map.lights[index] })
            }
            Target::Corner(Corner { shape, .. }) | Target::Shape(shape) | Target::Hole { shape, .. } => {
                let change = self.reshaped(shape, |rings| {
                    for &(corner, start) in corners {
                        let moved = if start == *anchor { place } else { start + (place - *anchor) };
                        rings[corner.ring][corner.index] = moved;
                    }
                });
                self.make(vec![change])
            }
        }
    }

    /// A drag names corners by index, so it must end before any index shifts.
    pub(super) fn end_drag(&mut self) {
        if self.drag.is_some() {
            self.end_step();
        }
    }

    /// Moves `target` by `offset`, as a step of its own.
    pub fn move_by(&mut self, target: Target, offset: impl Into<Point>) -> Result<(), EditError> {
        let anchor = self.grab(target, Point::ZERO)?;
        let moved = self.drag_to(anchor + offset.into());
        self.end_step();
        moved
    }
}
