//! The leak finder.

use fogline::geometry::{Point, direction};
use fogline::map::{Editor, Leak, Map};
use fogline::sight::{Eye, Shape, WallKind};

use crate::support::*;

fn room_with(wkt: &str) -> Map {
    parse(&format!("POLYGON ((0 0, 20 0, 20 20, 0 20)) {wkt}"))
}

/// The place and the width of each leak of up to 0.1.
fn leaks(map: &Map) -> Vec<[f64; 3]> {
    let found = Leak::find(&map.world().unwrap(), 0.1);
    found
        .iter()
        .map(|leak| [leak.place.x, leak.place.y, leak.width].map(|value| (value * 1e6).round() / 1e6))
        .collect()
}

#[test]
fn ends_corners_and_tees_leak_widest_first() {
    assert_eq!(
        leaks(&room_with("MULTILINESTRING ((0 5, 8 5), (8.02 5, 19.96 5))")),
        [[19.98, 5.0, 0.04], [8.01, 5.0, 0.02]]
    );
    assert_eq!(leaks(&room_with("LINESTRING (5 5, 9 5, 9 9, 5 9, 5 5.01)")), [[5.0, 5.005, 0.01]]);
    assert_eq!(
        leaks(&room_with("MULTILINESTRING ((2 5, 18 5), (9 5.000002, 9 9))")),
        [[9.0, 5.000001, 0.000002]]
    );
}

#[test]
fn a_slit_between_solids_is_one_leak() {
    let map = parse("POLYGON ((0 0, 20 0, 20 20, 0 20), (2 2, 9 2, 9 9, 2 9), (9.01 3, 15 3, 15 8, 9.01 8))");
    assert_eq!(leaks(&map), [[9.005, 3.0, 0.01]]);
}

#[test]
fn what_lets_no_sight_through_is_no_leak() {
    let circle: Vec<_> = (0..=2000)
        .map(|step| direction(f64::from(step) * 0.18) + 10.0)
        .map(|at| format!("{} {}", at.x, at.y))
        .collect();
    let cases = [
        ("a doorway", "MULTILINESTRING ((0 5, 8 5), (9 5, 20 5))".to_owned()),
        ("an overshoot", "MULTILINESTRING ((2 5, 18 5), (9 4.99, 9 9))".to_owned()),
        ("a sharp wedge", "LINESTRING (18 5, 2 5, 3 5.01, 4 5.02, 18 5.5)".to_owned()),
        ("a fine curve", format!("LINESTRING ({})", circle.join(","))),
        ("a dead end", "LINESTRING (2 5, 9 5, 9 9, 9.01 9, 9.01 5, 18 5)".to_owned()),
        ("a gap off the floor", "MULTILINESTRING ((30 5, 38 5), (38.01 5, 40 5))".to_owned()),
        ("a gap already walled", "MULTILINESTRING ((2 5, 8 5), (8.01 5, 18 5), (7 5, 9 5))".to_owned()),
    ];
    for (what, wkt) in cases {
        assert_eq!(leaks(&room_with(&wkt)), [[0.0; 3]; 0], "{what}");
    }
}

#[test]
fn a_gap_beside_a_door_leaks_and_one_beside_a_window_does_not() {
    for (kind, expected) in [(WallKind::ShutDoor, 1), (WallKind::OpenDoor, 1), (WallKind::Window, 0)] {
        let mut map = room_with("LINESTRING (0 5, 8 5)");
        map.shapes.push(Shape::wall_of(kind, [[8.01, 5.0], [20.0, 5.0]]));
        assert_eq!(leaks(&map).len(), expected, "{kind:?}");
    }
}

#[test]
fn closing_seals_a_room_at_any_angle_and_distance() {
    let tees = "MULTILINESTRING ((4 5, 16 5), (4 15, 16 15), (5 5.01, 5 14.99), (15 5.01, 15 14.99))";
    for (degrees, offset) in (0..60).map(|step| (f64::from(step) * 7.3, f64::from(step % 3) * 1e6)) {
        let place = |point: Point| direction(degrees).rotate(point) + offset;
        let mut map = room_with(tees);
        map.shapes = map.shapes.into_iter().map(|shape| shape.mapped(place)).collect();
        let mut editor = Editor::new(map).unwrap();
        assert_eq!(editor.close_all_leaks(), Ok(4), "{degrees}");
        let seen = editor.world().see(&Eye::at(place(Point::new(10.0, 5.005)))).unwrap();
        assert!(
            seen.corners().iter().all(|corner| corner.distance(place(Point::splat(10.0))) < 7.1),
            "{degrees}"
        );
        assert!(editor.undo().unwrap() && !editor.can_undo() && editor.leaks().len() == 4);
    }
}
