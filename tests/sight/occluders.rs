//! Moving occluders against the brute force.

use fogline::geometry::{Figure, Point, Rect, ring_edges};
use fogline::sight::{Eye, Shape, Struck, World};

use crate::brute::{Brute, inside};
use crate::tangle::{Dice, HALF, KINDS, for_seeds, room};

/// A polygon that does not cross itself, turning left. It may be concave.
fn body(dice: &mut Dice) -> Vec<Point> {
    if dice.below(3) == 0 {
        let corner = dice.grid_point(HALF);
        return Rect::new(corner, corner + 1.0).corners().to_vec();
    }
    let (center, count) = (dice.point(), 4 + dice.below(4));
    let spoke = |i: usize| Point::from_angle(std::f64::consts::TAU * i as f64 / count as f64);
    (0..count).map(|i| center + spoke(i) * dice.between(0.2, 1.5)).collect()
}

#[test]
fn polygons_shade_like_walls_along_their_backs() {
    for_seeds(200, |dice| {
        let shapes = dice.tangle(&KINDS);
        let mut world = World::new(shapes.clone()).unwrap();
        let bodies: Vec<Vec<Point>> = (0..dice.below(25)).map(|_| body(dice)).collect();
        let either_way = |(index, ring): (usize, &Vec<Point>)| match index % 2 {
            0 => Figure::polygon(ring.iter().copied()),
            _ => Figure::polygon(ring.iter().rev().copied()),
        };
        world.set_occluders(&bodies.iter().enumerate().map(either_way).collect::<Vec<_>>()).unwrap();
        for _ in 0..3 {
            let eye = dice.eye();
            let backs = bodies.iter().filter(|ring| !inside(ring, eye.position)).flat_map(|ring| {
                let edges = (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]);
                edges.filter(|[a, b]| (*b - *a).perp_dot(eye.position - *a) > 0.0).map(Shape::wall)
            });
            let brute = Brute::new(&shapes.iter().cloned().chain(backs).collect::<Vec<_>>());
            crate::tangles::check_one_answer(dice, &world, &brute, &eye);
        }
    });
}

#[test]
fn discs_hide_exactly_what_is_behind_them() {
    for_seeds(200, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (mut world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let discs: Vec<(Point, f64)> = (0..20).map(|_| (dice.point(), dice.between(0.1, 1.0))).collect();
        world
            .set_occluders(&discs.iter().map(|&(at, radius)| Figure::circle(at, radius)).collect::<Vec<_>>())
            .unwrap();
        let eye = dice.eye();
        let seen = world.see(&eye).unwrap();
        for _ in 0..200 {
            let target = dice.point();
            let (ray, length) = (target - eye.position).normalize_and_length();
            let hides = |&(at, radius): &(Point, f64)| {
                let offset = at - eye.position;
                ray.perp_dot(offset).abs() < radius
                    && (0.0..length).contains(&ray.dot(offset))
                    && offset.length() > radius
                    && at.distance(target) > radius
            };
            let on_a_rim =
                discs.iter().any(|(at, radius)| (0.97..1.0).contains(&(at.distance(target) / radius)));
            assert!(
                on_a_rim || seen.contains(target) == (brute.sees(&eye, target) && !discs.iter().any(hides))
            );
            assert!(!seen.contains(target) || world.can_see(eye.position, target).unwrap());
        }
    });
}

#[test]
fn a_viewer_sees_out_of_its_own_body_and_sees_the_body_in_front() {
    let mut world = World::new([room()]).unwrap();
    let bodies =
        [Figure::circle([0.0, 0.0], 0.5), Figure::circle([3.0, 0.0], 1.0), Figure::circle([6.0, 0.0], 0.5)];
    world.set_occluders(&bodies).unwrap();
    let seen = world.see(&Eye::at([0.0, 0.0])).unwrap();
    assert_eq!(bodies.each_ref().map(|body| seen.sees(body)), [true, true, false]);
    let hit = world.cast_ray([0.0, 0.0], [5.0, 0.0]).unwrap().unwrap();
    assert_eq!(
        (hit.point, hit.normal, hit.struck),
        (Point::new(2.0, 0.0), Point::NEG_X, Struck::Occluder(1))
    );
}

#[test]
fn two_bodies_that_touch_leave_no_slit() {
    let mut world = World::new([room()]).unwrap();
    let square = |x: f64, y: f64| Figure::polygon(Rect::new([x, y], [x + 1.0, y + 1.0]).corners());
    world.set_occluders(&[square(2.0, 1.0), square(1.0, 2.0)]).unwrap();
    assert!(!world.can_see([0.0, 0.0], [4.0, 4.0]).unwrap());
    assert!(!world.see(&Eye::at([0.0, 0.0])).unwrap().contains([4.0, 4.0]));
    assert!(world.cast_ray([0.0, 0.0], [1.0, 1.0]).unwrap().unwrap().distance < 3.0);
}

#[test]
fn a_ray_stops_at_an_outline_that_crosses_itself() {
    let mut world = World::default();
    world.set_occluders(&[Figure::polygon([[3.0, -2.0], [1.0, -6.0], [-8.0, -7.0], [-8.0, -8.0]])]).unwrap();
    let (eye, target) = (Point::new(-4.586, -4.74), Point::new(-7.764, -7.29));
    assert!(!world.can_see(eye, target).unwrap() && !world.see(&Eye::at(eye)).unwrap().contains(target));
    let hit = world.cast_ray(eye, target - eye).unwrap().unwrap();
    assert!(hit.distance < eye.distance(target) && hit.normal.dot(target - eye) < 0.0);
}

#[test]
fn a_body_hides_nothing_from_its_outline_or_from_a_ray_that_grazes_it() {
    let mut world = World::default();
    let square = Rect::new([-1.0, -1.0], [1.0, 1.0]).corners();
    world.set_occluders(&[Figure::polygon(square)]).unwrap();
    let on_outline = ring_edges(&square).flat_map(|edge| [edge.from, edge.from.midpoint(edge.to)]);
    let grazing = [-1.0, 1.0].map(|y| (Point::new(-5.0, y), Point::new(5.0, y)));
    let on_outline = on_outline.flat_map(|eye| [eye, eye * (1.0 + f64::EPSILON)]);
    for (eye, target) in on_outline.map(|eye| (eye, -3.0 * eye)).chain(grazing) {
        assert!(world.can_see(eye, target).unwrap(), "from {eye}");
        assert!(world.see(&Eye::at(eye)).unwrap().contains(target), "from {eye}");
        assert_eq!(world.cast_ray(eye, target - eye), Ok(None));
    }
}

#[test]
fn bodies_that_cross_toward_a_corner_of_the_horizon_both_cast_shadows() {
    let mut world = World::default();
    let bars = [[[4.0, 6.0], [7.0, 4.0]], [[4.5, 6.5], [6.0, 3.0]]];
    for offset in [0.0, 0.2, 0.4, 0.6].map(|step| Point::new(step, -step)) {
        world
            .set_occluders(&bars.map(|bar| Figure::polygon(bar.map(|end| Point::from(end) + offset))))
            .unwrap();
        let seen = world.see(&Eye::at([0.0, 0.0])).unwrap();
        for (x, y) in (30..80).flat_map(|x| (30..80).map(move |y| (x, y))) {
            let target = Point::new(f64::from(x) + 0.0137, f64::from(y) + 0.0291) / 10.0;
            assert_eq!(Ok(seen.contains(target)), world.can_see([0.0, 0.0], target), "at {target}");
        }
    }
}
