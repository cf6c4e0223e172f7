//! What is remembered, where, and for how long.

use fogline::fog::{Camera, FogError, Memory, Vision};
use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Shape, World};

use crate::rig::*;

/// Red is explored, and green the seconds since it was seen, in tenths.
fn recall(memory: &Memory, camera: Camera) -> Picture {
    Rig::new().show(
        camera,
        &Vision::of(&[]),
        Some(memory),
        "vec4f(px.explored, px.unseen_for / 25.5, 0.0, 0.0)",
    )
}

fn blank(texel: f64) -> Memory {
    Memory::new(&GPU.device, &GPU.queue, texel).unwrap()
}

fn glance(memory: &mut Memory, place: [f64; 2], seconds: f64) {
    let views = look(&World::default(), &[Eye::at(place).with_range(5.0)]);
    submit(|encoder| memory.record(encoder, &Vision::of(&views), seconds));
}

fn around(place: [f64; 2]) -> Camera {
    Camera::fit(Rect::centered(place, [40.0, 40.0]), [100, 100])
}

fn bytes_of(memory: &Memory) -> Vec<u8> {
    submit(|encoder| memory.save(encoder)).finish().unwrap()
}

/// Three glances, 2 and 3 seconds apart.
fn short_walk() -> Memory {
    let mut memory = blank(0.1);
    glance(&mut memory, [-10.0, 0.0], 0.0);
    glance(&mut memory, [1e7, -1e7], 2.0);
    glance(&mut memory, [10.0, 0.0], 3.0);
    memory
}

#[track_caller]
fn assert_is_short_walk(memory: &Memory) {
    let near = recall(memory, square());
    assert_eq!(
        [[-10.0, 0.0], [10.0, 0.0], [0.0, 0.0]].map(|point| &near.at(point)[..2]),
        [[255, 50], [255, 0], [0, 255]]
    );
    assert_eq!(recall(memory, around([1e7, -1e7])).at([1e7, -1e7])[..2], [255, 30]);
}

#[test]
fn ground_is_unexplored_explored_or_visible_and_each_team_has_its_own() {
    let (ours, mut theirs) = (short_walk(), blank(0.1));
    glance(&mut theirs, [0.0, 12.0], 0.0);
    assert_is_short_walk(&ours);
    let views = look(&World::default(), &[Eye::at([0.0, -12.0]).with_range(5.0)]);
    let states = "vec4f(px.visible, px.explored, f32(px.unseen_for == 1e9), f32(px.unseen_for == 0.0))";
    let picture = Rig::new().show(square(), &Vision::of(&views), Some(&theirs), states);
    let found = [[0.0, -12.0], [0.0, 12.0], [10.0, 0.0]].map(|point| picture.at(point));
    assert_eq!(found, [[255, 255, 0, 255], [0, 255, 0, 255], [0, 0, 255, 0]]);
}

#[test]
fn it_stays_in_place_under_any_camera_and_never_passes_a_wall() {
    // A large crowd is drawn another way, even if most of it is blind.
    for (seed, blind) in [(1, 0), (2, 0), (3, 3000), (4, 3000)] {
        let world = World::new(clutter(seed).0).unwrap();
        let views =
            look(&world, &[Eye::at([-7.0, 3.0]).with_range(60.0), Eye::at([8.0, -6.0]).with_range(60.0)]);
        // Tiles are 25.5 wide, so their seams are in view.
        let mut memory = blank(0.05);
        for view in views.iter().cycle().take(6) {
            let mut team = vec![Default::default(); blind];
            team.push(view.clone());
            submit(|encoder| memory.record(encoder, &Vision::of(&team), 0.1));
        }
        let mut explored = 0;
        for camera in
            [square(), square().flipped(), Camera::fit(Rect::new([-3.3, -9.1], [6.0, 2.0]), [170, 130])]
        {
            for (point, channels) in recall(&memory, camera).pixels() {
                let margin = views.iter().map(|view| from_outline(view, point)).fold(9.0, f64::min);
                if views.iter().any(|view| view.contains(point)) {
                    assert!(channels[0] == 255 || margin < 0.3, "seed {seed}: forgot {point}");
                    explored += 1;
                } else {
                    assert!(
                        channels[0] == 0 || margin < 0.04,
                        "seed {seed}: remembers {point}, {margin} outside"
                    );
                }
            }
        }
        assert!(explored > 10_000);
    }
}

