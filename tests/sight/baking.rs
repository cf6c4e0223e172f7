//! A baked world against the same world unbaked, to the last bit, and against the brute force.

use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Role, Shape, ShapeId, Visibility, WallKind, World};

use crate::brute::Brute;
use crate::tangle::{HALF, KINDS, Placement, for_seeds, room};
use crate::tangles::check_one_answer;

fn baked(world: &World) -> World {
    let mut baked = world.clone();
    baked.bake(usize::MAX);
    baked
}

fn assert_same(plain: &World, baked: &World, eye: &Eye) {
    assert_eq!(baked.see(eye).unwrap(), plain.see(eye).unwrap());
}

#[test]
fn baking_changes_no_answer() {
    for kinds in [&[WallKind::Plain][..], &[WallKind::Window, WallKind::OneWay], &KINDS] {
        for_seeds(100, |dice| {
            let placement = match dice.below(4) {
                0 | 1 => Placement { degrees: 0.0, scale: 1.0, offset: Point::ZERO },
                choice => Placement::random(dice, 5e6 * (choice - 2) as f64),
            };
            let mut shapes = dice.tangle(kinds);
            // Without its floor, the world is endless.
            shapes.truncate(shapes.len() - usize::from(dice.below(4) == 0));
            let mut plain = World::new(shapes.iter().map(|shape| placement.shape(shape))).unwrap();
            let disc = Figure::circle(placement.point(dice.point()), placement.scale);
            plain.set_occluders(&vec![disc; dice.below(4) / 3]).unwrap();
            let baked = baked(&plain);
            for _ in 0..20 {
                let spots = [dice.point(), dice.grid_point(2 * HALF) / 2.0];
                for eye in spots.map(|spot| Eye::at(placement.point(spot))) {
                    assert_same(&plain, &baked, &eye);
                    assert_same(&plain, &baked, &eye.with_faces(placement.scale));
                }
                assert_same(&plain, &baked, &placement.eye(&dice.eye()));
            }
        });
    }
}

#[test]
fn eyes_nearly_in_line_with_two_corners_get_the_same_answer() {
    for_seeds(100, |dice| {
        let plain = World::new(dice.tangle(&[WallKind::Plain])).unwrap();
        let baked = baked(&plain);
        let corners: Vec<Point> = plain.open_triangles().flatten().collect();
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| corners[dice.below(corners.len())]);
            // From well inside the rounding of an f32 to well outside it.
            let aside = dice.point() * 10f64.powf(dice.between(-11.0, -5.0));
            assert_same(&plain, &baked, &Eye::at(a.lerp(b, dice.between(-1.0, 2.0)) + aside));
        }
    });
}

#[test]
fn doors_keep_the_bake_and_no_edit_leaves_it_wrong() {
    for_seeds(60, |dice| {
        let mut world = World::new(dice.tangle(&KINDS)).unwrap();
        for _ in 0..4 {
            world.bake(usize::MAX);
            let walls = world.shapes().filter_map(|(id, shape)| match shape.role() {
                Role::Wall(kind) => Some((id, kind)),
                _ => None,
            });
            let walls: Vec<(ShapeId, WallKind)> = walls.collect();
            for &(door, _) in walls.iter().filter(|wall| wall.1.is_door()) {
                world.set_door(door, dice.below(2) == 0).unwrap();
            }
            assert!(world.baked().is_some());
            match (dice.below(6), walls.get(dice.below(walls.len() + 1))) {
                (0, Some(&(id, _))) => drop(world.remove(id).unwrap()),
                (1 | 2, Some(&(id, _))) => world.set_kind(id, KINDS[dice.below(KINDS.len())]).unwrap(),
                (3, _) => drop(world.add(dice.shape(&KINDS)).unwrap()),
                _ => {}
            }
            let brute = Brute::new(&world.shapes().map(|(_, shape)| shape.clone()).collect::<Vec<_>>());
            for _ in 0..3 {
                let eye = Eye::at(dice.point());
                check_one_answer(dice, &world, &brute, &eye);
            }
        }
    });
}

#[test]
fn a_field_of_pillars_bakes_within_any_cap() {
    for_seeds(2, |dice| {
        let pillars = (0..200).map(|_| Shape::solid(Rect::centered(dice.point(), [0.1, 0.1]).corners()));
        let plain = World::new(pillars.chain([room()])).unwrap();
        let (mut world, mut coverage) = (plain.clone(), 0.0);
        for cap in [0, 100, 200_000, 1_000_000, 100_000_000] {
            world.bake(0);
            let memory = allocation_counter::measure(|| _ = world.bake(cap));
            let baked = world.baked().unwrap_or_default();
            assert!(baked.bytes <= cap && baked.coverage >= coverage);
            assert_eq!(baked.bytes as i64, memory.bytes_current);
            coverage = baked.coverage;
            (0..50).for_each(|_| assert_same(&plain, &world, &Eye::at(dice.point())));
        }
        assert_eq!(coverage, 1.0);

        let (eye, mut seen) = (Eye::at(dice.point()), Visibility::default());
        world.see_into(&eye, &mut seen).unwrap();
        assert_eq!(allocation_counter::measure(|| world.see_into(&eye, &mut seen).unwrap()).count_total, 0);
    });
}
