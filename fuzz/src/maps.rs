//! Opens a map, and does with it what the commands do.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fogline::map::{Format, Map, OpenOptions};
use fogline::sight::Eye;
use libfuzzer_sys::Corpus;

/// Ends the map. What follows is a file beside it, called `side`.
const SIDE_FILE: &str = "\n--side--\n";
/// Larger maps are only read, since their worlds would take most of the time.
const MOST_SEGMENTS: usize = 400;

/// This process's copy of the fixtures, for the tilesets and images that maps name.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap().keep();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/maps");
    for entry in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    folder
});

/// Input without the format's `marker` is rejected, so that a target keeps to its own parser.
pub fn check(data: &[u8], marker: &str) -> Corpus {
    let text = String::from_utf8_lossy(data);
    if !text.contains(marker) {
        return Corpus::Reject;
    }
    let (text, side) = text.split_once(SIDE_FILE).unwrap_or((&text, ""));
    let path = FOLDER.join("map");
    overwrite(&path, text);
    overwrite(&FOLDER.join("side"), side);
    let options = OpenOptions::default().without_art();
    match Map::open_with(&path, &options) {
        Ok(map) => {
            let with_art = wants_art(&map, text).then(|| Map::open(&path).ok()).flatten();
            use_map(with_art.as_ref().unwrap_or(&map), text);
            if let Some(choice) = map.choices.last().filter(|_| one_in(4, text)) {
                let kept = map.choices.iter().filter(|kept| kept.chosen && kept.one_of.is_none());
                let walls = kept.chain([choice]).map(|choice| &choice.name);
                let other = Map::open_with(&path, &options.with_walls(walls));
                other.iter().for_each(|other| use_map(other, text));
            }
        }
        Err(error) => assert!(!error.file.is_empty() && !error.cause.is_empty(), "{error:?}"),
    }
    Corpus::Keep
}

/// Painting a drawing, or repeating an image over a vast map, takes a thousand times as long as reading it.
fn wants_art(map: &Map, text: &str) -> bool {
    match map.format {
        Format::Svg => one_in(1000, text),
        Format::Tiled if text.contains("repeat") && map.bounds.size().max_element() > 1000.0 => {
            one_in(1000, text)
        }
        _ => true,
    }
}

/// Picks by the content, so that a finding can be run again.
fn one_in(count: u64, text: &str) -> bool {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text).is_multiple_of(count)
}

/// Some file systems flush a file that is emptied and written again, so a new one is made.
fn overwrite(path: &Path, text: &str) {
    fs::remove_file(path).unwrap_or_default();
    fs::write(path, text).unwrap();
}

fn use_map(map: &Map, text: &str) {
    if map.shapes.iter().flat_map(|shape| shape.segments()).nth(MOST_SEGMENTS).is_some() {
        return;
    }
    // Beside so vast a wall all the others are within rounding of it, and welding them is slow.
    let is_vast = map
        .shapes
        .iter()
        .flat_map(|shape| shape.segments())
        .any(|side| side.from.abs().max(side.to.abs()).max_element() > 1e12);
    if is_vast && !one_in(200, text) {
        return;
    }
    let world = match map.world() {
        Err(error) if is_vast && ["limit", "too close"].iter().any(|cause| error.cause.contains(cause)) => {
            return;
        }
        world => world.unwrap(),
    };
    let area = world.see(&Eye::at(map.bounds.center())).unwrap().area();
    assert!(area.is_finite() || !world.is_bounded(), "the area is {area}");
    if map.format != Format::Svg && !map.art.is_skipped && map.art.quads.len() <= MOST_SEGMENTS {
        let copy = Map::parse("copy", &map.to_fogmap().unwrap()).unwrap();
        assert_eq!((&copy.shapes, &copy.lights, &copy.viewers), (&map.shapes, &map.lights, &map.viewers));
    }
}
