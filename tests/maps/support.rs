//! Fixtures, and short ways to ask about a map.

use std::path::{Path, PathBuf};

use fogline::geometry::{Point, Rect, ring_area};
use fogline::map::{Map, MapError, OpenOptions};
use fogline::sight::{Eye, Role, World};
use glam::{DAffine2, Vec2};
use tempfile::TempDir;

use crate::common::agree;

pub const FIXTURES: [&str; 6] =
    ["cellar.dd2vtt", "yard.tmx", "keep.ldtk", "flat.svg", "block.geojson", "version-1.fogmap"];

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps").join(name)
}

pub fn text_of(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// A fixture's text with `old`, which must be there, replaced.
pub fn changed(name: &str, old: &str, new: &str) -> String {
    let text = text_of(name);
    assert!(text.contains(old), "{name} has no {old}");
    text.replace(old, new)
}

pub fn open(name: &str) -> Map {
    Map::open(fixture(name)).unwrap()
}

pub fn open_walls(name: &str, walls: &[&str]) -> Map {
    Map::open_with(fixture(name), &OpenOptions::default().with_walls(walls.iter().copied())).unwrap()
}

pub fn parse(text: &str) -> Map {
    Map::parse("m", text).unwrap()
}

/// A scratch copy of all the fixtures.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for entry in std::fs::read_dir(fixture("")).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

/// Opens `text` from a file that lies beside the fixtures, and whose name hints at no format.
pub fn beside_fixtures(text: &str) -> Result<Map, MapError> {
    Map::open(Folder::new().write("map.txt", text))
}

#[track_caller]
pub fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "`{message}` does not say `{part}`");
}

#[track_caller]
pub fn assert_refused(text: &str, part: &str) {
    assert_says(beside_fixtures(text).unwrap_err(), part);
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, share: f64) {
    assert!(agree(found, expected, share), "{found} is not {expected}");
}

/// The area seen from a point in the file's own coordinates.
pub fn area(map: &Map, at: [f64; 2]) -> f64 {
    map.world().unwrap().see(&Eye::at(map.to_world(at))).unwrap().area()
}

pub fn open_area(world: &World) -> f64 {
    world.open_triangles().map(|corners| ring_area(&corners)).sum()
}

/// The box round each shape but the floors, as x, y, x, y to a millionth.
pub fn boxes(map: &Map) -> Vec<[f64; 4]> {
    let walls = map.shapes.iter().filter(|shape| shape.role() != Role::Floor);
    walls.map(|shape| numbers(shape.bounds())).collect()
}

pub fn numbers(Rect { min, max }: Rect) -> [f64; 4] {
    [min.x, min.y, max.x, max.y].map(|value| (value * 1e6).round() / 1e6)
}

/// The pixel of the topmost quad at `at`.
pub fn color_at(map: &Map, at: [f64; 2]) -> Option<[u8; 4]> {
    let frame = |[a, b, _, d]: [Point; 4]| DAffine2::from_cols(b - a, d - a, a);
    map.art.quads.iter().rev().find_map(|quad| {
        let share = frame(quad.corners).inverse().transform_point2(at.into());
        let source = frame(quad.source.map(|corner| Vec2::from(corner).as_dvec2()));
        let (pixel, picture) = (source.transform_point2(share).as_uvec2(), &map.art.pictures[quad.picture]);
        let is_inside = share.min_element() >= 0.0 && share.max_element() < 1.0;
        is_inside.then(|| picture.pixels.as_chunks().0[(pixel.y * picture.width + pixel.x) as usize])
    })
}

/// Which pixel of `sheet.png` shows at `at`. Its red and green are ten times its x and y.
pub fn sheet_pixel(map: &Map, at: [f64; 2]) -> Option<[u8; 2]> {
    color_at(map, at).map(|[red, green, ..]| [red / 10, green / 10])
}

pub fn choices(map: &Map) -> Vec<(&str, usize, bool)> {
    map.choices.iter().map(|choice| (&*choice.name, choice.count, choice.chosen)).collect()
}
