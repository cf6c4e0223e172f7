//! The effects in use, and how a name or a file becomes one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use fogline::files::read_text;
use fogline::fog::gpu::Gpu;
use fogline::fog::{Effect, FogError, Shader, Stack};
use image::RgbaImage;

use super::trial::Trial;
use super::{Adapter, Needs};

/// A stack of effects, and another to compare it with.
#[derive(Default)]
pub struct Effects {
    pub main: Stack,
    /// Drawn on the right, if it has any effects.
    pub rival: Stack,
    /// How far the divide between them is from the middle, in widths of the picture.
    pub divide_offset: f32,
}

impl Effects {
    pub fn iter(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.main.effects.iter().chain(&self.rival.effects)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        self.main.effects.iter_mut().chain(&mut self.rival.effects)
    }

    /// The effects of the main stack for 0, and of its rival for 1.
    pub fn side(&mut self, side: usize) -> &mut Vec<Effect> {
        if side == 0 { &mut self.main.effects } else { &mut self.rival.effects }
    }

    pub fn needs(&self) -> Needs {
        let reads = |names: &[&str]| {
            self.iter().any(|effect| names.iter().any(|name| effect.shader().mentions(name)))
        };
        Needs {
            dressing: self.iter().any(|effect| effect.shader().name() != "mask"),
            scene: reads(&["color", "color_at", "fx_lit"]),
            lights: reads(&["light", "fx_lit"]),
            lights_unseen: self.iter().any(|effect| !Shader::is_built_in(effect.shader().name())),
            memory: reads(&["explored", "explored_at", "unseen_for"]),
        }
    }

    /// The first column of pixels that the rival draws.
    pub fn divide(&self, width: u32) -> u32 {
        if self.rival.effects.is_empty() { width } else { (width as f32 * (0.5 + self.divide_offset)) as u32 }
    }

    pub fn forget(&mut self) {
        self.iter_mut().for_each(Effect::forget);
    }

    /// Takes `NAME=VALUE` for every effect with that parameter, or `N.NAME=VALUE` for the Nth alone.
    pub fn set_all(&mut self, assignments: &[String]) -> Result<()> {
        assignments.iter().try_for_each(|text| self.set(text).with_context(|| format!("--set {text}")))
    }

    fn set(&mut self, assignment: &str) -> Result<()> {
        let (key, value) = assignment.split_once('=').context("it must be NAME=VALUE")?;
        let numbered =
            key.trim().split_once('.').and_then(|(number, name)| Some((number.parse::<usize>().ok()?, name)));
        let (only, name) = numbered.map_or((None, key.trim()), |(number, name)| (Some(number), name));
        let count = self.iter().count();
        if let Some(number) = only.filter(|number| !(1..=count).contains(number)) {
            bail!("there is no effect number {number}; they run from 1 to {count}");
        }
        let (mut known, mut is_known) = (Vec::new(), false);
        for (effect, _) in
            self.iter_mut().zip(1..).filter(|(_, number)| only.is_none_or(|only| only == *number))
        {
            known.extend(effect.params().iter().map(|param| param.name.clone()));
            if effect.params().get(name).is_ok() {
                effect.params_mut().set(name, value)?;
                is_known = true;
            }
        }
        if !is_known {
            known.sort();
            known.dedup();
            bail!(FogError::Unknown { what: "parameter", name: name.to_owned(), known });
        }
        Ok(())
    }

    /// The options that bring these effects back with these values, quoted for a shell.
    pub fn command_line(&self, image: Option<&Path>) -> String {
        let mut words = Vec::new();
        for (option, stack) in [("--effect", &self.main), ("--compare", &self.rival)] {
            words.extend(
                stack.effects.iter().flat_map(|effect| [option, effect.shader().name()].map(str::to_owned)),
            );
        }
        for (effect, number) in self.iter().zip(1..) {
            for param in effect.params().changed() {
                let is_shared =
                    self.iter().filter(|other| other.params().get(&param.name).is_ok()).count() > 1;
                let prefix = if is_shared { format!("{number}.") } else { String::new() };
                words.extend(["--set".to_owned(), format!("{prefix}{}={}", param.name, param.text())]);
            }
        }
        words.extend(image.into_iter().flat_map(|path| ["--image".to_owned(), path.display().to_string()]));
        shell_words::join(words)
    }
}

/// The built-in effect with this name, or else the file at this path.
pub fn load_shader(name: &str) -> Result<Shader> {
    let path = Path::new(name);
    if Shader::is_built_in(name) || !(path.exists() || name.contains(['.', '/', '\\'])) {
        return Ok(Shader::built_in(name)?);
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
