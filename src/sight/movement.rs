//! Moves a round body through the world, sliding along what it cannot pass.

use smallvec::SmallVec;

use super::World;
use super::edit::flood;
use super::error::{SightError, admit, admit_length};
use super::mesh::Edge;
use crate::geometry::predicates::side;
use crate::geometry::{Point, Segment};

/// A move is made in steps of half the radius, but never in more than this many.
const MAX_STEPS: f64 = 256.0;
/// How often a step is pushed off the nearest wall before it counts as wedged.
const MAX_PUSHES: usize = 6;

impl World {
    /// Where a disc at `from` ends up when it tries to move by `motion`. It slides along walls and
    /// solids, and its centre never passes through one, however fast it goes.
    pub fn slide(
        &self,
        from: impl Into<Point>,
        motion: impl Into<Point>,
        radius: f64,
    ) -> Result<Point, SightError> {
        let mut position = admit("a coordinate of the body", from.into())?;
        let motion = admit("a coordinate of the motion", motion.into())?;
        let radius = admit_length("the body's radius", radius)?;
        let steps = (2.0 * motion.length() / radius).ceil();
        // No motion and no radius make NaN, which takes one step.
        let steps = if steps > 1.0 { steps.min(MAX_STEPS) } else { 1.0 };
        let step = motion / steps;
        for _ in 0..steps as u32 {
            let walls = self.walls_near(position, 2.0 * (radius + step.length()));
            match pushed_clear(&walls, position, position + step, radius) {
                Some(next) => position = admit("a coordinate of the body", next)?,
                None => break,
            }
        }
        Ok(position)
    }

    /// The walls within `reach` that a body at `center` could get to, each with the body on its left.
    fn walls_near(&self, center: Point, reach: f64) -> SmallVec<[Segment; 16]> {
        let mut walls = SmallVec::new();
        let Some(start) = self.open_triangle(center) else { return walls };
        flood(&self.mesh, start, |edge: Edge| {
            let segment = self.mesh.segment(edge);
            let near = segment.distance(center) <= reach || segment.contains(center);
            let stops = near && self.stops_movement(edge);
            walls.extend(stops.then_some(segment));
            near && !stops
        });
        walls
    }
}

/// `target`, moved until the disc overlaps no wall, if it can get there from `start`.
fn pushed_clear(walls: &[Segment], start: Point, mut target: Point, radius: f64) -> Option<Point> {
    let clearance = |point: Point| walls.iter().map(|wall| wall.distance(point)).fold(radius, f64::min);
    for _ in 0..MAX_PUSHES {
        let contacts = walls.iter().map(|wall| wall.nearest(target));
        let nearest =
            contacts.min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target)));
        match nearest.filter(|contact| contact.distance(target) < 0.999 * radius) {
            Some(contact) => target = contact + (target - contact).try_normalize()? * radius,
            None => break,
        }
    }
    let passes_through = |wall: &Segment| {
        side(wall.from, wall.to, start) >= 0.0
            && side(wall.from, wall.to, target) <= 0.0
            && side(start, target, wall.from) <= 0.0
            && side(start, target, wall.to) >= 0.0
    };
    // A body that starts in a squeeze may move, so long as the squeeze gets no tighter.
    let wedged = clearance(target) < clearance(start).min(0.98 * radius);
    (!wedged && !walls.iter().any(passes_through)).then_some(target)
}
