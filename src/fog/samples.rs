//! The samples that hard edges are drawn into. Clearing and resolving them costs more than drawing a few
//! viewers does, so they cover only the part of the picture that is drawn in.

use glam::UVec2;

use super::gpu::{self, Gpu};
use super::painter::{MASK_FORMAT, MASK_SAMPLES};

/// They grow by this many pixels at a time, so that a moving viewer seldom needs new ones.
const STEP: u32 = 64;

pub struct Samples {
    view: wgpu::TextureView,
    /// Where they are resolved, unless they cover the whole picture.
    patch: Option<wgpu::TextureView>,
    /// Their top left, in the picture.
    corner: UVec2,
}

impl Samples {
    /// Samples for the pixels from `start` up to `end` of a picture, which are the `last` ones if those fit.
    pub fn over(gpu: &Gpu, [start, end]: [UVec2; 2], picture: UVec2, last: Option<Self>) -> Self {
        let needed = end.saturating_sub(start);
        let roomy = ((needed / STEP + 1) * STEP).min(picture);
        let fits = |last: &Self| {
            let size = gpu::size_of_view(&last.view);
            size.cmpge(needed).all() && size.element_product() <= 2 * roomy.element_product()
        };
        let mut samples = last.filter(fits).unwrap_or_else(|| Self {
            view: gpu.multisampled("mask samples", roomy, MASK_FORMAT, MASK_SAMPLES),
            patch: (roomy != picture).then(|| gpu.texture("mask patch", roomy, MASK_FORMAT)),
            corner: UVec2::ZERO,
        });
        samples.corner = start.min(picture - gpu::size_of_view(&samples.view));
        samples
    }

    /// Fills `mask` with what `paint` draws, which is given the whole picture as its viewport.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        mask: &wgpu::TextureView,
        paint: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let mut target = gpu::attach(&self.view, gpu::CLEAR);
        target.resolve_target = Some(self.patch.as_ref().unwrap_or(mask));
        target.ops.store = wgpu::StoreOp::Discard;
        let mut pass = gpu::begin(encoder, "mask", [target]);
        let (shift, size) = (-self.corner.as_vec2(), gpu::size_of_view(mask).as_vec2());
        pass.set_viewport(shift.x, shift.y, size.x, size.y, 0.0, 1.0);
        paint(&mut pass);
        drop(pass);

        let Some(patch) = self.patch.as_ref().map(wgpu::TextureView::texture) else { return };
        drop(gpu::begin(encoder, "clear mask", [gpu::attach(mask, gpu::CLEAR)]));
        let mut place = mask.texture().as_image_copy();
        (place.origin.x, place.origin.y) = self.corner.into();
        encoder.copy_texture_to_texture(patch.as_image_copy(), place, patch.size());
    }
}
