//! Map files through the command line: `info`, `convert`, the formats of `see`, and `--walls`.

use serde_json::{Value, json};

use crate::common::{agree, real_maps};
use crate::support::Folder;

/// Two rooms of 10 by 10. The wall between them stops 0.01 short of the one that goes on from it.
const LEAKY: &str = "GEOMETRYCOLLECTION (POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0)), \
    LINESTRING (10 0, 10 5), LINESTRING (10 5.01, 10 10))";

/// A folder with our own small maps of every format.
pub fn folder_of_maps() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maps")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder.write("leaky.wkt", LEAKY);
    folder
}

pub fn info(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("info --json {arguments}"))).unwrap()
}

/// What the one eye in `arguments` sees.
pub fn area(folder: &Folder, arguments: &str) -> f64 {
    folder.ok(&format!("see {arguments}")).lines().nth(1).unwrap().split(',').nth(2).unwrap().parse().unwrap()
}

#[test]
fn info_tells_the_format_by_content_and_what_was_read() {
    let folder = folder_of_maps();
    let formats = [
        ("cellar.dd2vtt", "Universal VTT"),
        ("yard.tmx", "Tiled"),
        ("keep.ldtk", "LDtk"),
        ("flat.svg", "SVG"),
        ("block.geojson", "GeoJSON"),
        ("version-1.fogmap", "fogmap"),
    ];
    for (file, format) in formats {
        std::fs::copy(folder.path(file), folder.path("unnamed.json")).unwrap();
        assert_eq!(info(&folder, "unnamed.json")["format"], format);
    }
    let cellar = info(&folder, "cellar.dd2vtt");
    assert_eq!(cellar["bounds"], json!([10.0, 20.0, 30.0, 30.0]));
    assert_eq!([&cellar["doors"], &cellar["lights"], &cellar["pictures"]], [2, 1, 1]);
    let words = folder.ok("info yard.tmx");
    assert!(words.contains("* tiles/collides (3)") && words.contains("Rule:"), "{words}");
}

#[test]
fn info_lists_a_leak_and_convert_closes_it() {
    let folder = folder_of_maps();
    let leaks = &info(&folder, "leaky.wkt")["leaks"];
    assert_eq!(leaks.as_array().unwrap().len(), 1);
    for (field, value) in [("x", 10.0), ("y", 5.005), ("width", 0.01)] {
        assert!(agree(leaks[0][field].as_f64().unwrap(), value, 1e-9), "{leaks}");
    }
    assert!(folder.ok("info leaky.wkt").contains("at 10,5.005, 0.01 unit wide"));
    assert_eq!(info(&folder, "leaky.wkt --leak-width 0.005")["leaks"], json!([]));

    folder.ok("convert leaky.wkt tight.fogmap --close-leaks");
    assert_eq!(info(&folder, "tight.fogmap")["leaks"], json!([]));
    assert!(area(&folder, "leaky.wkt --at 9,5") > 100.5);
    assert!(agree(area(&folder, "tight.fogmap --at 9,5"), 100.0, 1e-12));
}

#[test]
fn convert_closes_wider_leaks_if_asked() {
    let folder = folder_of_maps();
    folder.write("wide.wkt", LEAKY.replace("5.01", "5.3"));
    for (options, left) in [("", 1), ("--leak-width 0.5", 0)] {
        folder.ok(&format!("convert wide.wkt out.fogmap --force --close-leaks {options}"));
        assert_eq!(info(&folder, "out.fogmap --leak-width 0.5")["leaks"].as_array().unwrap().len(), left);
    }
}

#[test]
fn convert_replaces_another_fogmap_only_by_force() {
    let folder = folder_of_maps();
    assert!(folder.fails(1, "convert yard.tmx version-1.fogmap").contains("--force"));
    folder.ok("convert version-1.fogmap ./version-1.fogmap --close-leaks");
    assert_eq!(info(&folder, "version-1.fogmap")["viewers"], 2);
    folder.ok("convert yard.tmx version-1.fogmap --force");
    assert_eq!(info(&folder, "version-1.fogmap")["viewers"], 0);
}

#[test]
fn render_rings_the_leaks_of_a_revealed_map() {
    let folder = folder_of_maps();
    for (options, is_ringed) in [("", true), ("--no-hud", false), ("--at 2,2", false)] {
        let picture = folder.render(&format!("leaky.wkt --size 200x100 --view 0,0,20,10 {options}"));
        assert_eq!((108..114).any(|x| picture[(x, 50)].0 == [255, 72, 96, 255]), is_ringed, "{options}");
    }
}

