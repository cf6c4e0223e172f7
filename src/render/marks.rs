//! Draws marks: one call for each run of plain shapes, or of sprites from one sheet.

use std::ops::Range;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use fogline::fog::gpu::{self, Gpu, Recipe, Stream};
use fogline::geometry::{Point, Rect, Segment};
use glam::Vec2;

use super::Shot;
use super::sheets::Sheets;
use super::view::{self, OVER, View};
use crate::scene::{Color, Mark, Sprite};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    center: Vec2,
    along: Vec2,
    half_size: Vec2,
    /// A shape's corner radius and the width of its outline, or a sprite's cell.
    detail: [f32; 2],
    color: Color,
    swap: [Color; 2],
    grid: [u16; 2],
}

/// What all layers draw with.
pub struct Brushes {
    gpu: Gpu,
    pub sheets: Sheets,
    /// Whole and clipped; each for shapes and for sprites.
    pipelines: [[wgpu::RenderPipeline; 2]; 2],
}

impl Brushes {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, view: &View) -> Self {
        let module = view::module(gpu, "marks", include_str!("../../shaders/pipeline/marks.wgsl"));
        let (sheets, mask) = (Sheets::new(gpu), gpu.layout(&[gpu::TEXTURE]));
        let layouts = [&view.layout, &mask, &sheets.layout].map(Some);
        let attributes = &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Uint16x2
        ];
        let pipelines = [false, true].map(|clipped| {
            [(["place", "paint"], 2), (["place_sprite", "paint_sprite"], 3)].map(|(entries, groups)| {
                gpu.pipeline(Recipe {
                    vertices: Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<Instance>() as u64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes,
                    }),
                    constants: &[("CLIPPED", clipped.into())],
                    ..Recipe::new(&module, entries, &layouts[..groups], &[(format, OVER)])
                })
            })
        });
        Self { gpu: gpu.clone(), sheets, pipelines }
    }
}

/// The marks of one layer of a frame.
#[derive(Default)]
pub struct Marks {
    /// Whether they show only where they are seen.
    clipped: bool,
    instances: Vec<Instance>,
    /// Instances in a row, and the loaded sheet that they take from.
    runs: Vec<(Range<u32>, Option<usize>)>,
    stream: Stream,
}

impl Marks {
    pub fn everywhere() -> Self {
        Self::default()
    }

    /// Marks that the mask clips, so that what is hidden stays so.
    pub fn only_in_sight() -> Self {
        Self { clipped: true, ..Self::default() }
    }

    pub fn prepare(&mut self, brushes: &mut Brushes, shot: &Shot, marks: &[Mark]) -> Result<()> {
        self.instances.clear();
        self.runs.clear();
        for mark in marks.iter().filter(|mark| mark.from.is_finite() && mark.to.is_finite()) {
            let Some(mut instance) = place(mark, shot) else { continue };
            let sheet = mark.sprite.map(|sprite| brushes.sheets.load(sprite.sheet)).transpose()?;
            if let Some((Sprite { cell, swap, .. }, sheet)) = mark.sprite.zip(sheet) {
                (instance.detail, instance.swap) = ([cell as f32, 0.0], swap.unwrap_or_default());
                instance.grid = brushes.sheets.loaded[sheet].grid;
            }
            let number = self.instances.len() as u32;
            self.instances.push(instance);
            match self.runs.last_mut() {
                Some((run, last)) if *last == sheet => run.end += 1,
                _ => self.runs.push((number..number + 1, sheet)),
            }
        }
        self.stream.write(&brushes.gpu, &self.instances);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Group 0 must be a [`View`].
    pub fn draw(&self, brushes: &Brushes, pass: &mut wgpu::RenderPass, mask: &wgpu::BindGroup) {
        let Some((instances, _)) = self.stream.contents() else { return };
        pass.set_bind_group(1, mask, &[]);
        pass.set_vertex_buffer(0, instances);
        for (run, sheet) in &self.runs {
            pass.set_pipeline(&brushes.pipelines[usize::from(self.clipped)][usize::from(sheet.is_some())]);
            if let Some(sheet) = *sheet {
                pass.set_bind_group(2, &brushes.sheets.loaded[sheet].bindings, &[]);
            }
            pass.draw(0..6, run.clone());
        }
    }
}

/// The mark in pixels, unless it is out of the picture.
fn place(mark: &Mark, shot: &Shot) -> Option<Instance> {
    let Shot { camera, pixels_per_point, .. } = shot;
    let picture = Rect::new(Point::ZERO, camera.size.as_dvec2());
    let radius =
        (mark.radius * camera.scale().abs().min_element()).max((mark.least_radius * pixels_per_point).into());
    let whole = Segment::new(camera.to_pixel(mark.from), camera.to_pixel(mark.to));
    let along = whole.vector().normalize_or(Point::X);
    // A ray to the horizon would lose its place as f32. A sprite cannot be cut short without squeezing it.
    let reach = if mark.sprite.is_some() { f64::INFINITY } else { picture.size().length() + radius };
    let middle = (picture.center() - whole.from).dot(along);
    let [start, end] = [-reach, reach].map(|step| (middle + step).clamp(0.0, whole.vector().length()));
    let corner_radius = if mark.square { 0.0 } else { radius };
    whole.bounds().grown(radius + 1.0).overlaps(&picture).then(|| Instance {
        center: (whole.from + along * start.midpoint(end)).as_vec2(),
        along: along.as_vec2(),
        half_size: Point::new((end - start) / 2.0 + corner_radius, radius).as_vec2(),
        detail: [corner_radius as f32, mark.outline * pixels_per_point],
        color: mark.color,
        ..Instance::zeroed()
    })
}
