//! Times a scene's frames.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;
use fogline::fog::Meshes;
use fogline::timing::Stage;
use glam::UVec2;
use indicatif::ProgressBar;

use super::Sample;
use crate::render::{Effects, Look, Needs, Offscreen, Report, Sighting, Technique};
use crate::scene::Play;

/// The first frames compile pipelines and grow buffers.
const WARM_UP_FRAMES: u32 = 2;
/// With no count given, a run ends at the most frames or when its time is up, but not before the fewest.
const FRAMES: [u32; 2] = [5, 200];
const TIME: Duration = Duration::from_secs(2);

/// What a frame is timed on.
pub enum Rig {
    /// Sight and meshing alone, for a picture of this size.
    Cpu(Box<(Sighting, Meshes)>, UVec2),
    Gpu(Box<(Offscreen, Effects)>),
}

impl Rig {
    pub fn stages(&self) -> &'static [Stage] {
        match self {
            Self::Cpu(..) => &[Stage::Sight, Stage::Mesh],
            Self::Gpu(_) => Stage::ALL,
        }
    }

    /// What a frame works out besides the mask.
    pub fn needs(&self) -> Needs {
        match self {
            Self::Cpu(..) => Needs::default(),
            Self::Gpu(parts) => parts.1.needs(),
        }
    }

    /// Lets the scene play itself, and times each frame after the warm-up.
    pub fn measure(
        &mut self,
        play: &mut Play,
        technique: Technique,
        frames: Option<u32>,
        bar: impl FnOnce(u64) -> ProgressBar,
    ) -> Result<Vec<Sample>> {
        let [fewest, most] = frames.map_or(FRAMES, |frames| [frames; 2]);
        let (mut samples, mut spent, last) =
            (Vec::new(), Duration::ZERO, most.saturating_add(WARM_UP_FRAMES));
        for frame in bar(last.into()).wrap_iter(0..last) {
            play.play_itself()?;
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            let report = self.frame(play, technique)?;
            let sample = Sample { report, wall: wall.elapsed(), cpu: cpu.elapsed() };
            if frame >= WARM_UP_FRAMES {
                samples.push(sample);
                spent += sample.wall;
            }
            if spent > TIME && samples.len() >= fewest as usize {
                break;
            }
        }
        Ok(samples)
    }

    fn frame(&mut self, play: &Play, technique: Technique) -> Result<Report> {
        let (world, frame, needs) = (play.scene.world(), &play.frame, self.needs());
        match self {
            Self::Cpu(parts, size) => {
                let (sighting, meshes) = &mut **parts;
                let mut report = sighting.look(world, frame, technique, needs)?;
                report.work = meshes
                    .build(&play.camera(*size), &sighting.vision(frame.team, world, frame, technique, needs));
                report.timings[Stage::Mesh] = Some(report.work.mesh);
                Ok(report)
            }
            Self::Gpu(parts) => {
                let (offscreen, effects) = &mut **parts;
                offscreen.draw(play, &Look { technique, ..Look::default() }, effects)
            }
        }
    }
}
