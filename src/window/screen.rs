//! The window's surface, through resizing, minimising and loss.

use std::sync::Arc;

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
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        let adapter = Adapter::find(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&adapter.0, 1, 1).ok_or_else(no_adapter)?;
        let formats = surface.get_capabilities(&adapter.0).formats;
        config.format = formats
            .into_iter()
            .find(wgpu::TextureFormat::is_srgb)
            .context("the display has no sRGB format")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self {
            window,
            gpu: adapter.open()?,
            adapter,
            instance,
            surface: Some(surface),
            config,
            is_stale: true,
        })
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
        match surface.get_current_texture() {
            Current::Success(picture) => return Ok(Some(picture)),
            Current::Suboptimal(picture) => {
                self.is_stale = true;
                return Ok(Some(picture));
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated => self.is_stale = true,
            Current::Lost => (self.surface, self.is_stale) = (None, true),
            Current::Validation => bail!("the graphics driver refused the window's surface"),
        }
        Ok(None)
    }
}
