//! The options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fogline::fog::Mesher;
use fogline::geometry::Point;
use fogline::map::{Map, OpenOptions};
use fogline::sight::{Eye, Method};
use glam::UVec2;

use super::points::number;
use crate::render::{Choice, Compiler, Effects, Look, Technique, UserImage, load_shader};
use crate::scene::Gaze;

/// The most viewers that one picture takes.
pub const MAX_VIEWERS: usize = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "Maps")]
pub struct MapOptions {
    /// Take this layer or style as the walls; may repeat. `fogline info` lists the choices
    #[arg(long, value_name = "NAME")]
    walls: Vec<String>,
}

impl MapOptions {
    pub fn for_opening(&self) -> OpenOptions {
        OpenOptions {
            walls: Some(self.walls.clone()).filter(|names| !names.is_empty()),
            ..Default::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Eyes")]
pub struct EyeOptions {
    /// An eye, in the map file's coordinates; may repeat
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    at: Vec<Point>,
    /// A CSV file of eyes, with columns x and y
    #[arg(long, value_name = "FILE.csv")]
    points: Option<PathBuf>,
    /// How far they see [default: no limit]
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = range)]
    range: Option<f64>,
    /// The middle of their cone, in degrees from +x toward +y
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = number)]
    facing: Option<f64>,
    /// The width of their cone [default: 360]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = fov)]
    fov: Option<f64>,
    /// How rays are cast
    #[arg(long, default_value = Method::default().name(), ignore_case = true, value_parser = choice::<Method>())]
    pub method: Method,
}

impl EyeOptions {
    pub fn gaze(&self) -> Gaze {
        Gaze { range: self.range, facing: self.facing, fov: self.fov }
    }

    pub fn are_given(&self) -> bool {
        !self.at.is_empty() || self.points.is_some()
    }

    /// The points given, in the file's coordinates. A file may hold `most`.
    pub fn places(&self, most: usize) -> Result<Vec<Point>> {
        let listed = self.points.as_deref().map(|path| super::points::read(path, most)).transpose()?;
        Ok(self.at.iter().copied().chain(listed.unwrap_or_default()).collect())
    }

    pub fn eye_at(&self, place: Point, map: Option<&Map>) -> Eye {
        self.gaze().over(Eye::at(map.map_or(place, |map| map.to_world(place)))).with_method(self.method)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureOptions {
    /// A built-in effect or a .wgsl file; repeat it to stack effects [default: fog, and mask for bench]
    #[arg(long, value_name = "NAME|FILE")]
    pub effect: Vec<String>,
    /// An effect to show on the right half; may repeat
    #[arg(long, value_name = "NAME|FILE")]
    pub compare: Vec<String>,
    /// Set a parameter of the effects, or with N.NAME of the Nth alone; may repeat
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// A picture for effects to read with image_at
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// How polygons become triangles
    #[arg(long, default_value = Mesher::default().name(), ignore_case = true, value_parser = choice::<Mesher>())]
    mesher: Mesher,
    /// Draw even the polygons that add nothing to the mask
    #[arg(long)]
    no_cull: bool,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// The world at the picture's top left and bottom right [default: the whole map]
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, value_parser = view)]
    pub view: Option<[Point; 2]>,
    /// The same seed and input give the same frames
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many frames to run, one tick each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
}

impl PictureOptions {
    pub fn technique(&self, method: Method) -> Technique {
        Technique { method, mesher: self.mesher, no_cull: self.no_cull, afresh: false }
    }

    /// The names in the main stack, and in its rival.
    pub fn effect_names(&self, default: &str) -> [Vec<String>; 2] {
        [
            if self.effect.is_empty() { vec![default.to_owned()] } else { self.effect.clone() },
            self.compare.clone(),
        ]
    }

    pub fn image(&self) -> Result<Option<Arc<UserImage>>> {
        self.image.as_deref().map(crate::render::load_image).transpose()
    }

    pub fn effects(&self, mut compiler: Compiler, default: &str) -> Result<Effects> {
        compiler.image = self.image()?;
        let mut effects = Effects::default();
        for (names, stack) in self.effect_names(default).iter().zip([&mut effects.main, &mut effects.rival]) {
            stack.effects =
                names.iter().map(|name| compiler.compile(&load_shader(name)?)).collect::<Result<_>>()?;
        }
        effects.set_all(&self.set)?;
        effects.iter().try_for_each(|effect| compiler.vet_values(effect))?;
        Ok(effects)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct ShowOptions {
    /// Count the whole map as explored, and outline its walls [default for a map file with no eyes given]
    #[arg(long)]
    reveal: bool,
    /// Leave out all that is drawn over the effect
    #[arg(long)]
    no_hud: bool,
}

impl ShowOptions {
    pub fn look(&self, technique: Technique, is_bare_map: bool) -> Look {
        Look { technique, reveal: self.reveal || is_bare_map, hud: !self.no_hud, ..Look::default() }
    }
}

fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let names = T::ALL.iter().map(|&(_, name, about)| PossibleValue::new(name).help(about));
    PossibleValuesParser::new(names).try_map(|text| {
        T::ALL.iter().find(|choice| choice.1.eq_ignore_ascii_case(&text)).map(|choice| choice.0).ok_or(text)
    })
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N]> {
    let numbers = text.split(',').map(number).collect::<Result<Vec<_>>>()?;
    numbers.try_into().ok().with_context(|| format!("it must be {N} numbers with commas between them"))
}

fn point(text: &str) -> Result<Point> {
    numbers(text).map(Point::from)
}

fn range(text: &str) -> Result<f64> {
    Ok(Eye::at(Point::ZERO).with_range(number(text)?).checked()?.range)
}

fn fov(text: &str) -> Result<f64> {
    Ok(Eye::at(Point::ZERO).with_cone(0.0, number(text)?).checked()?.fov)
}

fn view(text: &str) -> Result<[Point; 2]> {
    let [x0, y0, x1, y1] = numbers(text)?;
    anyhow::ensure!(x0 != x1 && y0 != y1, "the view has no width or no height");
    Ok([Point::new(x0, y0), Point::new(x1, y1)])
}

fn size(text: &str) -> Result<UVec2> {
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.context("it must be a width and a height in pixels, like 1280x720")
}
