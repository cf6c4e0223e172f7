//! A device, and a short way from polygons to pixels.

use std::sync::LazyLock;

use fogline::fog::gpu::{Download, Gpu};
use fogline::fog::{Camera, Effect, Inputs, Mask, Memory, Shader, Vision};
use fogline::geometry::{Point, Rect, direction};
use fogline::sight::{Eye, Shape, Visibility, World};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// Not sRGB, so that a byte is the value that the shader returned.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
    let adapter = adapter.expect("these tests need an adapter; scripts/test installs a software one");
    // The least that a host may have asked for.
    let about =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&about)).unwrap();
    Gpu { device, queue }
});

/// The square from -20 to 20, at 5 pixels a unit.
pub fn square() -> Camera {
    Camera::fit(Rect::centered([0.0, 0.0], [40.0, 40.0]), [200, 200])
}

pub fn submit<T>(record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let outcome = record(&mut encoder);
    GPU.queue.submit([encoder.finish()]);
    outcome
}

pub fn look(world: &World, eyes: &[Eye]) -> Vec<Visibility> {
    eyes.iter().map(|eye| world.see(eye).unwrap()).collect()
}

/// Thin walls and solids that cross freely, within 20 of the origin.
pub fn clutter(seed: u64) -> (Vec<Shape>, StdRng) {
    let mut random = StdRng::seed_from_u64(seed);
    let shape = |number: u32| {
        let center = Point::new(random.random_range(-17.0..17.0), random.random_range(-17.0..17.0));
        let corners = [(); 3]
            .map(|()| center + direction(random.random_range(0.0..360.0)) * random.random_range(1.0..4.0));
        if number.is_multiple_of(2) { Shape::wall(corners) } else { Shape::solid(corners) }
    };
    ((0..24).map(shape).collect(), random)
}

pub struct Picture {
    pub camera: Camera,
    pub bytes: Vec<u8>,
}

impl Picture {
    pub fn of(view: &wgpu::TextureView, camera: Camera) -> Self {
        let mut bytes = Vec::new();
        submit(|encoder| Download::start(&GPU, encoder, view.texture(), 0)).finish(&GPU, &mut bytes).unwrap();
        Self { camera, bytes }
    }

    /// The middle of each pixel in the world, and its channels.
    pub fn pixels(&self) -> impl Iterator<Item = (Point, &[u8])> {
        let width = self.camera.size.x;
        let place = move |index: u32| {
            self.camera.to_world(Point::new((index % width).into(), (index / width).into()) + 0.5)
        };
        (0..).map(place).zip(self.bytes.chunks(self.channels()))
    }

    pub fn at(&self, point: impl Into<Point>) -> &[u8] {
        let pixel = self.camera.to_pixel(point.into()).as_uvec2();
        assert!(pixel.cmplt(self.camera.size).all());
        &self.bytes[(pixel.y * self.camera.size.x + pixel.x) as usize * self.channels()..][..self.channels()]
    }

    fn channels(&self) -> usize {
        self.bytes.len() / self.camera.size.element_product() as usize
    }
}

pub struct Rig {
    pub mask: Mask,
}

impl Rig {
    pub fn new() -> Self {
        Self { mask: Mask::new(&GPU.device, &GPU.queue) }
    }

    /// Red is sight, and green is faces.
    pub fn draw(&mut self, camera: Camera, vision: &Vision) -> Picture {
        self.mask.prepare(&camera, vision).unwrap();
        submit(|encoder| self.mask.draw(encoder));
        Picture::of(self.mask.texture(), camera)
    }

    /// The picture from an effect that returns `expression`.
    pub fn show(
        &mut self,
        camera: Camera,
        vision: &Vision,
        memory: Option<&Memory>,
        expression: &str,
    ) -> Picture {
        self.draw(camera, vision);
        let [scene, target] = [(); 2].map(|()| GPU.texture("test", camera.size, FORMAT));
        let mut inputs = Inputs::new(&scene, &self.mask);
        inputs.memory = memory;
        submit(|encoder| effect(expression).apply(encoder, &inputs, &target));
        Picture::of(&target, camera)
    }
}

pub fn effect(expression: &str) -> Effect {
    let shader =
        Shader::parse("test", &format!("fn effect(px: Pixel) -> vec4f {{ return {expression}; }}")).unwrap();
    Effect::new(&GPU.device, &GPU.queue, FORMAT, &shader).unwrap()
}

/// How far `point` is from the outline of `view`.
pub fn from_outline(view: &Visibility, point: Point) -> f64 {
    let straight = view.sides().filter(|side| side.sweep == 0.0).map(|side| side.segment.distance(point));
    straight.fold((view.eye().range - view.eye().position.distance(point)).abs(), f64::min)
}
