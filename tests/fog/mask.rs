//! The mask is the CPU's polygons.

use fogline::fog::{Camera, Clip, FogError, Inputs, Mesher, Vision};
use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Method, Shape, Visibility, World};
use rand::RngExt;

use crate::rig::*;

const MESHERS: [Mesher; 2] = [Mesher::Lyon, Mesher::Fan];

/// Checks every pixel that is clear of the polygons' edges, and gives how many are seen.
#[track_caller]
pub fn assert_matches(picture: &Picture, views: &[Visibility], what: &str) -> usize {
    let pixel = picture.camera.scale().abs().recip().length();
    let mut seen = 0;
    for (point, channels) in picture.pixels() {
        let strength = |view: &Visibility| {
            let fading =
                ((1.0 - point.distance(view.eye().position) / view.eye().range) * 10.0).clamp(0.0, 1.0);
            255.0 * fading * fading * (3.0 - 2.0 * fading)
        };
        let expected = views.iter().filter(|view| view.contains(point)).map(strength).fold(0.0, f64::max);
        seen += usize::from(expected > 0.0);
        let is_right = (f64::from(channels[0]) - expected).abs() <= 2.0;
        let is_at_edge = || views.iter().any(|view| from_outline(view, point) < pixel);
        assert!(is_right || is_at_edge(), "{what}: {} at {point}, not {expected}", channels[0]);
    }
    seen
}

#[test]
fn both_meshers_draw_the_polygons_anywhere_at_any_scale() {
    let (mut rig, mut seen) = (Rig::new(), 0);
    for seed in 0..24 {
        let (shapes, mut random) = clutter(seed);
        let (scale, offset) = [(1.0, 0.0), (1.0, 3e9), (1e-9, 0.0), (1e12, -1e15)][seed as usize % 4];
        let place = |point: Point| point * scale + offset;
        let world = World::new(shapes.into_iter().map(|shape| shape.mapped(place))).unwrap();
        let eyes = [f64::INFINITY, 14.0, 9.0].map(|range| {
            let eye = Eye::at(place(Point::new(
                random.random_range(-22.0..22.0),
                random.random_range(-22.0..22.0),
            )));
            eye.with_range(range * scale)
                .with_cone(random.random_range(0.0..360.0), [360.0, 110.0, 250.0][random.random_range(0..3)])
        });
        let views = look(&world, &eyes);
        let camera = Camera::new(place(Point::new(-20.0, 20.0)), place(Point::new(20.0, -15.0)), [160, 120]);
        for mesher in MESHERS {
            let picture = rig.draw(camera, &Vision::of(&views).with_mesher(mesher));
            seen += assert_matches(&picture, &views, &format!("seed {seed}, {mesher:?}"));
        }
    }
    assert!(seen > 100_000);
}

#[test]
fn a_viewer_that_moves_and_grows_leaves_nothing_behind() {
    let (world, mut rig) = (World::new(clutter(1).0).unwrap(), Rig::new());
    let path = [
        ([-15.0, -15.0], 3.0),
        ([19.0, 2.0], 3.0),
        ([0.0, 19.5], 4.0),
        ([1.0, 1.0], 30.0),
        ([90.0, 0.0], 1.0),
    ];
    let mut seen = 0;
    for &(place, range) in path.iter().chain(&path) {
        let views = look(&world, &[Eye::at(place).with_range(range)]);
        seen += assert_matches(&rig.draw(square(), &Vision::of(&views)), &views, &format!("{place:?}"));
    }
    assert!(seen > 5000);
}

#[test]
fn a_far_shadow_is_in_its_place_under_deep_zoom() {
    let world = World::new([Shape::wall([[10.0, 3.0], [10.0, 9.0]])]).unwrap();
    let views = look(&world, &[Eye::at([0.0, 0.0])]);
    let camera = Camera::fit(Rect::centered([1e6, 3e5], [0.01, 0.01]), [100, 100]);
    for mesher in MESHERS {
        let picture = Rig::new().draw(camera, &Vision::of(&views).with_mesher(mesher));
        let wrong = |&(point, channels): &(Point, &[u8])| {
            let above = point.y - 0.3 * point.x;
            above.abs() > 1e-4 && channels[0] != if above > 0.0 { 0 } else { 255 }
        };
        assert_eq!(picture.pixels().filter(wrong).count(), 0, "{mesher:?}");
    }
}