#[test]
fn walls_takes_other_layers_in_every_command() {
    let folder = folder_of_maps();
    assert!(agree(area(&folder, "yard.tmx --at 5,15"), 600.0, 1e-12));
    assert!(area(&folder, "yard.tmx --at 5,15 --walls Triggers") > 700.0);
    assert!(info(&folder, "yard.tmx --walls Triggers")["rule"].as_str().unwrap().contains("`Triggers`"));
    folder.ok("convert yard.tmx open.fogmap --walls Triggers");
    assert_eq!(area(&folder, "open.fogmap --at 5,15"), area(&folder, "yard.tmx --at 5,15 --walls Triggers"));
    let picture = folder.render("yard.tmx --at 5,15 --walls Triggers --effect mask --size 40x30");
    assert_eq!(picture[(25, 15)].0, [255; 4]);
    for command in ["info", "see", ""] {
        let message = folder.fails(1, &format!("{command} yard.tmx --walls Moat"));
        assert!(["yard.tmx", "`Moat`", "`Ground`"].iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn convert_keeps_sight_and_art_and_is_stable() {
    let folder = folder_of_maps();
    for (file, eye) in
        [("cellar.dd2vtt", "16,24"), ("yard.tmx", "5,15"), ("block.geojson", "10.0015,60.0015")]
    {
        folder.ok(&format!("convert {file} first.fogmap --force"));
        folder.ok("convert first.fogmap second.fogmap --force");
        let [first, second] =
            ["first.fogmap", "second.fogmap"].map(|name| std::fs::read(folder.path(name)).unwrap());
        assert!(first == second, "{file} changed on its second save");
        assert_eq!(
            area(&folder, &format!("first.fogmap --at {eye}")),
            area(&folder, &format!("{file} --at {eye}"))
        );
        assert_eq!(info(&folder, "first.fogmap")["pictures"], info(&folder, file)["pictures"]);
    }
    folder.ok("convert cellar.dd2vtt back.uvtt");
    assert!(agree(area(&folder, "back.uvtt --at 16,24"), area(&folder, "cellar.dd2vtt --at 16,24"), 1e-9));
}

#[test]
fn convert_refuses_the_original_and_unknown_endings() {
    let folder = folder_of_maps();
    let before = std::fs::read(folder.path("cellar.dd2vtt")).unwrap();
    let message = folder.fails(1, "convert cellar.dd2vtt ./cellar.dd2vtt --close-leaks");
    assert!(message.contains("imported from this file") && !message.contains("closed"), "{message}");
    assert_eq!(std::fs::read(folder.path("cellar.dd2vtt")).unwrap(), before);
    assert!(folder.fails(1, "convert room.wkt room.txt").contains(".fogmap"));
    assert!(
        folder.fails(1, "convert room.wkt nowhere/room.fogmap").contains("nowhere/room.fogmap: cannot write")
    );
}

#[test]
fn see_writes_geojson_in_degrees_and_svg() {
    let folder = folder_of_maps();
    let seen = folder.ok("see block.geojson --at 10.0015,60.0015 --format geojson");
    let seen: Value = serde_json::from_str(&seen).unwrap();
    let ring: Vec<[f64; 2]> =
        serde_json::from_value(seen["features"][0]["geometry"]["coordinates"][0].clone()).unwrap();
    assert!(ring.len() >= 5 && ring.first() == ring.last());
    // The eye is in the middle of a courtyard that is a thousandth of a degree square.
    let is_on_its_edge =
        |[x, y]: &[f64; 2]| agree((x - 10.0015).abs().max((y - 60.0015).abs()), 0.0005, 1e-6);
    assert!(ring.iter().all(is_on_its_edge), "{ring:?}");

    let drawing = folder.ok("see room.wkt --at 0,0 --at 8,0 --format svg");
    let tree = roxmltree::Document::parse(&drawing).unwrap();
    assert!(tree.root_element().has_tag_name("svg"));
    assert_eq!(tree.descendants().filter(|node| node.has_tag_name("circle")).count(), 2);
}

#[test]
fn broken_files_are_named_with_their_cause() {
    let folder = folder_of_maps();
    folder.write("cut.dd2vtt", &std::fs::read(folder.path("cellar.dd2vtt")).unwrap()[..200]);
    folder.write("new.fogmap", r#"{"fogmap":7}"#);
    std::fs::remove_file(folder.path("yard.tsx")).unwrap();
    for (file, cause) in
        [("cut.dd2vtt", "cut.dd2vtt:5:"), ("new.fogmap", "version 7"), ("yard.tmx", "yard.tsx")]
    {
        for command in ["info", ""] {
            let message = folder.fails(1, &format!("{command} {file}"));
            assert!(message.contains(file) && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn see_gives_every_area_of_an_independent_reading() {
    let Some(maps) = real_maps("`see` on real maps of every format") else { return };
    let (folder, table) = (Folder::new(), std::fs::read_to_string(maps.join("expected.csv")).unwrap());
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [file, x, y, range, expected, tolerance] = Vec::from_iter(row.split(',')).try_into().unwrap();
        let found = area(&folder, &format!("'{}' --at {x},{y} --range {range}", maps.join(file).display()));
        assert!(agree(found, expected.parse().unwrap(), tolerance.parse().unwrap()), "{row}: found {found}");
    }
}
