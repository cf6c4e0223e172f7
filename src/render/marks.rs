//! Draws marks.

use bytemuck::{Pod, Zeroable};
use fogline::fog::Camera;
use fogline::fog::gpu::{self, Gpu, Recipe, Stream};
use fogline::geometry::{Point, Rect, Segment};
use glam::Vec2;

use super::view::{self, OVER, View};
use crate::scene::{Color, Mark};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    center: Vec2,
    along: Vec2,
    half_size: Vec2,
    corner_radius: f32,
    outline: f32,
    color: Color,
}

/// The marks of one layer of a frame.
pub struct Marks {
    pipeline: wgpu::RenderPipeline,
    instances: Vec<Instance>,
    stream: Stream,
}

impl Marks {
    /// Group 0 is a [`View`], and group 1 the mask, which shows them only where seen if `clipped`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, view: &View, clipped: bool) -> Self {
        let module = view::module(gpu, "marks", include_str!("../../shaders/pipeline/marks.wgsl"));
        let layouts = [&view.layout, &gpu.layout(&[gpu::TEXTURE])];
        let pipeline = gpu.pipeline(Recipe {
            vertices: Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
            }),
            constants: &[("CLIPPED", clipped.into())],
            ..Recipe::new(&module, ["place", "paint"], &layouts.map(Some), &[(format, OVER)])
        });
        Self { pipeline, instances: Vec::new(), stream: Stream::default() }
    }

    pub fn prepare(&mut self, gpu: &Gpu, camera: &Camera, pixels_per_point: f32, marks: &[Mark]) {
        let picture = Rect::new(Point::ZERO, camera.size.as_dvec2());
        let scale = camera.scale().abs().min_element();
        let place = |mark: &Mark| {
            let radius = (mark.radius * scale).max((mark.least_radius * pixels_per_point).into());
            let whole = Segment::new(camera.to_pixel(mark.from), camera.to_pixel(mark.to));
            let along = whole.vector().normalize_or(Point::X);
            // A ray to the horizon would lose its place as f32.
            let reach = picture.size().length() + radius;
            let middle = (picture.center() - whole.from).dot(along);
            let [start, end] =
                [-reach, reach].map(|step| (middle + step).clamp(0.0, whole.vector().length()));
            let corner_radius = if mark.square { 0.0 } else { radius };
            whole.bounds().grown(radius + 1.0).overlaps(&picture).then(|| Instance {
                center: (whole.from + along * start.midpoint(end)).as_vec2(),
                along: along.as_vec2(),
                half_size: Point::new((end - start) / 2.0 + corner_radius, radius).as_vec2(),
                corner_radius: corner_radius as f32,
                outline: mark.outline * pixels_per_point,
                color: mark.color,
            })
        };
        self.instances.clear();
        self.instances.extend(
            marks.iter().filter(|mark| mark.from.is_finite() && mark.to.is_finite()).filter_map(place),
        );
        self.stream.write(gpu, &self.instances);
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some((instances, count)) = self.stream.contents() {
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, instances);
            pass.draw(0..6, 0..count);
        }
    }
}
