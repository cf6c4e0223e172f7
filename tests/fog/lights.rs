//! Lights, their shadows, and night.

use fogline::fog::{Memory, Vision};
use fogline::geometry::Figure;
use fogline::sight::{Eye, Light, Lights, Shape, World};
use rand::RngExt;

use crate::rig::*;

fn shine(world: &World, lights: &[Light]) -> Lights {
    let mut pools = Lights::default();
    pools.shine(world, lights).unwrap();
    pools
}

#[test]
fn colours_add_up_and_stop_at_walls_cones_and_ranges() {
    let world = World::new([Shape::wall([[-20.0, 5.0], [20.0, 5.0]])]).unwrap();
    let red = vec![Light::new(Eye::at([0.0, 0.0]), [0.01, 0.0, 0.0]); 50];
    let green = Light::new(Eye::at([0.0, 0.0]).with_cone(0.0, 90.0), [0.0, 1.0, 0.0]);
    let blue = Light::new(Eye::at([0.0, 0.0]).with_range(10.0), [0.0, 0.0, 1.0]);
    let lights = shine(&world, &[&red[..], &[green, blue]].concat());
    let vision = Vision::of(&[]).with_lights(&lights, [0.0, 0.0, 0.2]);
    let picture = Rig::new().show(square(), &vision, None, "vec4f(px.light, frame.ambient.b)");
    let is_near = |point: [f64; 2], expected: [u8; 4]| {
        picture.at(point).iter().zip(expected).all(|(level, expected)| level.abs_diff(expected) <= 4)
    };
    assert!(
        is_near([12.0, 0.0], [128, 255, 0, 51]) && is_near([-12.0, 0.0], [128, 0, 0, 51]),
        "{:?}",
        picture.at([12.0, 0.0])
    );
    let blues = [1.0, 5.0, 9.0].map(|x| picture.at([x, 0.0])[2]);
    assert!(blues[0] > 230 && blues[0] > blues[1] && blues[1] > blues[2] && blues[2] > 0, "{blues:?}");
    assert!(picture.pixels().all(|(point, channels)| point.y < 5.0 || channels[..3] == [0; 3]));
}

#[test]
fn a_light_has_no_cracks_or_doubled_seams() {
    for seed in 0..6 {
        let world = World::new(clutter(seed).0).unwrap();
        let lights = shine(&world, &[Light::new(Eye::at([0.3, 0.1]), [0.4; 3])]);
        let picture = Rig::new().show(
            square(),
            &Vision::of(&[]).with_lights(&lights, [0.0; 3]),
            None,
            "vec4f(px.light, 1.0)",
        );
        let pool = &lights.pools()[0];
        for (point, channels) in picture.pixels().filter(|(point, _)| from_outline(pool, *point) > 0.6) {
            assert_eq!(channels[0], if pool.contains(point) { 102 } else { 0 }, "seed {seed} at {point}");
        }
    }
}

#[test]
fn night_shows_and_remembers_only_what_is_both_seen_and_lit() {
    let mut shown = 0;
    for seed in 0..6 {
        let (shapes, mut random) = clutter(seed);
        let world = World::new(shapes).unwrap();
        let mut eye = || Eye::at([(); 2].map(|()| random.random_range(-10.0..10.0)));
        let (views, lights) = (
            look(&world, &[eye()]),
            shine(&world, &[eye(), eye()].map(|eye| Light::new(eye.with_range(12.0), [1.0; 3]))),
        );
        let vision = Vision::of(&views).with_lights(&lights, [0.5; 3]).with_night(true);
        let mut memory = Memory::new(&GPU.device, &GPU.queue, 0.1).unwrap();
        submit(|encoder| memory.record(encoder, &vision, 0.0));
        let picture =
            Rig::new().show(square(), &vision, Some(&memory), "vec4f(px.visible, px.explored, 0.0, 0.0)");
        for (point, channels) in picture.pixels() {
            let margin =
                views.iter().chain(lights.pools()).map(|view| from_outline(view, point)).fold(9.0, f64::min);
            if views[0].contains(point) && lights.reach(&Figure::point(point)) {
                assert!(channels[..2] == [255; 2] || margin < 1.3, "seed {seed}: dark at {point}");
                shown += 1;
            } else {
                assert!(channels[..2] == [0; 2] || margin < 0.15, "seed {seed}: shown at {point}");
            }
        }
    }
    assert!(shown > 5000);
}

#[test]
fn a_night_with_no_lights_is_black() {
    let views = look(&World::default(), &[Eye::at([0.0, 0.0])]);
    assert!(
        Rig::new().draw(square(), &Vision::of(&views).with_night(true)).bytes.iter().all(|&level| level == 0)
    );
}

#[test]
fn leaving_out_unseen_light_changes_nothing_that_is_seen() {
    let world = World::new(clutter(1).0).unwrap();
    let views = look(&world, &[Eye::at([3.0, 2.0]).with_cone(20.0, 110.0).with_range(14.0).with_faces(1.0)]);
    let lights = shine(
        &world,
        &[[-12.0, 0.0], [8.0, 5.0], [2.0, -9.0]]
            .map(|place| Light::new(Eye::at(place).with_range(15.0), [1.0; 3])),
    );
    let [all, near] = [true, false].map(|lights_unseen| {
        let mut vision = Vision::of(&views).with_lights(&lights, [0.0; 3]);
        vision.lights_unseen = lights_unseen;
        Rig::new().show(
            square().flipped(),
            &vision,
            None,
            "vec4f(px.light.r * px.visible, px.light.r, 0.0, 0.0)",
        )
    });
    assert!(all.pixels().zip(near.pixels()).all(|(all, near)| all.1[0] == near.1[0]));
    assert!(near.pixels().any(|(_, channels)| channels[0] > 100) && near.bytes != all.bytes);
}