#[test]
fn a_crowd_and_the_classic_methods_are_drawn_as_they_are() {
    let (shapes, mut random) = clutter(99);
    let world = World::new(shapes).unwrap();
    for (count, range, method) in
        [(150, 2.5, Method::Exact), (2, 99.0, Method::Corners), (2, 99.0, Method::Uniform)]
    {
        let eye = |_| {
            Eye::at([(); 2].map(|()| random.random_range(-20.0..20.0)))
                .with_range(range)
                .with_cone(0.0, 300.0)
        };
        let eyes: Vec<_> = (0..count).map(eye).map(|eye| eye.with_method(method)).collect();
        let views = look(&world, &eyes);
        assert!(
            assert_matches(&Rig::new().draw(square(), &Vision::of(&views)), &views, &format!("{method:?}"))
                > 5000
        );
    }
}

#[test]
fn edges_are_smooth_whether_hard_or_soft() {
    let world = World::new([Shape::wall([[-30.0, 2.0], [30.0, 9.0]])]).unwrap();
    let views = look(&world, &[Eye::at([0.0, -5.0])]);
    for softness in [0.0, 3.0] {
        let picture = Rig::new().draw(square(), &Vision::of(&views).with_softness(softness));
        let grey = picture.pixels().filter(|(_, channels)| (20..235).contains(&channels[0])).count();
        assert!((100..260).contains(&grey), "{grey} grey pixels along 200 at softness {softness}");
    }
}

#[test]
fn entities_are_clipped_pixel_by_pixel_before_the_effect_can_blur_them() {
    let world = World::new([Shape::solid(Rect::new([4.0, -3.0], [6.0, 3.0]).corners())]).unwrap();
    let views = look(&world, &[Eye::at([0.0, 0.0]).with_faces(1.0)]);
    let (mut rig, camera) = (Rig::new(), square());
    rig.draw(camera, &Vision::of(&views));
    let [entities, scene, target] = [(); 3].map(|()| GPU.texture("test", camera.size, FORMAT));
    // Red is all that is hidden, and green all that is seen.
    let paint = |(point, _)| {
        if views[0].contains(point) || from_outline(&views[0], point) < 0.15 {
            [0, 255, 0, 255]
        } else {
            [255, 0, 0, 255]
        }
    };
    let texels: Vec<u8> = Picture::of(&scene, camera).pixels().flat_map(paint).collect();
    GPU.write_texels(entities.texture().as_image_copy(), camera.size, &texels);
    submit(|encoder| {
        Clip::new(&GPU.device, &GPU.queue, FORMAT).draw(encoder, &entities, &rig.mask, &scene);
        effect("max(px.color, color_at(px.uv + 0.013)) * 99.0").apply(
            encoder,
            &Inputs::new(&scene, &rig.mask),
            &target,
        );
    });
    let picture = Picture::of(&target, camera);
    assert!(picture.pixels().all(|(_, channels)| channels[0] == 0));
    assert_eq!([picture.at([-9.0, 0.0])[1], picture.at([12.0, 0.0])[1]], [255, 0]);
}

#[test]
fn nothing_is_drawn_until_the_host_submits() {
    let views = look(&World::default(), &[Eye::at([0.0, 0.0])]);
    let mut rig = Rig::new();
    rig.mask.prepare(&square(), &Vision::of(&views)).unwrap();
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    rig.mask.draw(&mut encoder);
    assert_eq!(Picture::of(rig.mask.texture(), square()).at([0.0, 0.0])[0], 0);
    GPU.queue.submit([encoder.finish()]);
    assert_eq!(Picture::of(rig.mask.texture(), square()).at([0.0, 0.0])[0], 255);
}

#[test]
fn impossible_cameras_are_errors() {
    let mut prepare = {
        let mut rig = Rig::new();
        move |camera| rig.mask.prepare(&camera, &Vision::of(&[]))
    };
    assert!(matches!(
        prepare(Camera::new([0.0, 0.0], [1.0, 1.0], [0, 9])),
        Err(FogError::PictureSize { .. })
    ));
    assert!(matches!(
        prepare(Camera::new([0.0, 0.0], [1.0, 1.0], [9, 1 << 20])),
        Err(FogError::PictureSize { .. })
    ));
    assert!(matches!(prepare(Camera::new([0.0, 0.0], [0.0, 1.0], [9, 9])), Err(FogError::NoView(_))));
    assert!(matches!(prepare(Camera::new([0.0, 0.0], [f64::NAN, 1.0], [9, 9])), Err(FogError::NoView(_))));
}
