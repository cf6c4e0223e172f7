//! Times many frames, and makes reports, charts and traces of them.

mod chart;
mod measure;
mod run;
mod table;
mod trace;

use std::time::Duration;

use fogline::timing::Stage;
use serde::{Deserialize, Serialize};

pub use chart::chart;
pub use measure::Rig;
pub use run::{Run, Sample, Summary, read_summaries};
pub use table::Table;
pub use trace::trace;

/// A frame at 60 a second.
const BUDGET_MS: f64 = 1000.0 / 60.0;

/// The sRGB colour of a stage in plots.
pub fn stage_color(stage: Stage) -> [u8; 3] {
    let colors = [
        [255, 190, 96],
        [255, 120, 92],
        [222, 120, 200],
        [96, 176, 255],
        [140, 132, 250],
        [104, 208, 140],
        [90, 214, 214],
    ];
    colors[stage as usize % colors.len()]
}

/// Whether the GPU does it.
pub fn is_on_gpu(stage: Stage) -> bool {
    !matches!(stage, Stage::Sight | Stage::Mesh | Stage::Upload)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
