//! Answers worked out elsewhere: small hard cases, and real maps.

use fogline::geometry::Point;
use fogline::map::Map;
use fogline::sight::Eye;
use serde_json::Value;

use crate::common::{agree, exact_areas, real_maps, wkt_maps};

#[test]
fn the_hard_cases() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/sight-cases.json")).unwrap();
    let point = |value: &Value| Point::new(value[0].as_f64().unwrap(), value[1].as_f64().unwrap());
    assert_eq!(cases.len(), 32);
    for case in cases {
        let name = case["name"].as_str().unwrap();
        let number = |key: &str, default: f64| case[key].as_f64().unwrap_or(default);
        let list = |key: &str| case[key].as_array().unwrap();
        let world = Map::parse(name, case["map"].as_str().unwrap()).unwrap().world().unwrap();
        let eye = Eye::at(point(&case["at"]))
            .with_range(number("range", f64::INFINITY))
            .with_cone(number("facing", 0.0), number("fov", 360.0));
        let seen = world.see(&eye).unwrap();
        let is_right = |area: &Value| agree(area.as_f64().unwrap(), seen.area(), 1e-7);
        assert!(list("area_is_one_of").iter().any(is_right), "{name}: {}", seen.area());
        let unlimited = eye == Eye::at(eye.position);
        for (key, expected) in [("seen", true), ("hidden", false)] {
            for target in list(key).iter().map(point) {
                assert_eq!(seen.contains(target), expected, "{name}: {target}");
                if expected || unlimited {
                    assert_eq!(world.can_see(eye.position, target).unwrap(), expected, "{name}: {target}");
                    let hit = world.cast_ray(eye.position, target - eye.position).unwrap().unwrap();
                    assert_eq!(hit.distance > target.distance(eye.position), expected, "{name}: {target}");
                }
            }
        }
    }
}

#[test]
fn exact_areas_on_real_wkt_maps() {
    let Some(folder) = real_maps("exact areas on real WKT maps") else { return };
    let mut checked = 0;
    for path in wkt_maps(&folder) {
        let world = Map::open(&path).unwrap().world().unwrap();
        for [x, y, expected] in exact_areas(&path) {
            let area = world.see(&Eye::at([x, y])).unwrap().area();
            assert!(agree(area, expected, 1e-9), "{path:?} at {x},{y}: {area} for {expected}");
            checked += 1;
        }
    }
    assert!(checked >= 10_000);
}

#[test]
fn areas_on_real_moving_ai_maps() {
    let Some(folder) = real_maps("areas on real Moving AI maps") else { return };
    let table = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .filter(|row| row.starts_with("movingai/"))
        .map(|row| row.split(',').collect())
        .collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let world = Map::open(folder.join(rows[0][0])).unwrap().world().unwrap();
        for row in rows {
            let [x, y, range, expected, share] =
                [1, 2, 3, 4, 5].map(|cell| row[cell].parse().unwrap_or(f64::INFINITY));
            let area = world.see(&Eye::at([x, y]).with_range(range)).unwrap().area();
            assert!(agree(area, expected, share), "{row:?}: {area}");
        }
    }
}
