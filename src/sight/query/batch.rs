//! Works out a few eyes' polygons together, stage by stage, so that none waits alone for memory.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::cone::Cone;
use super::enclosure::{Enclosure, Outline};
use super::expand::Expansion;
use super::stand::Stand;
use super::step::EYES_AT_ONCE;
use super::trace::{Span, Tracer};
use super::{bodies, classic, faces};
use crate::sight::bake::Lookup;
use crate::sight::processor::at_best;
use crate::sight::{Eye, Method, SightError, Visibility, World};

/// Up to [`EYES_AT_ONCE`] of anything, with no allocation.
pub type Batch<T> = SmallVec<[T; EYES_AT_ONCE]>;

/// Working memory for one batch at a time. It grows to fit the largest, and is then reused.
#[derive(Default)]
struct Scratch {
    expansion: Expansion,
    lookup: Lookup,
    spans: Vec<Span>,
    rays: Vec<f64>,
    finisher: Finisher,
}

/// Makes a polygon of the walls that an eye sees.
#[derive(Default)]
struct Finisher {
    outline: Outline,
    bodies: bodies::Sweep,
    tracer: Tracer,
    faces: Expansion,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// An eye that sees something.
struct Looker<'a> {
    eye: Eye,
    stand: Stand,
    cone: Cone,
    seen: &'a mut Visibility,
}

impl Looker<'_> {
    fn sees_all_round(&self) -> bool {
        self.eye.range.is_infinite() && matches!(self.cone, Cone::Full) && self.stand.closed
    }
}

impl World {
    /// Fills in what each of up to [`EYES_AT_ONCE`] eyes sees.
    pub(super) fn see_batch(&self, batch: &mut [(&Eye, &mut Visibility)]) -> Result<(), SightError> {
        for (eye, _) in &*batch {
            let triangle = self.locator.prefetch(&self.mesh, eye.position);
            self.lists.iter().for_each(|lists| lists.prefetch_cell(triangle));
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let mut lookers = Batch::new();
            for (eye, seen) in batch {
                seen.clear(eye);
                let eye = eye.checked()?;
                let Some(stand) = self.stand(eye.position).filter(|_| eye.range > 0.0) else { continue };
                let Some(cone) = Cone::of(&eye, stand.position) else { continue };
                match eye.method {
                    Method::Exact => lookers.push(Looker { eye, stand, cone, seen }),
                    _ => classic::cast(self, &eye, &stand, &mut scratch.rays, seen),
                }
            }
            if self.lists.is_some() {
                lookers.retain(|looker| self.look_up(looker, scratch).is_none());
            }
            self.look_around(&mut lookers, scratch);
            Ok(())
        })
    }

    /// `None` if what is baked cannot tell.
    #[inline]
    fn look_up(&self, looker: &mut Looker, scratch: &mut Scratch) -> Option<()> {
        let Scratch { lookup, spans, finisher, .. } = scratch;
        let lists = self.lists.as_ref().filter(|_| looker.sees_all_round())?;
        let walls = lists.look_up(&self.mesh, looker.stand.triangle()?, looker.stand.position, lookup)?;
        finisher.finish(self, looker, walls, || {
            spans.clear();
            spans.extend(walls.spans(&self.mesh));
            spans
        });
        Some(())
    }

    #[inline]
    fn look_around(&self, lookers: &mut [Looker], scratch: &mut Scratch) {
        let Scratch { expansion, spans, finisher, .. } = scratch;
        expansion.clear();
        for Looker { eye, stand, cone, .. } in &*lookers {
            expansion.open_around(&self.mesh, stand, cone, eye.range);
        }
        expansion.look(self);
        for (number, looker) in lookers.iter_mut().enumerate() {
            let (ring, spans) = (expansion.ring(&self.mesh, number), &mut *spans);
            finisher.finish(self, looker, ring, || {
                at_best(
                    #[inline(always)]
                    || ring.list_spans(spans),
                )
            });
        }
    }
}

impl Finisher {
    /// `spans` gives the same as `walls`, in full, and is called only if an outline needs that.
    #[inline]
    fn finish<'a>(
        &mut self,
        world: &World,
        looker: &mut Looker,
        walls: impl Enclosure,
        spans: impl FnOnce() -> &'a [Span],
    ) {
        let (position, is_enclosed) = (looker.stand.position, looker.sees_all_round());
        let Looker { eye, seen, .. } = looker;
        let mut trace_walls =
            |seen: &mut Visibility| is_enclosed && self.outline.trace(position, walls, seen);
        let has_bodies = !world.occluders.is_empty();
        let is_traced = !has_bodies && trace_walls(seen);
        if is_traced && eye.face_depth == 0.0 {
            return;
        }
        let mut in_view = spans();
        if has_bodies && self.bodies.gather(&world.occluders, position, eye.range, in_view.iter().copied()) {
            in_view = self.bodies.shade();
            self.tracer.trace(position, eye.range, in_view, seen);
        } else if !(is_traced || (has_bodies && trace_walls(seen))) {
            self.tracer.trace(position, eye.range, in_view, seen);
        }
        if eye.face_depth > 0.0 {
            for front in in_view.iter().copied().filter_map(faces::Front::of) {
                front.deepen(&world.mesh, position, eye, &mut self.faces, &mut seen.faces);
            }
        }
    }
}
