//! Short forms of the wgpu calls that every pass makes. Shared with the sandbox, and no part of the
//! library's interface.

#![allow(missing_docs)]

use std::sync::mpsc;

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BlendState, TextureFormat, TextureUsages, TextureView};

use super::FogError;

/// The vertex stage of a pass over the whole picture.
pub const WHOLE_PICTURE: &str = include_str!("../../shaders/pipeline/whole_picture.wgsl");

pub const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
pub const KEEP: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Load;

pub const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const TEXTURE: BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub const fn texture_binding(
    sample_type: wgpu::TextureSampleType,
    view_dimension: wgpu::TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// What a render pipeline is made of.
pub struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    /// The vertex and the fragment entry points.
    pub entries: [&'a str; 2],
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub vertices: Option<wgpu::VertexBufferLayout<'a>>,
    pub targets: &'a [(TextureFormat, Option<BlendState>)],
    pub samples: u32,
    pub constants: &'a [(&'a str, f64)],
}

impl<'a> Recipe<'a> {
    pub fn new(
        module: &'a wgpu::ShaderModule,
        entries: [&'a str; 2],
        layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
        targets: &'a [(TextureFormat, Option<BlendState>)],
    ) -> Self {
        Self { module, entries, layouts, vertices: None, targets, samples: 1, constants: &[] }
    }
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone() }
    }

    /// Does `work`, and catches what the device refuses meanwhile, where wgpu would panic. Of the two
    /// `kinds` of error, the second is given first.
    pub fn catching<T>(
        &self,
        kinds: [wgpu::ErrorFilter; 2],
        work: impl FnOnce() -> T,
    ) -> (T, Option<wgpu::Error>) {
        let [outer, inner] = kinds.map(|kind| self.device.push_error_scope(kind));
        let outcome = work();
        let [inner, outer] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        (outcome, inner.or(outer))
    }

    /// A texture to draw in, sample and copy.
    pub fn texture(&self, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
        self.layers(label, size, format, 1).create_view(&Default::default())
    }

    pub fn layers(&self, label: &str, size: UVec2, format: TextureFormat, layers: u32) -> wgpu::Texture {
        self.device.create_texture(&describe(label, size, format, layers))
    }

    pub fn multisampled(&self, label: &str, size: UVec2, format: TextureFormat, samples: u32) -> TextureView {
        let (usage, plain) = (TextureUsages::RENDER_ATTACHMENT, describe(label, size, format, 1));
        let texture =
            self.device.create_texture(&wgpu::TextureDescriptor { sample_count: samples, usage, ..plain });
        texture.create_view(&Default::default())
    }

    /// Fills the top left corner of one layer with tightly packed rows.
    pub fn write_texels(&self, target: wgpu::TexelCopyTextureInfo, size: UVec2, bytes: &[u8]) {
        let bytes_per_row = Some((bytes.len() / size.y as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        self.queue.write_texture(target, bytes, layout, extent(size, 1));
    }

    pub fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let (label, size, usage) = (Some(label), size as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
    }

    pub fn filled(&self, label: &str, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents,
            usage,
        })
    }

    pub fn sampler(&self, filter: wgpu::FilterMode) -> wgpu::Sampler {
        let (mag_filter, min_filter) = (filter, filter);
        self.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() })
    }

    /// Bilinear, for textures with no mipmaps. Saying so spares a software driver looking for them.
    pub fn flat_sampler(&self) -> wgpu::Sampler {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter,
            min_filter,
            lod_max_clamp: 0.0,
            ..Default::default()
        })
    }

    pub fn module(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// Bindings are numbered in order.
    pub fn layout(&self, bindings: &[BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [BindingResource; N],
    ) -> wgpu::BindGroup {
        let mut numbers = 0..;
        let entries = resources
            .map(|resource| wgpu::BindGroupEntry { binding: numbers.next().unwrap_or_default(), resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let Recipe { module, entries: [vertex, fragment], layouts, vertices, targets, samples, constants } =
            recipe;
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: layouts, ..Default::default() };
        let write_mask = wgpu::ColorWrites::ALL;
        let targets: Vec<_> = targets
            .iter()
            .map(|&(format, blend)| Some(wgpu::ColorTargetState { format, blend, write_mask }))
            .collect();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let buffers: Vec<_> = vertices.into_iter().map(Some).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn describe(label: &str, size: UVec2, format: TextureFormat, layers: u32) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size, layers),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

pub fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}

pub fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub fn layer_of(texture: &wgpu::Texture, layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z: layer }, ..texture.as_image_copy() }
}

