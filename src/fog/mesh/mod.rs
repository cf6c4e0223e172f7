//! Polygons to triangles, on all cores, into buffers that are reused.

mod builder;
mod crop;
mod penumbra;
mod vertex;

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::cull::Cull;
use super::gpu::{Gpu, Stream};
use super::painter::Layer;
use super::{Camera, Vision};
use crate::geometry::Rect;
use crate::sight::{Lights, Visibility};
use builder::{Builder, NO_EXTENT, Style};
pub(super) use crop::Cropper;
pub(super) use vertex::{Plain, Shaded};

/// Each batch has GPU buffers of its own, so that no crowd can outgrow the largest buffer.
const MOST_PER_BATCH: usize = 256;
/// Fewer polygons than this are not worth waking another thread for.
const FEWEST_PER_BATCH: usize = 16;

/// What it took to get polygons ready for the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Work {
    /// The polygons meshed. Those that add nothing to the picture are not.
    pub polygons: usize,
    /// The triangles made.
    pub triangles: usize,
    /// The size of their vertices and indices.
    pub bytes: usize,
    /// The time to make them.
    pub mesh: Duration,
    /// The time to hand them to the queue.
    pub upload: Duration,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.polygons += more.polygons;
        self.triangles += more.triangles;
        self.bytes += more.bytes;
        self.mesh += more.mesh;
        self.upload += more.upload;
    }
}

/// The triangles of a picture's polygons. A [`Mask`](super::Mask) keeps its own; this is for timing
/// the meshers with no GPU.
#[derive(Default)]
#[doc(hidden)]
pub struct Meshes {
    batches: Vec<Batch>,
    used: usize,
    picks: Vec<u32>,
    cull: Cull,
    /// The corners of the part of the picture that is drawn in.
    pub(super) pixels: [UVec2; 2],
    pub(super) is_feathered: bool,
}

#[derive(Default)]
pub(super) struct Batch {
    builder: Builder,
    pub plain: Stream,
    pub indices: Stream,
    pub shaded: Stream,
}

impl Meshes {
    /// Meshes the views that `camera` shows.
    pub fn build(&mut self, camera: &Camera, vision: &Vision) -> Work {
        let started = Instant::now();
        self.pick_within(camera.bounds(), vision.views);
        let mut cull = std::mem::take(&mut self.cull);
        let pixel = camera.scale().abs().min_element().recip();
        let culled =
            if Layer::Mask.is_feathered(vision) { None } else { cull.run(vision, camera.bounds(), pixel) };
        let work = self.build_picks(camera, vision, Layer::Mask, culled);
        self.cull = cull;
        let extents = self.batches().iter().map(|batch| batch.builder.extent());
        let [least, most] = extents.fold(NO_EXTENT, |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
        let to_pixel = |x, y| ((Vec2::new(x, y) + 1.0) / 2.0 * camera.size.as_vec2()).as_dvec2();
        self.draw_within(camera, Rect { min: to_pixel(least.x, -most.y), max: to_pixel(most.x, -least.y) });
        work.timed_from(started)
    }

    /// The triangles, in clip space.
    pub(super) fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.batches().iter().flat_map(|Batch { builder: Builder { plain, shaded, .. }, .. }| {
            let corners = |triangle: &[u32; 3]| triangle.map(|index| plain.vertices[index as usize].position);
            let shaded =
                shaded.as_chunks().0.iter().map(|triangle| triangle.map(|corner| corner.plain.position));
            plain.indices.as_chunks().0.iter().map(corners).chain(shaded)
        })
    }

    /// Meshes the views with these numbers, for a tile of memory.
    pub(super) fn build_some(
        &mut self,
        camera: &Camera,
        vision: &Vision,
        picks: impl Iterator<Item = u32>,
        cull: Option<&Cull>,
    ) -> Work {
        let started = Instant::now();
        self.picks.clear();
        self.picks.extend(picks);
        self.build_picks(camera, vision, Layer::Memory, cull).timed_from(started)
    }

