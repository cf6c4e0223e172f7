//! `fogline render`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use fogline::map::Leak;

use super::options::{EyeOptions, MapOptions, PictureOptions, ShowOptions};
use super::progress;
use super::subject::Subject;
use crate::render::{Adapter, Animation, Compiler, Offscreen, encode_png, save};
use crate::scene::{Color, Mark};

/// Two seconds of play.
const GIF_FRAMES: u32 = 120;
/// In all the frames of a GIF, which stays in memory until it is whole: 72 seconds at 1280x720.
const MAX_GIF_PIXELS: u64 = 4_000_000_000;

#[derive(Args)]
pub struct Render {
    /// A map file or a scene [default: sandbox]
    #[arg(value_name = "MAP|SCENE")]
    subject: Option<PathBuf>,
    /// A .png of the last frame, or a .gif of them all (120 unless --frames is given)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    eyes: EyeOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    show: ShowOptions,
    #[command(flatten)]
    opening: MapOptions,
}

/// Of one size in pixels, whatever the scale.
fn ring(leak: &Leak) -> Mark {
    Mark::disc(leak.place, 0.0, Color::hex(0xff4860)).at_least(12.0).outlined(2.5)
}

impl Render {
    pub fn run(self) -> Result<()> {
        let Self { output, picture, .. } = &self;
        let (mut animation, frames) =
            match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("png") => (None, picture.frames.unwrap_or(1)),
                Some("gif") => (Some(Animation::new(picture.size)?), picture.frames.unwrap_or(GIF_FRAMES)),
                _ => bail!("{}: the output's name must end in .png or .gif", output.display()),
            };
        let most_frames = MAX_GIF_PIXELS / (u64::from(picture.size.x) * u64::from(picture.size.y));
        if animation.is_some() && u64::from(frames) > most_frames {
            bail!(
                "{}: the limit for a GIF is {MAX_GIF_PIXELS} pixels, which at this size is {most_frames} frames",
                output.display()
            );
        }
        // Before the work, which may take minutes.
        if output.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            bail!("{}: cannot write it: there is no such folder", output.display());
        }
        let subject =
            Subject::find(self.subject.as_deref(), &self.opening.for_opening(), &self.eyes, picture)?;
        if subject.setup.map.as_ref().is_some_and(|map| map.came_from(output)) {
            bail!(
                "{}: the map's art comes from this file, so it is kept; choose another name",
                output.display()
            );
        }
        let mut play = subject.start()?;
        let look = self.show.look(picture.technique(self.eyes.method), subject.is_bare_map());
        let map = subject.setup.map.as_ref().filter(|_| look.reveal && look.hud);
        let leaks = map.map(|map| map.leaks(play.scene.world())).unwrap_or_default();
        let adapter = Adapter::headless()?;
        let gpu = adapter.open()?;
        let mut effects = picture.effects(Compiler::new(&adapter, &gpu, Offscreen::FORMAT), "fog")?;
        let mut offscreen = Offscreen::new(&gpu, picture.size)?;

        for _ in progress::bar("Rendering", frames.into()).wrap_iter(0..frames) {
            play.play_itself()?;
            play.frame.markers.extend(leaks.iter().map(ring));
            offscreen.draw(&play, &look, &mut effects)?;
            if let Some(animation) = &mut animation {
                animation.add(offscreen.pixels()?)?;
            }
        }
        let bytes =
            animation.map_or_else(|| encode_png(picture.size, &offscreen.pixels()?), Animation::finish)?;
        save(output, bytes)?;
        super::tell(format_args!("Wrote {}", output.display()));
        Ok(())
    }
}
