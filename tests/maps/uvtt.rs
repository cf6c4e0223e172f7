//! Universal VTT.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogline::map::Map;
use fogline::sight::{Role, WallKind};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::*;

const CELLAR: &str = "cellar.dd2vtt";

fn cellar_with(edit: impl FnOnce(&mut Value)) -> Map {
    let mut file: Value = serde_json::from_str(&text_of(CELLAR)).unwrap();
    edit(&mut file);
    parse(&file.to_string())
}

#[test]
fn the_picture_and_the_floor_start_at_the_origin() {
    let map = open(CELLAR);
    assert_eq!(numbers(map.bounds), [10.0, 20.0, 30.0, 30.0]);
    assert_eq!(
        [[11.0, 21.0], [29.0, 29.0]].map(|at| color_at(&map, at)),
        [Some([0, 0, 0, 255]), Some([255, 0, 255, 255])]
    );
    assert_eq!(area(&map, [55.0, 1.0]), 0.0);
}

#[test]
fn walls_objects_and_closed_portals_block() {
    let map = open(CELLAR);
    let world = map.world().unwrap();
    let sees = |y| world.can_see([19.0, y], [21.0, y]).unwrap();
    assert_eq!((area(&map, [12.0, 23.5]), sees(22.0), sees(26.0)), (12.0, false, true));
    assert_eq!(map.shapes.last().unwrap().role(), Role::Wall(WallKind::OpenDoor));
    assert!(area(&open_walls(CELLAR, &["line_of_sight"]), [12.0, 23.5]) > 12.0);
}

#[test]
fn gaps_of_up_to_a_fiftieth_of_a_cell_are_closed() {
    let leaks = |end: &str| {
        let map = parse(&changed(CELLAR, "22.003906", end));
        (area(&map, [12.0, 22.01]) > 12.0, map.leaks(&map.world().unwrap()).len())
    };
    assert_eq!([leaks("22.019"), leaks("22.03")], [(false, 0), (true, 1)]);
}

#[test]
fn format_0_2_has_no_objects_and_later_ones_are_refused() {
    let old = cellar_with(|file| {
        file["format"] = json!(0.2);
        file.as_object_mut().unwrap().remove("objects_line_of_sight");
    });
    assert_eq!(old.shapes.len(), open(CELLAR).shapes.len() - 1);
    assert_refused(&changed(CELLAR, "0.3,", "7.1,"), "Universal VTT version `7.1` is unknown");
    assert_refused(&changed(CELLAR, r#""x": 11, "y": 26"#, r#""x": 11"#), ":5:54: missing field `y`");
}

#[test]
fn colours_have_alpha_first_and_no_lights_is_not_black() {
    let map = open(CELLAR);
    let light = map.lights[0];
    assert_eq!((light.range, light.intensity, light.color[0], light.color[2]), (4.5, 0.5, 1.0, 0.0));
    assert_near(light.color[1].into(), 0.21586, 1e-4);
    assert_eq!(map.ambient, [0.0, 0.0, light.color[1]]);
    assert_eq!(cellar_with(|file| file["lights"] = json!([])).ambient, [1.0; 3]);
}

#[test]
fn the_picture_is_png_webp_jpeg_or_missing_and_may_outgrow_a_texture() {
    for (format, width) in [(ImageFormat::Png, 20_000), (ImageFormat::WebP, 9000), (ImageFormat::Jpeg, 16)] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbImage::from_pixel(width, 8, Rgb([255; 3])).write_to(&mut bytes, format).unwrap();
        let map = cellar_with(|file| file["image"] = json!(STANDARD.encode(bytes.get_ref())));
        assert_eq!((map.art.pictures[0].width, color_at(&map, [15.0, 25.0])), (width, Some([255; 4])));
    }
    let empty = cellar_with(|file| file["image"] = json!(""));
    assert!(empty.art.quads.is_empty() && empty.warnings.is_empty());
    let damaged = cellar_with(|file| file["image"] = json!("iVBORw0KGgoAAAAN"));
    assert_says(&damaged.warnings[0], "the picture is left out");
    assert_eq!(damaged.shapes, empty.shapes);
}

#[test]
fn a_picture_past_the_limit_is_left_out_undecoded() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbImage::new(1, 1).write_to(&mut bytes, ImageFormat::Bmp).unwrap();
    bytes.get_mut()[18..26].copy_from_slice([30_000_u32.to_le_bytes(); 2].as_flattened());
    let map = cellar_with(|file| file["image"] = json!(STANDARD.encode(bytes.get_ref())));
    assert_says(&map.warnings[0], "at 30000 by 30000 it takes the art past the limit");
}
