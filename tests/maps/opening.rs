//! What holds for every format.

use std::sync::{Arc, Mutex};

use fogline::map::{Format, MAX_FILE_BYTES, Map, OpenOptions};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::*;

#[test]
fn formats_are_told_by_content_however_the_file_was_saved() {
    let formats =
        [Format::UniversalVtt, Format::Tiled, Format::Ldtk, Format::Svg, Format::GeoJson, Format::Fogmap];
    for (name, format) in FIXTURES.into_iter().zip(formats) {
        let map = beside_fixtures(&format!("\u{feff}\r\n{}", text_of(name).replace('\n', "\r\n"))).unwrap();
        assert_eq!((map.format, map.shapes, map.warnings), (format, open(name).shapes, vec![]));
    }
}

#[test]
fn what_is_no_map_is_told_so() {
    assert_refused(r#"{"name": "package"}"#, "this JSON is not a fogmap");
    assert_refused("<html></html>", "1:1: expected `svg` or Tiled's `map`, found `html`");
    assert_refused("Dear diary", "expected a map: fogmap, Universal VTT");
    assert_refused(&text_of("yard.tsx"), "open the .tmx file");
}

#[test]
fn a_truncated_file_is_refused_at_a_place() {
    for text in FIXTURES.map(text_of) {
        for length in (1..text.trim_end().len()).step_by(7) {
            let error = Map::parse("m", &text[..length]).unwrap_err();
            assert!(error.place.is_some(), "{error}");
        }
        assert_refused(&text[..text.rfind("\n ").unwrap()], "may have been cut short");
    }
}

#[test]
fn odd_numbers_never_panic() {
    let odd = ["0", "-1", "0.5", "1e39", "1e300", "-2147483648", "2147483647", "4294967295", "null", ""];
    let (folder, mut dice) = (Folder::new(), StdRng::seed_from_u64(1));
    for name in FIXTURES.into_iter().chain(["yard.tsx"]) {
        let text = text_of(name);
        let starts: Vec<_> =
            text.match_indices(|letter: char| letter.is_ascii_digit()).map(|found| found.0).collect();
        for _ in 0..if name == "flat.svg" { 60 } else { 400 } {
            let start = starts[dice.random_range(..starts.len())];
            let damaged = [&text[..start], odd[dice.random_range(..odd.len())], &text[start + 1..]].concat();
            folder.write(name, &damaged);
            match Map::open(folder.path(&name.replace(".tsx", ".tmx"))) {
                Ok(map) => {
                    assert!(map.to_fogmap().is_ok_and(|saved| Map::parse("m", &saved).is_ok()), "{damaged}")
                }
                Err(error) => assert!(!error.cause.is_empty()),
            }
        }
        folder.write(name, &text);
    }
}

#[test]
fn nesting_and_size_are_limited() {
    let groups = |depth| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg'>{}{}</svg>",
            "<g>".repeat(depth),
            "</g>".repeat(depth)
        )
    };
    assert_refused(&groups(50_000), "nest deeper than the limit of 128");
    assert_eq!(parse(&groups(127)).format, Format::Svg);
    let collections = r#"{"type":"GeometryCollection","geometries":["#.repeat(50_000) + &"]}".repeat(50_000);
    assert_refused(&collections, "values nest deeper than the limit of 128");

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_says(Map::open(file.path()).unwrap_err(), "larger than the limit of 512 MiB");
}

#[test]
fn skipping_the_art_changes_no_wall_and_progress_only_grows() {
    for name in FIXTURES {
        let bare = Map::open_with(fixture(name), &OpenOptions::default().without_art()).unwrap();
        let shares = Arc::new(Mutex::new(Vec::new()));
        let heard = shares.clone();
        let options =
            OpenOptions::default().with_progress(move |progress| heard.lock().unwrap().push(progress.share));
        let whole = Map::open_with(fixture(name), &options).unwrap();
        assert_eq!((&bare.shapes, bare.bounds, bare.art.pictures.len()), (&whole.shapes, whole.bounds, 0));
        assert_says(bare.to_fogmap().unwrap_err(), "opened without its art");
        let shares = shares.lock().unwrap();
        assert!(shares.len() > 2 && shares.is_sorted() && shares.ends_with(&[1.0]), "{shares:?}");
    }
}

#[test]
fn the_chosen_names_give_the_same_walls_again() {
    for name in FIXTURES {
        let map = open(name);
        let chosen: Vec<_> =
            choices(&map).into_iter().filter(|choice| choice.2).map(|choice| choice.0).collect();
        assert_eq!(open_walls(name, &chosen).shapes, map.shapes, "{name}");
    }
}

#[test]
fn an_unknown_name_for_the_walls_lists_the_known() {
    let options = OpenOptions::default().with_walls(["Rock"]);
    assert_says(
        Map::open_with(fixture("yard.tmx"), &options).unwrap_err(),
        "called `Rock`; it offers `Ground`, `Triggers`",
    );
    assert_says(
        Map::parse_with("m", "LINESTRING (0 0, 1 1)", &options).unwrap_err(),
        "this WKT map has no layers",
    );
    assert_eq!(open_walls("yard.tmx", &[]).warnings, ["the map has no walls"]);
}

#[test]
fn side_files_come_from_disk_alone() {
    assert_refused(&changed("yard.tmx", "yard.tsx", "https://maps.invalid/yard.tsx"), "never from a URL");
    let map = beside_fixtures(&changed("keep.ldtk", "sheet.png", "https://maps.invalid/sheet.png")).unwrap();
    assert_says(&map.warnings[0], "never from a URL");
    assert_says(Map::parse("m", &text_of("yard.tmx")).unwrap_err(), "not read from a file");
    assert_refused(&changed("yard.tmx", "yard.tsx", "flat.svg"), "flat.svg:2:1: this is no Tiled tileset");
    let map = beside_fixtures(&changed("keep.ldtk", "sheet.png", "yard.tsx")).unwrap();
    assert_says(&map.warnings[0], "it is no PNG");
}
