//! A sweep as an SVG chart: milliseconds a frame against viewers, both on logarithmic scales.

use std::fmt::{self, Write};

use fogline::geometry::{Point, Rect};
use fogline::map::escape_xml;
use fogline::timing::Stage;

use super::run::sweeps;
use super::{BUDGET_MS, Run, stage_color};

/// The plot's left and bottom, then its right and top.
const PLOT: [Point; 2] = [Point::new(70.0, 370.0), Point::new(610.0, 64.0)];
/// Shorter times would only stretch the scale.
const LEAST_MS: f64 = 0.01;

struct Line {
    label: String,
    color: [u8; 3],
    width: f64,
    /// Logarithms of viewers and of milliseconds.
    points: Vec<Point>,
}

/// One sweep shows its stages too. Several show only their frames.
fn lines(runs: &[Run]) -> Vec<Line> {
    let place =
        |viewers: usize, ms: f64| Point::new((viewers.max(1) as f64).log10(), ms.max(LEAST_MS).log10());
    let sweeps: Vec<_> = sweeps(runs).collect();
    let mut lines = Vec::new();
    for (sweep, &stage) in sweeps.iter().zip(Stage::ALL.iter().cycle()) {
        let points = sweep.iter().map(|run| place(run.viewers, run.frame.wall.median_ms)).collect();
        let (label, color) = if sweeps.len() == 1 {
            ("whole frame".to_owned(), [240; 3])
        } else {
            (sweep[0].series(), stage_color(stage))
        };
        lines.push(Line { label, color, width: 3.0, points });
    }
    if let [sweep] = &sweeps[..] {
        for &stage in Stage::ALL {
            let times = sweep
                .iter()
                .filter_map(|run| Some((run.viewers, run.medians().find(|median| median.0 == stage)?.1?)));
            if times.clone().any(|(_, ms)| ms > LEAST_MS) {
                let points = times.map(|(viewers, ms)| place(viewers, ms)).collect();
                lines.push(Line {
                    label: stage.name().to_owned(),
                    color: stage_color(stage),
                    width: 1.5,
                    points,
                });
            }
        }
    }
    lines
}

pub fn chart(runs: &[Run]) -> Result<String, fmt::Error> {
    let first = runs.first().map(|run| run.summary.clone()).unwrap_or_default();
    let lines = lines(runs);
    let data = Rect::around(lines.iter().flat_map(|line| line.points.iter().copied()));
    let low = data.min.min(Point::new(f64::MAX, 1.0)).floor();
    let high = data.max.max(Point::new(0.0, BUDGET_MS.log10())).ceil().max(low + 1.0);
    let to_page = |point: Point| PLOT[0] + (PLOT[1] - PLOT[0]) * (point - low) / (high - low);
    let [Point { x: left, y: bottom }, Point { x: right, y: top }] = PLOT;

    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 420" font-family="sans-serif" font-size="13" fill="#c3c6d1">"##,
    );
    writeln!(svg, r##"<rect width="760" height="420" rx="8" fill="#14161e"/>"##)?;
    writeln!(
        svg,
        r##"<text x="{left}" y="27" font-size="16" fill="#fff">{}: median ms a frame</text>"##,
        escape_xml(&first.subject)
    )?;
    writeln!(svg, r#"<text x="{left}" y="44" font-size="11">{}</text>"#, escape_xml(&first.setting))?;
    writeln!(svg, r#"<text x="{left}" y="58" font-size="11">{}</text>"#, escape_xml(&first.machine()))?;
    for power in low.x as i32..=high.x as i32 {
        let x = to_page(Point::splat(power.into())).x;
        writeln!(
            svg,
            r##"<path d="M{x} {top}V{bottom}" stroke="#2c303e"/><text x="{x}" y="388" text-anchor="middle">{}</text>"##,
            10f64.powi(power)
        )?;
    }
    for power in low.y as i32..=high.y as i32 {
        let y = to_page(Point::splat(power.into())).y;
        writeln!(
            svg,
            r##"<path d="M{left} {y}H{right}" stroke="#2c303e"/><text x="62" y="{y}" dy="4" text-anchor="end">{}</text>"##,
            10f64.powi(power)
        )?;
    }
    let y = to_page(Point::splat(BUDGET_MS.log10())).y;
    writeln!(
        svg,
        r##"<path d="M{left} {y:.1}H{right}" stroke="#8a8fa3" stroke-dasharray="5 4"/><text x="76" y="{y:.1}" dy="-5">60 frames a second</text>"##
    )?;
    writeln!(svg, r#"<text x="340" y="408" text-anchor="middle">viewers</text>"#)?;
    for (Line { label, color: [red, green, blue], width, points }, row) in lines.iter().zip(0..) {
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        let mut path = String::new();
        for Point { x, y } in points.iter().map(|&point| to_page(point)) {
            write!(path, "{x:.1},{y:.1} ")?;
            write!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{}" fill="{color}"/>"#, width + 1.0)?;
        }
        write!(svg, r#"<polyline points="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>"#)?;
        writeln!(svg, r#"<text x="630" y="{}" fill="{color}">{label}</text>"#, 76 + 22 * row)?;
    }
    Ok(svg + "</svg>\n")
}
