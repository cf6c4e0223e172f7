//! Other people's maps, where they are at hand.

use fogline::map::{Editor, Map, OpenOptions};
use fogline::sight::Eye;

use crate::common::{agree, real_maps};
use crate::samples::all_maps;
use crate::support::{open_area, parse};

#[test]
fn areas_agree_with_an_independent_reading() {
    let Some(folder) = real_maps("areas on real maps of every format") else { return };
    let table = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        let map = Map::open_with(folder.join(rows[0].0), &OpenOptions::default().without_art()).unwrap();
        let world = map.world().unwrap();
        for (file, row) in rows {
            let numbers: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
            let [x, y, range, area, tolerance] = numbers.try_into().unwrap();
            let found = world.see(&Eye::at(map.to_world([x, y])).with_range(range)).unwrap().area();
            assert!(agree(found, area, tolerance), "{file},{row}: found {found}");
        }
    }
}

#[test]
fn every_map_opens_whole_mends_saves_and_exports() {
    let Some(folder) = real_maps("opening, mending and saving real maps") else { return };
    for path in all_maps(&folder) {
        let mut editor = Editor::new(Map::open(&path).unwrap()).unwrap();
        let name = path.display();
        assert!(editor.map().warnings.iter().all(|warning| warning == "the map has no walls"), "{name}");
        assert!(open_area(editor.world()) > 0.0, "{name}");
        assert!(editor.close_all_leaks().unwrap() < 50 && editor.leaks().is_empty(), "{name}");
        let saved = editor.map().to_fogmap().unwrap();
        let back = parse(&saved);
        assert!(back.shapes == editor.map().shapes && back.to_fogmap().unwrap() == saved, "{name}");
        let tabletop = parse(&back.to_uvtt().unwrap().0);
        assert_eq!(
            (tabletop.lights.len(), tabletop.art.quads.is_empty()),
            (back.lights.len(), back.art.quads.is_empty()),
            "{name}"
        );
    }
}
