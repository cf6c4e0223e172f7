//! Where a world has lately changed, so that viewers elsewhere need not look again.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::{Eye, Method, SightError, Visibility, World};
use crate::geometry::{Figure, Point, Rect};

/// After more changes than this, all viewers look again.
const CHANGES_KEPT: usize = 64;
/// More occluders than this count as one box round them all.
const OCCLUDERS_KEPT: usize = 16;

/// A state of a world, for [`World::see_again`]. The default is a state that no world has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment(u64);

/// A number that no other call gives, so that not even a world's clone shares its later states.
pub(super) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Debug)]
pub(super) struct Changes {
    now: Moment,
    /// Oldest first: each past state, and where the change that ended it lay.
    past: VecDeque<(Moment, Rect)>,
    occluders: SmallVec<[Rect; OCCLUDERS_KEPT]>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            now: Moment(unique_number()),
            past: VecDeque::with_capacity(CHANGES_KEPT),
            occluders: SmallVec::new(),
        }
    }
}

impl Changes {
    pub fn note(&mut self, area: Rect) {
        if self.past.len() == CHANGES_KEPT {
            self.past.pop_front();
        }
        self.past.push_back((std::mem::replace(&mut self.now, Moment(unique_number())), area));
    }

    pub fn note_everywhere(&mut self) {
        self.note(Rect { min: Point::NEG_INFINITY, max: Point::INFINITY });
    }

    /// Both where the last ones were and where these are.
    pub fn note_occluders(&mut self, figures: &[Figure]) {
        let together = figures.len().div_ceil(OCCLUDERS_KEPT).max(1);
        let around =
            |group: &[Figure]| group.iter().fold(Rect::EMPTY, |area, figure| area.union(&figure.bounds()));
        let last = std::mem::replace(&mut self.occluders, figures.chunks(together).map(around).collect());
        last.into_iter().chain(self.occluders.clone()).for_each(|area| self.note(area));
    }

    /// Where it has changed since `moment`, if that is still known.
    fn since(&self, moment: Moment) -> Option<impl Iterator<Item = &Rect> + Clone> {
        let known = self.past.iter().position(|(state, _)| *state == moment);
        let first = known.or((moment == self.now).then_some(self.past.len()))?;
        Some(self.past.range(first..).map(|(_, area)| area))
    }
}

impl World {
    /// Like [`see_all`](Self::see_all), but keeps each polygon in `seen` whose eye is the same and near
    /// which nothing has changed since `moment`. That then becomes the present. Gives how many eyes
    /// had to look.
    pub fn see_again(
        &self,
        eyes: &[Eye],
        seen: &mut Vec<Visibility>,
        moment: &mut Moment,
    ) -> Result<usize, SightError> {
        let changed = self.changes.since(std::mem::take(moment)).filter(|_| seen.len() == eyes.len());
        let looked = self.see_where(eyes, seen, |eye, seen| {
            let Some(mut changed) = changed.clone().map(Iterator::peekable) else { return true };
            seen.eye() != eye
                || changed.peek().is_some() && {
                    let area = depends_on(seen);
                    changed.any(|change| change.overlaps(&area))
                }
        });
        looked.inspect(|_| *moment = self.changes.now)
    }
}

/// The box outside which no change can alter `view`.
fn depends_on(view: &Visibility) -> Rect {
    let eye = view.eye();
    let here = Rect::new(eye.position, eye.position);
    // The `corners` method casts at hidden corners too.
    let area = if eye.method == Method::Exact { view.bounds().union(&here) } else { here.grown(eye.range) };
    let area = view.faces().iter().fold(area, |area, face| area.union(&Rect::around(face.corners)));
    // A wall's hit points are rounded, and may fall just short of its box.
    area.grown(1e-12 * area.magnitude())
}
