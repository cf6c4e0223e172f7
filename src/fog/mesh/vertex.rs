//! The two kinds of vertex that sight.wgsl takes.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::penumbra::MOST_PER_PIECE;

/// For hard-edged sight, which is nearly all of a crowd's.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Plain {
    /// In clip space.
    pub position: Vec2,
    /// From the eye, in ranges.
    pub reach: Vec2,
}

/// For penumbrae, the faces of solids, and lights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shaded {
    pub plain: Plain,
    pub color: [f32; 3],
    /// From 0 to 1 through a face; -1 on open ground.
    pub depth: f32,
    /// The distance from each shadow's edge, and the width of its penumbra here.
    pub clearances: [f32; MOST_PER_PIECE],
    pub widths: [f32; MOST_PER_PIECE],
}

impl Plain {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    };
}

impl Shaded {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
    };
}
