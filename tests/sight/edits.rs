//! An edited world against a fresh one.

use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Role, Shape, ShapeId, SightError, WallKind, World};

use crate::brute::Brute;
use crate::tangle::{Dice, KINDS, Placement, for_seeds, room};
use crate::tangles::check_one_answer;

fn edit_at_random(dice: &mut Dice, world: &mut World, placement: &Placement) {
    let ids: Vec<ShapeId> = world.shapes().map(|(id, _)| id).collect();
    let new = match dice.below(12) {
        0 => Shape::floor(dice.ring()),
        1 => room().with_hole(dice.ring()),
        _ => dice.shape(&KINDS),
    };
    let new = placement.shape(&new);
    match (dice.below(6), ids.get(dice.below(ids.len() + 1))) {
        (0 | 1, Some(&id)) => drop(world.remove(id).unwrap()),
        (2, Some(&id)) => drop(world.replace(id, new).unwrap()),
        (3, Some(&id)) => {
            let step = Placement { offset: Point::ZERO, ..*placement }.point(dice.grid_point(1));
            world.move_by(id, step).unwrap();
        }
        _ => drop(world.add(new).unwrap()),
    }
}

fn shapes_of(world: &World) -> Vec<Shape> {
    world.shapes().map(|(_, shape)| shape.clone()).collect()
}

#[test]
fn any_run_of_edits_equals_a_fresh_build() {
    for_seeds(120, |dice| {
        let placement = match dice.below(3) {
            0 => Placement { degrees: 0.0, scale: 1.0, offset: Point::ZERO },
            choice => Placement::random(dice, 500.0 * (choice - 1) as f64),
        };
        let mut world = World::new(dice.tangle(&KINDS).iter().map(|shape| placement.shape(shape))).unwrap();
        for _ in 0..12 {
            (0..5).for_each(|_| edit_at_random(dice, &mut world, &placement));
            let fresh = World::new(shapes_of(&world)).unwrap();
            for _ in 0..8 {
                let eye = dice.eye();
                let eye = placement.eye(&eye.with_range(eye.range.min(30.0)));
                let areas =
                    [&world, &fresh].map(|world| world.see(&eye).unwrap().area() / placement.scale.powi(2));
                assert!(
                    (areas[0] - areas[1]).abs() <= 1e-9 * (areas[1] + 0.1),
                    "{areas:?} under {placement:?}"
                );
            }
        }
    });
}

#[test]
fn changing_kinds_matches_the_brute_force() {
    for_seeds(60, |dice| {
        let mut world = World::new(dice.tangle(&KINDS)).unwrap();
        let walls = world.shapes().filter(|(_, shape)| matches!(shape.role(), Role::Wall(_)));
        for id in walls.map(|(id, _)| id).take(8).collect::<Vec<_>>() {
            world.set_kind(id, KINDS[dice.below(KINDS.len())]).unwrap();
            let eye = dice.eye();
            check_one_answer(dice, &world, &Brute::new(&shapes_of(&world)), &eye);
        }
    });
}

#[test]
fn edits_leave_nothing_behind() {
    for_seeds(30, |dice| {
        let placement = Placement::random(dice, 10.0);
        let mut world = World::new(dice.tangle(&KINDS).iter().map(|shape| placement.shape(shape))).unwrap();
        let before = world.open_triangles().count();
        for _ in 0..40 {
            let ids = [(); 3]
                .map(|()| world.add(Shape::wall([(); 3].map(|()| placement.point(dice.point())))).unwrap());
            ids.into_iter().for_each(|id| drop(world.remove(id).unwrap()));
        }
        // Walls that meet within rounding may be joined up a little differently.
        assert!(world.open_triangles().count().abs_diff(before) <= 4);
    });
}

#[test]
fn a_wall_that_an_edit_straightens_may_leave_the_cavity() {
    let wall = Shape::wall([
        [2.999989515209559e36, -3.99999824809543e36],
        [2.9999900406812175e36, -3.9999990989065516e36],
        [3.000010159450986e36, -4.0000031281873075e36],
    ]);
    let speck = Shape::solid([
        [2.999997397284334e36, -4.00001101026208e36],
        [2.9999973972843304e36, -4.000011010262074e36],
        [2.999997397284336e36, -4.0000110102620705e36],
    ]);
    let floor = Shape::floor([
        [2.9999973972843333e36, -4.000011010262084e36],
        [3.000011010262084e36, -4.000002602715667e36],
        [3.0000026027156666e36, -3.999988989737916e36],
        [2.999988989737916e36, -3.9999973972843335e36],
    ]);
    let mut world = World::new([wall, speck, floor]).unwrap();
    let area = |world: &World| world.see(&Eye::at([3e36, -4e36])).unwrap().area();
    let (before, wall) = (area(&world), world.shapes().next().unwrap().0);
    world.move_by(wall, [0.0, 0.0]).unwrap();
    assert!((area(&world) / before - 1.0).abs() < 1e-9);
}

