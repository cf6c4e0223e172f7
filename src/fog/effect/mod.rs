//! The WGSL shader that turns a scene and a mask into fog.

mod declare;
mod explain;
mod gallery;
mod inputs;
mod limits;
mod params;
mod reads;
mod shader;
mod stack;

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureSampleType, TextureViewDimension};

use super::gpu::{self, Gpu, Recipe};
use super::painter::MEMORY_FORMATS;
use super::{FogError, Memory};
pub use inputs::Inputs;
use inputs::{FrameUniform, StateUniform};
pub use params::{Control, Param, Params};
pub use reads::Reads;
pub use shader::Shader;
pub use stack::Stack;

/// Fine enough that a slow fade of the last output does not stall on a step.
const HISTORY_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The most tiles of memory across a picture.
const PAGE_LIMIT: u32 = 512;

/// A [`Shader`] on a device, with the values of its parameters. It can be made on any thread.
pub struct Effect {
    gpu: Gpu,
    shader: Shader,
    params: Params,
    format: TextureFormat,
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    /// By whether there are lights, and memory: what is off is compiled out.
    pipelines: [[Option<wgpu::RenderPipeline>; 2]; 2],
    uniforms: [wgpu::Buffer; 2],
    sampler: wgpu::Sampler,
    pages: wgpu::TextureView,
    page_table: Vec<u16>,
    image: wgpu::TextureView,
    no_memory: [wgpu::TextureView; 2],
    /// Its last output, and room for the next.
    history: Option<[wgpu::TextureView; 2]>,
}

