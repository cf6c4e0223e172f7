//! `fogline`, with no command: the window.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{EyeOptions, MapOptions, PictureOptions, ShowOptions};
use super::subject::Subject;
use crate::window::{self, EffectOrder, Launch};

#[derive(Args)]
pub struct Open {
    /// A map file or a scene: sandbox, crowd [default: sandbox]
    #[arg(value_name = "MAP|SCENE")]
    subject: Option<PathBuf>,
    #[command(flatten)]
    eyes: EyeOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    show: ShowOptions,
    #[command(flatten)]
    opening: MapOptions,
}

impl Open {
    pub fn run(self) -> Result<()> {
        let Self { picture, .. } = &self;
        let subject =
            Subject::find(self.subject.as_deref(), &self.opening.for_opening(), &self.eyes, picture)?;
        window::run(Launch {
            name: subject.name().to_owned(),
            play: subject.start()?,
            look: self.show.look(picture.technique(self.eyes.method), subject.is_bare_map()),
            effects: EffectOrder {
                names: picture.effect_names("fog"),
                values: picture.set.clone(),
                image: picture.image()?,
            },
            size: picture.size,
            frames: picture.frames,
        })
    }
}
