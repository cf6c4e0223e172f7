//! LDtk.

use fogline::map::{Map, OpenOptions};
use serde_json::{Value, json};

use crate::support::*;

const KEEP: &str = "keep.ldtk";

/// A level of two cells in a row, whose second is set.
fn level() -> Value {
    let layer =
        json!({"__identifier": "Grid", "__cWid": 2, "__cHei": 1, "__gridSize": 10, "intGridCsv": [0, 1]});
    json!({"worldX": -1, "worldY": -1, "pxWid": 20, "pxHei": 10, "layerInstances": [layer]})
}

fn project(levels: Value) -> String {
    json!({"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "levels": levels}).to_string()
}

#[test]
fn named_walls_come_first_and_neighbouring_levels_join() {
    let map = open(KEEP);
    assert_eq!(
        (boxes(&map), numbers(map.bounds)),
        (vec![[-40.0, 0.0, -30.0, 10.0]], [-40.0, 0.0, 20.0, 10.0])
    );
    assert_eq!([area(&map, [-25.0, 5.0]), area(&map, [5.0, 15.0])], [500.0, 0.0]);
}

#[test]
fn with_no_named_wall_all_but_water_and_the_like_blocks() {
    let map = parse(&changed(KEEP, r#""walls""#, r#""stone""#).replace("Wall_tops", "spikes"));
    assert_says(map.rule, ": `Ground/stone`, `Ground/hospital_bed`");
}

#[test]
fn entities_and_other_depths_can_be_picked() {
    assert_eq!(boxes(&open_walls(KEEP, &["crate"])), [[-7.0, 4.0, -3.0, 10.0]]);
    let map = open(KEEP);
    assert_eq!(area(&open_walls(KEEP, &["Ground/walls", "depth/1"]), [5.0, 5.0]), 4900.0);
    assert_eq!(open_walls(KEEP, &["depth/0"]).rule, map.rule);
}

#[test]
fn linear_levels_lie_end_to_end_in_each_world() {
    let world =
        |name, layout| json!({"identifier": name, "worldLayout": layout, "levels": [level(), level()]});
    let worlds = [world("Row", "LinearHorizontal"), world("Shaft", "LinearVertical")];
    let text = json!({"jsonVersion": "1.3.0", "levels": [], "worlds": worlds}).to_string();
    assert_eq!(boxes(&parse(&text)), [[10.0, 0.0, 20.0, 10.0], [30.0, 0.0, 40.0, 10.0]]);
    let shaft = Map::parse_with("m", &text, &OpenOptions::default().with_walls(["Shaft"])).unwrap();
    assert_eq!(boxes(&shaft), [[10.0, 0.0, 20.0, 10.0], [10.0, 10.0, 20.0, 20.0]]);
    assert_eq!(choices(&shaft), [("Grid/1", 2, true), ("world/Row", 2, false), ("world/Shaft", 2, true)]);
}

#[test]
fn levels_may_have_files_of_their_own() {
    let (folder, mut stub) = (Folder::new(), level());
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("one.ldtkl"));
    let path = folder.write("split.ldtk", &project(json!([stub])));
    assert_says(Map::open(&path).unwrap_err(), "the level `one.ldtkl` cannot be used");
    let level_file = folder.write("one.ldtkl", "{\n\"pxWid\": 20,");
    assert_says(Map::open(&path).unwrap_err(), "one.ldtkl:2:13: the file ends too soon");
    folder.write("one.ldtkl", &level().to_string());
    assert_says(Map::open(&level_file).unwrap_err(), "open the .ldtk file");
    let map = Map::open(&path).unwrap();
    assert_eq!((boxes(&map), map.side_files), (vec![[10.0, 0.0, 20.0, 10.0]], vec![level_file]));
}

#[test]
fn version_0_7_lists_cells_sparsely_from_zero() {
    let sparse = r#""intGrid": [{"coordId": 2, "v": 0}, {"coordId": 3, "v": 1}]"#;
    let text = changed(KEEP, r#""intGridCsv": [1, 2, 3, 4]"#, sparse).replace(r#""value""#, r#""unused""#);
    assert_eq!(boxes(&parse(&text.replace("1.5.3", "0.7.2"))), [[-20.0, 0.0, -10.0, 10.0]]);
    assert_refused(&changed(KEEP, "1.5.3", "2.0.0"), "LDtk version `2.0.0` is unknown");
    assert_refused(&changed(KEEP, "2, 3, 4]", "2]"), "the layer `Ground` lists 2 cells, but its size is 4");
}

#[test]
fn tiles_flip_and_lie_over_the_grid_colours() {
    let map = open(KEEP);
    assert_eq!(
        (sheet_pixel(&map, [-9.5, 0.5]), color_at(&map, [-25.0, 5.0])),
        (Some([19, 0]), Some([0, 0, 255, 255]))
    );
    let aseprite = beside_fixtures(&changed(KEEP, "sheet.png", "green.aseprite")).unwrap();
    assert_eq!(color_at(&aseprite, [-5.0, 5.0]), Some([0, 200, 0, 255]));
}
