//! Keeps what is out of sight out of the scene.

use wgpu::BindingResource::TextureView;

use super::Mask;
use super::gpu::{self, Gpu, Recipe};

/// Adds entities to the scene only where they are seen, pixel by pixel, so that no effect can show a
/// hidden one. A renderer that can multiply its sprites by the [mask](Mask::texture)'s red channel
/// saves this pass.
#[derive(Debug)]
pub struct Clip {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Clip {
    /// For a scene in `format`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu::new(device, queue);
        let module = gpu
            .module("clip", &[gpu::WHOLE_PICTURE, include_str!("../../shaders/pipeline/clip.wgsl")].concat());
        let layout = gpu.layout(&[gpu::TEXTURE; 2]);
        let targets = [(format, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING))];
        let pipeline =
            gpu.pipeline(Recipe::new(&module, ["whole_picture", "clip"], &[Some(&layout)], &targets));
        Self { gpu, layout, pipeline }
    }

    /// Blends `entities`, a picture with premultiplied alpha, over `scene`. Both have the mask's size.
    ///
    /// # Panics
    ///
    /// If the mask has never been prepared, or `entities` has another size.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        entities: &wgpu::TextureView,
        mask: &Mask,
        scene: &wgpu::TextureView,
    ) {
        mask.assert_prepared();
        mask.assert_size_of("picture of entities", entities);
        let bindings = self.gpu.bind(&self.layout, [TextureView(entities), TextureView(mask.texture())]);
        let mut pass = gpu::begin(encoder, "clip", [gpu::attach(scene, gpu::KEEP)]);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
