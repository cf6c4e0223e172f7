//! Shows how many of the mask's triangles fall on each pixel.

use fogline::fog::gpu::{self, Gpu, Recipe, Stream};
use fogline::fog::{Camera, Mask};
use glam::Vec2;

use super::view::{self, OVER, View};

/// Keeps the buffer within any device's limit. All is white long before this.
const MOST_TRIANGLES: usize = 4_000_000;

pub struct Overdraw {
    pipeline: wgpu::RenderPipeline,
    corners: Vec<Vec2>,
    stream: Stream,
}

impl Overdraw {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, view: &View) -> Self {
        let module = view::module(gpu, "overdraw", include_str!("../../shaders/pipeline/overdraw.wgsl"));
        let pipeline = gpu.pipeline(Recipe {
            vertices: Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vec2>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2],
            }),
            ..Recipe::new(&module, ["place", "heat"], &[Some(&view.layout)], &[(format, OVER)])
        });
        Self { pipeline, corners: Vec::new(), stream: Stream::default() }
    }

    /// Draws on black, in place of all that `target` held.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (mask, camera): (&Mask, &Camera),
        view: &View,
        target: &wgpu::TextureView,
    ) {
        self.corners.clear();
        self.corners.extend(
            mask.triangles().take(MOST_TRIANGLES).flatten().map(|corner| camera.to_pixel(corner).as_vec2()),
        );
        self.stream.write(gpu, &self.corners);
        let mut pass =
            gpu::begin(encoder, "overdraw", [gpu::attach(target, wgpu::LoadOp::Clear(wgpu::Color::BLACK))]);
        if let Some((corners, count)) = self.stream.contents() {
            view.enter(&mut pass, camera);
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, corners);
            pass.draw(0..count, 0..1);
        }
    }
}
