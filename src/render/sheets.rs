//! Paints sprite sheets from their SVG, and keeps them on the GPU.

use anyhow::{Context, Result};
use fogline::fog::gpu::{self, Gpu};
use glam::UVec2;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::scene::Sheet;

/// Each is painted from the drawing at half the size of the last.
const LEVELS: u32 = 4;

pub struct Loaded {
    sheet: &'static Sheet,
    pub bindings: wgpu::BindGroup,
    /// Its columns and rows of cells.
    pub grid: [u16; 2],
}

pub struct Sheets {
    gpu: Gpu,
    pub layout: wgpu::BindGroupLayout,
    pub loaded: Vec<Loaded>,
}

impl Sheets {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), layout: gpu.layout(&[gpu::TEXTURE, gpu::SAMPLER]), loaded: Vec::new() }
    }

    /// Loads `sheet` unless that is done, and gives its index among those loaded.
    pub fn load(&mut self, sheet: &'static Sheet) -> Result<usize> {
        if let Some(index) = self.loaded.iter().position(|loaded| loaded.sheet == sheet) {
            return Ok(index);
        }
        let tree = Tree::from_str(sheet.svg, &Options::default(), &Resolvers::default())
            .context("a sprite sheet is damaged")?;
        let page = UVec2::new(tree.size().width() as u32, tree.size().height() as u32);
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: LEVELS,
            ..gpu::describe("sheet", page * sheet.detail, wgpu::TextureFormat::Rgba8Unorm, 1)
        });
        for mip_level in 0..LEVELS {
            let size = (page * sheet.detail) >> mip_level;
            let mut paper = Pixmap::new(size.x, size.y).context("a sprite sheet is too small")?;
            let scale = size.as_vec2() / page.as_vec2();
            resvg::render(&tree, Transform::from_scale(scale.x, scale.y), &mut paper.as_mut());
            let target = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            self.gpu.write_texels(target, size, paper.data());
        }
        let (view, sampler) =
            (texture.create_view(&Default::default()), self.gpu.sampler(wgpu::FilterMode::Linear));
        self.loaded.push(Loaded {
            sheet,
            bindings: self.gpu.bind(&self.layout, [TextureView(&view), Sampler(&sampler)]),
            grid: (page / UVec2::from(sheet.cell)).to_array().map(|cells| cells as u16),
        });
        Ok(self.loaded.len() - 1)
    }
}
