//! Statistics over the timings of many frames, and reports of them.

use std::io::{self, Write};
use std::time::Duration;

use fogline::timing::Stage;
use serde::Serialize;
use serde_json::json;

use crate::render::Report;

/// One frame of a benchmark.
#[derive(Clone, Copy)]
pub struct Sample {
    pub report: Report,
    pub wall: Duration,
    /// Summed over threads.
    pub cpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub median_ms: f64,
    pub p99_ms: f64,
}

impl Spread {
    /// Unless there are no times.
    pub fn of(times: impl Iterator<Item = Duration>) -> Option<Self> {
        let mut times: Vec<_> = times.collect();
        times.sort_unstable();
        let rank = |share: f64| {
            Some(
                times.get(((times.len() as f64 * share).ceil() as usize).checked_sub(1)?)?.as_secs_f64()
                    * 1e3,
            )
        };
        Some(Self { median_ms: rank(0.5)?, p99_ms: rank(0.99)? })
    }
}

/// The frames of one benchmark run. There is at least one.
pub struct Run {
    pub threads: usize,
    pub adapter: Option<String>,
    pub prepare: Duration,
    pub stages: &'static [Stage],
    pub samples: Vec<Sample>,
}

impl Run {
    fn spread(&self, time: impl Fn(&Sample) -> Option<Duration>) -> Option<Spread> {
        Spread::of(self.samples.iter().filter_map(time))
    }

    fn median_ms(&self, time: impl Fn(&Sample) -> Duration) -> f64 {
        self.spread(|sample| Some(time(sample))).map_or(0.0, |spread| spread.median_ms)
    }

    fn stage(&self, stage: Stage) -> Option<Spread> {
        self.spread(|sample| sample.report.timings[stage])
    }

    fn last(&self) -> Report {
        self.samples.last().map(|sample| sample.report).unwrap_or_default()
    }

    fn masks_per_second(&self) -> f64 {
        self.last().viewers as f64 * 1e3 / self.median_ms(|sample| sample.wall)
    }

    pub fn to_json(&self) -> serde_json::Value {
        let mut frame = json!(self.spread(|sample| Some(sample.wall)));
        frame["cpu_ms"] = json!(self.median_ms(|sample| sample.cpu));
        let stages = self.stages.iter().map(|&stage| (stage.name().to_owned(), json!(self.stage(stage))));
        let Report { viewers, corners, work, .. } = self.last();
        json!({
            "viewers": viewers,
            "threads": self.threads,
            "adapter": self.adapter,
            "frames": self.samples.len(),
            "prepare_ms": self.prepare.as_secs_f64() * 1e3,
            "masks_per_second": self.masks_per_second(),
            "corners": corners,
            "triangles": work.triangles,
            "bytes": work.bytes,
            "frame": frame,
            "stages": stages.collect::<serde_json::Map<_, _>>(),
        })
    }

    pub fn write_heading(&self, out: &mut impl Write, subject: &str) -> io::Result<()> {
        let adapter = self.adapter.as_deref().unwrap_or("no GPU");
        writeln!(
            out,
            "{subject}, prepared in {:.1} ms; {} threads; {adapter}",
            self.prepare.as_secs_f64() * 1e3,
            self.threads
        )?;
        write!(out, "Median ms a frame\n{:>8}", "viewers")?;
        let names = self.stages.iter().map(|stage| stage.name());
        names.chain(["frame", "p99", "CPU"]).try_for_each(|name| write!(out, "{name:>9}"))?;
        writeln!(out, "{:>12}", "masks/s")
    }

    pub fn write_row(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{:>8}", self.last().viewers)?;
        let stages = self.stages.iter().map(|&stage| self.stage(stage).map(|spread| spread.median_ms));
        let frame = self.spread(|sample| Some(sample.wall));
        let totals = [
            frame.map(|frame| frame.median_ms),
            frame.map(|frame| frame.p99_ms),
            Some(self.median_ms(|sample| sample.cpu)),
        ];
        for cell in stages.chain(totals) {
            write!(out, "{:>9}", cell.map_or("-".to_owned(), |ms| format!("{ms:.3}")))?;
        }
        writeln!(out, "{:>12.0}", self.masks_per_second())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(Duration::from_secs));
        assert_eq!(spread, Some(Spread { median_ms: 100e3, p99_ms: 198e3 }));
        assert_eq!(Spread::of(std::iter::empty()), None);
    }
}
