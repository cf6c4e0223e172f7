//! Culling draws less, and the same picture.

use fogline::fog::{Camera, Memory, Mesher, Vision};
use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Shape, Visibility, WallKind, World};
use rand::RngExt;

use crate::rig::*;

/// Spread out or in squads, alike or mixed, on a floor or not, near the origin or far from it.
fn crowd(seed: u64) -> (World, Vec<Visibility>, Point) {
    let (mut shapes, mut random) = clutter(seed);
    let offset = Point::splat(if seed % 5 == 4 { 6e6 } else { 0.0 });
    shapes.extend(
        seed.is_multiple_of(2).then(|| Shape::floor(Rect::centered([0.0, 0.0], [38.0, 32.0]).corners())),
    );
    for (kind, y) in
        [(WallKind::Low, -6.0), (WallKind::Low, -4.0), (WallKind::OneWay, 8.0), (WallKind::Window, 3.0)]
    {
        shapes.push(Shape::wall_of(kind, [[-9.0, y], [12.0, y]]));
    }
    let mut world = World::new(shapes.into_iter().map(|shape| shape.mapped(|point| point + offset))).unwrap();
    let mut place = |reach: f64| Point::from([(); 2].map(|()| random.random_range(-reach..reach)));
    if seed % 3 == 1 {
        world.set_occluders(&[(); 20].map(|()| Figure::circle(offset + place(18.0), 0.8))).unwrap();
    }
    let squads = [(); 4].map(|()| place(14.0));
    let eye = |number: usize| {
        // Some stand on the grid's own lines.
        let position = if seed % 4 < 2 { place(19.0) } else { squads[number % 4] + place(2.0) };
        let eye = Eye::at(offset + if number.is_multiple_of(50) { position.round() } else { position })
            .with_range(9.0);
        match (seed % 3, number % 3) {
            (0, _) | (_, 0) => eye,
            (_, 1) => {
                eye.with_cone(number as f64, 100.0).with_range(if seed == 7 { f64::INFINITY } else { 15.0 })
            }
            _ => eye.with_cone(number as f64, 280.0).with_range(5.0),
        }
    };
    let views = look(&world, &(0..600).map(eye).collect::<Vec<_>>());
    (world, views, offset)
}

/// Rounding moves a sample across an edge here and there, which changes a pixel by a quarter.
#[track_caller]
fn assert_alike(culled: &Picture, whole: &Picture, most: u8, what: &str) {
    let differences = || culled.bytes.iter().zip(&whole.bytes).map(|(a, b)| a.abs_diff(*b));
    let (changed, largest) =
        (differences().filter(|&difference| difference > 2).count(), differences().max());
    assert!(changed <= 40 && largest <= Some(most), "{what}: {changed} pixels differ, by up to {largest:?}");
    assert!(whole.pixels().filter(|(_, channels)| channels[0] == 255).count() > 1000, "{what}");
}

#[test]
fn a_culled_mask_is_the_same_with_fewer_triangles() {
    let (mut rig, mut triangles) = (Rig::new(), [0, 0]);
    for seed in 0..12 {
        let (world, views, offset) = crowd(seed);
        let vision = Vision::of(&views).with_mesher([Mesher::Lyon, Mesher::Fan][seed as usize / 6]);
        let focus = views.iter().skip(1).find(|view| view.area() > 30.0).unwrap().eye().position;
        for area in [Rect::centered(offset, [40.0, 40.0]), Rect::centered(focus, [9.0, 9.0])] {
            let camera = Camera::fit(area, [240, 200]);
            let visions = [vision.with_culling(&world), vision];
            let [culled, whole] = visions.map(|vision| rig.draw(camera, &vision));
            assert_alike(&culled, &whole, 65, &format!("seed {seed}, {area:?}"));
            for (total, vision) in triangles.iter_mut().zip(visions) {
                *total += rig.mask.prepare(&camera, &vision).unwrap().triangles;
            }
        }
    }
    assert!(2 * triangles[0] < triangles[1], "{triangles:?}");
}

#[test]
fn culled_memory_is_the_same() {
    for seed in [0, 3, 7] {
        let (world, views, _) = crowd(seed);
        let [culled, whole] = [Vision::of(&views).with_culling(&world), Vision::of(&views)].map(|vision| {
            let mut memory = Memory::new(&GPU.device, &GPU.queue, 0.2).unwrap();
            submit(|encoder| memory.record(encoder, &vision, 0.0));
            Rig::new().show(square(), &Vision::of(&[]), Some(&memory), "vec4f(px.explored, 0.0, 0.0, 0.0)")
        });
        assert_alike(&culled, &whole, 130, &format!("seed {seed}"));
    }
}

#[test]
fn culling_follows_an_edit() {
    let (mut world, views, _) = crowd(0);
    let mut rig = Rig::new();
    assert_eq!(rig.draw(square(), &Vision::of(&views).with_culling(&world)).at([0.5, 14.5])[0], 255);
    world.add(Shape::solid(Rect::new([0.2, 14.2], [0.8, 14.8]).corners())).unwrap();
    let views = look(&world, &views.iter().map(|view| *view.eye()).collect::<Vec<_>>());
    let culled = rig.draw(square(), &Vision::of(&views).with_culling(&world));
    assert_eq!(culled.at([0.5, 14.5])[0], 0);
    assert_alike(&culled, &rig.draw(square(), &Vision::of(&views)), 65, "after the edit");
}

#[test]
fn culling_shows_nothing_behind_a_wall_that_sight_can_sometimes_pass() {
    // Off the grid's lines, so that the ground on both sides shares a cell.
    let across = |kind, y| Shape::wall_of(kind, [[-19.0, y], [19.0, y]]);
    let eyes: Vec<Eye> = (0..300)
        .map(|number| {
            Eye::at([f64::from(number % 30) * 0.3 - 4.4, f64::from(number / 30) * -0.3]).with_range(10.0)
        })
        .collect();
    for (first, then) in [
        (WallKind::Low, WallKind::Low),
        (WallKind::OpenDoor, WallKind::ShutDoor),
        (WallKind::Window, WallKind::OneWay),
        (WallKind::Window, WallKind::Plain),
    ] {
        let floor = Shape::floor(Rect::centered([0.0, 0.0], [38.0, 38.0]).corners());
        let mut world = World::new([floor, across(WallKind::Low, 0.5)]).unwrap();
        let (wall, mut rig) = (world.add(across(first, 2.7)).unwrap(), Rig::new());
        for kind in [first, then] {
            world.set_kind(wall, kind).unwrap();
            let views = look(&world, &eyes);
            let [culled, whole] = [Vision::of(&views).with_culling(&world), Vision::of(&views)]
                .map(|vision| rig.draw(square(), &vision));
            assert_alike(&culled, &whole, 65, &format!("{first:?}, now {kind:?}"));
        }
    }
}

#[test]
fn meshing_a_steady_crowd_allocates_nothing() {
    let (world, views, _) = crowd(0);
    // lyon allocates for itself. One thread, since only this thread's allocations are counted.
    let plain = Vision::of(&views).with_mesher(Mesher::Fan);
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        for vision in [plain, plain.with_culling(&world), plain.with_softness(3.0)] {
            let mut meshes = fogline::fog::Meshes::default();
            let triangles = meshes.build(&square(), &vision).triangles;
            let again = allocation_counter::measure(|| {
                assert_eq!(meshes.build(&square(), &vision).triangles, triangles)
            });
            assert_eq!(again.count_total, 0);
        }
    });
}