impl Effect {
    /// Compiles `shader` to draw on targets of `format`. Effects return linear colours, so the format
    /// is usually an sRGB or a float one.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
        shader: &Shader,
    ) -> Result<Self, FogError> {
        let gpu = Gpu::new(device, queue);
        let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        match limits::on_deep_stack(|| gpu.catching(kinds, || Self::compile(gpu.clone(), format, shader))) {
            (_, Some(error)) => Err(shader.error(format!("the device refused it: {error}")).into()),
            (effect, None) => Ok(effect),
        }
    }

    fn compile(gpu: Gpu, format: TextureFormat, shader: &Shader) -> Self {
        let array = |kind| gpu::texture_binding(kind, TextureViewDimension::D2Array);
        let pages = gpu::texture_binding(TextureSampleType::Uint, TextureViewDimension::D2);
        let bindings = [
            &[gpu::UNIFORM; 2][..],
            &[gpu::SAMPLER],
            &[gpu::TEXTURE; 5],
            &[pages, array(TextureSampleType::Float { filterable: true }), array(TextureSampleType::Uint)],
        ];
        let uniform = |size| gpu.buffer("effect", size, wgpu::BufferUsages::UNIFORM);
        let mut effect = Self {
            shader: shader.clone(),
            params: shader.params().clone(),
            format,
            module: gpu.module("effect", &shader.whole),
            layout: gpu.layout(&bindings.concat()),
            pipelines: Default::default(),
            uniforms: [size_of::<FrameUniform>(), size_of::<StateUniform>()].map(uniform),
            sampler: gpu.flat_sampler(),
            pages: gpu.texture("pages", UVec2::splat(PAGE_LIMIT), TextureFormat::R16Uint),
            page_table: Vec::new(),
            image: upload_image(&gpu, UVec2::ONE, &[255; 4]),
            no_memory: MEMORY_FORMATS.map(|format| {
                gpu.layers("no memory", UVec2::ONE, format, 2).create_view(&Default::default())
            }),
            history: None,
            gpu,
        };
        effect.pipelines[1][1] = Some(effect.new_pipeline(true, true));
        effect
    }

    /// What it was made from.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// Its parameters.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Its parameters, to change.
    pub fn params_mut(&mut self) -> &mut Params {
        &mut self.params
    }

    /// Sets the picture that `image_at` reads: rows of sRGB RGBA bytes, from the top.
    pub fn set_image(&mut self, size: impl Into<UVec2>, rgba: &[u8]) -> Result<(), FogError> {
        let size = size.into();
        super::Camera::new([0.0; 2], [1.0; 2], size).check(&self.gpu.device)?;
        let expected = 4 * size.x as usize * size.y as usize;
        if rgba.len() != expected {
            let (name, value) = ("the image".to_owned(), format!("{} bytes", rgba.len()));
            return Err(FogError::ParamValue {
                name,
                value,
                expected: format!("{expected} bytes at that size"),
            });
        }
        self.image = upload_image(&self.gpu, size, rgba);
        Ok(())
    }

    /// Clears its last output, so that `previous_at` shows nothing of another team or scene.
    pub fn forget(&mut self) {
        self.history = None;
    }

    /// Draws the fogged scene on `target`, which is not the scene itself. If that is larger than the
    /// mask, the picture takes its top left corner.
    ///
    /// # Panics
    ///
    /// If the mask has never been prepared, the effect reads a scene that is not of the mask's size, or
    /// `target` is the scene or is smaller than the mask.
    pub fn apply(&mut self, encoder: &mut wgpu::CommandEncoder, inputs: &Inputs, target: &wgpu::TextureView) {
        let Inputs { scene, mask, memory, .. } = *inputs;
        inputs.assert_fit(self.shader.reads(), target);
        let size = mask.camera.size;
        let pipeline = self.pipeline(mask.light().is_some(), memory.is_some());
        let gpu = &self.gpu;

        let pages = memory.map(|memory| memory.pages(&mask.camera, PAGE_LIMIT, &mut self.page_table));
        if let Some(pages) = &pages {
            gpu.write_texels(
                self.pages.texture().as_image_copy(),
                pages.size,
                bytemuck::cast_slice(&self.page_table),
            );
        }
        let (frame, state) = inputs.uniforms(pages.as_ref(), &self.params);
        gpu.queue.write_buffer(&self.uniforms[0], 0, bytemuck::bytes_of(&frame));
        gpu.queue.write_buffer(&self.uniforms[1], 0, bytemuck::bytes_of(&state));
        if self.shader.reads().previous {
            // The attachments of one pass must be of one size.
            let size = gpu::size_of_view(target);
            self.history.take_if(|[last, _]| gpu::size_of_view(last) != size);
            let fresh = || [(); 2].map(|()| gpu.texture("effect history", size, HISTORY_FORMAT));
            self.history.get_or_insert_with(fresh).swap(0, 1);
        }

        let [samples, times] = memory.map_or(&self.no_memory, Memory::arrays);
        let resources = [
            self.uniforms[0].as_entire_binding(),
            self.uniforms[1].as_entire_binding(),
            Sampler(&self.sampler),
            TextureView(scene),
            TextureView(mask.texture()),
            TextureView(mask.light_or_darkness()),
            TextureView(self.history.as_ref().map_or(&self.image, |[last, _]| last)),
            TextureView(&self.image),
            TextureView(&self.pages),
            TextureView(samples),
            TextureView(times),
        ];
        let bindings = gpu.bind(&self.layout, resources);
        let shown = gpu::attach(target, gpu::KEEP);
        let mut pass = match &self.history {
            Some([_, next]) => gpu::begin(encoder, "effect", [shown, gpu::attach(next, gpu::KEEP)]),
            None => gpu::begin(encoder, "effect", [shown]),
        };
        let columns = inputs.columns.clone().unwrap_or(0..size.x);
        let [left, right] = [columns.start, columns.end].map(|column| column.min(size.x));
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(left, 0, right.saturating_sub(left), size.y);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..6, 0..(pages.map_or(UVec2::ZERO, |pages| pages.size) + 2).element_product());
    }

    fn pipeline(&mut self, light: bool, memory: bool) -> wgpu::RenderPipeline {
        let kept = self.pipelines[usize::from(light)][usize::from(memory)].take();
        let pipeline = kept.unwrap_or_else(|| limits::on_deep_stack(|| self.new_pipeline(light, memory)));
        self.pipelines[usize::from(light)][usize::from(memory)].insert(pipeline).clone()
    }

    fn new_pipeline(&self, light: bool, memory: bool) -> wgpu::RenderPipeline {
        let targets = [(self.format, None), (HISTORY_FORMAT, None)];
        let (entry, count) =
            if self.shader.reads().previous { ("fogline_twice", 2) } else { ("fogline_once", 1) };
        self.gpu.pipeline(Recipe {
            constants: &[("fogline_has_light", light.into()), ("fogline_has_memory", memory.into())],
            ..Recipe::new(&self.module, ["fogline_patch", entry], &[Some(&self.layout)], &targets[..count])
        })
    }
}

fn upload_image(gpu: &Gpu, size: UVec2, rgba: &[u8]) -> wgpu::TextureView {
    let image = gpu.texture("effect image", size, TextureFormat::Rgba8UnormSrgb);
    gpu.write_texels(image.texture().as_image_copy(), size, rgba);
    image
}
