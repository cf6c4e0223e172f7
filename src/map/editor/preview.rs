//! Keeps a drag on a large floor local.
//!
//! Replacing a floor costs as much as all its ground. While one of its corners or holes is dragged,
//! the world keeps the floor as it was, and small patches make up the difference.
//!
//! ```text
//!   a-------v     The corner v moves to w. All within a-v-b-w becomes floor, and then
//!    `-.    |     solid wherever the outline has moved inward.
//!       w-. |
//!          `b
//! ```

use super::{Corner, Editor, Target};
use crate::geometry::{Point, Segment, ring_area};
use crate::sight::{Role, Shape, ShapeId, SightError};

/// A floor with fewer corners is replaced whole within a millisecond or two.
const LARGE: usize = 512;

/// The patches in the world that stand for changes to one of the map's shapes.
#[derive(Clone, Debug)]
pub struct Preview {
    shape: usize,
    patches: Vec<ShapeId>,
}

impl Editor {
    /// Shows the shape at `index` as `new` by patches. False if the change is not of that kind.
    pub(super) fn preview(&mut self, index: usize, new: &Shape) -> Result<bool, SightError> {
        let target =
            self.drag.as_ref().map(|drag| drag.target).filter(|target| target.shape() == Some(index));
        let old = self.world.shape(self.placed[index].0);
        let Some(patches) = target.zip(old).and_then(|(target, old)| patches(target, old, new)) else {
            return Ok(false);
        };
        let mut laid = Vec::new();
        let result = patches.into_iter().try_for_each(|patch| self.world.add(patch).map(|id| laid.push(id)));
        if result.is_ok() {
            let before = self.preview.replace(Preview { shape: index, patches: laid });
            laid = before.map_or(Vec::new(), |before| before.patches);
        }
        laid.into_iter().try_for_each(|id| self.world.remove(id).map(drop))?;
        result.map(|()| true)
    }

    /// Swaps any patches for the true shape. If sight cannot take that, the shape goes back.
    pub(super) fn settle_preview(&mut self) {
        let Some(Preview { shape, patches }) = self.preview.take() else { return };
        let id = self.placed[shape].0;
        let lifted = patches.into_iter().try_for_each(|patch| self.world.remove(patch).map(drop));
        if lifted.and_then(|()| self.world.replace(id, self.map.shapes[shape].clone())).is_err()
            && let Some(old) = self.world.shape(id)
        {
            (self.map.shapes[shape], self.placed[shape].1) = (old.clone(), old.bounds());
        }
        self.revision += 1;
    }
}

/// What turns the floor `old` into `new`, if it is large and they differ only in `target`.
fn patches(target: Target, old: &Shape, new: &Shape) -> Option<Vec<Shape>> {
    let (Target::Corner(Corner { ring, .. }) | Target::Hole { ring, .. }) = target else { return None };
    let (before, after) = (old.rings().get(ring)?, new.rings().get(ring)?);
    let others_agree = old.rings().len() == new.rings().len()
        && old.rings().iter().zip(new.rings()).enumerate().all(|(other, (a, b))| other == ring || a == b);
    let is_large = old.rings().iter().map(Vec::len).sum::<usize>() >= LARGE;
    if old.role() != Role::Floor || !is_large || !others_agree || before.len() != after.len() {
        return None;
    }
    let Target::Corner(Corner { index, .. }) = target else {
        return Some(vec![Shape::floor(before.clone()), Shape::solid(after.clone())]);
    };
    if (0..before.len()).any(|other| other != index && before[other] != after[other]) {
        return None;
    }
    let [a, v, b] = [before.len() - 1, 0, 1].map(|step| before[(index + step) % before.len()]);
    let w = after[index];
    let crossing = |first: [Point; 2], second: [Point; 2]| {
        Segment::new(first[0], first[1]).crossing(&Segment::new(second[0], second[1]))
    };
    // The new outline less the old is the loop a-w-b-v, which may cross itself.
    let loops = match (crossing([a, w], [b, v]), crossing([w, b], [v, a])) {
        (Some(x), _) => vec![vec![a, x, v], vec![x, w, b]],
        (_, Some(x)) => vec![vec![a, w, x], vec![x, b, v]],
        _ => vec![vec![a, w, b, v]],
    };
    let floor_turns_left = (ring_area(before) > 0.0) == (ring == 0);
    let lost = loops.into_iter().filter(|piece| (ring_area(piece) > 0.0) != floor_turns_left);
    Some(lost.map(Shape::solid).chain([Shape::floor([a, w, b, v])]).collect())
}
