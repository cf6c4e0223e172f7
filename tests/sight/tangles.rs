//! Random tangles against the brute force.

use fogline::geometry::{Figure, Point, ring_area};
use fogline::sight::{Eye, Method, Shape, Visibility, WallKind, World};
use rand::seq::SliceRandom;

use crate::brute::Brute;
use crate::common::agree;
use crate::tangle::{Dice, HALF, KINDS, Placement, for_seeds};

/// Checks the polygon, `contains` and `can_see` against the brute force.
pub fn check_one_answer(dice: &mut Dice, world: &World, brute: &Brute, eye: &Eye) {
    let seen = world.see(eye).unwrap();
    let expected = brute.area(eye);
    assert!(
        (seen.area() - expected).abs() < 1e-9 * expected + 1e-12,
        "{eye:?}: {} for {expected}",
        seen.area()
    );
    check_outline(&seen);
    for _ in 0..12 {
        let target = dice.point();
        assert_eq!(seen.contains(target), brute.sees(eye, target), "{eye:?} to {target}");
        let all_round = Eye::at(eye.position);
        assert_eq!(
            world.can_see(eye.position, target).unwrap(),
            brute.sees(&all_round, target),
            "{eye:?} to {target}"
        );
    }
}

/// The corners must enclose the area, and lie in the bounds.
fn check_outline(seen: &Visibility) {
    let mut fine = Vec::new();
    seen.flatten(1e-7, |corner, _| fine.push(corner));
    assert!((ring_area(&fine) - seen.area()).abs() < 1e-4, "{:?}", seen.eye());
    assert!(fine.iter().all(|&corner| seen.bounds().grown(1e-9).contains(corner)));
}

#[test]
fn polygons_and_line_of_sight_match_for_every_kind_of_wall() {
    for kinds in [&[WallKind::Plain][..], &KINDS] {
        for_seeds(150, |dice| {
            let shapes = dice.tangle(kinds);
            let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
            for _ in 0..6 {
                let eye = dice.eye();
                check_one_answer(dice, &world, &brute, &eye);
            }
        });
    }
}

#[test]
fn eyes_that_look_together_see_what_each_sees_alone() {
    let room = std::cell::RefCell::new(Vec::new());
    for_seeds(60, |dice| {
        let mut world = World::new(dice.tangle(&KINDS)).unwrap();
        world.bake([0, usize::MAX][dice.below(2)]);
        let bodies: Vec<_> = (0..dice.below(3)).map(|_| Figure::circle(dice.point(), 0.5)).collect();
        world.set_occluders(&bodies).unwrap();
        let count = dice.below(150);
        let mut eye = |_| {
            let method = if dice.below(40) == 0 { Method::Corners } else { Method::Exact };
            dice.eye().with_method(method).with_faces([0.0, 0.5][dice.below(2)])
        };
        let (eyes, views): (Vec<Eye>, _) = ((0..count).map(&mut eye).collect(), &mut *room.borrow_mut());
        world.see_all(&eyes, views).unwrap();
        assert_eq!(*views, eyes.iter().map(|eye| world.see(eye).unwrap()).collect::<Vec<_>>());
    });
}

#[test]
fn ray_casts_match() {
    for_seeds(150, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        for _ in 0..20 {
            let (from, direction) = (dice.point(), dice.point());
            let hit = world.cast_ray(from, direction).unwrap().unwrap();
            let expected =
                if brute.is_open(from) { brute.reach(from, direction.normalize()).unwrap().0 } else { 0.0 };
            assert!(hit.point.distance(from + direction.normalize() * expected) < 1e-9);
            assert!((hit.distance - expected).abs() < 1e-9 && hit.normal.dot(direction) < 0.0);
        }
    });
}

