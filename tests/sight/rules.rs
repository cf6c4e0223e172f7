//! Single rules, each on the smallest world that shows it.

use fogline::geometry::{Point, Rect};
use fogline::sight::{Border, Eye, Shape, SightError, Struck, WallKind, World};

use crate::common::agree;
use crate::tangle::room;

fn area(shapes: impl IntoIterator<Item = Shape>, eye: Eye) -> f64 {
    World::new(shapes).unwrap().see(&eye).unwrap().area()
}

#[test]
fn bad_values_are_named() {
    let world = World::new([room()]).unwrap();
    let eye = Eye::at([0.0, 0.0]);
    let message = |eye: Eye| world.see(&eye).unwrap_err().to_string();
    assert_eq!(message(eye.with_range(-2.0)), "the range is -2.0, but must be 0 or more");
    assert!(message(eye.with_cone(0.0, -5.0)).starts_with("the fov is -5.0"));
    assert!(message(eye.with_cone(f64::INFINITY, 5.0)).starts_with("the facing is inf"));
    assert!(message(Eye::at([f64::NAN, 0.0])).starts_with("a coordinate of the eye is NaN"));
    assert!(World::new([Shape::wall([[0.0, 0.0], [1e300, 0.0]])]).unwrap_err().to_string().contains("1e300"));
    assert!(
        world.can_see([0.0, 0.0], [0.0, f64::NAN]).is_err()
            && world.cast_ray([0.0, 0.0], [0.0, 0.0]).is_err()
    );
}

#[test]
fn too_many_crossings_are_refused() {
    let lines = (0..1500).map(f64::from).flat_map(|i| [[[i, -1.0], [i, 1500.0]], [[-1.0, i], [1500.0, i]]]);
    assert_eq!(World::new(lines.map(Shape::wall)).unwrap_err(), SightError::TooManyCrossings);
}

#[test]
fn an_endless_world_ends_only_at_the_range() {
    let (world, eye) = (World::default(), Eye::at([1e9, -3.0]));
    assert_eq!(world.see(&eye).unwrap().area(), f64::INFINITY);
    assert_eq!(world.cast_ray(eye.position, [1.0, 2.0]).unwrap(), None);
    let disc = world.see(&eye.with_range(2.0)).unwrap();
    assert!(agree(disc.area(), 4.0 * std::f64::consts::PI, 1e-14));
    assert_eq!(
        disc.sides().map(|side| (side.border, side.sweep)).collect::<Vec<_>>(),
        [(Border::Rim, 360.0)]
    );
    assert!(disc.contains([1e9 - 1.9, -3.0]) && !disc.contains([1e9 - 1.5, -1.5]));
}

#[test]
fn no_range_or_no_cone_sees_nothing() {
    let eye = Eye::at([1.0, 2.0]);
    assert_eq!([eye.with_range(0.0), eye.with_cone(10.0, 0.0)].map(|eye| area([room()], eye)), [0.0; 2]);
}

#[test]
fn floors_join_along_a_shared_edge() {
    let floor = |x: f64| Shape::floor(Rect::new([x, 0.0], [x + 2.0, 1.0]).corners());
    assert_eq!(area([floor(0.0), floor(2.0), floor(3.0)], Eye::at([0.5, 0.5])), 5.0);
}

#[test]
fn a_solid_with_no_area_is_a_wall() {
    assert_eq!(area([room(), Shape::solid([[4.0, -8.0], [4.0, 8.0]])], Eye::at([0.0, 0.0])), 192.0);
}

#[test]
fn a_wall_in_line_with_the_eye_leaves_no_trace() {
    let world = World::new([room(), Shape::wall([[2.0, 0.0], [6.0, 0.0]])]).unwrap();
    for x in [0.0, 2.0] {
        assert_eq!(world.see(&Eye::at([x, 0.0])).unwrap().corners().len(), 4);
    }
}

#[test]
fn a_junction_that_rounding_parted_leaves_no_spike() {
    // In binary, (0.1, 0.3) is not quite on the line y = 3x.
    let walls = [
        Shape::wall([[-1.0, -3.0], [1.0, 3.0]]),
        Shape::wall([[0.1, 0.3], [5.0, 0.3]]),
        Shape::wall([[0.1, 0.3], [-5.0, 0.3]]),
    ];
    let circle = (0..=12).map(|i| Point::from_angle(std::f64::consts::TAU * f64::from(i) / 12.0));
    for (shapes, eye, reach) in
        [(walls.to_vec(), [0.0, -1.0], 0.31), (vec![Shape::wall(circle)], [0.0, -1e-16], 1.0)]
    {
        let seen = World::new(shapes.into_iter().chain([room()])).unwrap().see(&Eye::at(eye)).unwrap();
        let near_axes =
            seen.corners().iter().filter(|corner| corner.y > -0.1 && corner.abs().min_element() < 0.8);
        assert!(near_axes.clone().count() > 0 && near_axes.clone().all(|corner| corner.y <= reach));
        assert!(reach < 1.0 || seen.bounds().max.x <= 1.0);
    }
}

#[test]
fn two_low_walls_that_share_a_corner_count_once() {
    let hedge = |points: [[f64; 2]; 2]| Shape::wall_of(WallKind::Low, points);
    let hedges =
        [hedge([[2.0, 0.0], [3.0, 1.0]]), hedge([[2.0, 0.0], [3.0, -1.0]]), hedge([[5.0, -1.0], [5.0, 1.0]])];
    let world = World::new(hedges).unwrap();
    assert_eq!([4.0, 6.0].map(|x| world.can_see([0.0, 0.0], [x, 0.0]).unwrap()), [true, false]);
}

#[test]
fn a_hit_names_its_shape() {
    let mut world = World::new([room()]).unwrap();
    world.add(Shape::wall_of(WallKind::Window, [[3.0, -1.0], [3.0, 1.0]])).unwrap();
    let wall = world.add(Shape::wall([[3.0, -2.0], [3.0, 2.0]])).unwrap();
    let hit = world.cast_ray([0.0, 0.0], [1e-9, 0.0]).unwrap().unwrap();
    assert_eq!(
        (hit.point, hit.normal, hit.struck),
        (Point::new(3.0, 0.0), Point::NEG_X, Struck::Shape(wall))
    );
}
