//! One file or folder a format, and the choice between them.

mod document;
mod gallery;
mod geojson;
mod ldtk;
mod moving_ai;
mod picker;
mod svg;
mod tiled;
mod uvtt;
mod wkt;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

pub(super) use document::{Document, from_base64};
use serde::de::IgnoredAny;

use super::limits::{MAX_CORNERS, MAX_JSON_VALUES};
use super::{Format, Map, MapError, OpenOptions, fogmap};
use crate::files::folder_of;
use crate::geometry::{Point, Rect};
use crate::sight::{MAX_COORDINATE, Role, Shape};

const NO_WALLS: &str = "the map has no walls";
/// Where a file has no edge of its own, the floor reaches this share of the walls' longer side
/// beyond them.
const MARGIN: f64 = 0.1;

pub fn read(name: &str, text: &str, path: Option<&Path>, options: &OpenOptions) -> Result<Map, MapError> {
    options.report("Parsing", 0.1);
    let document = Document { name, text, folder: path.map(folder_of) };
    let mut map = match text.trim_start().chars().next() {
        None => return Err(MapError::new(name, "the file is empty")),
        Some('{') => read_json(document, options)?,
        Some('<') => read_xml(document, options)?,
        _ if moving_ai::recognises(text) => moving_ai::read(document)?,
        _ => wkt::read(document)?,
    };
    if let (Some([asked, ..]), []) = (options.walls.as_deref(), &map.choices[..]) {
        let cause = format!("{} cannot be the walls: this {} map has no layers", quoted(asked), map.format);
        return Err(MapError::new(name, cause));
    }
    let corners = map.shapes.iter().flat_map(|shape| shape.rings().iter().flatten());
    if map.format != Format::Fogmap {
        count_corners(document, &mut 0, corners.clone().count())?;
    }
    let values = corners.chain([&map.bounds.min, &map.bounds.max]).flat_map(Point::to_array);
    if let Some(value) = values.into_iter().find(|value| value.is_nan() || value.abs() > MAX_COORDINATE) {
        return Err(MapError::new(name, format!("the coordinate {value:e} is not within ±1e40")));
    }
    if map.bounds.size().min_element() <= 0.0 {
        return Err(MapError::new(name, "the map has no area"));
    }
    let mut said = HashSet::new();
    map.warnings.retain(|warning| said.insert(warning.clone()));
    map.side_files.sort();
    map.side_files.dedup();
    map.path = path.map(Path::to_owned);
    map.art.is_skipped = options.skip_art;
    options.report("Done", 1.0);
    Ok(map)
}

fn read_json(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    if let Err(excess) = document.check_json_size(MAX_JSON_VALUES)
        && !fogmap::recognises(document)
    {
        return Err(excess);
    }
    let keys: BTreeMap<String, IgnoredAny> = document.json()?;
    let has = |wanted: &[&str]| wanted.iter().any(|&key| keys.contains_key(key));
    let refusal = if has(&["fogmap"]) {
        return fogmap::read(document, options);
    } else if has(&["features", "geometry", "geometries", "coordinates"]) {
        return geojson::read(document, options);
    } else if has(&["line_of_sight", "resolution", "portals"]) {
        return uvtt::read(document, options);
    } else if has(&["jsonVersion"]) {
        return ldtk::read(document, options);
    } else if has(&["layerInstances"]) {
        "this is one level of an LDtk project; open the .ldtk file that lists it"
    } else if has(&["tiledversion", "tilewidth"]) {
        "Tiled's JSON files are not read; in Tiled, choose File > Export As and the .tmx format"
    } else {
        "this JSON is not a fogmap, Universal VTT, LDtk or GeoJSON map"
    };
    Err(MapError::new(document.name, refusal))
}

fn read_xml(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    let tree = document.xml()?;
    let root = tree.root_element();
    match root.tag_name().name() {
        "svg" => svg::read(document, root, options),
        "map" => tiled::read(document, root, options),
        "tileset" | "template" => {
            Err(document.error_in(root, "this is a part of a Tiled map; open the .tmx file that uses it"))
        }
        other => {
            Err(document.error_in(root, format!("expected `svg` or Tiled's `map`, found {}", quoted(other))))
        }
    }
}

/// A map of `walls` that stand on a floor as large as `bounds`.
fn on_one_floor(document: Document, walls: Vec<Shape>, bounds: Rect) -> Map {
    let warnings = Vec::from_iter(walls.is_empty().then(|| NO_WALLS.to_owned()));
    let shapes = std::iter::once(Shape::floor(bounds.corners())).chain(walls).collect();
    Map { warnings, ..Map::new(document.name, shapes, bounds) }
}

/// The floor for walls within `extent`, in a format that has no edge of its own.
fn floor_around(extent: Rect) -> Rect {
    if extent.is_empty() || extent.size() == Point::ZERO {
        Rect::centered(Point::ZERO, [100.0, 100.0])
    } else {
        extent.grown(MARGIN * extent.size().max_element())
    }
}

/// An outline without the repeat of its first corner that many formats end on.
fn open_ring(mut ring: Vec<Point>) -> Vec<Point> {
    ring.truncate(ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last()));
    ring
}

/// The solid with this outline and these holes, unless the outline has too few corners.
fn solid_of(mut rings: impl Iterator<Item = Vec<Point>>) -> Option<Shape> {
    let outline = rings.next().filter(|outline| outline.len() >= 3)?;
    Some(Shape::of_rings(Role::Solid, [outline].into_iter().chain(rings.filter(|hole| hole.len() >= 3))))
}

/// Adds `more` to a running count of corners.
fn count_corners(document: Document, count: &mut usize, more: usize) -> Result<(), MapError> {
    *count += more;
    if *count > MAX_CORNERS {
        return Err(MapError::new(
            document.name,
            format!("its shapes pass the limit of {MAX_CORNERS} corners"),
        ));
    }
    Ok(())
}

/// Shapes that are counted as they come, since a short file can stand for very many.
struct Gathering<'a> {
    document: Document<'a>,
    shapes: Vec<Shape>,
    corners: usize,
}

impl<'a> Gathering<'a> {
    fn new(document: Document<'a>) -> Self {
        Self { document, shapes: Vec::new(), corners: 0 }
    }

    fn add(&mut self, shapes: impl IntoIterator<Item = Shape>) -> Result<(), MapError> {
        for shape in shapes {
            count_corners(self.document, &mut self.corners, shape.rings().iter().map(Vec::len).sum())?;
            self.shapes.push(shape);
        }
        Ok(())
    }
}

/// Refuses a version whose first number is above 1, which none of `format` has yet had.
fn check_version(format: &str, version: &str) -> Result<(), String> {
    match version.trim().split('.').next() {
        Some("0" | "1") => Ok(()),
        _ => Err(format!("{format} version {} is unknown; versions before 2 are read", quoted(version))),
    }
}

/// A word from the file, short and safe enough to print.
fn quoted(word: &str) -> String {
    match word.chars().take(24).collect::<String>() {
        word if word.is_empty() => "the end of the file".to_owned(),
        word => format!("`{}`", word.escape_debug()),
    }
}

/// A name from the file, whole, with nothing in it that a terminal would obey.
fn printable(name: &str) -> String {
    name.trim().replace(char::is_control, " ")
}
