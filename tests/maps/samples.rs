//! Lists the real maps, for the tests and the loading benchmark.

use std::path::{Path, PathBuf};

/// Every map file under `folder`, of any format, by name.
pub fn all_maps(folder: &Path) -> Vec<PathBuf> {
    let ends = ["wkt", "map", "dd2vtt", "tmx", "ldtk", "svg", "geojson", "json"];
    let mut maps = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            maps.extend(all_maps(&path));
        } else if path.extension().is_some_and(|end| ends.iter().any(|known| end == *known)) {
            maps.push(path);
        }
    }
    maps.sort();
    maps
}