#[test]
fn turned_scaled_and_far_off_tangles_match() {
    // Placing a tangle rounds its corners by up to 1e-16 of their distance from the origin.
    for (distance, tolerance) in [(0.0, 1e-9), (1e3, 1e-9), (5e6, 3e-6)] {
        for_seeds(150, |dice| {
            let (shapes, placement) = (dice.tangle(&[WallKind::Plain]), Placement::random(dice, distance));
            let world = World::new(shapes.iter().map(|shape| placement.shape(shape))).unwrap();
            let brute = Brute::new(&shapes);
            for _ in 0..5 {
                let eye = dice.eye();
                let area = world.see(&placement.eye(&eye)).unwrap().area() / placement.scale.powi(2);
                let expected = brute.area(&eye);
                assert!((area - expected).abs() < tolerance * (expected + 1.0), "{area} for {expected}");
            }
        });
    }
}

#[test]
fn an_eye_on_walls_sees_exactly_one_open_sector() {
    for_seeds(200, |dice| {
        let shapes = dice.tangle(&[WallKind::Plain]);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        for _ in 0..10 {
            let position = dice.grid_point(2 * HALF) / 2.0;
            let range = [f64::INFINITY, 3.0, 5.0][dice.below(3)];
            let area = world.see(&Eye::at(position).with_range(range)).unwrap().area();
            let sectors = brute.areas_on_walls(position, range);
            let matches = sectors.iter().any(|&sector| agree(sector, area, 1e-9));
            assert!(
                matches || (sectors.is_empty() && area == 0.0),
                "{position}: {area} is not in {sectors:?}"
            );
        }
    });
}

#[test]
fn order_and_direction_change_nothing() {
    for_seeds(200, |dice| {
        let placement = Placement { degrees: [0.0, 31.7][dice.below(2)], scale: 1.0, offset: Point::ZERO };
        let mut shapes: Vec<Shape> =
            dice.tangle(&[WallKind::Plain]).iter().map(|shape| placement.shape(shape)).collect();
        let first = World::new(shapes.clone()).unwrap();
        shapes.shuffle(&mut dice.0);
        let backward = shapes.iter().map(|shape| {
            let mut rings = shape.rings().iter().map(|ring| ring.iter().rev().copied());
            let outline = Shape::new(shape.role(), rings.next().unwrap());
            rings.fold(outline, Shape::with_hole)
        });
        let second = World::new(backward).unwrap();
        for _ in 0..20 {
            let eye = Eye::at(placement.point(dice.grid_point(2 * HALF) / 2.0));
            let areas = [&first, &second].map(|world| world.see(&eye).unwrap().area());
            assert!((areas[0] - areas[1]).abs() < 1e-9, "{eye:?}: {areas:?}");
        }
    });
}

#[test]
fn line_of_sight_between_grid_points_needs_width() {
    for_seeds(100, |dice| {
        // Along the grid, so that every crossing is stored exactly.
        let wall = |dice: &mut Dice| {
            let start = dice.grid_point(HALF);
            Shape::wall([start, start + dice.grid_point(3) * Point::AXES[dice.below(2)]])
        };
        let shapes: Vec<Shape> = (0..40).map(|_| wall(dice)).collect();
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| dice.grid_point(HALF) + 0.5);
            let aside = (to - from).perp() * 1e-7;
            let expected =
                from == to || [to + aside, to - aside].iter().any(|&to| brute.sees(&Eye::at(from), to));
            assert_eq!(world.can_see(from, to).unwrap(), expected, "{from} to {to}");
        }
    });
}

#[test]
fn walls_that_nearly_coincide_or_nearly_meet_are_settled() {
    for_seeds(100, |dice| {
        let (hub, spread) = (dice.point() / 2.0, 10f64.powf(dice.between(-16.0, -13.0)));
        let headings = [(); 6].map(|()| Point::from_angle(dice.between(0.0, 7.0)));
        let mut shapes = vec![crate::tangle::room()];
        for _ in 0..30 {
            let heading = headings[dice.below(6)];
            let ends = [dice.between(1.0, 4.0), dice.between(-4.0, -1.0) * dice.below(3).min(1) as f64];
            shapes.push(Shape::wall(ends.map(|along| hub + heading * along + dice.point() * spread)));
        }
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let eye = dice.eye();
        assert!((world.see(&eye).unwrap().area() - brute.area(&eye)).abs() < 1e-7);
    });
}

