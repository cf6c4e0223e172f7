//! Draws egui over a finished picture, in the window and out of it.

use fogline::fog::gpu::{self, Gpu};

use crate::scene::Frame;

pub struct Hud {
    gpu: Gpu,
    pub context: egui::Context,
    renderer: egui_wgpu::Renderer,
}

impl Hud {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        Self { gpu: gpu.clone(), context, renderer: egui_wgpu::Renderer::new(&gpu.device, format, options) }
    }

    /// Takes the shapes and textures out of `output`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &mut egui::FullOutput,
        target: &wgpu::TextureView,
    ) {
        self.take_textures(output);
        self.draw_shapes(encoder, std::mem::take(&mut output.shapes), output.pixels_per_point, target);
        std::mem::take(&mut output.textures_delta.free).iter().for_each(|id| self.renderer.free_texture(id));
    }

    pub fn take_textures(&mut self, output: &mut egui::FullOutput) {
        let Gpu { device, queue } = &self.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
    }

    /// Call it at most once between submits.
    pub fn draw_shapes(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shapes: Vec<egui::epaint::ClippedShape>,
        pixels_per_point: f32,
        target: &wgpu::TextureView,
    ) {
        let Gpu { device, queue } = &self.gpu;
        let meshes = self.context.tessellate(shapes, pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: gpu::size_of_view(target).into(),
            pixels_per_point,
        };
        self.renderer.update_buffers(device, queue, encoder, &meshes, &screen);
        let pass = gpu::begin(encoder, "hud", [gpu::attach(target, gpu::KEEP)]);
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
    }
}

/// Writes the scene's line of text at the top of the picture.
pub fn show_status(ui: &egui::Ui, frame: &Frame) {
    if frame.status.is_empty() {
        return;
    }
    let text = ui.painter().layout_no_wrap(
        frame.status.clone(),
        egui::FontId::proportional(15.0),
        egui::Color32::from_gray(235),
    );
    show_plate(ui, ui.max_rect().left_top() + egui::vec2(18.0, 14.0), text);
}

/// Writes `text` on a dark plate, so that it can be read over any picture.
pub fn show_plate(ui: &egui::Ui, corner: egui::Pos2, text: std::sync::Arc<egui::Galley>) {
    let plate = egui::Rect::from_min_size(corner, text.size()).expand2(egui::vec2(8.0, 4.0));
    ui.painter().rect_filled(plate, 5.0, egui::Color32::from_rgba_unmultiplied(12, 13, 18, 245));
    ui.painter().galley(corner, text, egui::Color32::WHITE);
}
