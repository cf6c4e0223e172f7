//! `fogline bench`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use cpu_time::ProcessTime;
use fogline::fog::{Mesher, Meshes};
use fogline::geometry::{Rect, direction};
use fogline::sight::{Baked, Eye, Method};
use fogline::timing::Stage;
use rand::{RngExt, SeedableRng};

use super::options::{EyeOptions, MAX_VIEWERS, MapOptions, PictureOptions};
use super::subject::Subject;
use super::{progress, tell};
use crate::games::{Sandbox, home_map};
use crate::profile::{Run, Sample, Summary, Table, chart, read_summaries, trace};
use crate::render::{Adapter, Compiler, Look, Needs, Offscreen, Report, Sighting, Technique, save};
use crate::scene::{Floor, Play, Random};

const SWEEP: [usize; 4] = [1, 10, 100, 1000];
/// The first frames compile pipelines and grow buffers.
const WARM_UP_FRAMES: u32 = 2;
/// With no `--frames`, a run ends at the most frames or when its time is up, but not before the fewest.
const FRAMES: [u32; 2] = [5, 200];
const TIME: Duration = Duration::from_secs(2);
const BAKE_BYTES: usize = 512 << 20;
/// As a share of the map's width.
const SQUAD_RADIUS: f64 = 0.025;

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
    /// Bake the map first, which speeds up eyes with no range and no cone
    #[arg(long)]
    bake: bool,
    /// Gather the seeded eyes in squads of this many
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    squads: usize,
    /// Repeat the runs with each method
    #[arg(long)]
    compare_methods: bool,
    /// Repeat the runs with each mesher
    #[arg(long)]
    compare_meshers: bool,
    /// Compare with what an earlier `bench --json` printed
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,
    /// Write a chart of the sweep
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Write a trace that Perfetto opens
    #[arg(long, value_name = "FILE.json")]
    trace: Option<PathBuf>,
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
type Worker<'a> = Box<dyn FnMut(&Play, Technique) -> Result<Report> + 'a>;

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

        let baseline = self.baseline.as_deref().map(read_summaries).transpose()?.unwrap_or_default();
        let name = subject.name().to_owned();
        let table = Table { subject: &name, baseline: &baseline };
        let (mut out, mut runs) = (io::stdout(), Vec::new());
        for (technique, &count) in
            self.techniques().flat_map(|technique| counts.iter().map(move |count| (technique, count)))
        {
            subject.setup.viewers = count;
            let (mut play, prepare) = self.start(&subject)?;
            let about = Summary {
                threads: rayon::current_num_threads(),
                adapter: adapter.as_ref().map(Adapter::name),
                method: option_name(&technique.method),
                mesher: option_name(&technique.mesher),
                prepare_ms: prepare.as_secs_f64() * 1e3,
                ..Summary::default()
            };
            let stages = if self.cpu_only { &[Stage::Sight, Stage::Mesh] } else { Stage::ALL };
            let run = Run::new(about, stages, self.measure(&mut play, technique, &mut worker)?);
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&run.summary)?)?;
                table
                    .comparison(&run.summary)
                    .inspect(|words| tell(format_args!("{} viewers: {words}", run.summary.viewers)));
            }
            runs.push(run);
            if !self.json {
                table.write_last(&mut out, &runs)?;
            }
        }
        if let Some(path) = &self.chart {
            save(path, chart(&name, &runs)?)?;
        }
        if let Some(path) = &self.trace {
            save(path, trace(&runs).to_string())?;
        }
        Ok(if self.json { Ok(()) } else { table.write_verdicts(&mut out, &runs) }?)
    }

    fn techniques(&self) -> impl Iterator<Item = Technique> {
        let given = self.picture.technique(self.eyes.method);
        let methods = Method::value_variants()
            .iter()
            .filter(move |&&method| self.compare_methods || method == given.method);
        methods.flat_map(move |&method| {
            let meshers = Mesher::value_variants()
                .iter()
                .filter(move |&&mesher| self.compare_meshers || mesher == given.mesher);
            meshers.map(move |&mesher| Technique { method, mesher, afresh: true, ..given })
        })
    }

    /// The scene with its viewers, and how long its world takes to prepare.
    fn start(&self, subject: &Subject) -> Result<(Play, Duration)> {
        let mut play = subject.start()?;
        let world = play.scene.world();
        let started = Instant::now();
        let prepared = fogline::sight::World::new(world.shapes().map(|(_, shape)| shape.clone()))?;
        if self.bake {
            let sandbox = Sandbox::of(&mut play).context("--bake takes a map, or the sandbox")?;
            let Baked { bytes, coverage, .. } = sandbox.editor.bake(BAKE_BYTES);
            tell(format_args!(
                "Baked {:.0}% of the ground in {:.1} MB",
                100.0 * coverage,
                bytes as f64 / 1e6
            ));
        }
        let prepare = started.elapsed();
        if let Some(count) = subject.setup.viewers.filter(|_| !subject.entry.takes_viewers) {
            let bounds = play.frame.view.unwrap_or(Rect::EMPTY);
            let (floor, spread) = (Floor::of(&prepared, bounds), SQUAD_RADIUS * bounds.size().x);
            let mut random = Random::seed_from_u64(self.picture.seed);
            while play.eyes.len() < count {
                let leader = floor
                    .pick(&mut random)
                    .with_context(|| format!("{}: it has no open ground", subject.name()))?;
                play.eyes.push(self.eyes.gaze().over(Eye::at(leader)));
                for _ in 1..self.squads.min(1 + count - play.eyes.len()) {
                    let step =
                        direction(random.random_range(0.0..360.0)) * random.random::<f64>().sqrt() * spread;
                    play.eyes.push(self.eyes.gaze().over(Eye::at(prepared.slide(
                        leader,
                        step,
                        spread / 20.0,
                    )?)));
                }
            }
        }
        Ok((play, prepare))
    }

    fn measure(&self, play: &mut Play, technique: Technique, worker: &mut Worker) -> Result<Vec<Sample>> {
        let [fewest, most] = self.picture.frames.map_or(FRAMES, |frames| [frames; 2]);
        let bar = progress::bar("Measuring", (WARM_UP_FRAMES + most).into());
        let (mut samples, mut spent) = (Vec::new(), Duration::ZERO);
        for frame in bar.wrap_iter(0..WARM_UP_FRAMES.saturating_add(most)) {
            play.play_itself()?;
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            let report = worker(play, technique)?;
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
        let needs = Needs::default();
        Box::new(move |play, technique| {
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
        Ok(Box::new(move |play, technique| {
            offscreen.draw(play, &Look { technique, ..Look::default() }, &mut effects)
        }))
    }
}

fn option_name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
