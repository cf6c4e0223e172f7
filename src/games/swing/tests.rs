use super::ridge::PROFILES;
use super::*;

fn flying(place: Point, velocity: Point) -> Swing {
    let mut swing = Swing::new(5, &Tuning::default()).unwrap();
    swing.flyer = Flyer { place: Moving::at(place), velocity, anchor: None };
    swing.prizes.clear();
    swing
}

fn tick(swing: &mut Swing, presses: bool) {
    let input = if presses { Input::pressing(Key::Action) } else { Input::default() };
    swing.tick(&input, &Tuning::default()).unwrap();
}

#[test]
fn ten_profiles_of_6_to_40_points_up_to_210_high_join_low_with_a_point_every_10_8() {
    for profile in PROFILES {
        assert!((6..=40).contains(&profile.len()) && profile.iter().all(|&height| height <= 210));
        assert!([profile[0], profile[profile.len() - 1]].iter().all(|end| (20..=24).contains(end)));
    }
    let swing = flying(START, Point::ZERO);
    assert!(swing.ridge.skyline().windows(2).all(|pair| (pair[1].x - pair[0].x - 10.8).abs() < 1e-9));
    assert_eq!(swing.camera.view(1.0).size().y, 540.0);
}

#[test]
fn space_throws_a_rope_to_the_top_ahead_for_a_pendulum_and_lets_go_for_free_flight() {
    let mut swing = flying(Point::new(0.0, 100.0), Point::ZERO);
    tick(&mut swing, true);
    let anchor = swing.flyer.anchor.unwrap();
    assert!(anchor.y == 0.0 && anchor.x > 0.0 && swing.mana == 9);
    swing.prizes_laid = 1000;
    while swing.flyer.velocity.x > 0.0 {
        swing.prizes.clear();
        tick(&mut swing, false);
        assert!((swing.flyer.place.now.distance(anchor) - anchor.x.hypot(100.0)).abs() < 1e-9);
    }
    assert!(
        swing.flyer.place.now.distance(Point::new(2.0 * anchor.x, 100.0)) < 1.0,
        "it rises as high as it began"
    );
    tick(&mut swing, true);
    let before = swing.flyer.velocity;
    tick(&mut swing, false);
    assert!(swing.flyer.anchor.is_none() && swing.mana == 9);
    assert!((swing.flyer.velocity - before).distance(Point::new(0.0, 0.2)) < 1e-12);
    assert_eq!(swing.score(), 19, "the score is the distance in metres");
}

#[test]
fn with_no_mana_there_is_no_rope() {
    let mut swing = flying(START, Point::ZERO);
    for _ in 0..21 {
        tick(&mut swing, true);
    }
    assert!(swing.mana == 0 && swing.flyer.anchor.is_none());
}

#[test]
fn a_circle_of_radius_20_dies_on_the_outline_inside_it_or_below_the_screen_at_any_speed() {
    let mut swing = flying(START, Point::ZERO);
    let peak = swing.ridge.skyline().iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let mut dies = |before: Point, now: Point| {
        swing.flyer.place = Moving { before, now };
        swing.has_crashed()
    };
    let pass = |above: f64| [-5000.0, 5000.0].map(|x| peak + Point::new(x, -above));
    assert!(dies(pass(19.9)[0], pass(19.9)[1]) && !dies(pass(20.1)[0], pass(20.1)[1]));
    assert!(dies(Point::new(0.0, 900.0), Point::new(0.0, 900.0)));
    assert!(swing.ridge.stops(Circle::new([0.0, 900.0], RADIUS), Point::ZERO));
    for (y, is_dead) in [(559.0, false), (561.0, true)] {
        swing.flyer.place = Moving::at(Point::new(-9000.0, y));
        assert_eq!(swing.has_crashed(), is_dead);
    }
}

#[test]
fn the_mountains_flash_red_after_a_crash() {
    let (mut swing, mut frame) = (flying(START, Point::ZERO), Frame::default());
    while swing.ending().is_none() {
        tick(&mut swing, false);
    }
    for is_red in [true, false, true] {
        swing.describe(1.0, &Tuning::default(), &mut frame);
        assert!(Arc::ptr_eq(frame.terrain.as_ref().unwrap(), &swing.terrains[usize::from(is_red)]));
        (0..12).for_each(|_| tick(&mut swing, false));
    }
}

#[test]
fn each_prize_does_its_work() {
    let mut swing = flying(START, Point::ZERO);
    swing.mana = 2;
    swing.prizes.push((Prize::Coin, Moving::at(START + 200.0 * Point::X)));
    swing.prizes.extend([Prize::Coin, Prize::Mana, Prize::Jump].map(|prize| (prize, Moving::at(START))));
    tick(&mut swing, false);
    assert_eq!((swing.coins, swing.mana, swing.flyer.velocity), (1, 7, JUMP));
    swing.prizes.extend([Prize::Magnet, Prize::Mana].map(|prize| (prize, Moving::at(START))));
    (0..15).for_each(|_| tick(&mut swing, false));
    assert_eq!((swing.coins, swing.mana), (2, 10));
}

#[test]
fn after_an_hour_it_holds_no_more_and_draws_as_finely() {
    let mut swing = flying(START, Point::ZERO);
    // An hour at top speed, ten ticks' worth at a time.
    for step in 1..=21_600 {
        swing.flyer.place = Moving::at(Point::new(150.0 * f64::from(step), 50.0));
        swing.flyer.velocity = Point::ZERO;
        tick(&mut swing, false);
        assert!(
            swing.ridge.outline.len() < 270 && swing.prizes.len() < 30 && swing.world.shapes().len() == 1
        );
    }
    let (skyline, origin) = (swing.ridge.skyline(), swing.terrains[0].bounds.center());
    assert!(swing.ending().is_none() && skyline[0].x > 3.2e6);
    assert!(
        skyline.iter().all(|&point| ((point - origin).as_vec2().as_dvec2() + origin).distance(point) < 0.01)
    );
}

#[test]
fn it_plays_itself_a_long_way() {
    for seed in 0..4 {
        let (tuning, mut swing) = (Tuning::default(), Swing::new(seed, &Tuning::default()).unwrap());
        for _ in 0..700 {
            let input = swing.autopilot(&tuning);
            swing.tick(&input, &tuning).unwrap();
        }
        assert!(swing.score() > 150, "seed {seed} went {} m", swing.score());
    }
}
