use fogline::geometry::Segment;
use fogline::sight::Shape;

use super::land::Road;
use super::*;

/// A straight road along y = 500 with no rocks, at level 3, with one monster and these towers.
fn siege(walked: f64, towers: &[[f64; 2]]) -> Towers {
    let mut game = Towers::new(0, &Tuning::default()).unwrap();
    let road = Road { legs: vec![Segment::new([0.0, 500.0], [1920.0, 500.0])] };
    game.land = Land { road, rocks: Vec::new(), world: World::default() };
    game.towers = towers.iter().map(|&place| Tower { place: place.into(), last_shot: None }).collect();
    game.level = 3;
    game.monsters.push(Monster { kind: 0, walked, health: game.monster_health() });
    game
}

fn run(game: &mut Towers, speed: f64, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(&Input::default(), &Tuning { speed, ..Tuning::default() }).unwrap());
}

#[test]
fn the_road_crosses_the_field_in_steps_of_50_to_150_right_and_100_up_or_down() {
    for seed in 0..300 {
        let Road { legs } = Road::new(&mut Random::seed_from_u64(seed));
        assert!(
            legs[0].from.x == 0.0
                && (legs[0].from.y - 540.0).abs() <= 50.0
                && legs[legs.len() - 1].to.x == 1920.0
        );
        assert!(legs.windows(2).all(|pair| pair[0].to == pair[1].from && pair[0].vector().x >= 50.0));
        assert!(legs.iter().all(|leg| leg.vector().x <= 150.0 && leg.vector().y.abs() <= 100.0));
        assert!(legs.iter().all(|leg| (0.0..=1080.0).contains(&leg.to.y)));
    }
}

#[test]
fn a_tile_of_60_is_stamped_every_20_along_a_leg_with_a_gap_of_5_at_the_ends() {
    let road =
        Road { legs: vec![Segment::new([0.0, 0.0], [0.0, 69.0]), Segment::new([0.0, 69.0], [30.0, 69.0])] };
    let expected = [
        ([0.0, 5.0], 90.0),
        ([0.0, 25.0], 90.0),
        ([0.0, 45.0], 90.0),
        ([5.0, 69.0], 0.0),
        ([25.0, 69.0], 0.0),
    ];
    assert_eq!((road.tiles().count(), land::TILE), (expected.len(), 60.0));
    for ((place, degrees), (right_place, right_degrees)) in road.tiles().zip(expected) {
        assert!(place.distance(right_place.into()) < 1e-9 && degrees == right_degrees);
    }
}

#[test]
fn a_monster_walks_2_a_tick_and_takes_10_and_the_level_from_the_base() {
    let mut game = siege(1900.0, &[]);
    run(&mut game, Tuning::default().speed, 9);
    assert_eq!((game.monsters[0].walked, game.monsters[0].health, game.base), (1918.0, 130, 100));
    run(&mut game, 2.0, 1);
    assert_eq!((game.monsters.len(), game.base), (0, 87));
}

#[test]
fn a_tower_takes_40_every_180_ticks_within_300_and_a_kill_pays() {
    let mut far = siege(500.0, &[[500.0, 801.0]]);
    run(&mut far, 0.0, 5);
    assert_eq!(far.monsters[0].health, 130);
    let mut near = siege(500.0, &[[500.0, 799.0]]);
    for (ticks, health) in [(1, 90), (179, 90), (1, 50), (180, 10)] {
        run(&mut near, 0.0, ticks);
        assert_eq!(near.monsters[0].health, health);
    }
    run(&mut near, 0.0, 180);
    assert_eq!((near.monsters.len(), near.gold, near.score), (0, FIRST_GOLD + BOUNTY, 30));
}

#[test]
fn a_tower_does_not_shoot_what_only_another_sees() {
    let mut game = siege(500.0, &[[500.0, 700.0], [500.0, 300.0]]);
    game.land.world.add(Shape::solid(Rect::centered([500.0, 600.0], [40.0, 40.0]).corners())).unwrap();
    run(&mut game, 0.0, 1);
    assert_eq!((game.monsters[0].health, game.towers[0].last_shot), (90, None));
}

#[test]
fn the_first_towers_and_bought_ones_land_within_200_of_the_road() {
    let tuning = Tuning::default();
    for seed in 0..20 {
        let mut game = Towers::new(seed, &tuning).unwrap();
        (0..3).for_each(|_| game.tick(&Input::clicking(BUY_BUTTON.center()), &tuning).unwrap());
        assert_eq!((game.towers.len(), game.gold), (6, 10), "the third is too dear");
        for Tower { place, .. } in &game.towers {
            assert!(
                (56.0..=200.0).contains(&game.land.road.distance(*place)) && game.land.world.is_open(*place)
            );
        }
    }
}

#[test]
fn the_pointer_previews_a_tower_without_lifting_the_fog_and_a_click_places_it_off_the_road() {
    let (mut game, tuning, mut frame) = (siege(0.0, &[]), Tuning::default(), Frame::default());
    game.tick(&Input::clicking(Point::new(900.0, 510.0)), &tuning).unwrap();
    game.describe(1.0, &tuning, &mut frame);
    let preview = game.preview.as_ref().unwrap();
    assert!(!preview.has_room && preview.view.contains([1199.0, 510.0]) && frame.eyes(0).is_empty());
    game.tick(&Input::clicking(Point::new(900.0, 100.0)), &tuning).unwrap();
    game.describe(1.0, &tuning, &mut frame);
    assert_eq!((&frame.teams[0][..], game.gold), (&[Eye::at([900.0, 100.0]).with_range(300.0)][..], 50));
}

#[test]
fn five_kinds_come_in_rising_levels_until_the_base_falls() {
    let (mut game, mut kinds) = (Towers::new(1, &Tuning::default()).unwrap(), [false; 5]);
    while game.ending().is_none() && game.ticks < 50_000 {
        run(&mut game, 2.0, 1);
        game.monsters.iter().for_each(|monster| kinds[monster.kind as usize] = true);
    }
    assert!(game.base == 0 && game.level > 1 && kinds == [true; 5]);
}
