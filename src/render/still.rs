//! The panel as it was last drawn. It seldom changes, and drawing it costs a software driver a quarter
//! of the frame.

use egui::epaint::ClippedShape;
use fogline::fog::gpu::{self, Gpu, Recipe};

use super::{Hud, clear_to};
use crate::scene::Color;

pub struct Still {
    gpu: Gpu,
    background: Color,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    /// Of the whole window's size, so that its pixels are the window's.
    picture: Option<wgpu::TextureView>,
    drawn: (Vec<ClippedShape>, f32),
}

impl Still {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, background: Color) -> Self {
        let module = gpu
            .module("copy", &[gpu::WHOLE_PICTURE, include_str!("../../shaders/pipeline/copy.wgsl")].concat());
        let layout = gpu.layout(&[gpu::TEXTURE]);
        let pipeline = gpu.pipeline(Recipe::new(
            &module,
            ["whole_picture", "copy"],
            &[Some(&layout)],
            &[(format, None)],
        ));
        Self { gpu: gpu.clone(), background, layout, pipeline, picture: None, drawn: Default::default() }
    }

    /// Takes out of `output` all that lies from the column `left` on, and shows it there.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        hud: &mut Hud,
        output: &mut egui::FullOutput,
        left: u32,
        target: &wgpu::TextureView,
    ) {
        let (size, scale) = (gpu::size_of_view(target), output.pixels_per_point);
        if left >= size.x {
            return;
        }
        let is_beside = |shape: &mut ClippedShape| shape.clip_rect.left() * scale > left as f32 - 0.5;
        let wanted = (output.shapes.extract_if(.., is_beside).collect(), scale);
        let is_stale = self.picture.take_if(|picture| gpu::size_of_view(picture) != size).is_some()
            || self.drawn != wanted;
        let picture =
            self.picture.get_or_insert_with(|| self.gpu.texture("panel", size, target.texture().format()));
        if is_stale {
            // Submitted by itself, since egui has one set of buffers for all that it draws.
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            gpu::begin(&mut encoder, "panel", [gpu::attach(picture, clear_to(self.background))]);
            hud.take_textures(output);
            hud.draw_shapes(&mut encoder, wanted.0.clone(), scale, picture);
            self.gpu.queue.submit([encoder.finish()]);
            self.drawn = wanted;
        }
        let bindings = self.gpu.bind(&self.layout, [wgpu::BindingResource::TextureView(picture)]);
        let mut pass = gpu::begin(encoder, "panel", [gpu::attach(target, gpu::KEEP)]);
        pass.set_scissor_rect(left, 0, size.x - left, size.y);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
