//! Our own format.

use std::fs;

use fogline::map::Map;
use fogline::sight::{Eye, Role, WallKind};

use crate::support::*;

const FIRST: &str = "version-1.fogmap";

#[test]
fn version_1_reads_and_is_written_as_it_was() {
    let map = open(FIRST);
    assert_eq!((area(&map, [1.0, 1.0]), map.shapes[7].role()), (32.0, Role::Wall(WallKind::OneWay)));
    assert_eq!(
        map.viewers,
        [Eye::at([1.0, 1.0]), Eye::at([7.5, 6.0]).with_range(5.0).with_cone(-90.0, 110.0)]
    );
    assert_eq!((map.lights[0].color, color_at(&map, [9.0, 4.0])), ([1.0, 0.5, 0.1], Some([255, 0, 0, 255])));
    assert_eq!(map.to_fogmap().unwrap(), text_of(FIRST).replace('\r', ""));
}

#[test]
fn every_format_saves_stably_and_needs_no_file_beside_it() {
    for name in FIXTURES {
        let (map, elsewhere) = (open(name), tempfile::tempdir().unwrap());
        let path = elsewhere.path().join("saved.fogmap");
        map.save(&path).unwrap();
        let (first, saved) = (fs::read(&path).unwrap(), Map::open(&path).unwrap());
        assert_eq!(
            (&saved.shapes, &saved.art, &saved.coordinates),
            (&map.shapes, &map.art, &map.coordinates)
        );
        assert_eq!(
            (saved.bounds, saved.grid, &saved.lights, saved.ambient),
            (map.bounds, map.grid, &map.lights, map.ambient)
        );
        saved.save(&path).unwrap();
        assert!(fs::read(&path).unwrap() == first, "{name}");
    }
}

#[test]
fn the_original_and_its_side_files_are_never_overwritten() {
    let folder = Folder::new();
    let map = Map::open(folder.path("yard.tmx")).unwrap();
    for name in ["yard.tmx", "./yard.tmx", "yard.tsx"] {
        assert_says(map.save(folder.path(name)).unwrap_err(), "was imported from this file");
        assert_says(map.export_uvtt(folder.path(name)).unwrap_err(), "was imported from this file");
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text_of(name));
    }
}

#[test]
fn a_newer_version_and_mistakes_are_refused_by_name() {
    assert_refused(
        r#"{"fogmap": 2, "shapes": "anything"}"#,
        "this is fogmap version 2, and only version 1 is read",
    );
    assert_refused(&changed(FIRST, r#""lights""#, r#""lamps""#), ":17:7: unknown field `lamps`");
    assert_refused(&changed(FIRST, "curtain", "veil"), ":7:16: unknown kind `veil`");
    assert_refused(&changed(FIRST, "110.0", "400"), "viewer 2: the fov is 400");
    assert_refused(&changed(FIRST, "[0,1.0,", "[3,1.0,"), "a quad uses picture 3, but there are 1");
}

#[test]
fn a_picture_that_cannot_be_decoded_is_saved_as_it_was() {
    for damage in ["AAAAAA", "!!"] {
        let text = changed(FIRST, "iVBORw", damage).replace('\r', "");
        let map = parse(&text);
        assert_says(&map.warnings[0], "picture 0 is left blank");
        assert_eq!(map.to_fogmap().unwrap(), text);
        assert_says(map.to_uvtt().unwrap().1.join("\n"), "could not be decoded are blank (1 here)");
    }
}