    /// Meshes the lights that fall in `area`.
    pub(super) fn build_lights(&mut self, camera: &Camera, vision: &Vision, area: Rect) -> Work {
        let started = Instant::now();
        self.pick_within(area, if area.is_empty() { &[] } else { vision.pools() });
        self.draw_within(camera, Rect::new(camera.to_pixel(area.min), camera.to_pixel(area.max)));
        self.build_picks(camera, vision, Layer::Light, None).timed_from(started)
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) -> Work {
        let started = Instant::now();
        for Batch { builder, plain, indices, shaded } in &mut self.batches[..self.used] {
            plain.write(gpu, &builder.plain.vertices);
            indices.write_indices(gpu, &builder.plain.indices);
            shaded.write(gpu, &builder.shaded);
        }
        Work { upload: started.elapsed(), ..Work::default() }
    }

    pub(super) fn batches(&self) -> &[Batch] {
        &self.batches[..self.used]
    }

    fn draw_within(&mut self, camera: &Camera, pixels: Rect) {
        // With a margin for the samples that an edge pixel takes.
        self.pixels = [pixels.min - 2.0, pixels.max + 2.0].map(|corner| corner.as_uvec2().min(camera.size));
    }

    fn pick_within(&mut self, area: Rect, views: &[Visibility]) {
        let shows = |view: &Visibility| {
            let eye = view.eye();
            !view.is_empty()
                && area.nearest(eye.position).distance_squared(eye.position) < eye.range * eye.range
        };
        self.picks.clear();
        self.picks.extend(views.iter().zip(0..).filter(|(view, _)| shows(view)).map(|(_, number)| number));
    }

    fn build_picks(&mut self, camera: &Camera, vision: &Vision, layer: Layer, cull: Option<&Cull>) -> Work {
        let lights = vision.lights.filter(|_| layer == Layer::Light);
        let views = lights.map_or(vision.views, Lights::pools);
        let needed = |pick: u32| cull.map(|cull| cull.needed(pick));
        let adds_sight = |pick| needed(pick).is_none_or(|needed| !needed.is_nowhere());
        self.picks.retain(|&pick| adds_sight(pick) || !views[pick as usize].faces().is_empty());
        let share = self.picks.len() / (4 * rayon::current_num_threads());
        let per_batch = share.clamp(FEWEST_PER_BATCH, MOST_PER_BATCH);
        let batches = self.picks.len().div_ceil(per_batch);
        self.used = batches + usize::from(cull.is_some());
        self.batches.resize_with(self.used.max(self.batches.len()), Batch::default);

        let style = Style::new(camera, vision, layer);
        self.is_feathered = layer.is_feathered(vision);
        let build = |(batch, picks): (&mut Batch, &[u32])| {
            batch.builder.clear();
            for &pick in picks {
                let color = lights.map(|lights| lights.colors()[pick as usize]);
                batch.builder.add(&style, &views[pick as usize], needed(pick), color);
            }
        };
        if batches == 1 {
            build((&mut self.batches[0], &self.picks));
        } else if batches > 1 {
            self.batches.par_iter_mut().zip(self.picks.par_chunks(per_batch)).for_each(build);
        }

        if let Some(cull) = cull {
            self.batches[batches].builder.clear();
            self.batches[batches].builder.add_covered(&style, cull.covered(&camera.bounds()));
        }

        let mut work = Work { polygons: self.picks.len(), ..Work::default() };
        for Builder { plain, shaded, .. } in self.batches().iter().map(|batch| &batch.builder) {
            work.triangles += (plain.indices.len() + shaded.len()) / 3;
            work.bytes +=
                size_of_val(&plain.vertices[..]) + size_of_val(&plain.indices[..]) + size_of_val(&shaded[..]);
        }
        work
    }
}

impl Work {
    fn timed_from(self, started: Instant) -> Self {
        Self { mesh: started.elapsed(), ..self }
    }
}
