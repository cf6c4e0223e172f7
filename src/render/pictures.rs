//! Draws a map's own art.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use fogline::fog::gpu::{self, Gpu, Recipe};
use fogline::geometry::Point;
use fogline::map::{Art, Picture};
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use wgpu::BindingResource::{Sampler, TextureView};

use super::view::{self, OVER, View};
use crate::scene::Color;

/// Keeps a buffer far below any device's limit.
const QUADS_PER_BUFFER: usize = 1 << 18;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec2,
    uv: Vec2,
    limits: [Vec2; 2],
    tint: Color,
}

/// Quads in a row that take from one picture.
pub struct Run {
    picture: wgpu::BindGroup,
    vertices: wgpu::Buffer,
}

pub struct Pictures {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    /// Kept for as long as anything else holds the picture, so that an edit uploads nothing.
    uploaded: Vec<(Arc<Picture>, wgpu::BindGroup)>,
}

impl Pictures {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, view: &View) -> Self {
        let module = view::module(gpu, "picture", include_str!("../../shaders/pipeline/picture.wgsl"));
        let layout = gpu.layout(&[gpu::TEXTURE, gpu::SAMPLER]);
        let pipeline = gpu.pipeline(Recipe {
            vertices: Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Unorm8x4],
            }),
            ..Recipe::new(&module, ["place", "paint"], &[Some(&view.layout), Some(&layout)], &[(format, OVER)])
        });
        Self { layout, pipeline, uploaded: Vec::new() }
    }

    /// `local` takes a world point to the coordinates that the view is aimed for.
    pub fn lay_out(&mut self, gpu: &Gpu, art: &Art, local: impl Fn(Point) -> Vec2) -> Vec<Run> {
        self.uploaded.retain(|(picture, _)| Arc::strong_count(picture) > 1);
        let runs =
            art.quads.chunk_by(|a, b| a.picture == b.picture).flat_map(|run| run.chunks(QUADS_PER_BUFFER));
        let lay_out = |quads: &[fogline::map::Quad]| {
            let picture = &art.pictures[quads[0].picture];
            let size = UVec2::new(picture.width, picture.height).as_vec2();
            let vertices: Vec<_> = (quads.iter())
                .flat_map(|quad| {
                    let source = quad.source.map(Vec2::from);
                    let limits = [source[0].min(source[2]) + 0.5, source[0].max(source[2]) - 0.5];
                    [0, 1, 2, 0, 2, 3].map(|corner| Vertex {
                        position: local(quad.corners[corner]),
                        uv: source[corner] / size,
                        limits: limits.map(|limit| limit / size),
                        tint: Color::hex(0xffffff).with_alpha(quad.opacity),
                    })
                })
                .collect();
            let vertices = gpu.filled("art", bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX);
            Run { picture: self.bindings(gpu, picture, art.smooth), vertices }
        };
        runs.map(lay_out).collect()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, run: &Run) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &run.picture, &[]);
        pass.set_vertex_buffer(0, run.vertices.slice(..));
        pass.draw(0..(run.vertices.size() / size_of::<Vertex>() as u64) as u32, 0..1);
    }

    fn bindings(&mut self, gpu: &Gpu, picture: &Arc<Picture>, smooth: bool) -> wgpu::BindGroup {
        if let Some((_, bindings)) = self.uploaded.iter().find(|(known, _)| Arc::ptr_eq(known, picture)) {
            return bindings.clone();
        }
        let sampler = gpu.sampler(if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest });
        let bindings =
            gpu.bind(&self.layout, [TextureView(&upload(gpu, picture, smooth)), Sampler(&sampler)]);
        self.uploaded.push((picture.clone(), bindings.clone()));
        bindings
    }
}

/// Halves the picture until the device takes it, and on from there if it is to have `mipmaps`.
fn upload(gpu: &Gpu, picture: &Picture, mipmaps: bool) -> wgpu::TextureView {
    let limit = gpu.device.limits().max_texture_dimension_2d;
    let whole = UVec2::new(picture.width, picture.height);
    let size_at = |level: u32| (whole >> level).max(UVec2::ONE);
    let first = (0..).find(|&level| size_at(level).max_element() <= limit).unwrap_or_default();
    let last = if mipmaps { whole.max_element().ilog2() } else { first };
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        mip_level_count: 1 + last - first,
        ..gpu::describe("art", size_at(first), wgpu::TextureFormat::Rgba8UnormSrgb, 1)
    });
    let mut pixels = std::borrow::Cow::from(&picture.pixels);
    for level in 0..=last {
        let size = size_at(level);
        if let Some(mip_level) = level.checked_sub(first) {
            gpu.write_texels(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                size,
                &pixels,
            );
        }
        if level < last {
            pixels = halved(&pixels, size).into();
        }
    }
    texture.create_view(&Default::default())
}

/// Each pixel is the mean of four.
fn halved(pixels: &[u8], size: UVec2) -> Vec<u8> {
    let [width, height] = size.to_array().map(|side| side as usize);
    let (pixels, half_width) = (pixels.as_chunks::<4>().0, (width / 2).max(1));
    let mut half = vec![[0; 4]; half_width * (height / 2).max(1)];
    half.par_chunks_mut(half_width).enumerate().for_each(|(y, row)| {
        let [above, below] = [2 * y, (2 * y + 1).min(height - 1)].map(|y| &pixels[y * width..][..width]);
        for (x, pixel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let four = [above[left], above[right], below[left], below[right]];
            let sum = |channel: usize| four.iter().map(|source| u16::from(source[channel])).sum::<u16>();
            *pixel = std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8);
        }
    });
    half.into_flattened()
}
