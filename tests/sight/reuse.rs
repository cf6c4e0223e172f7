//! Polygons that are kept from one look to the next.

use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Moment, Shape, WallKind, World};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::common::agree;

#[test]
fn what_is_kept_is_what_a_fresh_look_gives_after_any_change() {
    let mut random = StdRng::seed_from_u64(7);
    let mut place = move || Point::from([(); 2].map(|()| f64::from(random.random_range(0..80)) / 2.0));
    let mut eyes: Vec<_> = (0..100).map(|_| Eye::at(place() + 0.25).with_range(5.0)).collect();
    let (mut world, mut shapes) = (World::default(), Vec::new());
    let (mut kept, mut fresh, mut moment, mut looks) = (Vec::new(), Vec::new(), Moment::default(), 0);
    for step in 0..400 {
        let at = place();
        match step % 8 {
            0 => shapes.push(world.add(Shape::solid(Rect::centered(at, [3.0, 2.0]).corners())).unwrap()),
            1 | 2 => {
                shapes.push(world.add(Shape::wall_of(WallKind::ShutDoor, [at, at + 4.0 * Point::X])).unwrap())
            }
            3 => world.set_door(shapes[shapes.len() - 1], true).unwrap(),
            4 => world.move_by(shapes[step % shapes.len()], [1.5, -1.0]).unwrap(),
            5 => drop(world.remove(shapes.swap_remove(step % shapes.len())).unwrap()),
            6 => world.set_occluders(&[Figure::circle(at, 1.0)][..step % 3 % 2]).unwrap(),
            _ if step == 199 => {
                shapes.push(world.add(Shape::floor(Rect::new([0.0, 0.0], [30.0, 30.0]).corners())).unwrap())
            }
            _ => eyes[step % 100].position = at + 0.25,
        }
        looks += world.see_again(&eyes, &mut kept, &mut moment).unwrap();
        world.see_all(&eyes, &mut fresh).unwrap();
        assert!(
            kept.iter().zip(&fresh).all(|(kept, fresh)| agree(kept.area(), fresh.area(), 1e-9)),
            "step {step}"
        );
    }
    assert!(looks < 400 * 100 / 5, "{looks} looks");
    assert_eq!(world.see_again(&eyes, &mut kept, &mut moment), Ok(0));
    assert_eq!(World::default().see_again(&eyes, &mut kept, &mut moment), Ok(100));
}
