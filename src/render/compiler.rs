//! How a name or a file becomes an effect.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use fogline::files::read_text;
use fogline::fog::gpu::Gpu;
use fogline::fog::{Effect, Shader};
use image::RgbaImage;

use super::Adapter;
use super::trial::Trial;

/// The built-in effect with this name, or else the file at this path.
pub fn load_shader(name: &str) -> Result<Shader> {
    let path = Path::new(name);
    if Shader::is_built_in(name) || !(path.exists() || name.contains(['.', '/', '\\'])) {
        let file = path.with_extension("wgsl");
        return Shader::built_in(name).map_err(|error| match file.is_file() {
            true => anyhow!("{error}. For the file, write {}", file.display()),
            false => error.into(),
        });
    }
    Ok(Shader::parse(name, &read_text(path)?)?)
}

/// A picture for `image_at`.
pub struct UserImage {
    pub path: PathBuf,
    pixels: RgbaImage,
}

pub fn load_image(path: &Path) -> Result<Arc<UserImage>> {
    let decode = || match image::ImageReader::open(path)?.with_guessed_format()?.decode() {
        Err(image::ImageError::Limits(_)) => anyhow::bail!("decoded, it would pass the limit of 512 MiB"),
        image => anyhow::Ok(image?.into_rgba8()),
    };
    let pixels = decode().with_context(|| format!("{}: cannot read the image", path.display()))?;
    Ok(Arc::new(UserImage { path: path.to_owned(), pixels }))
}

/// Makes effects for one device and format, and refuses those that would hang it.
pub struct Compiler {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    trial: Trial,
    /// What `image_at` reads.
    pub image: Option<Arc<UserImage>>,
}

impl Compiler {
    pub fn new(adapter: &Adapter, gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), format, trial: Trial::new(adapter, format), image: None }
    }

    pub fn compile(&mut self, shader: &Shader) -> Result<Effect> {
        let is_ours = Shader::built_in(shader.name()).is_ok_and(|ours| ours.text() == shader.text());
        if is_ours { self.build(shader) } else { self.compile_warm(shader) }
    }

    /// Tries even a built-in effect. A software driver compiles at the first draw and caches the
    /// result, so this keeps that wait out of the window's frames.
    pub fn compile_warm(&mut self, shader: &Shader) -> Result<Effect> {
        self.trial.run(shader, shader.params())?;
        self.build(shader)
    }

    fn build(&self, shader: &Shader) -> Result<Effect> {
        let mut effect = Effect::new(&self.gpu.device, &self.gpu.queue, self.format, shader)?;
        if let Some(UserImage { path, pixels }) = self.image.as_deref() {
            effect
                .set_image(pixels.dimensions(), pixels)
                .with_context(|| format!("{}: cannot use the image", path.display()))?;
        }
        Ok(effect)
    }

    /// Refuses values that make a user's effect too slow, such as a huge count for a loop.
    pub fn vet_values(&mut self, effect: &Effect) -> Result<()> {
        if Shader::is_built_in(effect.shader().name()) || effect.params().changed().next().is_none() {
            return Ok(());
        }
        self.trial.run(effect.shader(), effect.params())
    }
}
