//! One run of a benchmark, and its summary.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use fogline::files::read_text;
use fogline::timing::Stage;
use serde::{Deserialize, Serialize};

use super::Spread;
use crate::render::Report;

/// One frame of a benchmark.
#[derive(Clone, Copy)]
pub struct Sample {
    pub report: Report,
    pub wall: Duration,
    /// Summed over threads.
    pub cpu: Duration,
}

pub struct Run {
    pub summary: Summary,
    pub samples: Vec<Sample>,
}

/// What `bench --json` prints for a run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Summary {
    /// The map or the scene, and the options that change how much work a frame is.
    #[serde(default)]
    pub subject: String,
    #[serde(default)]
    pub setting: String,
    pub viewers: usize,
    pub threads: usize,
    pub adapter: Option<String>,
    pub method: String,
    pub mesher: String,
    pub frames: usize,
    pub prepare_ms: f64,
    pub masks_per_second: f64,
    pub corners: usize,
    pub triangles: usize,
    pub bytes: usize,
    pub frame: FrameSpread,
    /// A stage of the GPU has none if the adapter has no timestamps.
    pub stages: BTreeMap<String, Option<Spread>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FrameSpread {
    #[serde(flatten)]
    pub wall: Spread,
    pub cpu_ms: f64,
}

impl Run {
    /// Fills in what was measured. `about` has the rest.
    pub fn new(about: Summary, stages: &[Stage], samples: Vec<Sample>) -> Self {
        let Report { viewers, corners, work, .. } =
            samples.last().map(|sample| sample.report).unwrap_or_default();
        let [wall, cpu] = [|sample: &Sample| sample.wall, |sample: &Sample| sample.cpu]
            .map(|time| Spread::of(samples.iter().map(time)).unwrap_or_default());
        let stage = |&stage: &Stage| {
            (
                stage.name().to_owned(),
                Spread::of(samples.iter().filter_map(|sample| sample.report.timings[stage])),
            )
        };
        let summary = Summary {
            viewers,
            corners,
            frames: samples.len(),
            masks_per_second: viewers as f64 * 1e3 / wall.median_ms,
            triangles: work.triangles,
            bytes: work.bytes,
            frame: FrameSpread { wall, cpu_ms: cpu.median_ms },
            stages: stages.iter().map(stage).collect(),
            ..about
        };
        Self { summary, samples }
    }
}

impl Summary {
    /// Names its method and mesher. Runs that share it make one sweep.
    pub fn series(&self) -> String {
        format!("{}, {}", self.method, self.mesher)
    }

    pub fn machine(&self) -> String {
        format!("{}; threads: {}", self.adapter.as_deref().unwrap_or("no GPU"), self.threads)
    }

    /// The stages that were run, in order, each with its median if it was timed.
    pub fn medians(&self) -> impl Iterator<Item = (Stage, Option<f64>)> + Clone {
        Stage::ALL
            .iter()
            .filter_map(|&stage| Some((stage, self.stages.get(stage.name())?.map(|spread| spread.median_ms))))
    }
}

/// The runs of each series, from the fewest viewers to the most.
pub fn sweeps(runs: &[Run]) -> impl Iterator<Item = Vec<&Summary>> {
    runs.chunk_by(|a, b| a.summary.series() == b.summary.series()).map(|runs| {
        let mut sweep: Vec<_> = runs.iter().map(|run| &run.summary).collect();
        sweep.sort_by_key(|summary| summary.viewers);
        sweep
    })
}

/// What an earlier `bench --json` printed.
pub fn read_summaries(path: &Path) -> Result<Vec<Summary>> {
    let text = read_text(path)?;
    let summaries = serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| {
            anyhow!(
                "{}:{}:{}: this is not what `fogline bench --json` prints: {error}",
                path.display(),
                error.line(),
                error.column()
            )
        })?;
    ensure!(!summaries.is_empty(), "{}: it holds no runs", path.display());
    Ok(summaries)
}
