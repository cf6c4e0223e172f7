//! Tiled.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use fogline::map::Map;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::*;

const YARD: &str = "yard.tmx";
const SQUARE: &str = r#"tilewidth="10" tileheight="10""#;
const DIAMOND: &str = r#"orientation="isometric" tilewidth="20" tileheight="10""#;
/// The tile whose collision shape is 4 by 2 in its top left corner.
const SHAPED: u32 = 3;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A map of 2 by 2 cells on the yard's tileset.
fn tmx(grid: &str, content: &str) -> String {
    format!(r#"<map width="2" height="2" {grid}><tileset firstgid="1" source="yard.tsx"/>{content}</map>"#)
}

fn level(grid: &str, content: &str) -> Map {
    beside_fixtures(&tmx(grid, content)).unwrap()
}

fn layer(name: &str, [a, b, c, d]: [u32; 4]) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{a},{b},{c},{d}</data></layer>"#
    )
}

fn wall_objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Obstacles">{objects}</objectgroup>"#)
}

/// A map whose tileset has `extra` attributes or children put in place of `old`.
fn with_tileset(old: &str, extra: &str, grid: &str, content: &str) -> Map {
    let folder = Folder::new();
    folder.write("yard.tsx", &changed("yard.tsx", old, extra));
    Map::open(folder.write("map.tmx", &tmx(grid, content))).unwrap()
}

