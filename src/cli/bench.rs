//! `fogline bench`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use cpu_time::ProcessTime;
use fogline::fog::Meshes;
use fogline::geometry::Rect;
use fogline::sight::Eye;
use fogline::timing::Stage;
use rand::SeedableRng;

use super::options::{EyeOptions, MAX_VIEWERS, MapOptions, PictureOptions};
use super::progress;
use super::subject::Subject;
use crate::games::home_map;
use crate::profile::{Run, Sample};
use crate::render::{Adapter, Compiler, Look, Needs, Offscreen, Report, Sighting};
use crate::scene::{Floor, Play, Random};

const SWEEP: [usize; 4] = [1, 10, 100, 1000];
/// The first frames compile pipelines and grow buffers.
const WARM_UP_FRAMES: u32 = 2;
/// With no `--frames`, a run ends at the most frames or when its time is up, but not before the fewest.
const FRAMES: [u32; 2] = [5, 200];
const TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Bench {
    /// A map file or a scene [default: the sandbox's map]
    #[arg(value_name = "MAP|SCENE")]
    subject: Option<PathBuf>,
    /// One run for each count, of seeded eyes on the floor [default on a map: 1,10,100,1000]
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_VIEWERS as u64))]
    viewers: Vec<usize>,
    /// Threads for sight and meshing [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
    /// Time sight and meshing alone, with no GPU
    #[arg(long)]
    cpu_only: bool,
    /// Print one JSON object a line, one for each run
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    eyes: EyeOptions,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    opening: MapOptions,
}

/// Draws a frame, or does the CPU's part of one.
type Worker<'a> = Box<dyn FnMut(&Play) -> Result<Report> + 'a>;

impl Bench {
    pub fn run(self) -> Result<()> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global()?;
        let mut subject =
            Subject::find(self.subject.as_deref(), &self.opening.for_opening(), &self.eyes, &self.picture)?;
        if self.subject.is_none() {
            subject.setup.map = Some(home_map()?);
        }
        let counts: Vec<_> = match &self.viewers[..] {
            _ if self.eyes.are_given() => vec![None],
            [] if subject.setup.map.is_none() => vec![None],
            [] => SWEEP.map(Some).to_vec(),
            counts => counts.iter().copied().map(Some).collect(),
        };
        let adapter = (!self.cpu_only).then(Adapter::headless).transpose()?;
        let mut worker =
            adapter.as_ref().map_or_else(|| Ok(self.on_cpu()), |adapter| self.on_gpu(adapter))?;

        let mut out = io::stdout();
        for (number, count) in counts.into_iter().enumerate() {
            subject.setup.viewers = count;
            let (mut play, prepare) = self.start(&subject)?;
            let run = Run {
                threads: rayon::current_num_threads(),
                adapter: adapter.as_ref().map(Adapter::name),
                prepare,
                stages: if self.cpu_only { &[Stage::Sight, Stage::Mesh] } else { Stage::ALL },
                samples: self.measure(&mut play, &mut worker)?,
            };
            if self.json {
                writeln!(out, "{}", run.to_json())?;
                continue;
            }
            if number == 0 {
                run.write_heading(&mut out, subject.name())?;
            }
            run.write_row(&mut out)?;
        }
        Ok(())
    }

    /// The scene with its viewers, and how long its world takes to prepare.
    fn start(&self, subject: &Subject) -> Result<(Play, Duration)> {
        let mut play = subject.start()?;
        let world = play.scene.world();
        let started = Instant::now();
        let prepared = fogline::sight::World::new(world.shapes().map(|(_, shape)| shape.clone()))?;
        let prepare = started.elapsed();
        if let Some(count) = subject.setup.viewers.filter(|_| !subject.entry.takes_viewers) {
            let floor = Floor::of(&prepared, play.frame.view.unwrap_or(Rect::EMPTY));
            let mut random = Random::seed_from_u64(self.picture.seed);
            let eyes = (0..count)
                .map(|_| floor.pick(&mut random).map(|place| self.eyes.gaze().over(Eye::at(place))));
            play.eyes = eyes
                .collect::<Option<_>>()
                .with_context(|| format!("{}: it has no open ground", subject.name()))?;
        }
        Ok((play, prepare))
    }

    fn measure(&self, play: &mut Play, worker: &mut Worker) -> Result<Vec<Sample>> {
        let [fewest, most] = self.picture.frames.map_or(FRAMES, |frames| [frames; 2]);
        let bar = progress::bar("Measuring", (WARM_UP_FRAMES + most).into());
        let (mut samples, mut spent) = (Vec::new(), Duration::ZERO);
        for frame in bar.wrap_iter(0..WARM_UP_FRAMES.saturating_add(most)) {
            play.play_itself()?;
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            let report = worker(play)?;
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

    fn on_cpu(&self) -> Worker<'_> {
        let (mut sighting, mut meshes) = (Sighting::default(), Meshes::default());
        let (technique, needs) = (self.picture.technique(self.eyes.method), Needs::default());
        Box::new(move |play| {
            let mut report = sighting.look(play.scene.world(), &play.frame, technique, needs)?;
            let vision = sighting.vision(play.frame.team, play.scene.world(), &play.frame, technique, needs);
            report.work = meshes.build(&play.camera(self.picture.size), &vision);
            report.timings[Stage::Mesh] = Some(report.work.mesh);
            Ok(report)
        })
    }

    fn on_gpu(&self, adapter: &Adapter) -> Result<Worker<'_>> {
        let gpu = adapter.open()?;
        let mut effects = self.picture.effects(Compiler::new(adapter, &gpu, Offscreen::FORMAT), "mask")?;
        let mut offscreen = Offscreen::new(&gpu, self.picture.size)?;
        let look = Look { technique: self.picture.technique(self.eyes.method), ..Look::default() };
        Ok(Box::new(move |play| offscreen.draw(play, &look, &mut effects)))
    }
}
