//! Universal VTT, GeoJSON and SVG output.

use fogline::geometry::Rect;
use fogline::map::Map;
use fogline::sight::{Eye, Visibility};
use serde_json::{Value, json};

use crate::support::*;

fn through_uvtt(map: &Map) -> Map {
    parse(&map.to_uvtt().unwrap().0)
}

fn seen(map: &Map, eyes: &[[f64; 2]]) -> Vec<Visibility> {
    let world = map.world().unwrap();
    eyes.iter().map(|&at| world.see(&Eye::at(map.to_world(at))).unwrap()).collect()
}

#[test]
fn universal_vtt_comes_back_as_it_went() {
    let map = open("cellar.dd2vtt");
    let (back, (text, notes)) = (through_uvtt(&map), map.to_uvtt().unwrap());
    assert_eq!(
        (&back.shapes, &back.lights, back.ambient, &back.art),
        (&map.shapes, &map.lights, map.ambient, &map.art)
    );
    assert_eq!(back.to_uvtt().unwrap(), (text, vec![]));
    assert_eq!(notes, ["in Universal VTT, the outlines of objects are written as walls (1 here)"]);
}

#[test]
fn what_only_a_tabletop_uses_goes_back_to_it() {
    let place = |x: u8, y: u8| json!({"x": x, "y": y});
    let lamp = json!({"position": place(1, 1), "range": 2.5, "intensity": 0.6, "color": "ffff8000", "shadows": false});
    for lights in [vec![lamp], vec![]] {
        let file = json!({
            "resolution": {"map_origin": place(0, 0), "map_size": place(8, 8), "pixels_per_grid": 150},
            "portals": [{
                "position": place(4, 3), "bounds": [place(4, 2), place(4, 4)],
                "rotation": 4.712, "closed": true, "freestanding": true,
            }],
            "environment": {"baked_lighting": true, "ambient_light": "ff202040"},
            "lights": lights,
        });
        let back: Value = serde_json::from_str(&parse(&file.to_string()).to_uvtt().unwrap().0).unwrap();
        file.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&back[field], value));
    }
}

#[test]
fn tiles_become_one_picture_and_solids_outlines_in_cells() {
    let back = through_uvtt(&open("yard.tmx"));
    assert_eq!((numbers(back.bounds), area(&back, [0.5, 0.5])), ([0.0, 0.0, 4.0, 3.0], 6.0));
    assert_eq!(
        [[2.15, 0.25], [3.95, 2.95]].map(|at| sheet_pixel(&back, at)),
        [Some([11, 2]), Some([19, 19])]
    );
    assert_eq!(sheet_pixel(&through_uvtt(&open("keep.ldtk")), [-0.95, 0.05]), Some([19, 0]));
    let notes = open("version-1.fogmap").to_uvtt().unwrap().1;
    assert_says(notes.join("\n"), "low walls are left out (1 here)");
}

#[test]
fn north_stays_up_in_universal_vtt() {
    let back = through_uvtt(&open("block.geojson"));
    // The fence runs along the south of the block.
    let fence = back.shapes.last().unwrap().bounds();
    assert!(fence.min.y > back.bounds.center().y && back.bounds.size().fract().max_element() == 0.0);
    assert_near(fence.size().x * 1.524, 2.0 * 55.8, 1e-3);
}

#[test]
fn geojson_is_in_the_files_own_coordinates() {
    let map = open("block.geojson");
    let polygons = seen(&map, &[[10.0015, 60.0015], [10.0005, 60.0005]]);
    let file: Value = serde_json::from_str(&map.visibility_geojson(&polygons)).unwrap();
    let (courtyard, indoors) = (&file["features"][0], &file["features"][1]);
    let ring: Vec<[f64; 2]> =
        serde_json::from_value(courtyard["geometry"]["coordinates"][0].clone()).unwrap();
    assert_eq!(numbers(Rect::around(ring.iter().map(|&at| at.into()))), [10.001, 60.001, 10.002, 60.002]);
    assert!(ring.first() == ring.last() && indoors["geometry"].is_null());
    assert_eq!(courtyard["properties"]["area"], polygons[0].area());
}

#[test]
fn svg_overlays_the_map_and_users_text_stays_text() {
    let mut map = open("flat.svg");
    map.name = "</title><script>&\u{7}".to_owned();
    let text = map.visibility_svg(&seen(&map, &[[30.0, 10.0]]));
    let tree = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        tree.descendants().find(|node| node.has_tag_name("title")).unwrap().text(),
        Some("</title><script>& ")
    );
    let back = parse(&text);
    assert_eq!((back.bounds, area(&back, [30.0, 10.0])), (map.bounds, 1700.0));

    let odd =
        parse(r#"{"type": "Point", "coordinates": [1, 2], "crs": {"properties": {"name": "a\"},\\"}}}"#);
    assert_eq!(parse(&odd.visibility_geojson(&[])).coordinates, odd.coordinates);
}
