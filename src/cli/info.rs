//! `fogline info`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fogline::geometry::Point;
use fogline::map::{Leak, Map};
use fogline::sight::{Role, Shape};
use serde_json::json;

use super::options::MapOptions;
use super::points::number;
use super::subject::open_map;

#[derive(Args)]
pub struct Info {
    /// A fogmap, Universal VTT, Tiled, LDtk, SVG, GeoJSON, WKT or Moving AI file
    map: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The widest gap to count as a leak [default: an eighth of a cell, 10 cm, or a hundredth of a wall]
    #[arg(long, value_name = "WIDTH", value_parser = number)]
    leak_width: Option<f64>,
    #[command(flatten)]
    opening: MapOptions,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let map = open_map(&self.map, &self.opening.for_opening())?;
        let widest = self.leak_width.unwrap_or(map.leak_width());
        let leaks = Leak::find(&map.world()?, widest);
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{}", to_json(&map, widest, &leaks))?;
        } else {
            write_text(&mut out, &map, widest, &leaks)?;
        }
        Ok(out.flush()?)
    }
}

fn counts(map: &Map) -> [(&'static str, usize); 8] {
    let count = |wanted: fn(Role) -> bool| map.shapes.iter().filter(|shape| wanted(shape.role())).count();
    [
        ("floors", count(|role| role == Role::Floor)),
        ("solids", count(|role| role == Role::Solid)),
        ("walls", count(|role| matches!(role, Role::Wall(kind) if !kind.is_door()))),
        ("doors", count(|role| matches!(role, Role::Wall(kind) if kind.is_door()))),
        ("segments", map.shapes.iter().flat_map(Shape::segments).count()),
        ("lights", map.lights.len()),
        ("viewers", map.viewers.len()),
        ("pictures", map.art.pictures.len()),
    ]
}

fn to_json(map: &Map, widest: f64, leaks: &[Leak]) -> serde_json::Value {
    let [min, max] = [map.bounds.min, map.bounds.max].map(|corner| map.to_file(corner));
    let choice = |choice: &fogline::map::Choice| json!({"name": choice.name, "count": choice.count, "chosen": choice.chosen});
    let leak = |leak: &Leak| json!({"x": map.to_file(leak.place).x, "y": map.to_file(leak.place).y, "width": leak.width});
    let mut object = json!({
        "file": map.name,
        "format": map.format.to_string(),
        "rule": map.rule,
        "bounds": [min.x, min.y, max.x, max.y],
        "grid": map.grid,
        "choices": map.choices.iter().map(choice).collect::<Vec<_>>(),
        "warnings": map.warnings,
        "leak_width": widest,
        "leaks": leaks.iter().map(leak).collect::<Vec<_>>(),
    });
    counts(map).into_iter().for_each(|(name, count)| object[name] = json!(count));
    object
}

fn write_text(out: &mut impl Write, map: &Map, widest: f64, leaks: &[Leak]) -> io::Result<()> {
    let short = |number: f64| format!("{number:.7}").trim_end_matches('0').trim_end_matches('.').to_owned();
    let place = |point: Point| map.to_file(point).to_array().map(short).join(",");
    writeln!(out, "{}: {}", map.name, map.format)?;
    writeln!(out, "Bounds: {} to {}", place(map.bounds.min), place(map.bounds.max))?;
    writeln!(out, "Rule:   {}", map.rule)?;
    writeln!(out, "Read:   {}", counts(map).map(|(name, count)| format!("{name} {count}")).join(", "))?;
    if !map.choices.is_empty() {
        writeln!(out, "Choices for --walls (* in use):")?;
    }
    for choice in &map.choices {
        writeln!(out, "  {} {} ({})", if choice.chosen { '*' } else { ' ' }, choice.name, choice.count)?;
    }
    writeln!(out, "Leaks up to {} wide: {}", width_text(map, widest), leaks.len())?;
    leaks.iter().try_for_each(|leak| {
        writeln!(out, "  at {}, {} wide", place(leak.place), width_text(map, leak.width))
    })
}

/// To three significant digits, in the unit that `--leak-width` takes.
fn width_text(map: &Map, width: f64) -> String {
    let rounded = format!("{width:.2e}").parse().unwrap_or(width);
    let unit = match map.grid {
        Some(1.0) => "cell",
        None if map.is_y_up() => "m",
        _ if rounded > 1.0 => "units",
        _ => "unit",
    };
    if rounded < 0.001 { format!("{rounded:e} {unit}") } else { format!("{rounded} {unit}") }
}
