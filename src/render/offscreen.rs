//! Draws with no window.

use anyhow::{Result, anyhow, bail};
use fogline::fog::gpu::{self, Download, Gpu};
use glam::UVec2;

use super::{Effects, Hud, Look, Renderer, Report, Shot, show_text};
use crate::scene::{Play, TICK_SECONDS};

pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    hud: Option<Hud>,
    target: wgpu::TextureView,
    frames: u32,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        fogline::fog::Camera::new([0.0; 2], [1.0; 2], size).check(&gpu.device)?;
        let target = guarded(gpu, size, || Ok(gpu.texture("picture", size, Self::FORMAT)))?;
        Ok(Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, Self::FORMAT),
            hud: None,
            target,
            frames: 0,
        })
    }

    /// Draws a frame one tick after the last, and waits for the GPU to finish it.
    pub fn draw(&mut self, play: &Play, look: &Look, effects: &mut Effects) -> Result<Report> {
        let size = gpu::size_of_view(&self.target);
        let shot = Shot {
            world: play.scene.world(),
            frame: &play.frame,
            look,
            camera: play.camera(size),
            time: f64::from(self.frames) * TICK_SECONDS,
            elapsed: TICK_SECONDS,
            cursor: [0.5; 2],
            pixels_per_point: 1.0,
        };
        self.frames += 1;
        guarded(&self.gpu, size, || {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            self.renderer.draw(&mut encoder, &shot, effects, &self.target)?;
            if look.hud && effects.needs().dressing && play.frame.has_text() {
                let hud = self.hud.get_or_insert_with(|| Hud::new(&self.gpu, Self::FORMAT));
                let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size.as_vec2().to_array().into());
                let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
                let mut output = hud.context.run_ui(input, |ui| show_text(ui, &play.frame, &shot.camera));
                hud.draw(&mut encoder, &mut output, &self.target);
            }
            Ok(self.gpu.queue.submit([encoder.finish()]))
        })?;
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(self.renderer.report())
    }

    /// The last frame, as RGBA rows from the top.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        read_pixels(&self.gpu, self.target.texture())
    }
}

/// An 8-bit picture, as RGBA rows from the top.
pub fn read_pixels(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>> {
    let size = UVec2::new(texture.width(), texture.height());
    let download = guarded(gpu, size, || {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let download = Download::start(gpu, &mut encoder, texture, 0);
        gpu.queue.submit([encoder.finish()]);
        Ok(download)
    })?;
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(4 * size.x as usize * size.y as usize).map_err(|_| too_large(size))?;
    download.finish(gpu, &mut pixels)?;
    if texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm {
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
    }
    Ok(pixels)
}

fn too_large(size: UVec2) -> anyhow::Error {
    anyhow!("a picture of {}x{} is past the limit of this adapter's memory", size.x, size.y)
}

/// Turns what the device refuses during `work` into an error, where wgpu would panic.
fn guarded<T>(gpu: &Gpu, size: UVec2, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (outcome, error) =
        gpu.catching([wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory], work);
    match error {
        Some(wgpu::Error::OutOfMemory { .. }) => Err(too_large(size)),
        Some(error) => bail!("the adapter cannot draw this frame: {error}"),
        None => outcome,
    }
}
