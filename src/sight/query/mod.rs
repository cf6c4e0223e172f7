//! The questions that a world answers.

mod bodies;
mod classic;
mod cone;
mod enclosure;
mod expand;
mod faces;
mod ray;
mod stand;
mod trace;

use std::cell::RefCell;

use rayon::prelude::*;

pub(super) use enclosure::Enclosure;
pub use ray::{Hit, Struck};
pub(super) use trace::Span;

use super::processor::at_best;
use super::{Eye, Method, SightError, Visibility, World};

/// Fewer eyes than this are not worth waking another thread for.
pub(super) const EYES_PER_TASK: usize = 32;

/// Working memory for one query at a time. It grows to fit the largest, and is then reused.
#[derive(Default)]
struct Scratch {
    windows: expand::Windows,
    bodies: bodies::Sweep,
    tracer: trace::Tracer,
    outline: enclosure::Outline,
    lookup: super::bake::Lookup,
    spans: Vec<Span>,
    rays: Vec<f64>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl World {
    /// All that `eye` sees. An eye in a solid or off the floor sees nothing.
    pub fn see(&self, eye: &Eye) -> Result<Visibility, SightError> {
        let mut seen = Visibility::default();
        self.see_into(eye, &mut seen)?;
        Ok(seen)
    }

    /// Like [`see`](Self::see), but reuses `seen`, and so allocates nothing once it has grown to fit.
    pub fn see_into(&self, eye: &Eye, seen: &mut Visibility) -> Result<(), SightError> {
        seen.clear(eye);
        let eye = eye.checked()?;
        if let Some(lists) = &self.lists {
            lists.prefetch(self.locator.guess(eye.position));
        }
        let Some(stand) = self.stand(eye.position).filter(|_| eye.range > 0.0) else { return Ok(()) };
        let Some(cone) = cone::Cone::of(&eye, stand.position) else { return Ok(()) };
        SCRATCH.with_borrow_mut(|scratch| match eye.method {
            Method::Exact => self.see_exactly(&eye, &stand, &cone, scratch, seen),
            Method::Corners | Method::Uniform => classic::cast(self, &eye, &stand, &mut scratch.rays, seen),
        });
        Ok(())
    }

    /// What each of `eyes` sees, in order, worked out on all cores. `seen` is reused.
    pub fn see_all(&self, eyes: &[Eye], seen: &mut Vec<Visibility>) -> Result<(), SightError> {
        seen.resize_with(eyes.len(), Visibility::default);
        let look = |(eye, seen)| self.see_into(eye, seen).err();
        let error = if eyes.len() < 2 * EYES_PER_TASK || rayon::current_num_threads() == 1 {
            eyes.iter().zip(seen.iter_mut()).find_map(look)
        } else {
            eyes.par_iter().zip(seen.par_iter_mut()).with_min_len(EYES_PER_TASK).find_map_first(look)
        };
        error.map_or(Ok(()), |error| {
            seen.clear();
            Err(error)
        })
    }

    fn see_exactly(
        &self,
        eye: &Eye,
        stand: &stand::Stand,
        cone: &cone::Cone,
        scratch: &mut Scratch,
        seen: &mut Visibility,
    ) {
        let Scratch { windows, bodies, tracer, outline, lookup, spans, .. } = scratch;
        let (mesh, position) = (&self.mesh, stand.position);
        let is_unlimited = eye.range.is_infinite() && matches!(cone, cone::Cone::Full);
        let lists = self.lists.as_ref().filter(|_| is_unlimited).zip(stand.triangle());
        let mut in_view =
            match lists.and_then(|(lists, triangle)| lists.look_up(mesh, triangle, position, lookup)) {
                Some((walls, entries)) => {
                    let wants_outline_alone = self.occluders.is_empty() && eye.face_depth == 0.0;
                    if wants_outline_alone && outline.trace(position, walls, entries, seen) {
                        return;
                    }
                    spans.clear();
                    spans.extend(walls.spans(mesh, entries));
                    &spans[..]
                }
                None => {
                    windows.look_around(self, stand, cone, eye.range);
                    at_best(
                        #[inline(always)]
                        || windows.list_spans(mesh, position, spans),
                    )
                }
            };
        if !self.occluders.is_empty()
            && bodies.gather(&self.occluders, position, eye.range, in_view.iter().copied())
        {
            in_view = bodies.shade();
        }
        let is_enclosed =
            is_unlimited && stand.closed && (mesh.bounded || in_view.iter().all(|span| span.link.has_edge()));
        if !(is_enclosed && outline.trace(position, enclosure::OfSpans, in_view, seen)) {
            tracer.trace(position, eye.range, in_view, seen);
        }
        if eye.face_depth > 0.0 {
            for front in in_view.iter().copied().filter_map(faces::Front::of) {
                front.deepen(mesh, position, eye, windows, &mut seen.faces);
            }
        }
    }
}