#[test]
fn corners_that_all_but_tie_in_angle_are_triangulated() {
    let (low, high) = (1.5e-13, 7.00000000000015);
    let bow = [
        [7.00000000000005, 7.00000000000002],
        [-8.0, -7.99999999999987],
        [6.00000000000001, 7.00000000000003],
        [-8.0, low],
    ];
    let holed = Shape::solid([[low, low], [1.3e-13, low], [high, 3.00000000000015], [high, high]])
        .with_hole([[high, -4.0], [-8.0, -8.0], [-7.99999999999997, 7.00000000000005]]);
    let wall = [
        [high, 7.00000000000013],
        [high, -8.0],
        [-6.99999999999998, -7.99999999999998],
        [5e-14, 6.00000000000007],
    ];
    let mut world = World::new([Shape::solid(bow), holed, room()]).unwrap();
    world.add(Shape::wall(wall)).unwrap();
    let eye = Eye::at([7.5, 0.3]);
    assert!((world.see(&eye).unwrap().area() - Brute::new(&shapes_of(&world)).area(&eye)).abs() < 1e-6);

    // One far corner puts all the others at one angle from their mean.
    let floor = Shape::floor([[0.0, 0.0], [8.0, 180e-45], [8.0, 5.0], [180.0, 5.0], [1e9, 0.0]]).with_hole([
        [0.0, 2.0],
        [4294967295.0, 2.0],
        [3.0, 360.0],
        [1e9, 255.0],
    ]);
    let walls = [[[-2147483648.0, 1.0], [7.0, 4.0]], [[2.0, -3e38], [7.0, 4294967295.0]]].map(Shape::wall);
    let spike = Shape::floor([[8.0, 0.0], [9.0, 0.0], [18446744073709551615.0, 1.0]]);
    assert!(World::new([floor].into_iter().chain(walls).chain([spike])).is_ok());
}

#[test]
fn a_door_opens_and_shuts() {
    let mut world = World::new([room()]).unwrap();
    let door = world.add(Shape::wall_of(WallKind::ShutDoor, [[4.0, -8.0], [4.0, 8.0]])).unwrap();
    for (open, area) in [(true, 256.0), (false, 192.0), (true, 256.0)] {
        world.set_door(door, open).unwrap();
        assert_eq!(world.see(&Eye::at([0.0, 0.0])).unwrap().area(), area);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = World::new([room()]).unwrap();
    let block = world.add(Shape::solid(Rect::new([4.0, -8.0], [5.0, 8.0]).corners())).unwrap();
    assert!(matches!(world.move_by(block, [f64::NAN, 0.0]), Err(SightError::BadValue { .. })));
    assert_eq!(world.set_door(block, true), Err(SightError::WrongShape("door")));
    assert_eq!(world.see(&Eye::at([0.0, 0.0])).unwrap().area(), 192.0);
    world.remove(block).unwrap();
    world.add(Shape::wall([[0.0, 1.0], [1.0, 1.0]])).unwrap();
    assert_eq!(world.remove(block), Err(SightError::UnknownShape));
}

#[test]
fn walls_that_all_end_within_rounding_of_one_place_still_close_a_room() {
    let hub = |spoke: u32| [f64::from(spoke % 5) * 8.8e-16, 4.0 + f64::from(spoke % 3) * 8.8e-16];
    let mut world = World::new([room()]).unwrap();
    world.add(Shape::wall([hub(0), [-8.0, 4.0]])).unwrap();
    for spoke in 1..9 {
        world
            .add(Shape::wall([hub(spoke), [8.0, 4.0 + f64::from(spoke - 1) / 2.0], hub(spoke + 7)]))
            .unwrap();
    }
    assert!((world.see(&Eye::at([1.0, 0.0])).unwrap().area() - 192.0).abs() < 1e-9);
}
