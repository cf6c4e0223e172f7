//! Screenshots and saved memory, as files in the current folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fogline::fog::Memory;
use fogline::fog::gpu::{self, Gpu};

use crate::render::{encode_png, read_pixels};

pub fn save_screenshot(gpu: &Gpu, picture: &wgpu::TextureView) -> Result<String> {
    let png = encode_png(gpu::size_of_view(picture), &read_pixels(gpu, picture.texture())?)?;
    let mut names = (1..).map(|number| PathBuf::from(format!("fogline-{number:03}.png")));
    save(&names.find(|name| !name.exists()).unwrap_or_default(), &png)
}

pub fn save_memory(gpu: &Gpu, memory: Option<&Memory>, scene: &str, team: usize) -> Result<String> {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let saving = memory.context("memory is off, so there is none to save")?.save(&mut encoder);
    gpu.queue.submit([encoder.finish()]);
    save(&memory_path(scene, team), &saving.finish()?)
}

pub fn load_memory(gpu: &Gpu, memory: Option<&mut Memory>, scene: &str, team: usize) -> Result<String> {
    let path = memory_path(scene, team);
    let load = || {
        let memory = memory.context("memory is off")?;
        let loaded = Memory::load(&gpu.device, &gpu.queue, &fogline::files::read_bytes(&path)?)?;
        ensure!(loaded.texel() == memory.texel(), "it was saved on a map of another size");
        *memory = loaded;
        Ok(format!("Loaded {}", path.display()))
    };
    load().with_context(|| format!("{}: cannot load it", path.display()))
}

fn memory_path(scene: &str, team: usize) -> PathBuf {
    let name = Path::new(scene).file_name().unwrap_or_default().display();
    format!("{name}.team{}.fogmem", team + 1).into()
}

fn save(path: &Path, bytes: &[u8]) -> Result<String> {
    crate::render::save(path, bytes)?;
    Ok(format!("Saved {}", path.display()))
}
