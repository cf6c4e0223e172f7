//! A bare winit and wgpu program that adds fog: `cargo run --release --example embed [EFFECT.wgsl]`.
//!
//! `Fog` is all that fogline asks of it. The rest is what any such program has already.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use fogline::fog::{Camera, Effect, Inputs, Mask, Memory, Shader, Vision};
use fogline::geometry::Rect;
use fogline::sight::{Eye, Shape, World};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Fog {
    world: World,
    mask: Mask,
    memory: Memory,
    effect: Effect,
}

impl Fog {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Outcome<Self> {
        let pillar = |n: u32| {
            Rect::centered([f64::from(n % 6), f64::from(n / 6)].map(|n| 80.0 + 160.0 * n), [40.0; 2])
        };
        let shader = match std::env::args().nth(1) {
            Some(path) => Shader::parse(&path, &std::fs::read_to_string(&path)?)?,
            None => Shader::built_in("fog")?,
        };
        Ok(Self {
            world: World::new((0..24).map(|n| Shape::solid(pillar(n).corners())))?,
            mask: Mask::new(device, queue),
            memory: Memory::new(device, queue, 1.0)?,
            effect: Effect::new(device, queue, format, &shader)?,
        })
    }

    fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) -> Outcome {
        let views = [self.world.see(&Eye::at(frame.mouse).with_range(300.0).with_faces(12.0))?];
        let vision = Vision::of(&views).with_softness(3.0);
        self.mask.prepare(&Camera::new([0.0; 2], frame.size.map(f64::from), frame.size), &vision)?;
        self.mask.draw(encoder);
        self.memory.record(encoder, &vision, frame.elapsed);
        let inputs = Inputs::new(&frame.scene, &self.mask).with_memory(&self.memory).at_time(frame.time);
        self.effect.apply(encoder, &inputs, &frame.target);
        Ok(())
    }
}

struct Frame {
    scene: wgpu::TextureView,
    target: wgpu::TextureView,
    size: [u32; 2],
    mouse: [f64; 2],
    time: f32,
    elapsed: f64,
}

struct Game {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    scene: Option<wgpu::TextureView>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    mouse: [f64; 2],
    started: Instant,
    last_frame: Instant,
    fog: Fog,
}

impl Game {
    fn new(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let attributes = Window::default_attributes().with_title("fogline - embedded");
        let window = Arc::new(
            event_loop.create_window(attributes.with_inner_size(winit::dpi::PhysicalSize::new(960, 640)))?,
        );
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw here")?;
        config.format = config.format.add_srgb_suffix();
        let (fog, now) = (Fog::new(&device, &queue, config.format)?, Instant::now());
        Ok(Self {
            surface,
            config,
            scene: None,
            device,
            queue,
            window,
            mouse: [480.0, 320.0],
            started: now,
            last_frame: now,
            fog,
        })
    }

    fn draw(&mut self) -> Outcome {
        self.window.request_redraw();
        let scene = self.scene.take().unwrap_or_else(|| self.resize());
        let wgpu::CurrentSurfaceTexture::Success(picture) = self.surface.get_current_texture() else {
            return Ok(());
        };
        let frame = Frame {
            scene,
            target: picture.texture.create_view(&Default::default()),
            size: [self.config.width, self.config.height],
            mouse: self.mouse,
            time: self.started.elapsed().as_secs_f32(),
            elapsed: std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64(),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        // A game draws its world here. This one has only grass.
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: 0.25, g: 0.5, b: 0.12, a: 1.0 });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let grass = wgpu::RenderPassColorAttachment {
            view: &frame.scene,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(grass)],
            ..Default::default()
        });
        self.fog.draw(&mut encoder, &frame)?;
        self.queue.submit([encoder.finish()]);
        self.queue.present(picture);
        self.scene = Some(frame.scene);
        Ok(())
    }

    /// Fits the surface to the window, and makes a texture of that size for the scene.
    fn resize(&mut self) -> wgpu::TextureView {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.config);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("scene"),
            size: wgpu::Extent3d {
                width: self.config.width,
                height: self.config.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.config.format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }
}

struct Program(Outcome<Option<Game>>);

impl ApplicationHandler for Program {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Game::new(event_loop).map(Some).inspect_err(|_| event_loop.exit());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(game)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => self.0 = Ok(None),
            WindowEvent::CursorMoved { position, .. } => game.mouse = position.into(),
            WindowEvent::Resized(_) => game.scene = None,
            WindowEvent::RedrawRequested => {
                if let Err(error) = game.draw() {
                    self.0 = Err(error);
                }
            }
            _ => {}
        }
        if !matches!(self.0, Ok(Some(_))) {
            event_loop.exit();
        }
    }
}

fn main() -> Result<(), String> {
    let mut program = Program(Ok(None));
    EventLoop::new()
        .and_then(|event_loop| event_loop.run_app(&mut program))
        .map_err(|error| error.to_string())?;
    program.0.map(drop).map_err(|error| error.to_string())
}
