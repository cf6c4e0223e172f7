//! From a name on the command line to a scene under way.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use fogline::geometry::Point;
use fogline::map::{Map, OpenOptions};
use fogline::sight::World;

use super::options::{EyeOptions, MAX_VIEWERS, PictureOptions};
use super::tell;
use crate::games::{self, Entry, SANDBOX, SCENES, Sandbox};
use crate::scene::{Play, Scene, Setup};

/// More blind eyes than this are only counted.
const BLIND_EYES_NAMED: usize = 5;

/// Opens a map, and tells its warnings.
pub fn open_map(path: &Path, options: &OpenOptions) -> Result<Map> {
    let map = Map::open_with(path, options)?;
    map.warnings.iter().for_each(|warning| tell(format_args!("warning: {}: {warning}", map.name)));
    Ok(map)
}

/// Warns of the `places`, in the file's coordinates, that are not on open ground.
pub fn warn_of_blind_eyes(world: &World, map: Option<&Map>, places: impl Iterator<Item = Point>) {
    let mut blind = places.filter(|&place| !world.is_open(map.map_or(place, |map| map.to_world(place))));
    for Point { x, y } in blind.by_ref().take(BLIND_EYES_NAMED) {
        tell(format_args!("warning: the eye at {x},{y} is in a solid or outside the map, and sees nothing"));
    }
    match blind.count() {
        0 => {}
        more => tell(format_args!("warning: so are {more} more")),
    }
}

/// A scene, or a map file in the sandbox, with the eyes that were given for it.
pub struct Subject {
    pub entry: &'static Entry,
    pub setup: Setup,
    places: Vec<Point>,
    view: Option<[Point; 2]>,
}

impl Subject {
    pub fn find(
        name: Option<&Path>,
        opening: &OpenOptions,
        eyes: &EyeOptions,
        picture: &PictureOptions,
    ) -> Result<Self> {
        let name = name.unwrap_or(Path::new(SANDBOX.name));
        let entry = name.to_str().and_then(games::find);
        if entry.is_none() && name.extension().is_none() && !name.exists() {
            let scenes: Vec<_> = SCENES.iter().map(|entry| entry.name).collect();
            bail!(
                "{}: there is no such file, scene or command. The scenes are {}",
                name.display(),
                scenes.join(", ")
            );
        }
        if name.extension().is_some_and(|end| end.eq_ignore_ascii_case("wgsl")) {
            bail!("{0}: this is an effect, and no map or scene. Give it as --effect {0}", name.display());
        }
        let map = entry.is_none().then(|| open_map(name, opening)).transpose()?;
        let places = eyes.places(MAX_VIEWERS)?;
        ensure!(!places.is_empty() || !eyes.are_given(), "the points file has a header but no eyes");
        let view = picture
            .view
            .map(|corners| corners.map(|corner| map.as_ref().map_or(corner, |map| map.to_world(corner))));
        let given = places.iter().map(|&place| eyes.eye_at(place, map.as_ref())).collect();
        let setup = Setup { seed: picture.seed, map, eyes: given, gaze: eyes.gaze(), ..Setup::default() };
        Ok(Self { entry: entry.unwrap_or(SANDBOX), setup, places, view })
    }

    /// Whether it is a map file with no eyes given, which would be all black unless revealed.
    pub fn is_bare_map(&self) -> bool {
        self.setup.map.is_some() && self.places.is_empty()
    }

    pub fn name(&self) -> &str {
        self.setup.map.as_ref().map_or(self.entry.name, |map| &map.name)
    }

    /// A map file's sandbox and the corners of the picture, which can be handed to another thread.
    pub fn into_sandbox(self) -> Result<(Sandbox, Option<[Point; 2]>)> {
        let sandbox = Sandbox::new(self.setup)?;
        warn_of_blind_eyes(sandbox.world(), Some(sandbox.editor().map()), self.places.into_iter());
        Ok((sandbox, self.view))
    }

    pub fn start(&self) -> Result<Play> {
        let mut play = Play::new((self.entry.start)(self.setup.clone())?);
        warn_of_blind_eyes(play.scene.world(), self.setup.map.as_ref(), self.places.iter().copied());
        play.view = self.view;
        if !self.entry.takes_eyes {
            play.eyes.clone_from(&self.setup.eyes);
        }
        Ok(play)
    }
}
