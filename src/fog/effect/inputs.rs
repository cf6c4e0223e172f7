//! What an effect reads, and how that reaches its shader.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::declare::MAX_PARAMS;
use super::{Params, Reads};
use crate::fog::memory::Pages;
use crate::fog::{Mask, Memory, gpu};
use crate::geometry::Point;

/// With no pace given, a picture is this many paces high.
const PACES_HIGH: f64 = 24.0;

/// What an effect reads.
#[derive(Clone)]
#[non_exhaustive]
pub struct Inputs<'a> {
    /// The scene before fog, at the mask's size, with hidden entities already left out.
    pub scene: &'a wgpu::TextureView,
    /// What is seen now.
    pub mask: &'a Mask,
    /// What was seen before. With none, only what is visible counts as explored.
    pub memory: Option<&'a Memory>,
    /// `frame.time`, in seconds.
    pub time: f32,
    /// `frame.cursor`, from 0 to 1.
    pub cursor: [f32; 2],
    /// Whether everything counts as explored.
    pub reveal: bool,
    /// The origin of `px.ground`, and the length of a pace in world units.
    pub ground: Option<(Point, f64)>,
    /// The only columns of pixels to draw, leaving the rest of the target as it is.
    pub columns: Option<Range<u32>>,
    /// Whether an earlier effect of a stack has put the lights in `scene`.
    pub(super) is_lit: bool,
}

impl<'a> Inputs<'a> {
    /// A scene and what is seen of it, at time 0.
    pub fn new(scene: &'a wgpu::TextureView, mask: &'a Mask) -> Self {
        Self {
            scene,
            mask,
            memory: None,
            time: 0.0,
            cursor: [0.5; 2],
            reveal: false,
            ground: None,
            columns: None,
            is_lit: false,
        }
    }

    /// Adds what was seen before.
    #[must_use]
    pub fn with_memory(self, memory: &'a Memory) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Sets the time that animated effects follow.
    #[must_use]
    pub fn at_time(self, seconds: f32) -> Self {
        Self { time: seconds, ..self }
    }

    /// These mistakes would otherwise draw a wrong picture in silence, or fail deep inside wgpu.
    pub(super) fn assert_fit(&self, reads: Reads, target: &wgpu::TextureView) {
        self.mask.assert_prepared();
        if reads.scene {
            self.mask.assert_size_of("scene", self.scene);
        }
        let (size, room) = (self.mask.camera.size, gpu::size_of_view(target));
        assert!(
            room.cmpge(size).all(),
            "the target is {}x{}, smaller than the camera's {}x{}",
            room.x,
            room.y,
            size.x,
            size.y
        );
        let texture = target.texture();
        let has_parts = texture.mip_level_count() > 1 || texture.depth_or_array_layers() > 1;
        assert!(
            has_parts || texture != self.scene.texture(),
            "the scene and the target must be two textures"
        );
    }

    pub(super) fn uniforms(&self, pages: Option<&Pages>, params: &Params) -> (FrameUniform, StateUniform) {
        let camera = self.mask.camera;
        let (size, diagonal) = (camera.size.as_dvec2(), camera.bottom_right - camera.top_left);
        let (origin, pace) = self.ground.unwrap_or((Point::ZERO, diagonal.y.abs() / PACES_HIGH));
        let frame = FrameUniform {
            size: size.as_vec2(),
            cursor: self.cursor,
            eye: (camera.to_pixel(self.mask.first_eye) / size).as_vec2(),
            time: self.time,
            pace: (camera.scale().y.abs() * pace) as f32,
            ambient: self.mask.ambient,
            is_lit: self.is_lit.into(),
        };
        let pair = |start: Point, span: Point| [start.as_vec2(), span.as_vec2()];
        let mut state = StateUniform {
            world: pair(camera.top_left, diagonal),
            ground: pair((camera.top_left - origin) / pace, diagonal / pace),
            pages: pages.map_or([Vec2::ZERO, Vec2::ONE], |pages| pair(pages.start, pages.span)),
            page_count: pages.map_or(Vec2::ZERO, |pages| pages.size.as_vec2()),
            clock: self.memory.map_or(0.0, Memory::clock),
            reveal: self.reveal.into(),
            params: [[0.0; 4]; MAX_PARAMS],
        };
        for (slot, param) in state.params.iter_mut().zip(params.iter()) {
            slot[..param.value.len()].copy_from_slice(&param.value);
        }
        (frame, state)
    }
}

/// `FoglineFrame` in prelude.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameUniform {
    size: Vec2,
    cursor: [f32; 2],
    eye: Vec2,
    time: f32,
    pace: f32,
    ambient: [f32; 3],
    is_lit: f32,
}

/// `FoglineState` in prelude.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StateUniform {
    world: [Vec2; 2],
    ground: [Vec2; 2],
    pages: [Vec2; 2],
    page_count: Vec2,
    clock: f32,
    reveal: f32,
    params: [[f32; 4]; MAX_PARAMS],
}
