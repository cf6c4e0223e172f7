//! `fogline bench`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use fogline::fog::Mesher;
use fogline::geometry::Rect;
use fogline::sight::{Baked, Eye, Method, World};
use rand::SeedableRng;

use super::options::{EyeOptions, MAX_VIEWERS, MapOptions, PictureOptions};
use super::subject::Subject;
use super::{progress, tell};
use crate::games::{Sandbox, home_map};
use crate::profile::{Rig, Run, Summary, Table, chart, read_summaries, trace};
use crate::render::{Adapter, Choice, Compiler, Offscreen, Technique, save};
use crate::scene::{Floor, Play, Random};

const SWEEP: [usize; 4] = [1, 10, 100, 1000];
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

impl Bench {
    pub fn run(self) -> Result<()> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global()?;
        let mut subject =
            Subject::find(self.subject.as_deref(), &self.opening.for_opening(), &self.eyes, &self.picture)?;
        if self.subject.is_none() {
            subject.setup.map = Some(home_map()?);
        }
        self.check_outputs()?;
        let counts: Vec<_> = match &self.viewers[..] {
            _ if self.eyes.are_given() => vec![None],
            [] if subject.setup.map.is_none() => vec![None],
            [] => SWEEP.map(Some).to_vec(),
            counts => counts.iter().copied().map(Some).collect(),
        };
        let adapter = (!self.cpu_only).then(Adapter::headless).transpose()?;
        let mut rig = self.rig(adapter.as_ref())?;

        let baseline = self.baseline.as_deref().map(read_summaries).transpose()?.unwrap_or_default();
        let name = subject.name().to_owned();
        let table = Table { baseline: &baseline, is_mask_alone: !rig.needs().dressing };
        let (mut out, mut runs) = (io::stdout(), Vec::new());
        for (technique, &count) in
            self.techniques().flat_map(|technique| counts.iter().map(move |count| (technique, count)))
        {
            subject.setup.viewers = count;
            let (mut play, prepare) = self.start(&subject)?;
            let about = Summary {
                subject: name.clone(),
                setting: self.setting(),
                threads: rayon::current_num_threads(),
                adapter: adapter.as_ref().map(Adapter::name),
                method: technique.method.name().to_owned(),
                mesher: technique.mesher.name().to_owned(),
                prepare_ms: prepare.as_secs_f64() * 1e3,
                ..Summary::default()
            };
            let bar = |frames| progress::bar("Measuring", frames);
            let run =
                Run::new(about, rig.stages(), rig.measure(&mut play, technique, self.picture.frames, bar)?);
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
        if !self.json {
            table.write_verdicts(&mut out, &runs)?;
        }
        self.chart.iter().try_for_each(|path| save(path, chart(&runs)?))?;
        self.trace.iter().try_for_each(|path| save(path, trace(&runs).to_string()))
    }

    /// Finds out before the runs, which may take minutes.
    fn check_outputs(&self) -> Result<()> {
        let inputs = [&self.subject, &self.baseline].into_iter().flatten();
        for (path, ending) in [(&self.chart, "svg"), (&self.trace, "json")] {
            let Some(path) = path else { continue };
            let (name, folder) = (path.display(), path.parent().filter(|folder| *folder != Path::new("")));
            ensure!(
                path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending)),
                "{name}: its name must end in .{ending}"
            );
            ensure!(folder.is_none_or(Path::is_dir), "{name}: its folder does not exist");
            let is_input = |input: &PathBuf| fogline::files::are_same(input, path);
            ensure!(!inputs.clone().any(is_input), "{name}: it is one of the inputs, so choose another name");
        }
        Ok(())
    }

    fn rig(&self, adapter: Option<&Adapter>) -> Result<Rig> {
        let Some(adapter) = adapter else { return Ok(Rig::Cpu(Box::default(), self.picture.size)) };
        let gpu = adapter.open()?;
        let effects = self.picture.effects(Compiler::new(adapter, &gpu, Offscreen::FORMAT), "mask")?;
        Ok(Rig::Gpu(Box::new((Offscreen::new(&gpu, self.picture.size)?, effects))))
    }

    /// The options that change how much work a frame is, as they would be typed.
    fn setting(&self) -> String {
        let (gaze, size) = (self.eyes.gaze(), self.picture.size);
        let effects = self.picture.effect_names("mask").concat();
        let options = [
            Some(format!("--size {}x{}", size.x, size.y)),
            self.picture
                .view
                .map(|[start, end]| format!("--view {},{},{},{}", start.x, start.y, end.x, end.y)),
            gaze.range.map(|range| format!("--range {range}")),
            gaze.fov.map(|fov| format!("--fov {fov}")),
            (self.squads > 1).then(|| format!("--squads {}", self.squads)),
            Some(if self.cpu_only {
                "--cpu-only".into()
            } else {
                format!("--effect {}", effects.join(" --effect "))
            }),
            self.picture.technique(self.eyes.method).no_cull.then(|| "--no-cull".into()),
            self.bake.then(|| "--bake".into()),
        ];
        options.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn techniques(&self) -> impl Iterator<Item = Technique> {
        fn among<T: Choice>(given: T, all: bool) -> impl Iterator<Item = T> {
            T::ALL.iter().map(|choice| choice.0).filter(move |&choice| all || choice == given)
        }
        let given = self.picture.technique(self.eyes.method);
        among::<Method>(given.method, self.compare_methods).flat_map(move |method| {
            let meshers = among::<Mesher>(given.mesher, self.compare_meshers);
            meshers.map(move |mesher| Technique { method, mesher, afresh: true, ..given })
        })
    }

    /// The scene with its viewers, and how long its world takes to prepare.
    fn start(&self, subject: &Subject) -> Result<(Play, Duration)> {
        let mut play = subject.start()?;
        let started = Instant::now();
        let world = World::new(play.scene.world().shapes().map(|(_, shape)| shape.clone()))?;
        if self.bake {
            Sandbox::of(&mut play).context("--bake takes a map, or the sandbox")?.bake(BAKE_BYTES);
        }
        let prepare = started.elapsed();
        if let Some(count) = subject.setup.viewers.filter(|_| !subject.entry.takes_viewers) {
            let bounds = play.frame.view.unwrap_or(Rect::EMPTY);
            let (floor, radius) = (Floor::of(&world, bounds), SQUAD_RADIUS * bounds.size().x);
            let mut random = Random::seed_from_u64(self.picture.seed);
            while play.eyes.len() < count {
                let squad =
                    floor.squad(&world, self.squads.min(count - play.eyes.len()), radius, &mut random);
                let squad = squad.with_context(|| format!("{}: it has no open ground", subject.name()))?;
                play.eyes.extend(squad.into_iter().map(|place| self.eyes.gaze().over(Eye::at(place))));
            }
        }
        if let Some(Baked { bytes, coverage, .. }) = play.scene.world().baked() {
            tell(format_args!(
                "Baked {:.0}% of the ground in {:.1} MB",
                100.0 * coverage,
                bytes as f64 / 1e6
            ));
            let gaze = self.eyes.gaze();
            if gaze.range.is_some() || gaze.fov.is_some_and(|fov| fov < 360.0) {
                tell("Eyes with a range or a cone make no use of the bake");
            }
        }
        Ok((play, prepare))
    }
}
