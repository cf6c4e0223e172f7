//! The window's surface and device, through resizing, minimising and loss.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use fogline::fog::gpu::Gpu;
use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Current;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::render::{Adapter, no_adapter};

pub struct Screen {
    pub window: Arc<Window>,
    pub adapter: Adapter,
    pub gpu: Gpu,
    /// The first thing that went wrong with the device.
    failure: Arc<OnceLock<String>>,
    instance: wgpu::Instance,
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, size: UVec2) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes().with_title("fogline").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Box::new(event_loop.owned_display_handle());
        Self::on(
            window,
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display)),
        )
    }

    /// Takes a new surface and device for the same window. Nothing made on the old device serves on it.
    pub fn reopen(&mut self) -> Result<()> {
        self.close_surface();
        *self = Self::on(self.window.clone(), self.instance.clone())?;
        Ok(())
    }

    fn on(window: Arc<Window>, instance: wgpu::Instance) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        let adapter = Adapter::find(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&adapter.0, 1, 1).ok_or_else(no_adapter)?;
        let formats = surface.get_capabilities(&adapter.0).formats;
        config.format = formats
            .into_iter()
            .find(wgpu::TextureFormat::is_srgb)
            .context("the display has no sRGB format")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let gpu = adapter.open()?;
        let failure = watch(&gpu.device);
        Ok(Self { window, adapter, gpu, failure, instance, surface: Some(surface), config, is_stale: true })
    }

    /// Why the device is no longer to be trusted, if it has been lost or has refused something.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// In pixels. A side is 0 while the window is minimised, on some systems.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
            .min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }

    /// The next picture to draw, unless this frame must be skipped.
    pub fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.size();
        if size.min_element() == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(
                self.instance.create_surface(self.window.clone()).context("the window's surface was lost")?,
            ),
        };
        if std::mem::take(&mut self.is_stale) || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            surface.configure(&self.gpu.device, &self.config);
        }
        if self.failure.get().is_some() {
            return Ok(None);
        }
        match surface.get_current_texture() {
            Current::Success(picture) => return Ok(Some(picture)),
            Current::Suboptimal(picture) => {
                self.is_stale = true;
                return Ok(Some(picture));
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated => self.is_stale = true,
            Current::Lost => self.close_surface(),
            Current::Validation => bail!("the graphics driver refused the window's surface"),
        }
        Ok(None)
    }

    pub fn present(&self, picture: wgpu::SurfaceTexture) {
        if self.failure().is_none() {
            self.window.pre_present_notify();
            return self.gpu.queue.present(picture);
        }
        // On a lost device wgpu lets go of a picture only while unwinding, and else cannot close the surface.
        drop(catch_unwind(AssertUnwindSafe(move || {
            let _released = picture;
            resume_unwind(Box::new(()))
        })));
    }

    fn close_surface(&mut self) {
        self.is_stale = true;
        let surface = self.surface.take();
        // wgpu panics if the device was lost with a frame on its way to the surface.
        drop(catch_unwind(AssertUnwindSafe(move || drop(surface))));
    }
}

/// Notes the device's loss or its first error, at which wgpu would otherwise panic.
fn watch(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::<OnceLock<String>>::default();
    let (loss, error) = (failure.clone(), failure.clone());
    device.set_device_lost_callback(move |_, cause| drop(loss.set(cause)));
    device.on_uncaptured_error(Arc::new(move |cause| drop(error.set(cause.to_string()))));
    failure
}
