//! Finds a GPU, or says what to install.

use anyhow::{Context, Result, anyhow};
use fogline::fog::gpu::Gpu;

const ADVICE: &str = "Install your GPU's Vulkan or OpenGL driver, or a software one (on Debian and Ubuntu: \
    `apt install libvulkan1 mesa-vulkan-drivers`). `fogline see` and `fogline bench --cpu-only` need no GPU";

#[derive(Clone)]
pub struct Adapter(pub wgpu::Adapter);

impl Adapter {
    pub fn headless() -> Result<Self> {
        Self::find(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    pub fn find(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        pollster::block_on(instance.request_adapter(&options)).map(Self).map_err(|_| no_adapter())
    }

    /// A device with all the room that the adapter has, and with timestamps if it has those.
    pub fn open(&self) -> Result<Gpu> {
        let (device, queue) = pollster::block_on(self.0.request_device(&wgpu::DeviceDescriptor {
            required_features: self.0.features() & super::stopwatch::FEATURES,
            required_limits: self.0.limits(),
            ..Default::default()
        }))
        .with_context(|| format!("cannot open {}", self.name()))?;
        Ok(Gpu { device, queue })
    }

    /// Its name and backend, and whether it is software.
    pub fn name(&self) -> String {
        let info = self.0.get_info();
        let software = if info.device_type == wgpu::DeviceType::Cpu { ", software" } else { "" };
        format!("{} [{}{software}]", info.name, info.backend)
    }
}

pub fn no_adapter() -> anyhow::Error {
    anyhow!("no graphics adapter was found. {ADVICE}")
}
