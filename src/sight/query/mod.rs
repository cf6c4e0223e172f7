//! The questions that a world answers.

mod bodies;
mod classic;
mod cone;
mod expand;
mod faces;
mod ray;
mod stand;
mod trace;

use std::cell::RefCell;

use rayon::prelude::*;

pub use ray::{Hit, Struck};

use super::{Eye, Method, SightError, Visibility, World};

/// Fewer eyes than this are not worth waking another thread for.
pub(super) const EYES_PER_TASK: usize = 32;

/// Working memory for one query at a time. It grows to fit the largest, and is then reused.
#[derive(Default)]
struct Scratch {
    windows: expand::Windows,
    bodies: bodies::Sweep,
    tracer: trace::Tracer,
    rays: Vec<f64>,
    faces: Vec<faces::Front>,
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
        let Scratch { windows, bodies, tracer, faces, .. } = scratch;
        let (mesh, position) = (&self.mesh, stand.position);
        windows.look_around(self, stand, cone, eye.range);
        faces.clear();
        let wanted = if eye.face_depth > 0.0 { usize::MAX } else { 0 };
        let walls = windows.spans(mesh, position);
        if !self.occluders.is_empty() && bodies.gather(&self.occluders, position, eye.range, walls.clone()) {
            let shaded = bodies.shade().iter().copied();
            faces.extend(shaded.clone().take(wanted).filter_map(faces::Front::of));
            tracer.trace(position, eye.range, shaded, seen);
        } else {
            faces.extend(walls.clone().take(wanted).filter_map(faces::Front::of));
            tracer.trace(position, eye.range, walls, seen);
        }
        for front in faces {
            front.deepen(mesh, position, eye, windows, &mut seen.faces);
        }
    }
}