#[test]
fn a_named_layer_comes_before_collides_and_that_before_collision_shapes() {
    let yard = open(YARD);
    assert_eq!(boxes(&yard), [[20.0, 0.0, 30.0, 30.0]]);
    assert_eq!(
        choices(&yard),
        [
            ("Ground", 12, false),
            ("Triggers", 1, false),
            ("tiles/collides", 3, true),
            ("tiles/collision shapes", 1, false),
            ("class/exit", 1, false)
        ]
    );
    let named = beside_fixtures(&changed(YARD, r#""Triggers""#, r#""COLLIDERS" visible="0""#)).unwrap();
    assert_eq!(boxes(&named), [[0.0, 20.0, 10.0, 30.0]]);
    assert_eq!(named.rule, "layers named like walls: `COLLIDERS`");
    assert_eq!(boxes(&open_walls(YARD, &["EXIT"])), boxes(&named));
    assert_eq!(boxes(&level(SQUARE, &layer("Ground", [1, 0, 0, SHAPED]))), [[10.0, 10.0, 14.0, 12.0]]);
    assert_eq!(level(SQUARE, &layer("Ground", [1; 4])).warnings, ["the map has no walls"]);
}

#[test]
fn a_tileset_needs_no_count_or_image_size() {
    let yard = open(YARD);
    assert_eq!([[21.5, 2.5], [39.5, 29.5]].map(|at| sheet_pixel(&yard, at)), [Some([11, 2]), Some([19, 19])]);
    assert_eq!(yard.side_files, [fixture("sheet.png"), fixture("yard.tsx")]);
    let spaced = with_tileset(
        SQUARE,
        r#"tilewidth="8" tileheight="8" margin="1" spacing="2""#,
        SQUARE,
        &layer("a", [4, 0, 0, 0]),
    );
    assert_eq!(sheet_pixel(&spaced, [0.5, 2.5]), Some([11, 11]));
}

#[test]
fn flips_move_collision_shapes_with_the_art_diagonal_first() {
    let cases = [
        (FLIP_X, [6.0, 0.0, 10.0, 2.0], [9.5, 0.5]),
        (FLIP_Y, [0.0, 8.0, 4.0, 10.0], [0.5, 9.5]),
        (DIAGONAL, [0.0, 0.0, 2.0, 4.0], [0.5, 0.5]),
        (DIAGONAL | FLIP_X, [8.0, 0.0, 10.0, 4.0], [9.5, 0.5]),
        (DIAGONAL | FLIP_Y, [0.0, 6.0, 2.0, 10.0], [0.5, 9.5]),
    ];
    for (flips, expected, first_pixel) in cases {
        let map = level(SQUARE, &layer("Ground", [SHAPED | flips, 0, 0, 0]));
        assert_eq!((boxes(&map), sheet_pixel(&map, first_pixel)), (vec![expected], Some([0, 10])));
    }
}

#[test]
fn tile_objects_anchor_and_turn_at_the_bottom_left_unless_told_otherwise() {
    let object = |turn| {
        wall_objects(&format!(r#"<object gid="1" x="5" y="8" width="6" height="4" rotation="{turn}"/>"#))
    };
    assert_eq!(boxes(&level(SQUARE, &object(0))), [[5.0, 4.0, 11.0, 8.0]]);
    assert_eq!(boxes(&level(SQUARE, &object(90))), [[5.0, 8.0, 9.0, 14.0]]);
    for (alignment, expected) in [
        ("topleft", [5.0, 8.0, 11.0, 12.0]),
        ("center", [2.0, 6.0, 8.0, 10.0]),
        ("right", [-1.0, 6.0, 5.0, 10.0]),
    ] {
        let map =
            with_tileset(r#"name="yard""#, &format!(r#"objectalignment="{alignment}""#), SQUARE, &object(0));
        assert_eq!(boxes(&map), [expected]);
    }
}

#[test]
fn shapes_of_objects_and_their_templates() {
    let folder = Folder::new();
    folder.write("post.tx", r#"<template><object width="4" height="2"><ellipse/></object></template>"#);
    let objects = r#"<object template="post.tx" x="1" y="1" height="6"/>
        <object x="10" y="2" rotation="90"><polyline points="0,0 5,0"/></object>
        <object x="12" y="3"><polygon points="0,0 4,0 0,4"/></object>
        <object x="1" y="10" width="8" height="2"><capsule/></object>
        <object x="3" y="13" width="9" height="9"><text>wall</text></object>"#;
    let map = Map::open(folder.write("map.tmx", &tmx(SQUARE, &wall_objects(objects)))).unwrap();
    assert_eq!(
        boxes(&map),
        [[1.0, 1.0, 5.0, 7.0], [10.0, 2.0, 10.0, 7.0], [12.0, 3.0, 16.0, 7.0], [1.0, 10.0, 9.0, 12.0]]
    );
    let covered = 6.0 * std::f64::consts::PI + 8.0 + (12.0 + std::f64::consts::PI);
    assert_near(400.0 - open_area(&map.world().unwrap()), covered, 2e-3);
}

#[test]
fn groups_add_offsets_and_multiply_opacity_and_tint() {
    let inner = format!(
        r##"<group name="b" offsetx="2" opacity="0.5" tintcolor="#00ff00">{}</group>"##,
        layer("c", [4, 0, 0, 0])
    );
    let map = level(
        SQUARE,
        &format!(r#"<group name="Walls" offsetx="1" offsety="4" opacity="0.5">{inner}</group>"#),
    );
    assert_eq!((boxes(&map), &*map.choices[0].name), (vec![[3.0, 4.0, 13.0, 14.0]], "Walls/b/c"));
    assert_eq!((map.art.quads[0].opacity, sheet_pixel(&map, [3.5, 4.5])), (0.25, Some([0, 10])));
    let hidden = level(SQUARE, &format!(r#"<group name="Walls" visible="0">{inner}</group>"#));
    assert_eq!((boxes(&hidden).len(), hidden.art.quads.len()), (1, 0));
}

#[test]
fn chunks_can_be_negative_and_far_apart() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="-2" width="2" height="2">0,0,0,1</chunk>"#);
    let content = format!(
        r#"<layer name="wall"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-2),
        chunk(1_000_000)
    );
    let map = level(&format!(r#"{SQUARE} infinite="1""#), &content);
    assert_eq!(numbers(map.bounds), [-20.0, -20.0, 10_000_020.0, 0.0]);
    assert_eq!(boxes(&map), [[-10.0, -10.0, 0.0, 0.0], [10_000_010.0, -10.0, 10_000_020.0, 0.0]]);
}

#[test]
fn large_tiles_stand_on_the_bottom_left_of_their_cell() {
    let (small, tiles) = (r#"tilewidth="5" tileheight="5""#, layer("Ground", [0, 0, SHAPED, 0]));
    assert_eq!(boxes(&level(small, &tiles)), [[0.0, 0.0, 4.0, 2.0]]);
    assert_eq!(
        boxes(&with_tileset("<image", r#"<tileoffset x="1" y="3"/><image"#, small, &tiles)),
        [[1.0, 3.0, 5.0, 5.0]]
    );
    assert_eq!(
        boxes(&with_tileset(r#"name="yard""#, r#"tilerendersize="grid""#, small, &tiles)),
        [[0.0, 5.0, 2.0, 6.0]]
    );
}

#[test]
fn each_orientation_puts_its_cells_where_tiled_draws_them() {
    let staggered = |kind, axis, index| {
        format!(
            r#"orientation="{kind}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="4" tilewidth="20" tileheight="10""#
        )
    };
    // The grid, its bounds' far corner, and the box and the area of the cell in column 1, row 0.
    let cases = [
        (DIAMOND.to_owned(), [40.0, 20.0], [20.0, 5.0, 40.0, 15.0], 100.0),
        (staggered("staggered", "y", "odd"), [50.0, 15.0], [20.0, 0.0, 40.0, 10.0], 100.0),
        (staggered("staggered", "x", "odd"), [30.0, 25.0], [10.0, 5.0, 30.0, 15.0], 100.0),
        (staggered("hexagonal", "y", "even"), [50.0, 17.0], [30.0, 0.0, 50.0, 10.0], 140.0),
        (staggered("hexagonal", "x", "even"), [32.0, 25.0], [12.0, 0.0, 32.0, 10.0], 120.0),
    ];
    for (grid, [width, height], cell, cell_area) in cases {
        let map = level(&grid, &layer("walls", [0, 1, 0, 0]));
        assert_eq!((numbers(map.bounds), boxes(&map)), ([0.0, 0.0, width, height], vec![cell]), "{grid}");
        assert_eq!(sheet_pixel(&map, [cell[0] + 0.5, cell[3] - 0.5]), Some([0, 9]));
        let full = level(&grid, &layer("walls", [1; 4])).world().unwrap();
        assert_eq!(open_area(&full), width * height - 4.0 * cell_area, "{grid}");
    }
}

#[test]
fn isometric_objects_are_projected() {
    let cell = level(DIAMOND, &wall_objects(r#"<object x="10" y="0" width="10" height="10"/>"#));
    assert_eq!(boxes(&cell), [[20.0, 5.0, 40.0, 15.0]]);
    let tile = level(DIAMOND, &wall_objects(r#"<object gid="1" x="10" y="10"/>"#));
    assert_eq!(boxes(&tile), [[15.0, 0.0, 25.0, 10.0]]);
}

#[test]
fn every_encoding_reads_alike() {
    let bytes = [0_u32, 1, 1 | FLIP_X, 0].map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(vec![], Compression::fast()), GzEncoder::new(vec![], Compression::fast()));
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = compress_to_vec(&bytes[..], CompressionLevel::Fastest);
    let packed =
        [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
            .map(|(name, bytes)| {
                format!("<data encoding='base64' compression='{name}'>\n {}\n</data>", STANDARD.encode(bytes))
            });
    let plain = "<data><tile/><tile gid='1'/><tile gid='2147483649'/><tile gid='0'/></data>".to_owned();
    let expected = level(SQUARE, &layer("wall", [0, 1, 1 | FLIP_X, 0]));
    for data in packed.into_iter().chain([plain]) {
        let map = level(SQUARE, &format!("<layer name='wall' width='2' height='2'>{data}</layer>"));
        assert_eq!((&map.shapes, &map.art), (&expected.shapes, &expected.art), "{data}");
    }
}

#[test]
fn missing_art_is_a_warning_and_a_missing_tileset_an_error() {
    let map = with_tileset("sheet.png", "gone.png", SQUARE, &layer("Ground", [2, 0, 0, 0]));
    assert_says(&map.warnings[0], "the image `gone.png` is left out: there is no file at");
    assert!(boxes(&map).len() == 1 && map.side_files[0].ends_with("gone.png"));
    assert_refused(
        &changed(YARD, "yard.tsx", "gone.tsx"),
        "map.txt:3:2: the tileset `gone.tsx` cannot be used",
    );
}

#[test]
fn errors_name_the_place_and_the_cause() {
    assert_refused(&changed(YARD, "1.10", "2.0"), ":2:1: TMX version `2.0` is unknown");
    assert_refused(&changed(YARD, "orthogonal", "polar"), "the orientation `polar` is unknown");
    assert_refused(&changed(YARD, ",4\n", "\n"), ":5:3: the layer `Ground`: it holds 11 of its 12 cells");
    assert_refused(&changed(YARD, r#"y="20""#, r#"y="NaN""#), ":12:3: `y` cannot be `NaN`");
    assert_refused(
        &changed(YARD, r#"height="3""#, r#"height="99999999""#),
        "past the limit of 67108864 cells",
    );
    assert_refused(r#"{"tiledversion": "1.10", "layers": []}"#, "File > Export As and the .tmx format");
}
