//! Queries allocate nothing once their buffers have grown.

use fogline::geometry::Figure;
use fogline::sight::{Eye, Visibility, World};

use crate::tangle::{KINDS, for_seeds};

#[test]
fn a_repeated_query_allocates_nothing() {
    for_seeds(10, |dice| {
        let mut world = World::new(dice.tangle(&KINDS)).unwrap();
        let eyes: Vec<Eye> = (0..50).map(|_| dice.eye().with_faces(0.5)).collect();
        let bodies: Vec<Figure> = (0..20).map(|_| Figure::circle(dice.point(), 0.4)).collect();
        let (mut seen, mut views) = (Visibility::default(), Vec::new());
        let mut frame = || {
            world.set_occluders(&bodies).unwrap();
            world.see_all(&eyes, &mut views).unwrap();
            for pair in eyes.windows(2) {
                world.see_into(&pair[0], &mut seen).unwrap();
                seen.sees(&bodies[0]);
                world.can_see(pair[0].position, pair[1].position).unwrap();
                world.cast_ray(pair[0].position, pair[1].position).unwrap();
            }
        };
        frame();
        assert_eq!(allocation_counter::measure(frame).count_total, 0);
    });
}
