//! Walking into walls.

use fogline::geometry::Point;
use fogline::sight::{Shape, WallKind, World};

use crate::brute::Brute;
use crate::tangle::{KINDS, for_seeds, room};

#[test]
fn a_body_slides_along_a_wall() {
    let end = World::new([room()]).unwrap().slide([7.0, 0.0], [3.0, 3.0], 0.5).unwrap();
    assert!(end.distance(Point::new(7.5, 3.0)) < 1e-3, "{end}");
}

#[test]
fn each_kind_stops_what_it_should() {
    let stops = |kind| {
        let world = World::new([room(), Shape::wall_of(kind, [[-8.0, 0.0], [8.0, 0.0]])]).unwrap();
        let hides = |y: f64| !world.can_see([0.0, y], [0.0, -y]).unwrap();
        [world.slide([0.0, 2.0], [0.0, -1e3], 0.1).unwrap().y > 0.0, hides(2.0), hides(-2.0)]
    };
    let (all, none, movement) = ([true; 3], [false; 3], [true, false, false]);
    let expected = [all, all, none, movement, [false, true, true], [true, false, true], movement, movement];
    assert_eq!(KINDS.map(stops), expected);
}

#[test]
fn no_short_step_passes_a_wall() {
    for_seeds(100, |dice| {
        let shapes = dice.tangle(&[WallKind::Plain]);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let (mut position, mut heading) = (dice.point(), Point::X);
        for step in 0..if brute.is_open(position) { 600 } else { 0 } {
            if step % 40 == 0 {
                heading = dice.point().normalize();
            }
            let next = world.slide(position, heading * 0.1, 0.25).unwrap();
            assert!(next == position || brute.sees(&fogline::sight::Eye::at(position), next));
            position = next;
        }
    });
}
