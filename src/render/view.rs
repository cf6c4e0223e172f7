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
    pub bindings: wgpu::BindGroup,
    buffer: wgpu::Buffer,
}

impl View {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(&[gpu::UNIFORM]);
        let buffer = gpu.buffer("view", 32, wgpu::BufferUsages::UNIFORM);
        Self { bindings: gpu.bind(&layout, [buffer.as_entire_binding()]), layout, buffer }
    }

    /// For vertices measured in `unit`s from `origin`.
    pub fn aim(&self, gpu: &Gpu, camera: &Camera, origin: Point, unit: f64, pixels_per_point: f32) {
        let pairs = [
            camera.scale() * unit,
            camera.to_pixel(origin),
            camera.size.as_dvec2(),
            Point::splat(pixels_per_point.into()),
        ];
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&pairs.map(|pair| pair.as_vec2())));
    }
}
