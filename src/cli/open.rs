//! `fogline`, with no command: the window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use fogline::geometry::Rect;
use fogline::map::{Map, OpenOptions};

use super::options::{EyeOptions, MapOptions, PictureOptions, ShowOptions};
use super::subject::{Subject, open_map};
use crate::games::{self, Entry};
use crate::net;
use crate::scene::online::room_name;
use crate::scene::{Play, Setup};
use crate::window::{self, EffectOrder, Launch, Loading, Occasion};

#[derive(Args)]
pub struct Open {
    /// A map file or a scene: sandbox, crowd, shooter, swing, towers, runner, bingo, duel [default: sandbox]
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
    #[command(flatten)]
    online: OnlineOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Duel and shooter")]
struct OnlineOptions {
    /// Play on this `fogline serve`
    #[arg(long, value_name = "HOST:PORT", value_parser = net::address)]
    connect: Option<String>,
    /// The room to join there
    #[arg(long, value_name = "NAME", default_value = "ROOM1", requires = "connect", value_parser = room_name)]
    room: String,
    /// The arena for a duel with the computer
    #[arg(long, value_name = "MAP", conflicts_with = "connect")]
    map: Option<PathBuf>,
}

impl OnlineOptions {
    fn check(&self, scene: Option<&Entry>) -> Result<()> {
        let (takes_venue, name) = scene.map_or((false, ""), |entry| (entry.takes_venue, entry.name));
        ensure!(
            self.connect.is_none() || takes_venue,
            "--connect is for `fogline duel` and `fogline shooter`"
        );
        ensure!(
            self.map.is_none() || name == "duel",
            "--map is for `fogline duel`; `fogline MAP` opens a map"
        );
        Ok(())
    }

    fn add_to(self, setup: &mut Setup, opening: &OpenOptions) -> Result<()> {
        setup.venue = self.connect.map(|address| net::venue(address, self.room));
        setup.map = self.map.map(|path| open_map(&path, opening)).transpose()?;
        Ok(())
    }
}

impl Open {
    /// With `menu`, the start screen lies over the scene.
    pub fn run(self, menu: bool) -> Result<()> {
        let Self { subject, eyes, picture, show, opening, online } = self;
        online.check(subject.as_deref().and_then(|name| games::find(name.to_str()?)))?;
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
                let mut scene = find(&opening)?;
                online.add_to(&mut scene.setup, &opening)?;
                (scene.entry.name.to_owned(), scene.start()?, None)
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
