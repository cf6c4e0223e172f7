//! Opens a map, and does with it what the commands do.

use std::fs;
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
    // Painting a drawing takes a hundred times as long as reading it.
    let skip_art = text.contains("<svg") && !text.len().is_multiple_of(64);
    let options = OpenOptions { skip_art, ..OpenOptions::default() };
    match Map::open_with(&path, &options) {
        Ok(map) => {
            use_map(&map);
            if let Some(choice) = map.choices.last() {
                let other = Map::open_with(&path, &options.with_walls(map.walls_after_click(choice)));
                other.iter().for_each(use_map);
            }
        }
        Err(error) => assert!(!error.file.is_empty() && !error.cause.is_empty(), "{error:?}"),
    }
    Corpus::Keep
}

/// Some file systems flush a file that is emptied and written again, so a new one is made.
fn overwrite(path: &Path, text: &str) {
    fs::remove_file(path).unwrap_or_default();
    fs::write(path, text).unwrap();
}

fn use_map(map: &Map) {
    if map.shapes.iter().flat_map(|shape| shape.segments()).nth(MOST_SEGMENTS).is_some() {
        return;
    }
    let world = map.world().unwrap();
    let area = world.see(&Eye::at(map.bounds.center())).unwrap().area();
    assert!(area.is_finite(), "the area is {area}");
    if map.format != Format::Svg && map.art.quads.len() <= MOST_SEGMENTS {
        let copy = Map::parse("copy", &map.to_fogmap().unwrap()).unwrap();
        assert_eq!((&copy.shapes, &copy.lights, &copy.viewers), (&map.shapes, &map.lights, &map.viewers));
    }
}
