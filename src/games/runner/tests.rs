use super::*;

/// With one block, 40 wide and 30 high, so far ahead, and no more to come.
fn before_block(ahead: f64) -> Runner {
    let mut runner = Runner::new(0, &Tuning::default()).unwrap();
    runner.wait = u32::MAX;
    runner
        .blocks
        .push(Block { outline: Rect::new([ahead, GROUND], [ahead + 40.0, GROUND - 30.0]), is_passed: false });
    runner
}

fn tick(runner: &mut Runner, jumps: bool) {
    let input = if jumps { Input::pressing(Key::Action) } else { Input::default() };
    runner.tick(&input, &Tuning::default()).unwrap();
}

#[test]
fn a_jump_rises_3_a_tick_for_40_ticks_falls_as_fast_and_starts_only_on_the_ground() {
    let mut runner = before_block(9000.0);
    for ticks in 1..=80 {
        tick(&mut runner, true);
        assert_eq!(GROUND - runner.feet.now.y, 3.0 * f64::from(ticks.min(80 - ticks)));
    }
    assert_eq!(body_at(runner.feet.now), Rect::new([300.0, GROUND - 50.0], [340.0, GROUND]));
}

#[test]
fn blocks_of_20_to_70_by_30_to_80_come_every_80_to_120_ticks() {
    let mut runner = Runner::new(1, &Tuning::default()).unwrap();
    let (mut sizes, mut gaps) = (Vec::new(), Vec::new());
    for _ in 0..1000 {
        runner.wait = 1;
        runner.meet_blocks();
        sizes.extend(runner.blocks.pop().map(|block| block.outline.size()));
        gaps.push(runner.wait);
    }
    assert_eq!(Rect::around(sizes), Rect::new([20.0, 30.0], [70.0, 80.0]));
    assert_eq!((gaps.iter().min(), gaps.iter().max()), (Some(&80), Some(&120)));
}

#[test]
fn passing_a_block_scores_10_and_every_50_points_add_1_to_the_speed_of_4() {
    for (score, speed) in [(0, 4.0), (30, 4.0), (40, 5.0), (90, 6.0)] {
        let mut runner = before_block(140.0);
        runner.score = score;
        (0..90).for_each(|ticks| tick(&mut runner, ticks == 0));
        assert_eq!((runner.score, runner.lives), (score + 10, 5));
        assert_eq!(runner.feet.now.x - runner.feet.before.x, speed);
    }
}

#[test]
fn hitting_a_block_removes_it_and_costs_one_of_5_lives_at_any_speed() {
    for score in [0, 50_000] {
        let mut runner = before_block(100.0);
        runner.score = score;
        (0..60).for_each(|_| tick(&mut runner, false));
        assert_eq!((runner.blocks.len(), runner.lives, runner.score), (0, 4, score));
    }
    let mut runner = Runner::new(0, &Tuning::default()).unwrap();
    (0..800).for_each(|_| tick(&mut runner, false));
    assert!(runner.lives == 0 && runner.ending().is_some());
}

#[test]
fn a_block_casts_a_shadow() {
    let (mut runner, mut frame) = (before_block(200.0), Frame::default());
    tick(&mut runner, false);
    runner.describe(1.0, &Tuning::default(), &mut frame);
    let pool = runner.world.see(&frame.lights[0].eye).unwrap();
    assert!(pool.contains([190.0, GROUND - 5.0]) && !pool.contains([250.0, GROUND - 5.0]));
}