#[test]
fn rays_at_corners_come_close() {
    for_seeds(60, |dice| {
        let world = World::new(dice.tangle(&KINDS)).unwrap();
        let eye = dice.eye();
        let [exact, area] = [Method::Exact, Method::Corners]
            .map(|method| world.see(&eye.with_method(method)).unwrap().area());
        // It casts no ray where a wall meets the range.
        let share = if eye.range.is_finite() { 0.05 } else { 1e-5 };
        assert!((area - exact).abs() < share * (exact + 5.0), "{area} for {exact}");
    });
}

/// Its area has no useful bound, since a deep sliver of sight can fall between two rays.
#[test]
fn uniform_rays_are_half_a_degree_apart_and_end_where_sight_does() {
    for_seeds(60, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let eye = dice.eye().with_method(Method::Uniform);
        let seen = world.see(&eye).unwrap();
        assert_eq!(seen.is_empty(), !brute.is_open(eye.position));
        let rays: Vec<Point> = seen
            .corners()
            .iter()
            .map(|&corner| corner - eye.position)
            .filter(|&ray| ray != Point::ZERO)
            .collect();
        assert!(seen.is_empty() || rays.len() as f64 >= 2.0 * eye.fov);
        assert!(rays.windows(2).all(|pair| (0.0..0.5001).contains(&pair[0].angle_to(pair[1]).to_degrees())));
        for ray in rays {
            let reach = brute.reach(eye.position, ray.normalize()).unwrap().0.min(eye.range);
            assert!((ray.length() - reach).abs() < 1e-7, "{eye:?} along {ray}");
        }
    });
}

#[test]
fn a_batch_equals_single_queries() {
    for_seeds(5, |dice| {
        let world = World::new(dice.tangle(&KINDS)).unwrap();
        let eyes: Vec<Eye> = (0..500).map(|_| dice.eye()).collect();
        let mut batch = Vec::new();
        world.see_all(&eyes, &mut batch).unwrap();
        assert_eq!(batch, eyes.iter().map(|eye| world.see(eye).unwrap()).collect::<Vec<_>>());
    });
}

#[test]
fn shorelines_and_triangles_enclose_the_same_open_ground() {
    for_seeds(60, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let shorelines = world.shorelines();
        let by_triangles: f64 = world.open_triangles().map(|corners| ring_area(&corners)).sum();
        assert!(agree(shorelines.iter().map(|ring| ring_area(ring)).sum(), by_triangles, 1e-9));
        for _ in 0..30 {
            let point = dice.point();
            let around = shorelines.iter().filter(|ring| crate::brute::inside(ring, point)).count();
            assert_eq!([around % 2 == 1, world.is_open(point)], [brute.is_open(point); 2]);
        }
    });
}

#[test]
fn faces_lie_in_the_first_solid_on_their_ray_and_reach_the_depth() {
    for_seeds(100, |dice| {
        let shapes = dice.tangle(&[WallKind::Plain]);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let eye = Eye::at(dice.point()).with_faces(0.7);
        let seen = world.see(&eye).unwrap();
        for face in seen.faces().iter().filter(|face| ring_area(&face.corners) > 1e-6) {
            let weights = [(); 5].map(|()| dice.between(0.01, 1.0));
            let inner =
                face.corners.iter().zip(weights).map(|(corner, weight)| *corner * weight).sum::<Point>()
                    / weights.iter().sum::<f64>();
            let ray = (inner - eye.position).normalize();
            let surface = eye.position + ray * brute.reach(eye.position, ray).unwrap().0;
            assert!((0.0..=0.7).contains(&(inner - surface).dot(face.inward)));
            assert!((1..=20).all(|step| !brute.is_open(surface.lerp(inner, f64::from(step) / 20.0))));
        }
    });
    let world = World::new([crate::tangle::room()]).unwrap();
    let seen = world.see(&Eye::at([0.0, 0.0]).with_faces(0.5)).unwrap();
    assert!(agree(
        seen.faces().iter().map(|face| ring_area(&face.corners)).sum(),
        17.0 * 17.0 - 16.0 * 16.0,
        1e-9
    ));
}
