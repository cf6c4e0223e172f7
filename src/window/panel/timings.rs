//! How long recent frames took.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, RichText, Ui, pos2};
use fogline::timing::Stage;

use crate::profile::{Spread, stage_color};
use crate::render::{Adapter, Report};

const FRAMES_KEPT: usize = 120;
/// In points.
const PLOT_HEIGHT: f32 = 36.0;

/// Figures that changed any oftener could not be read.
const SHOWN_FOR: Duration = Duration::from_millis(500);

/// The time between frames, and each one's report: those that are shown, and those since.
#[derive(Default)]
pub struct History {
    shown: VecDeque<(Duration, Report)>,
    since: Vec<(Duration, Report)>,
}

impl History {
    pub fn add(&mut self, interval: Duration, report: Report) {
        self.since.push((interval, report));
        if self.shown.is_empty()
            || self.since.iter().map(|(interval, _)| *interval).sum::<Duration>() >= SHOWN_FOR
        {
            self.shown.extend(self.since.drain(..));
            self.shown.drain(..self.shown.len().saturating_sub(FRAMES_KEPT));
        }
    }

    pub fn spread(&self, time: impl Fn(&Report) -> Option<Duration>) -> Option<Spread> {
        Spread::of(self.shown.iter().filter_map(|(_, report)| time(report)))
    }

    pub fn summary(&self, adapter: &str) -> String {
        format!("{:.1} frames a second over the last {} on {adapter}", self.rate(), self.shown.len())
    }

    fn rate(&self) -> f64 {
        self.shown.len() as f64
            / self.shown.iter().map(|(interval, _)| interval.as_secs_f64()).sum::<f64>().max(1e-9)
    }
}

fn color(stage: Stage) -> Color32 {
    let [red, green, blue] = stage_color(stage);
    Color32::from_rgb(red, green, blue)
}

pub fn show(ui: &mut Ui, history: &History, adapter: &Adapter) {
    let last = history.shown.back().map(|(_, report)| *report).unwrap_or_default();
    ui.label(format!(
        "{:.0} frames and {:.0} masks a second",
        history.rate(),
        history.rate() * last.viewers as f64
    ));
    plot(ui, history);
    egui::Grid::new("stages").spacing([18.0, 0.0]).min_row_height(13.0).show(ui, |ui| {
        for heading in ["ms", "median", "p99"] {
            ui.weak(heading);
        }
        ui.end_row();
        for &stage in Stage::ALL {
            ui.label(RichText::new(stage.name()).color(color(stage)));
            match history.spread(|report| report.timings[stage]) {
                Some(spread) => {
                    drop([spread.median_ms, spread.p99_ms].map(|ms| ui.monospace(format!("{ms:6.2}"))))
                }
                None => drop(ui.weak("no GPU timers")),
            }
            ui.end_row();
        }
    });
    let kibibytes = last.work.bytes.div_ceil(1024);
    ui.small(format!(
        "{} corners, {} triangles, {kibibytes} KiB uploaded",
        last.corners, last.work.triangles
    ));
    ui.small(adapter.name());
}

/// The stages of every other recent frame, stacked, with the newest on the right.
fn plot(ui: &mut Ui, history: &History) {
    let (area, _) = ui.allocate_exact_size([ui.available_width(), PLOT_HEIGHT].into(), egui::Sense::hover());
    let total = |report: &Report| Stage::ALL.iter().filter_map(|&stage| report.timings[stage]).sum();
    let Some(spread) = history.spread(|report| Some(total(report))).filter(|_| ui.is_rect_visible(area))
    else {
        return;
    };
    let points_per_second = PLOT_HEIGHT * 1e3 / (1.4 * spread.median_ms as f32).max(1e-3);
    let width = 2.0 * area.width() / FRAMES_KEPT as f32;
    let mut mesh = egui::Mesh::default();
    for ((_, report), age) in history.shown.iter().rev().step_by(2).zip(0u8..) {
        let (right, mut bottom) = (area.right() - f32::from(age) * width, area.bottom());
        for &stage in Stage::ALL {
            let top = (bottom - report.timings[stage].unwrap_or_default().as_secs_f32() * points_per_second)
                .max(area.top());
            if bottom - top > 0.3 {
                mesh.add_colored_rect(
                    egui::Rect::from_min_max(pos2(right - width, top), pos2(right, bottom)),
                    color(stage),
                );
                bottom = top;
            }
        }
    }
    ui.painter().add(mesh);
}
