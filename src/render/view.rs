//! What the sandbox's own passes share: common.wgsl and its uniform.

use fogline::fog::Camera;
use fogline::fog::gpu::{self, Gpu};
use fogline::geometry::Point;

pub const OVER: Option<wgpu::BlendState> = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// A shader module of common.wgsl and `source`.
pub fn module(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    gpu.module(label, &[include_str!("../../shaders/pipeline/common.wgsl"), source].concat())
}

pub struct View {
    pub layout: wgpu::BindGroupLayout,
    bindings: wgpu::BindGroup,
    buffer: wgpu::Buffer,
}

impl View {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(&[gpu::UNIFORM]);
        let buffer = gpu.buffer("view", 32, wgpu::BufferUsages::UNIFORM);
        Self { bindings: gpu.bind(&layout, [buffer.as_entire_binding()]), layout, buffer }
    }

    /// Binds it, for a picture that may take only the top left of the pass's target.
    pub fn enter(&self, pass: &mut wgpu::RenderPass, camera: &Camera) {
        let size = camera.size.as_vec2();
        pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, camera.size.x, camera.size.y);
        pass.set_bind_group(0, &self.bindings, &[]);
    }

    /// For vertices measured in `unit`s from `origin`.
    pub fn aim(&self, gpu: &Gpu, camera: &Camera, (origin, unit): (Point, f64), pixels_per_point: f32) {
        let pairs = [
            camera.scale() * unit,
            camera.to_pixel(origin),
            camera.size.as_dvec2(),
            Point::splat(pixels_per_point.into()),
        ];
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&pairs.map(|pair| pair.as_vec2())));
    }
}
