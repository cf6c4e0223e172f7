//! How long recent frames took.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Ui;
use fogline::timing::Stage;

use crate::profile::Spread;
use crate::render::{Adapter, Report};

const FRAMES_KEPT: usize = 120;

/// The time between frames, and each one's report.
#[derive(Default)]
pub struct History(VecDeque<(Duration, Report)>);

impl History {
    pub fn add(&mut self, interval: Duration, report: Report) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back((interval, report));
    }

    pub fn spread(&self, time: impl Fn(&Report) -> Option<Duration>) -> Option<Spread> {
        Spread::of(self.0.iter().filter_map(|(_, report)| time(report)))
    }

    pub fn summary(&self, adapter: &str) -> String {
        format!("{:.1} frames a second over the last {} on {adapter}", self.rate(), self.0.len())
    }

    fn rate(&self) -> f64 {
        self.0.len() as f64 / self.0.iter().map(|(interval, _)| interval.as_secs_f64()).sum::<f64>().max(1e-9)
    }
}

pub fn show(ui: &mut Ui, history: &History, adapter: &Adapter) {
    let last = history.0.back().map(|(_, report)| *report).unwrap_or_default();
    egui::Grid::new("stages").spacing([18.0, 1.0]).min_row_height(13.0).show(ui, |ui| {
        ui.strong(format!("{:.0} fps", history.rate()));
        ui.weak("median ms");
        ui.weak("p99");
        ui.end_row();
        for &stage in Stage::ALL {
            ui.label(stage.name());
            match history.spread(|report| report.timings[stage]) {
                Some(spread) => {
                    drop([spread.median_ms, spread.p99_ms].map(|ms| ui.monospace(format!("{ms:6.2}"))))
                }
                None => drop(ui.weak("no GPU timers")),
            }
            ui.end_row();
        }
    });
    ui.small(format!(
        "{} viewers, {} corners, {} triangles",
        last.viewers, last.corners, last.work.triangles
    ));
    ui.small(adapter.name());
}