pub fn attach(view: &TextureView, load: wgpu::LoadOp<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub fn begin<'a, const N: usize>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    attachments: [wgpu::RenderPassColorAttachment; N],
) -> wgpu::RenderPass<'a> {
    let (label, color_attachments) = (Some(label), &attachments.map(Some));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { label, color_attachments, ..Default::default() })
}

/// A buffer that is written afresh each frame, and grows to fit.
#[derive(Debug, Default)]
pub struct Stream {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl Stream {
    /// For vertices or instances.
    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        self.fill(gpu, items, wgpu::BufferUsages::VERTEX);
    }

    pub fn write_indices(&mut self, gpu: &Gpu, indices: &[u32]) {
        self.fill(gpu, indices, wgpu::BufferUsages::INDEX);
    }

    fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T], usage: wgpu::BufferUsages) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.count = items.len() as u32;
        if bytes.is_empty() {
            return;
        }
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer =
            self.buffer.get_or_insert_with(|| gpu.buffer("stream", bytes.len().next_power_of_two(), usage));
        gpu.queue.write_buffer(buffer, 0, bytes);
    }

    /// The buffer and the number of items in it, unless there are none.
    pub fn contents(&self) -> Option<(wgpu::BufferSlice<'_>, u32)> {
        self.buffer.as_ref().filter(|_| self.count > 0).map(|buffer| (buffer.slice(..), self.count))
    }
}

/// One layer of a texture on its way to the CPU.
#[derive(Debug)]
pub struct Download {
    /// Bands of whole rows, each within the device's limit for a buffer.
    bands: Vec<(wgpu::Buffer, mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>)>,
    row_bytes: usize,
}

impl Download {
    pub fn start(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture, layer: u32) -> Self {
        let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band_rows = (gpu.device.limits().max_buffer_size.min(1 << 28) as u32 / stride).max(1);
        let band = |top: u32| {
            let rows = band_rows.min(texture.height() - top);
            let buffer = gpu.buffer("download", (stride * rows) as usize, wgpu::BufferUsages::MAP_READ);
            let mut source = layer_of(texture, layer);
            source.origin.y = top;
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let size = extent(UVec2::new(texture.width(), rows), 1);
            encoder.copy_texture_to_buffer(
                source,
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                size,
            );
            let (sender, mapped) = mpsc::channel();
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
                drop(sender.send(result))
            });
            (buffer, mapped)
        };
        let bands = (0..texture.height()).step_by(band_rows as usize).map(band).collect();
        Self { bands, row_bytes: row_bytes as usize }
    }

    /// Waits for the GPU, and adds the tightly packed rows to `bytes`.
    pub fn finish(self, gpu: &Gpu, bytes: &mut Vec<u8>) -> Result<(), FogError> {
        let failed = |cause: &dyn std::fmt::Display| FogError::ReadBack(cause.to_string());
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let stride = self.row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        for (buffer, mapped) in self.bands {
            // Another thread's poll may have taken the callback, and be just about to run it.
            let mapped = mapped.recv_timeout(std::time::Duration::from_secs(1));
            mapped.map_err(|_| failed(&"the encoder was not submitted"))?.map_err(|error| failed(&error))?;
            let rows = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
            rows.chunks(stride).for_each(|row| bytes.extend_from_slice(&row[..self.row_bytes]));
        }
        Ok(())
    }
}
