//! A benchmark's results, for reading.

use std::io::{self, Write};

use super::run::sweeps;
use super::{BUDGET_MS, Run, Summary};

/// Rows are written as the runs end.
pub struct Table<'a> {
    /// Earlier runs to compare with.
    pub baseline: &'a [Summary],
    /// Whether the frames leave out memory, lights and soft shadows.
    pub is_mask_alone: bool,
}

impl Table<'_> {
    /// Writes the last of `runs`, under whatever headings it needs.
    pub fn write_last(&self, out: &mut impl Write, runs: &[Run]) -> io::Result<()> {
        let Some((Run { summary: run, .. }, before)) = runs.split_last() else { return Ok(()) };
        if before.is_empty() {
            writeln!(out, "{} {}", run.subject, run.setting)?;
            writeln!(out, "{}; prepared in {:.1} ms", run.machine(), run.prepare_ms)?;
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
        let mut words = format!("{:.2} times the baseline's speed ({was:.3} ms", was / is);
        let about = |run: &Summary| [run.subject.clone(), run.setting.clone(), run.machine()];
        for (then, _) in
            about(earlier).into_iter().zip(about(run)).filter(|(then, now)| then != now && !then.is_empty())
        {
            words += &format!("; that was on {then}");
        }
        Some(words + ")")
    }

    /// For each series, the stage that limits it and how many viewers fit in 60 frames a second.
    pub fn write_verdicts(&self, out: &mut impl Write, runs: &[Run]) -> io::Result<()> {
        writeln!(out)?;
        let mut first_ms = None;
        for sweep in sweeps(runs) {
            let Some(largest) = sweep.last() else { continue };
            let (viewers, ms) = (largest.viewers, largest.frame.wall.median_ms);
            write!(out, "{}: ", largest.series())?;
            let timed = largest.medians().filter_map(|(stage, median)| Some((stage, median?)));
            if let Some((stage, stage_ms)) = timed.max_by(|a, b| a.1.total_cmp(&b.1)) {
                let (name, share) = (stage.name(), 100.0 * stage_ms / ms);
                write!(out, "at {viewers} viewers the limit is `{name}`, at {share:.0}% of the frame. ")?;
            }
            match &first_ms {
                Some((series, first)) => {
                    write!(out, "It takes {:.2} times as long as {series}. ", ms / first)?
                }
                None => first_ms = Some((largest.series(), ms)),
            }
            let points: Vec<_> =
                sweep.iter().map(|run| (run.viewers as f64, run.frame.wall.median_ms)).collect();
            writeln!(out, "{}", how_many_fit(&points))?;
        }
        if self.is_mask_alone {
            writeln!(
                out,
                "This is the mask alone. --effect fog adds memory, lights and soft shadows, which cost more."
            )?;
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
            format!("About {:.0} viewers fit in 60 frames a second.", (estimate / unit).floor() * unit)
        }
        (Some((all, _)), None) => {
            format!("At least {all} viewers fit in 60 frames a second; try --viewers {}.", 10.0 * all)
        }
        (None, Some(&(fewest, _))) if fewest > 1.0 => {
            format!("Fewer than {fewest} viewers fit in 60 frames a second.")
        }
        _ => "No viewers fit in 60 frames a second, since the picture itself takes longer; try a smaller \
              --size, or --cpu-only."
            .to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_estimates_only_between_runs() {
        let count = |points| how_many_fit(points).split(" fit in 60").next().unwrap().to_owned();
        assert_eq!(count(&[(1.0, 2.0), (1000.0, 10.0), (2000.0, 30.0)]), "About 1300 viewers");
        assert_eq!(count(&[(1.0, 2.0), (1000.0, 10.0)]), "At least 1000 viewers");
        assert_eq!(count(&[(50.0, 20.0)]), "Fewer than 50 viewers");
        assert_eq!(count(&[(1.0, 20.0)]), "No viewers");
    }
}
