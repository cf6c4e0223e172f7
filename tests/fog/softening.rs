//! Soft shadows and lit faces, and that neither shows what is hidden.

use fogline::fog::{Mesher, Vision};
use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Shape, World};
use rand::RngExt;

use crate::rig::*;

#[test]
fn soft_shadows_and_faces_never_reach_hidden_ground() {
    let (mut rig, mut dimmed, mut faces) = (Rig::new(), 0, 0);
    for seed in 0..16 {
        let (shapes, mut random) = clutter(seed);
        let world = World::new(shapes).unwrap();
        let eye = Eye::at([(); 2].map(|()| random.random_range(-15.0..15.0))).with_faces(1.5);
        let views =
            look(&world, &[eye.with_cone(40.0 * seed as f64, [360.0, 110.0, 300.0][seed as usize % 3])]);
        let vision = Vision::of(&views).with_softness([2.0, 10.0, 45.0, 0.0][seed as usize % 4]);
        let [lyon, fan] =
            [Mesher::Lyon, Mesher::Fan].map(|mesher| rig.draw(square(), &vision.with_mesher(mesher)));
        for ((point, channels), (_, by_fan)) in lyon.pixels().zip(fan.pixels()) {
            let is_clear = from_outline(&views[0], point) > 0.15;
            assert!(
                !is_clear || channels[0].abs_diff(by_fan[0]) <= 1,
                "seed {seed}: the meshers differ at {point}"
            );
            assert!(
                channels[0] == 0 || views[0].contains(point) || !is_clear,
                "seed {seed}: sight at {point}"
            );
            let is_in_solid = [0.0, 1.0, -1.0]
                .iter()
                .any(|&x| [0.0, 1.0, -1.0].iter().any(|&y| !world.is_open(point + 0.1 * Point::new(x, y))));
            assert!(
                channels[1] == 0 || is_in_solid || !is_clear,
                "seed {seed}: a face on open ground at {point}"
            );
            assert!(
                channels[1] == 0 || from_outline(&views[0], point) < 2.3,
                "seed {seed}: a face too deep at {point}"
            );
            dimmed += usize::from(is_clear && (1..255).contains(&channels[0]));
            faces += usize::from(channels[1] > 0);
        }
    }
    assert!(dimmed > 10_000 && faces > 1000, "{dimmed} and {faces}");
}

#[test]
fn a_penumbra_widens_with_distance_and_leaves_the_rest_whole() {
    let world = World::new([Shape::wall([[-10.0, 0.0], [-10.0, 5.0]])]).unwrap();
    let views = look(&world, &[Eye::at([-18.0, 0.0]).with_range(99.0).with_cone(0.0, 170.0)]);
    let picture = Rig::new().draw(square(), &Vision::of(&views).with_softness(10.0));
    for (x, expected) in [(0.1, 9), (15.1, 22)] {
        let column = |(point, _): &(Point, &[u8])| (point.x - x).abs() < 0.01 && point.y < 0.0;
        let width = picture.pixels().filter(column).filter(|(_, channels)| channels[0] < 255).count();
        assert!(width.abs_diff(expected) <= 1, "{width} pixels at x = {x}");
    }
    assert_eq!(picture.at([-14.0, 0.1])[0], 255);
}

#[test]
fn faces_are_lit_to_their_depth_and_never_past_the_solid_or_a_thin_wall() {
    let thick = Shape::solid(Rect::new([5.0, -9.0], [15.0, 9.0]).corners());
    let thin = Shape::solid(Rect::new([-5.6, -9.0], [-5.0, 9.0]).corners());
    let world = World::new([thick, thin, Shape::wall([[-4.0, 10.0], [4.0, 10.0]])]).unwrap();
    let picture =
        Rig::new().draw(square(), &Vision::of(&look(&world, &[Eye::at([0.0, 0.0]).with_faces(3.0)])));
    assert_eq!([picture.at([5.5, 0.0]), picture.at([-5.3, 0.0])], [[0, 255]; 2]);
    assert!(picture.at([7.5, 0.0])[1] > 0);
    assert_eq!([[8.3, 0.0], [-5.9, 0.0], [0.0, 10.3]].map(|point| picture.at(point)), [[0, 0]; 3]);
}

#[test]
fn what_is_off_makes_no_triangles_or_textures() {
    let world = World::new([Shape::solid(Rect::new([4.0, -1.0], [6.0, 1.0]).corners())]).unwrap();
    let views = look(&world, &[Eye::at([0.0, 0.0]), Eye::at([90.0, 0.0]).with_range(5.0)]);
    let mut rig = Rig::new();
    let work = rig.mask.prepare(&square(), &Vision::of(&views)).unwrap();
    assert!(rig.mask.light().is_none() && views[0].faces().is_empty());
    assert!(work.polygons == 1 && work.triangles <= views[0].corners().len() + 4, "{work:?}");
}
