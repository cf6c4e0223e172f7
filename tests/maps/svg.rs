//! SVG.

use fogline::map::Map;

use crate::support::*;

const FLAT: &str = "flat.svg";
const PAGE: &str = r#"width="200mm" height="100mm" viewBox="-10 -10 100 50""#;

fn page(content: &str) -> String {
    let spaces =
        r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;
    format!(r#"<svg {spaces} width="100" height="100">{content}</svg>"#)
}

fn drawing(content: &str) -> Map {
    beside_fixtures(&page(content)).unwrap()
}

#[test]
fn dark_fills_and_the_thickest_strokes_block_and_the_drawing_lies_under_them() {
    let map = open(FLAT);
    assert_eq!(boxes(&map), [[0.0, 0.0, 60.0, 30.0], [50.0, 20.0, 60.0, 30.0]]);
    assert_eq!(area(&map, [30.0, 10.0]), 1700.0);
    let colors = [[55.0, 25.0], [0.5, 20.0], [-9.0, -9.0]].map(|at| color_at(&map, at).unwrap());
    assert_eq!(colors, [[34, 34, 34, 255], [0, 0, 0, 255], [238, 238, 255, 255]]);
    assert_eq!(boxes(&open_walls(FLAT, &["table"])), [[5.0, 5.0, 15.0, 10.0]]);
    assert_eq!(boxes(&open_walls(FLAT, &["#cccccc"])).len(), 2);
}

#[test]
fn coordinates_are_user_units_whatever_the_size() {
    let cases = [
        (PAGE, [-10.0, -10.0, 90.0, 40.0]),
        (r#"width="90%" viewBox="-10,-10,100,50""#, [-10.0, -10.0, 90.0, 40.0]),
        (r#"viewBox="-10 -10 100 50" width="30" height="900""#, [-10.0, -10.0, 90.0, 40.0]),
        (r#"width="1in" height="0.5in""#, [0.0, 0.0, 96.0, 48.0]),
        ("", [0.0, 0.0, 90.0, 40.0]),
    ];
    for (size, bounds) in cases {
        let map = parse(&changed(FLAT, PAGE, size));
        assert_eq!((numbers(map.bounds), boxes(&map)), (bounds, boxes(&open(FLAT))), "{size}");
    }
}

#[test]
fn an_id_class_or_label_that_says_wall_comes_first() {
    let line = r#"<path d="M1 2H9" stroke="red" transform="scale(2)"/>"#;
    let group = |name| format!(r#"<g {name}><g>{line}</g></g><rect x="50" width="9" height="9"/>"#);
    for name in [r#"id="Wall-12""#, r#"class="thick walls""#, r#"inkscape:label="Outer walls" id="layer1""#] {
        assert_eq!(boxes(&drawing(&group(name))), [[2.0, 4.0, 18.0, 4.0]], "{name}");
    }
    let room =
        drawing(r#"<rect class="wall" x="10" y="10" width="20" height="20" fill="white" stroke="black"/>"#);
    assert_eq!(area(&room, [15.0, 15.0]), 400.0);
}

#[test]
fn a_bold_legend_does_not_stand_in_for_the_plan() {
    let map = drawing(
        r#"<g fill="none" stroke="black"><path d="M5 5H95V80H5Z"/><path d="M5 90h20v2" stroke-width="4"/></g>"#,
    );
    assert_says(&map.rule, "all dark ink");
    assert_eq!(area(&map, [50.0, 50.0]), 90.0 * 75.0);
}

#[test]
fn backgrounds_dashes_text_and_hidden_ink_are_no_walls() {
    let map = drawing(
        r#"<rect width="100%" height="100%"/><path d="M0 9H99" stroke="black" stroke-dasharray="2"/><text y="50">Hall</text>
        <rect width="9" height="9" opacity="0.2"/><rect width="9" height="9" display="none"/><rect width="9" height="9" visibility="hidden"/>"#,
    );
    assert_eq!(map.warnings, ["the map has no walls"]);
}

#[test]
fn paper_painted_over_a_stroke_is_a_doorway() {
    let (wall, door) = (
        r#"<path d="M50 0V100" stroke="black" stroke-width="2"/>"#,
        r#"<rect x="45" y="40" width="10" height="10" fill="white"/>"#,
    );
    assert_eq!(boxes(&drawing(&[wall, door].concat())), [[50.0, 0.0, 50.0, 40.0], [50.0, 50.0, 50.0, 100.0]]);
    assert_eq!(boxes(&drawing(&[door, wall].concat())).len(), 1);
    assert_eq!(boxes(&drawing(&[wall, &door.replace("45", "50")].concat())).len(), 1);
}

#[test]
fn fill_rules_and_curves_give_the_painted_area() {
    let covered = |content: &str| 10_000.0 - open_area(&drawing(content).world().unwrap());
    let (outer, same_way, against) = ("M10 10h40v40h-40z", "M20 20h10v10h-10z", "M20 20v10h10v-10z");
    assert_eq!(covered(&format!(r#"<path d="{outer}{same_way}"/>"#)), 1600.0);
    assert_eq!(covered(&format!(r#"<path d="{against}{outer}"/>"#)), 1500.0);
    assert_eq!(covered(&format!(r#"<path d="{outer}{same_way}" fill-rule="evenodd"/>"#)), 1500.0);
    let (apart, island) = ("M60 60h20v20h-20z", "M22 22h5v5h-5z");
    assert_eq!(
        covered(&format!(r#"<path d="{outer}{same_way}{apart}{island}" fill-rule="evenodd"/>"#)),
        1925.0
    );
    assert_eq!(covered(&format!(r#"<path d="{outer}{against}{apart}{island}"/>"#)), 1925.0);
    assert_near(covered(r#"<circle cx="50" cy="50" r="20"/>"#), 400.0 * std::f64::consts::PI, 2e-3);
}

#[test]
fn linked_images_are_drawn_watched_and_missed() {
    let image = |name| {
        drawing(&format!(
            r#"<image href="{name}" width="100" height="100" image-rendering="optimizeSpeed"/>"#
        ))
    };
    let map = image("sheet.png");
    assert_eq!((sheet_pixel(&map, [52.0, 22.0]), map.side_files.len()), (Some([10, 4]), 1));
    assert_eq!(image("%73heet%2Epng").art, map.art);
    assert_says(&image("pl%C3%A4n.png").warnings[1], "the image `plän.png` is left out");
    assert_says(&image("gone.png").warnings[1], "the image `gone.png` is left out");
    assert_says(&image("https://maps.invalid/a.png").warnings[1], "never from a URL");
}
