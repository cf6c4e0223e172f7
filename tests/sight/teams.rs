//! Whether figures are seen, against dense sampling by the brute force.

use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Shape, Team, World};

use crate::brute::Brute;
use crate::tangle::{KINDS, for_seeds, room};

#[test]
fn a_figure_is_seen_when_some_part_of_it_is() {
    for_seeds(150, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let eye = dice.eye();
        let seen = world.see(&eye).unwrap();
        for _ in 0..6 {
            let (center, radius, sides) = (dice.point(), dice.between(0.1, 2.0), [3, 4, 720][dice.below(3)]);
            let corner = |i: usize| {
                center + Point::from_angle(1.0 + std::f64::consts::TAU * i as f64 / sides as f64) * radius
            };
            let figure = if sides < 5 {
                Figure::polygon((0..sides).map(corner))
            } else {
                Figure::circle(center, radius)
            };
            // Sight that reaches a figure from outside crosses its outline.
            let sampled = |per_side: usize| {
                let mut outline = (0..sides * per_side).map(|i| {
                    corner(i / per_side)
                        .lerp(corner(i / per_side + 1), (i % per_side) as f64 / per_side as f64)
                });
                let holds_eye =
                    crate::brute::inside(&(0..sides).map(corner).collect::<Vec<_>>(), eye.position);
                (holds_eye && brute.is_open(eye.position)) || outline.any(|point| brute.sees(&eye, point))
            };
            let answer = seen.sees(&figure);
            assert!(
                answer == sampled(720 / sides) || answer == sampled(720_000 / sides),
                "{eye:?} {figure:?}"
            );
        }
    });
}

#[test]
fn a_figure_resting_behind_a_thin_wall_stays_hidden() {
    let world = World::new([room(), Shape::wall([[3.0, -8.0], [3.0, 8.0]])]).unwrap();
    let seen = world.see(&Eye::at([0.3, 0.7])).unwrap();
    let block = |x: f64| Figure::polygon(Rect::new([x, 1.0], [x + 1.0, 2.0]).corners());
    assert!(!seen.sees(&Figure::circle([3.1, 0.7], 0.1)) && !seen.sees(&block(3.0)));
    assert!(seen.sees(&Figure::circle([3.1, 0.7], 0.1001)) && seen.sees(&block(2.9999)));
}

#[test]
fn a_team_sees_what_any_member_sees() {
    for_seeds(40, |dice| {
        let shapes = dice.tangle(&KINDS);
        let (world, brute) = (World::new(shapes.clone()).unwrap(), Brute::new(&shapes));
        let eyes: Vec<Eye> = (0..dice.below(20)).map(|_| dice.eye().with_range(3.0)).collect();
        let mut team = Team::default();
        team.look(&world, &eyes).unwrap();
        let points: Vec<Point> = (0..600).map(|_| dice.point()).collect();
        let expected = (0..points.len()).filter(|&i| eyes.iter().any(|eye| brute.sees(eye, points[i])));
        let figures: Vec<Figure> = points.iter().copied().map(Figure::point).collect();
        assert_eq!(team.seen_among(&figures), expected.collect::<Vec<_>>());
    });
}

#[test]
fn a_body_on_either_edge_of_an_endless_shadow_is_seen() {
    let world = World::new([Shape::wall([[5.0, -5.0], [5.0, 5.0]])]).unwrap();
    let view = world.see(&Eye::at([0.0, 0.0])).unwrap();
    for y in [-19.0, 19.0] {
        assert!(view.sees(&Figure::circle([20.0, y], 0.75)) && !view.sees(&Figure::circle([20.0, y], 0.65)));
    }
}
