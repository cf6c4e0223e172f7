//! Draws meshes with sight.wgsl.

use std::sync::OnceLock;

use glam::UVec2;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::Vision;
use super::gpu::{self, Gpu, Recipe};
use super::mesh::{Meshes, Plain, Shaded};

pub const MASK_FORMAT: TextureFormat = TextureFormat::Rg8Unorm;
pub const MASK_SAMPLES: u32 = 4;
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Four samples of what was seen, and when it last was: the bits of an f32, since OpenGL may not
/// draw to a float that wide.
pub const MEMORY_FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::R32Uint];
/// The side of a tile of memory, in texels.
pub const TILE: u32 = 512;

const ADD: BlendComponent = BlendComponent {
    src_factor: BlendFactor::One,
    dst_factor: BlendFactor::One,
    operation: BlendOperation::Add,
};
const MAX: BlendComponent = BlendComponent { operation: BlendOperation::Max, ..ADD };

/// What polygons are drawn into.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Mask,
    Memory,
    Light,
}

impl Layer {
    /// Whether the shader smooths its edges. If not, it takes several samples a pixel.
    pub fn is_feathered(self, vision: &Vision) -> bool {
        /// Feathers give memory its cleanest edge, but take more vertices and cannot be culled.
        const MOST_VIEWERS_FEATHERED: usize = 250;

        match self {
            Self::Mask => vision.softness > 0.0,
            Self::Memory => vision.softness > 0.0 || vision.views.len() <= MOST_VIEWERS_FEATHERED,
            Self::Light => true,
        }
    }
}

#[derive(Clone, Copy)]
struct Variant {
    layer: Layer,
    night: bool,
    /// Whether it takes several samples a pixel.
    sampled: bool,
    shaded: bool,
}

pub struct Painter {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    clock: wgpu::Buffer,
    darkness: wgpu::TextureView,
    unlit: wgpu::BindGroup,
    /// By [`Variant`]. Each is compiled when it is first needed.
    pipelines: [[OnceLock<wgpu::RenderPipeline>; 8]; 3],
}

/// A picture of the lights, and the bindings that read it.
pub struct LightMap {
    pub view: wgpu::TextureView,
    bindings: wgpu::BindGroup,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(&[gpu::TEXTURE, gpu::UNIFORM]);
        let clock = gpu.buffer("clock", 16, wgpu::BufferUsages::UNIFORM);
        let darkness = gpu.texture("no light", UVec2::ONE, LIGHT_FORMAT);
        Self {
            gpu: gpu.clone(),
            module: gpu.module("sight", include_str!("../../shaders/pipeline/sight.wgsl")),
            unlit: gpu
                .bind(&layout, [wgpu::BindingResource::TextureView(&darkness), clock.as_entire_binding()]),
            layout,
            clock,
            darkness,
            pipelines: Default::default(),
        }
    }

    pub fn set_clock(&self, seconds: f32) {
        self.gpu.queue.write_buffer(&self.clock, 0, bytemuck::bytes_of(&seconds));
    }

    /// One black texel.
    pub fn darkness(&self) -> &wgpu::TextureView {
        &self.darkness
    }

    pub fn light_map(&self, size: UVec2) -> LightMap {
        let view = self.gpu.texture("light", size, LIGHT_FORMAT);
        let resources = [wgpu::BindingResource::TextureView(&view), self.clock.as_entire_binding()];
        LightMap { bindings: self.gpu.bind(&self.layout, resources), view }
    }

    pub fn draw_lights(&self, encoder: &mut wgpu::CommandEncoder, lights: &Meshes, map: &LightMap) {
        let mut pass = gpu::begin(encoder, "lights", [gpu::attach(&map.view, gpu::CLEAR)]);
        let [start, end] = lights.pixels;
        let size = end.saturating_sub(start);
        pass.set_scissor_rect(start.x, start.y, size.x, size.y);
        self.draw(&mut pass, lights, Layer::Light, None);
    }

    /// With `night`, draws only where those lights reach.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, meshes: &Meshes, layer: Layer, night: Option<&LightMap>) {
        let sampled = !meshes.is_feathered;
        let plain = Variant { layer, night: night.is_some(), sampled, shaded: false };
        let instances = 0..if layer == Layer::Memory && sampled { 4 } else { 1 };
        pass.set_bind_group(0, night.map_or(&self.unlit, |map| &map.bindings), &[]);
        for batch in meshes.batches() {
            if let (Some((vertices, _)), Some((indices, count))) =
                (batch.plain.contents(), batch.indices.contents())
            {
                pass.set_pipeline(self.pipeline(plain));
                pass.set_vertex_buffer(0, vertices);
                pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..count, 0, instances.clone());
            }
            if let Some((vertices, count)) = batch.shaded.contents() {
                pass.set_pipeline(self.pipeline(Variant { shaded: true, ..plain }));
                pass.set_vertex_buffer(0, vertices);
                pass.draw(0..count, instances.clone());
            }
        }
    }

    fn pipeline(&self, Variant { layer, night, sampled, shaded }: Variant) -> &wgpu::RenderPipeline {
        let index = usize::from(night) + 2 * usize::from(sampled) + 4 * usize::from(shaded);
        self.pipelines[layer as usize][index].get_or_init(|| {
            let strongest = Some(BlendState { color: MAX, alpha: MAX });
            let (name, targets, samples, tile) = match layer {
                Layer::Mask => ("mask", vec![(MASK_FORMAT, strongest)], MASK_SAMPLES, 0),
                Layer::Memory => {
                    ("memory", vec![(MEMORY_FORMATS[0], strongest), (MEMORY_FORMATS[1], None)], 1, TILE)
                }
                Layer::Light => {
                    ("light", vec![(LIGHT_FORMAT, Some(BlendState { color: ADD, alpha: MAX }))], 1, 0)
                }
            };
            let (vertex, vertices) =
                if shaded { ("shaded", Shaded::LAYOUT) } else { ("plain", Plain::LAYOUT) };
            self.gpu.pipeline(Recipe {
                vertices: Some(vertices),
                samples: if sampled { samples } else { 1 },
                constants: &[("NIGHT", night.into()), ("TILE", if sampled { tile.into() } else { 0.0 })],
                ..Recipe::new(
                    &self.module,
                    [vertex, &format!("{vertex}_{name}")],
                    &[Some(&self.layout)],
                    &targets,
                )
            })
        })
    }
}
