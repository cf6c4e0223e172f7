//! `fogline see`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use fogline::geometry::Point;
use fogline::map::Map;
use fogline::sight::{Eye, Visibility, World};
use rayon::prelude::*;

use super::options::{EyeOptions, MAX_VIEWERS, MapOptions};
use super::subject::{open_map, warn_of_blind_eyes};
use super::tell;
use crate::games::start_eyes;
use crate::scene::Gaze;

/// Lines are made on all cores and written a batch at a time, so memory does not follow the output.
const EYES_PER_BATCH: usize = 8192;
const EYES_PER_TASK: usize = 32;
/// For the formats that give a line an eye.
const MAX_EYES: usize = 20_000_000;

#[derive(Args)]
pub struct See {
    /// A fogmap, Universal VTT, Tiled, LDtk, SVG, GeoJSON, WKT or Moving AI file
    map: PathBuf,
    /// csv and wkt give one line an eye, in order
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    eyes: EyeOptions,
    #[command(flatten)]
    opening: MapOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Csv,
    Wkt,
    Geojson,
    Svg,
}

impl See {
    pub fn run(self) -> Result<()> {
        let map = open_map(&self.map, &self.opening.for_opening().without_art())?;
        let world = map.world()?;
        let eyes = self.eyes(&map, &world)?;
        let mut out = io::stdout().lock();
        let mut blind = Vec::new();
        if let Format::Geojson | Format::Svg = self.format {
            let mut views = Vec::new();
            world.see_all(&eyes.iter().map(|&(_, eye)| eye).collect::<Vec<_>>(), &mut views)?;
            blind.extend(
                eyes.iter().zip(&views).filter(|(_, view)| view.is_empty()).map(|(&(place, _), _)| place),
            );
            let text = if self.format == Format::Svg {
                map.visibility_svg(&views)
            } else {
                map.visibility_geojson(&views)
            };
            out.write_all(text.as_bytes())?;
        } else {
            if self.format == Format::Csv {
                writeln!(out, "x,y,area,vertices")?;
            }
            for batch in eyes.chunks(EYES_PER_BATCH) {
                let tasks = batch
                    .par_chunks(EYES_PER_TASK)
                    .map_init(Vec::new, |views, eyes| self.lines(&map, &world, eyes, views));
                for (lines, unseeing) in tasks.collect::<Result<Vec<_>>>()? {
                    out.write_all(&lines)?;
                    blind.extend(unseeing);
                }
            }
        }
        warn_of_blind_eyes(&world, Some(&map), blind.into_iter());
        Ok(out.flush()?)
    }

    /// Each eye, after its place in the file's coordinates.
    fn eyes(&self, map: &Map, world: &World) -> Result<Vec<(Point, Eye)>> {
        if self.eyes.are_given() {
            let is_one_document = matches!(self.format, Format::Geojson | Format::Svg);
            return Ok(self
                .eyes
                .places(if is_one_document { MAX_VIEWERS } else { MAX_EYES })?
                .into_iter()
                .map(|place| (place, self.eyes.eye_at(place, Some(map))))
                .collect());
        }
        let mut gaze = self.eyes.gaze();
        if map.viewers.is_empty() {
            tell("No eyes were given with --at or --points, so one was placed on the floor");
            gaze = Gaze { facing: gaze.facing.or(Some(0.0)), fov: gaze.fov.or(Some(360.0)), ..gaze };
        }
        let placed = |eye: Eye| (map.to_file(eye.position), eye.with_method(self.eyes.method));
        Ok(start_eyes(map, world, gaze).into_iter().map(placed).collect())
    }

    /// A line for each eye, and the places of those that see nothing.
    fn lines(
        &self,
        map: &Map,
        world: &World,
        eyes: &[(Point, Eye)],
        views: &mut Vec<Visibility>,
    ) -> Result<(Vec<u8>, Vec<Point>)> {
        let (mut lines, mut blind) = (Vec::new(), Vec::new());
        world.see_all(&eyes.iter().map(|&(_, eye)| eye).collect::<Vec<_>>(), views)?;
        for (&(place, _), view) in eyes.iter().zip(&*views) {
            blind.extend(view.is_empty().then_some(place));
            let outline = view.outline();
            if self.format == Format::Csv {
                writeln!(lines, "{},{},{},{}", place.x, place.y, view.area(), outline.len())?;
            } else if outline.is_empty() {
                writeln!(lines, "POLYGON EMPTY")?;
            } else {
                let mut before = "POLYGON ((";
                for Point { x, y } in outline.iter().chain(outline.first()).map(|&corner| map.to_file(corner))
                {
                    write!(lines, "{}{x} {y}", std::mem::replace(&mut before, ", "))?;
                }
                writeln!(lines, "))")?;
            }
        }
        Ok((lines, blind))
    }
}
