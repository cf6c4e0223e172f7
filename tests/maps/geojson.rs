//! GeoJSON.

use fogline::geometry::Point;
use fogline::map::{Coordinates, Map};
use serde_json::{Value, json};

use crate::support::*;

const BLOCK: &str = "block.geojson";
/// Between the meridians and the parallels a thousandth of a degree apart at 60° north, in metres.
const COURTYARD: f64 = 55.8 * 111.41;

fn polygons(crs: &str, rings: &[Value]) -> Map {
    let coordinates: Vec<_> = rings.iter().map(|ring| [ring]).collect();
    let crs = (!crs.is_empty()).then(|| json!({"type": "name", "properties": {"name": crs}}));
    parse(&json!({"type": "MultiPolygon", "coordinates": coordinates, "crs": crs}).to_string())
}

fn square(x: f64, y: f64, side: f64) -> Value {
    json!([[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]])
}

#[test]
fn degrees_become_metres_and_courtyards_are_open() {
    let map = open(BLOCK);
    assert_near(area(&map, [10.0012, 60.0018]), COURTYARD, 1e-3);
    assert_eq!(area(&map, [10.0005, 60.0005]), 0.0);
    let north = map.to_world([10.0, 60.002]);
    assert!(
        map.is_y_up() && north.y > 0.0 && map.to_file(north).abs_diff_eq(Point::new(10.0, 60.002), 1e-12)
    );
    assert_eq!(
        map.world().unwrap().can_see(map.to_world([10.004, 59.9999]), map.to_world([10.004, 60.001])),
        Ok(false)
    );
}

#[test]
fn roofs_carports_and_cellars_are_skipped_unless_picked() {
    for tag in [r#""building": "carport""#, r#""building": "yes", "location": "underground""#] {
        assert_eq!(parse(&changed(BLOCK, r#""building": "roof""#, tag)).shapes, open(BLOCK).shapes);
    }
    assert_near(area(&open_walls(BLOCK, &["polygons"]), [10.0012, 60.0018]), COURTYARD / 2.0, 1e-3);
}

#[test]
fn only_known_names_mean_degrees() {
    let small = [square(10.0, 60.0, 0.001)];
    for crs in ["EPSG:4326", "urn:ogc:def:crs:EPSG::4326", "urn:ogc:def:crs:OGC:1.3:CRS84"] {
        assert_eq!(polygons(crs, &small).shapes, polygons("", &small).shapes);
    }
    let far = [square(255_787.25, 6_741_075.125, 10.0)];
    let lambert = polygons("EPSG:2154", &far);
    assert_eq!(boxes(&lambert), [[255_787.25, 6_741_075.125, 255_797.25, 6_741_085.125]]);
    assert_eq!(lambert.coordinates, Coordinates::Projected { crs: Some("EPSG:2154".to_owned()) });
    let unnamed = polygons("", &far);
    assert_says(&unnamed.warnings[0], "is no longitude and latitude");
    assert_eq!(unnamed.shapes, lambert.shapes);
}

#[test]
fn rings_may_overlap_share_edges_or_cross_themselves() {
    let bow_tie = json!([[0, 20], [10, 30], [10, 20], [0, 30], [0, 20]]);
    let rings = [
        square(0.0, 0.0, 10.0),
        square(10.0, 0.0, 10.0),
        square(15.0, 5.0, 10.0),
        bow_tie,
        json!([[1, 1], [1, 1]]),
    ];
    let map = polygons("EPSG:3857", &rings);
    let world = map.world().unwrap();
    assert_eq!(map.bounds.size().element_product() - open_area(&world), 275.0 + 50.0);
    assert_eq!(world.can_see([10.0, -1.0], [10.0, 11.0]), Ok(false));
}

#[test]
fn a_map_may_lie_across_the_date_line() {
    let map = polygons("", &[square(179.998, 0.0, 0.001), square(-179.999, 0.0, 0.001)]);
    assert_near(map.bounds.size().x, 1.2 * 4.0 * 111.32, 1e-3);
    assert_near(map.to_file(map.to_world([-179.9995, 0.0])).x, -179.9995, 1e-12);
}

#[test]
fn an_empty_collection_opens_and_a_broken_one_says_where() {
    assert_eq!(parse(r#"{"type": "FeatureCollection", "features": []}"#).warnings, ["the map has no walls"]);
    assert_refused(&changed(BLOCK, "LineString", "Curve"), ":11:");
    assert_refused(&changed(BLOCK, "[10.005, 60]", "[10.005]"), "position");
}
