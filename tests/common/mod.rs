//! What the tests and the benchmarks share: other people's maps, which lie outside the repository.

#![allow(dead_code, reason = "each test and benchmark uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};

/// The folder of real maps. Where it is missing, says plainly that `what` is skipped.
pub fn real_maps(what: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps");
    if !folder.is_dir() {
        // Straight to the stream, which the test runner does not capture.
        let note = format!("SKIPPED {what}: there are no real maps in ../shared/maps\n");
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    folder.is_dir().then_some(folder)
}

/// The WKT maps that come with eyes and exact areas, by name.
pub fn wkt_maps(folder: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder.join("wkt")).unwrap().map(|entry| entry.unwrap().path());
    let mut maps: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "wkt")).collect();
    maps.sort();
    maps
}

/// The rows `x, y, area` that come with a WKT map.
pub fn exact_areas(map: &Path) -> Vec<[f64; 3]> {
    let text = std::fs::read_to_string(map.with_extension("csv")).unwrap();
    let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    text.lines().skip(1).map(|row| numbers(row).try_into().unwrap()).collect()
}

/// Whether two numbers agree to this share of the larger.
pub fn agree(a: f64, b: f64, share: f64) -> bool {
    a == b || (a - b).abs() <= share * a.abs().max(b.abs())
}

pub fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}
