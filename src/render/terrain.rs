//! Tessellates terrain once, and draws it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use fogline::fog::gpu::{Gpu, Recipe};
use fogline::geometry::Point;
use glam::Vec2;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineJoin, Side, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};
use rayon::prelude::*;

use super::pictures::{Pictures, Run};
use super::view::{self, OVER, View};
use crate::scene::{Color, Layer, Pen, Terrain};

/// In paces.
const TOLERANCE: f32 = 1e-4;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec2,
    normal: Vec2,
    pen: [f32; 4],
    color: Color,
}

type Mesh = VertexBuffers<Vertex, u32>;

#[derive(Clone, Copy)]
enum Paint {
    Even,
    Paved,
    Stroke,
}

enum Piece {
    Mesh { paint: Paint, vertices: wgpu::Buffer, indices: wgpu::Buffer },
    Art(Run),
}

pub struct Ground {
    /// By [`Paint`].
    pipelines: [wgpu::RenderPipeline; 3],
    pictures: Pictures,
    terrain: Option<Arc<Terrain>>,
    /// The layers and the outlines, each once it has been asked for.
    pieces: [Option<Vec<Piece>>; 2],
}

#[derive(Clone, Copy)]
pub enum Part {
    Layers,
    Outlines,
}

impl Ground {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, view: &View) -> Self {
        let module = view::module(gpu, "terrain", include_str!("../../shaders/pipeline/terrain.wgsl"));
        let pipeline = |(entries, blend)| {
            gpu.pipeline(Recipe {
                vertices: Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Vertex>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Unorm8x4],
                }),
                ..Recipe::new(&module, entries, &[Some(&view.layout)], &[(format, blend)])
            })
        };
        let pipelines = [(["ground", "even"], OVER), (["ground", "paved"], None), (["stroke", "ink"], OVER)]
            .map(pipeline);
        Self {
            pipelines,
            pictures: Pictures::new(gpu, format, view),
            terrain: None,
            pieces: Default::default(),
        }
    }

    /// Tessellates that part of `terrain`, unless that is done, and draws it.
    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, terrain: &Arc<Terrain>, part: Part) {
        if !self.terrain.as_ref().is_some_and(|known| Arc::ptr_eq(known, terrain)) {
            (self.terrain, self.pieces) = (Some(terrain.clone()), Default::default());
        }
        let layers = [&terrain.layers, &terrain.outlines][part as usize];
        let pieces = self.pieces[part as usize]
            .get_or_insert_with(|| lay_out(gpu, &mut self.pictures, terrain, layers));
        for piece in pieces {
            match piece {
                Piece::Art(run) => self.pictures.draw(pass, run),
                Piece::Mesh { paint, vertices, indices } => {
                    pass.set_pipeline(&self.pipelines[*paint as usize]);
                    pass.set_vertex_buffer(0, vertices.slice(..));
                    pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                    pass.draw_indexed(0..(indices.size() / 4) as u32, 0, 0..1);
                }
            }
        }
    }
}

fn lay_out(gpu: &Gpu, pictures: &mut Pictures, terrain: &Terrain, layers: &[Layer]) -> Vec<Piece> {
    /// Keeps the buffers of strokes far below any device's limit.
    const LINES_PER_MESH: usize = 4096;

    let (origin, pace) = terrain.origin_and_pace();
    let local = |point: Point| ((point - origin) / pace).as_vec2();
    let tessellate = |layer: &Layer| match layer {
        Layer::Fill { rings, color, paved } => {
            vec![(if *paved { Paint::Paved } else { Paint::Even }, fill(&path(rings, true, local), *color))]
        }
        Layer::Stroke { lines, closed, pen } => (lines.par_chunks(LINES_PER_MESH))
            .map(|lines| (Paint::Stroke, stroke(&path(lines, *closed, local), pen, terrain.pace)))
            .collect(),
        Layer::Art(_) => Vec::new(),
    };
    let meshes: Vec<_> = layers.par_iter().map(tessellate).collect();
    let mut pieces = Vec::new();
    for (layer, meshes) in layers.iter().zip(meshes) {
        if let Layer::Art(art) = layer {
            pieces.extend(pictures.lay_out(gpu, art, local).into_iter().map(Piece::Art));
        }
        let meshes = meshes.into_iter().filter(|(_, mesh)| !mesh.indices.is_empty());
        pieces.extend(meshes.map(|(paint, mesh)| Piece::Mesh {
            paint,
            vertices: gpu.filled("terrain", bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.filled("terrain", bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
        }));
    }
    pieces
}

fn path(lines: &[Vec<Point>], closed: bool, local: impl Fn(Point) -> Vec2) -> Path {
    let mut path = Path::builder();
    let mut points = Vec::new();
    for line in lines {
        points.clear();
        // A wall may run out of the map to where f32 ends.
        let within_reach = |point| local(point).clamp_length_max(1e15).to_array();
        points.extend(line.iter().map(|&point| lyon::math::Point::from(within_reach(point))));
        points.retain(|point| point.is_finite());
        path.add_polygon(Polygon { points: &points, closed });
    }
    path.build()
}

/// A path that lyon cannot take gives an empty mesh, here and in `stroke`.
fn fill(path: &Path, color: Color) -> Mesh {
    let mut mesh = Mesh::new();
    let vertex = |vertex: FillVertex| Vertex {
        position: vertex.position().to_array().into(),
        color,
        ..Vertex::default()
    };
    let options = FillOptions::even_odd().with_tolerance(TOLERANCE);
    let outcome =
        FillTessellator::new().tessellate_path(path, &options, &mut BuffersBuilder::new(&mut mesh, vertex));
    outcome.map(|()| mesh).unwrap_or_default()
}

/// The line has almost no width here. The shader widens it, so that it can follow the zoom.
fn stroke(path: &Path, pen: &Pen, pace: f64) -> Mesh {
    let mut mesh = Mesh::new();
    let vertex = |vertex: StrokeVertex| Vertex {
        position: vertex.position_on_path().to_array().into(),
        normal: Vec2::from(vertex.normal().to_array()).clamp_length_max(2.0),
        pen: [
            if vertex.side() == Side::Positive { 1.0 } else { -1.0 },
            (pen.width / pace) as f32,
            pen.least_width,
            pen.shade.into(),
        ],
        color: pen.color,
    };
    let options = StrokeOptions::tolerance(TOLERANCE)
        .with_line_width(0.01)
        .with_line_join(LineJoin::Miter)
        .with_miter_limit(1.0);
    let outcome =
        StrokeTessellator::new().tessellate_path(path, &options, &mut BuffersBuilder::new(&mut mesh, vertex));
    outcome.map(|()| mesh).unwrap_or_default()
}
