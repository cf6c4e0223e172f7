//! A room with two pillars, crossed by one viewer, so that it has seen, remembered and unexplored parts.

use fogline::fog::gpu::Gpu;
use fogline::fog::{Camera, Effect, Inputs, Mask, Memory, Shader, Stack, Vision, wgpu};
use fogline::geometry::Rect;
use fogline::sight::{Eye, Light, Lights, Shape, World};
use glam::UVec2;
use image::{Rgba, RgbaImage};

use crate::rig::{GPU, Picture};

pub const SIZE: UVec2 = UVec2::new(160, 96);
const PIXELS_PER_UNIT: f64 = 8.0;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
/// Where the viewer stands in each frame.
const WALK: [[f64; 2]; 3] = [[3.1, 8.9], [5.3, 6.2], [10.2, 5.1]];
const SECONDS_PER_FRAME: f64 = 1.25;

pub fn compile(shader: &Shader) -> Effect {
    Effect::new(&GPU.device, &GPU.queue, FORMAT, shader).unwrap()
}

/// An effect that returns `color`, a WGSL expression.
pub fn returning(color: &str) -> Effect {
    let text = format!("fn effect(px: Pixel) -> vec4f {{ return {color}; }}");
    compile(&Shader::parse("test.wgsl", &text).unwrap())
}

fn pillars() -> [Rect; 2] {
    [Rect::new([7.0, 2.0], [8.5, 3.5]), Rect::new([12.0, 6.0], [13.5, 8.0])]
}

#[derive(Clone)]
pub struct Stage {
    /// The scene before fog.
    pub art: RgbaImage,
    pub lights: Vec<Light>,
}

impl Stage {
    /// Tiles, dark pillars, a red figure and a lamp.
    pub fn new() -> Self {
        let art = RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
            let point = (UVec2::new(x, y).as_dvec2() + 0.5) / PIXELS_PER_UNIT;
            let is_in = |area: &Rect| point.cmpge(area.min).all() && point.cmple(area.max).all();
            Rgba(if pillars().iter().any(is_in) {
                [60, 64, 84, 255]
            } else if point.distance([12.5, 3.0].into()) < 0.7 {
                [240, 50, 50, 255]
            } else if x % 16 == 0 || y % 16 == 0 {
                [105, 95, 80, 255]
            } else {
                [170 + (x / 16 + y / 16) as u8 % 2 * 16, 160, 135, 255]
            })
        });
        Self { art, lights: vec![Light::new(Eye::at([10.0, 8.0]).with_range(7.0), [1.2, 0.8, 0.4])] }
    }

    /// The last frame of the walk through one effect, which starts with no last output.
    pub fn shoot(&self, effect: &mut Effect) -> RgbaImage {
        effect.forget();
        self.film(|encoder, inputs, target| effect.apply(encoder, inputs, target))
    }

    pub fn shoot_stack(&self, effects: impl IntoIterator<Item = Effect>) -> RgbaImage {
        let mut stack = Stack::new(effects);
        self.film(|encoder, inputs, target| stack.apply(encoder, inputs, target))
    }

    /// The last frame of the walk, with `apply` drawing each.
    pub fn film(
        &self,
        mut apply: impl FnMut(&mut wgpu::CommandEncoder, &Inputs, &wgpu::TextureView),
    ) -> RgbaImage {
        let Gpu { device, queue } = &*GPU;
        let floor = Shape::floor(Rect::new([1.0, 1.0], [19.0, 11.0]).corners());
        let solids = pillars().map(|pillar| Shape::solid(pillar.corners()));
        let world = World::new(solids.into_iter().chain([floor])).unwrap();
        let mut lights = Lights::default();
        lights.shine(&world, &self.lights).unwrap();

        let camera = Camera::new([0.0, 0.0], SIZE.as_dvec2() / PIXELS_PER_UNIT, SIZE);
        let [scene, target] = ["scene", "target"].map(|label| GPU.texture(label, SIZE, FORMAT));
        GPU.write_texels(scene.texture().as_image_copy(), SIZE, &self.art);
        let mut mask = Mask::new(device, queue);
        let mut memory = Memory::new(device, queue, 1.0 / PIXELS_PER_UNIT).unwrap();
        for (place, frame) in WALK.into_iter().zip(0..) {
            let views = [world.see(&Eye::at(place).with_range(5.5).with_faces(0.5)).unwrap()];
            let vision = Vision::of(&views).with_lights(&lights, [0.5; 3]).with_softness(0.0);
            let mut encoder = device.create_command_encoder(&Default::default());
            mask.prepare(&camera, &vision).unwrap();
            mask.draw(&mut encoder);
            memory.record(&mut encoder, &vision, SECONDS_PER_FRAME);
            let time = f64::from(frame) * SECONDS_PER_FRAME;
            apply(
                &mut encoder,
                &Inputs::new(&scene, &mask).with_memory(&memory).at_time(time as f32),
                &target,
            );
            queue.submit([encoder.finish()]);
        }

        RgbaImage::from_raw(SIZE.x, SIZE.y, Picture::of(&target, camera).bytes).unwrap()
    }
}

/// The share of pixels in which some channel is more than `levels` apart.
pub fn share_apart(one: &RgbaImage, other: &RgbaImage, levels: u8) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    let is_apart = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > levels);
    one.pixels().zip(other.pixels()).filter(is_apart).count() as f64 / f64::from(SIZE.element_product())
}
