//! `fogline`, with no command: the window.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fogline::geometry::Rect;
use fogline::map::{Map, OpenOptions};

use super::options::{EyeOptions, MapOptions, PictureOptions, ShowOptions};
use super::subject::Subject;
use crate::games;
use crate::scene::{Play, Setup};
use crate::window::{self, EffectOrder, Launch, Loading, Occasion};

#[derive(Args)]
pub struct Open {
    /// A map file or a scene: sandbox, crowd, shooter, swing, towers, runner, bingo [default: sandbox]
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
    /// With `menu`, the start screen lies over the scene.
    pub fn run(self, menu: bool) -> Result<()> {
        let Self { subject, eyes, picture, show, opening } = self;
        let file = subject.clone().filter(|name| name.to_str().and_then(games::find).is_none());
        let look = show.look(picture.technique(eyes.method), file.is_some() && !eyes.are_given());
        let effects = EffectOrder {
            names: picture.effect_names("fog"),
            values: picture.set.clone(),
            image: picture.image()?,
        };
        let (size, frames, opening) = (picture.size, picture.frames, opening.for_opening());
        let seed = picture.seed;
        let find = move |options: &OpenOptions| Subject::find(subject.as_deref(), options, &eyes, &picture);
        let (name, play, loading) = match file {
            Some(path) => {
                let work = move |options: &OpenOptions| find(options)?.into_sandbox();
                (
                    String::new(),
                    empty_stage()?,
                    Some(Loading::begin(path, opening.walls, Occasion::Start, work)),
                )
            }
            None => {
                let scene = find(&opening)?;
                (scene.name().to_owned(), scene.start()?, None)
            }
        };
        window::run(Launch { name, play, loading, menu, seed, look, effects, size, frames })
    }
}

/// What lies behind the progress bar until the map is read.
fn empty_stage() -> Result<Play> {
    let map = Map::new("", Vec::new(), Rect::new([0.0; 2], [1.0; 2]));
    Ok(Play::new((games::SANDBOX.start)(Setup { map: Some(map), ..Setup::default() })?))
}
