//! The questions that a world answers.

mod batch;
mod bodies;
mod classic;
mod cone;
mod enclosure;
mod expand;
mod faces;
mod ray;
mod rays;
mod ring;
mod stand;
mod step;
mod trace;

use rayon::prelude::*;

pub(super) use enclosure::Enclosure;
pub use ray::{Hit, Struck};
pub(super) use trace::Span;

use super::{Eye, SightError, Visibility, World};

/// Fewer eyes than this are not worth waking another thread for.
const EYES_PER_TASK: usize = step::EYES_AT_ONCE;

impl World {
    /// All that `eye` sees. An eye in a solid or off the floor sees nothing.
    pub fn see(&self, eye: &Eye) -> Result<Visibility, SightError> {
        let mut seen = Visibility::default();
        self.see_into(eye, &mut seen)?;
        Ok(seen)
    }

    /// Like [`see`](Self::see), but reuses `seen`, and so allocates nothing once it has grown to fit.
    pub fn see_into(&self, eye: &Eye, seen: &mut Visibility) -> Result<(), SightError> {
        self.see_batch(&mut [(eye, seen)])
    }

    /// What each of `eyes` sees, in order, worked out on all cores. `seen` is reused. For many eyes this
    /// is quicker than asking for one at a time, even on one core.
    pub fn see_all(&self, eyes: &[Eye], seen: &mut Vec<Visibility>) -> Result<(), SightError> {
        self.see_where(eyes, seen, |_, _| true).map(drop)
    }

    /// Like [`see_all`](Self::see_all), for the eyes whose polygon `is_stale`. Gives how many were.
    pub(super) fn see_where(
        &self,
        eyes: &[Eye],
        seen: &mut Vec<Visibility>,
        is_stale: impl Fn(&Eye, &Visibility) -> bool + Sync,
    ) -> Result<usize, SightError> {
        seen.resize_with(eyes.len(), Visibility::default);
        let look = |(eyes, seen): (&[Eye], &mut [Visibility])| {
            let mut stale = eyes.iter().zip(seen).filter(|(eye, seen)| is_stale(eye, seen)).peekable();
            let mut count = 0;
            while stale.peek().is_some() {
                let mut batch: batch::Batch<_> = stale.by_ref().take(step::EYES_AT_ONCE).collect();
                self.see_batch(&mut batch)?;
                count += batch.len();
            }
            Ok(count)
        };
        let looked = if eyes.len() < 2 * EYES_PER_TASK || rayon::current_num_threads() == 1 {
            look((eyes, seen))
        } else {
            // Reduced in order, so that the error is that of the first bad eye.
            let tasks = eyes.par_chunks(EYES_PER_TASK).zip(seen.par_chunks_mut(EYES_PER_TASK));
            tasks.map(look).reduce(|| Ok(0), |early, late| Ok(early? + late?))
        };
        looked.inspect_err(|_| seen.clear())
    }
}