#[test]
fn its_edge_is_straight_at_eight_times_zoom() {
    let world = World::new([Shape::wall([[-100.0, -23.0], [100.0, 23.0]])]).unwrap();
    let views = look(&world, &[Eye::at([0.0, -30.0]).with_range(90.0)]);
    for softness in [0.0, 3.0] {
        let mut memory = blank(1.0);
        submit(|encoder| memory.record(encoder, &Vision::of(&views).with_softness(softness), 0.0));
        let picture = recall(&memory, Camera::fit(Rect::centered([0.0, 0.0], [25.0, 25.0]), [200, 200]));
        // In each column, how far the edge is from the wall, in pixels.
        let mut offsets = [0.0; 200];
        for (index, (point, channels)) in picture.pixels().enumerate() {
            offsets[index % 200] +=
                f64::from(channels[0]) / 255.0 - (0.5 - 8.0 * (point.y - 0.23 * point.x)).clamp(0.0, 1.0);
        }
        let span = Rect::around(offsets.map(Point::splat));
        assert!(
            span.max.x < 0.0 && span.size().x < 2.0,
            "softness {softness}: the edge runs from {} to {}",
            span.min.x,
            span.max.x
        );
    }
}

#[test]
fn tiles_follow_the_area_explored_and_the_stalest_goes_at_the_cap() {
    let mut memory = blank(0.1).with_cap(5);
    let place = |number: u32| [25.0 + 5100.0 * f64::from(number), 25.0];
    for (number, tiles) in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (0, 5), (5, 5)] {
        glance(&mut memory, place(number), 1.0);
        assert_eq!(memory.tile_count(), tiles);
    }
    let known = (0..6).map(|number| recall(&memory, around(place(number))).at(place(number))[0]);
    assert_eq!(known.collect::<Vec<_>>(), [255, 0, 255, 255, 255, 255]);
}

#[test]
fn endless_sight_keeps_what_is_nearest_the_eye() {
    let mut memory = blank(0.1).with_cap(9);
    let views = look(&World::default(), &[Eye::at([25.0, 25.0])]);
    submit(|encoder| memory.record(encoder, &Vision::of(&views), 0.0));
    assert_eq!(memory.tile_count(), 9);
    assert!(recall(&memory, square()).pixels().all(|(_, channels)| channels[0] == 255));
}

#[test]
fn it_saves_loads_goes_on_and_resets() {
    let bytes = bytes_of(&short_walk());
    let mut memory = Memory::load(&GPU.device, &GPU.queue, &bytes).unwrap();
    assert_is_short_walk(&memory);
    assert!(bytes_of(&memory) == bytes);
    glance(&mut memory, [0.0, 900.0], 1.0);
    assert_eq!(recall(&memory, square()).at([-10.0, 0.0])[..2], [255, 60]);
    memory.reset();
    glance(&mut memory, [-40.0, 40.0], 1.0);
    assert!(recall(&memory, square()).pixels().all(|(_, channels)| channels[0] == 0));
}

#[test]
fn version_1_still_opens() {
    assert_is_short_walk(
        &Memory::load(&GPU.device, &GPU.queue, include_bytes!("../fixtures/memory-v1.fogmem")).unwrap(),
    );
}

#[test]
fn damaged_and_newer_files_are_refused_by_cause() {
    let bytes = bytes_of(&short_walk());
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 3], &bytes[at + 1..]].concat();
    for (bytes, cause) in [
        (b"PNG".to_vec(), "not a fogline memory"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (changed(16), "version 2"),
        (changed(23), "the limit is 256"),
        (changed(200), "tile 1 of 5 is damaged"),
    ] {
        let message = Memory::load(&GPU.device, &GPU.queue, &bytes).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(matches!(Memory::new(&GPU.device, &GPU.queue, 0.0), Err(FogError::TexelSize(_))));
}
