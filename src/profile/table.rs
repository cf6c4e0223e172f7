//! A benchmark's results, for reading.

use std::io::{self, Write};

use super::run::sweeps;
use super::{BUDGET_MS, Run, Summary};

/// Rows are written as the runs end.
pub struct Table<'a> {
    pub subject: &'a str,
    /// Earlier runs to compare with.
    pub baseline: &'a [Summary],
}

impl Table<'_> {
    /// Writes the last of `runs`, under whatever headings it needs.
    pub fn write_last(&self, out: &mut impl Write, runs: &[Run]) -> io::Result<()> {
        let Some((Run { summary: run, .. }, before)) = runs.split_last() else { return Ok(()) };
        if before.is_empty() {
            let adapter = run.adapter.as_deref().unwrap_or("no GPU");
            writeln!(
                out,
                "{}, prepared in {:.1} ms; threads: {}; {adapter}",
                self.subject, run.prepare_ms, run.threads
            )?;
        }
        if before.last().is_none_or(|last| last.summary.series() != run.series()) {
            write!(out, "\n{}: median ms a frame\n{:>8}", run.series(), "viewers")?;
            let names = run.medians().map(|(stage, _)| stage.name());
            names.chain(["frame", "p99", "CPU"]).try_for_each(|name| write!(out, "{name:>9}"))?;
            writeln!(out, "{:>12}", "masks/s")?;
        }
        write!(out, "{:>8}", run.viewers)?;
        let totals = [run.frame.wall.median_ms, run.frame.wall.p99_ms, run.frame.cpu_ms].map(Some);
        for cell in run.medians().map(|(_, median)| median).chain(totals) {
            write!(out, "{:>9}", cell.map_or("-".to_owned(), |ms| format!("{ms:.3}")))?;
        }
        write!(out, "{:>12.0}", run.masks_per_second)?;
        self.comparison(run).iter().try_for_each(|words| write!(out, "  {words}"))?;
        writeln!(out)
    }

    /// How a run stands against the baseline's of as many viewers, if there is a baseline.
    pub fn comparison(&self, run: &Summary) -> Option<String> {
        self.baseline.first()?;
        let alike = self.baseline.iter().filter(|earlier| earlier.viewers == run.viewers);
        let Some(earlier) = alike.max_by_key(|earlier| earlier.series() == run.series()) else {
            return Some("not in the baseline".to_owned());
        };
        let (was, is) = (earlier.frame.wall.median_ms, run.frame.wall.median_ms);
        let elsewhere = if earlier.adapter == run.adapter { "" } else { ", on another adapter" };
        Some(format!("{:.2} times the baseline's speed ({was:.3} ms{elsewhere})", was / is))
    }

    /// For each series, the stage that limits it and how many viewers fit in 60 frames a second.
    pub fn write_verdicts(&self, out: &mut impl Write, runs: &[Run]) -> io::Result<()> {
        writeln!(out)?;
        for sweep in sweeps(runs) {
            let Some(largest) = sweep.last() else { continue };
            let timed = largest.medians().filter_map(|(stage, median)| Some((stage, median?)));
            if let Some((stage, ms)) = timed.max_by(|a, b| a.1.total_cmp(&b.1)) {
                let share = 100.0 * ms / largest.frame.wall.median_ms;
                write!(
                    out,
                    "{}: {} the limit is `{}`, at {share:.0}% of the frame. ",
                    largest.series(),
                    if sweep.len() > 1 {
                        format!("at {} viewers", largest.viewers)
                    } else {
                        "here".to_owned()
                    },
                    stage.name()
                )?;
            }
            let points: Vec<_> =
                sweep.iter().map(|run| (run.viewers as f64, run.frame.wall.median_ms)).collect();
            writeln!(out, "{} fit in 60 frames a second.", how_many_fit(&points))?;
        }
        if runs.iter().any(|run| run.summary.medians().any(|(_, median)| median.is_none())) {
            writeln!(out, "This adapter has no timestamps, so its passes were not timed one by one.")?;
        }
        Ok(())
    }
}

/// From viewers and milliseconds, fewest first. Only between two runs is there anything to estimate.
fn how_many_fit(points: &[(f64, f64)]) -> String {
    let fitting = points.iter().take_while(|&&(_, ms)| ms <= BUDGET_MS).count();
    match (points[..fitting].last(), points.get(fitting)) {
        (Some(&(few, quick)), Some(&(many, slow))) => {
            let estimate = few + (many - few) * (BUDGET_MS - quick) / (slow - quick);
            let unit = 10f64.powf(estimate.log10().floor() - 1.0).max(1.0);
            format!("About {:.0} viewers", (estimate / unit).floor() * unit)
        }
        (Some((all, _)), None) => format!("At least {all} viewers"),
        (None, Some(&(fewest, _))) if fewest > 1.0 => format!("Fewer than {fewest} viewers"),
        _ => "No viewers".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_estimates_only_between_runs() {
        assert_eq!(how_many_fit(&[(1.0, 2.0), (1000.0, 10.0), (2000.0, 30.0)]), "About 1300 viewers");
        assert_eq!(how_many_fit(&[(1.0, 2.0), (1000.0, 10.0)]), "At least 1000 viewers");
        assert_eq!(how_many_fit(&[(50.0, 20.0)]), "Fewer than 50 viewers");
        assert_eq!(how_many_fit(&[(1.0, 20.0)]), "No viewers");
    }
}
