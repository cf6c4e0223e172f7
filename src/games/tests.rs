//! What holds for every game in the table.

use super::*;
use crate::scene::{Input, Key, Play, Ticker};

fn games(seed: u64) -> impl Iterator<Item = (&'static str, Play)> {
    let plays = SCENES.iter().map(move |entry| {
        (entry.name, Play::new((entry.start)(Setup { seed, ..Setup::default() }).unwrap()))
    });
    plays.filter(|(_, play)| play.scene.score().is_some())
}

/// All that moves in a frame.
fn state(play: &mut Play) -> String {
    play.describe(1.0);
    let frame = &play.frame;
    let places: Vec<_> =
        frame.fixtures.iter().chain(&frame.entities).map(|mark| (mark.from, mark.color)).collect();
    format!("{:?}", (frame.view, &frame.teams, &frame.readouts, &frame.labels, places))
}

fn press(play: &mut Play, key: Key) -> Option<&'static str> {
    play.scene.tick(&Input::pressing(key)).unwrap();
    play.describe(1.0);
    play.frame.card.as_ref().map(|card| card.title)
}

#[test]
fn a_seed_gives_one_game_whatever_the_frame_rate_or_thread_count() {
    let played = |seed, rate: f64, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let play_out = |(_, mut play): (_, Play)| {
            let (mut ticker, mut left) = (Ticker::default(), 600);
            while left > 0 {
                for _ in 0..ticker.advance(1.0 / rate).min(left) {
                    let input = play.scene.autopilot();
                    play.scene.tick(&input).unwrap();
                    left -= 1;
                }
                play.describe(ticker.blend());
            }
            state(&mut play)
        };
        pool.install(|| games(seed).map(play_out).collect::<Vec<_>>())
    };
    let (first, other_seed) = (played(7, 24.0, 1), played(8, 24.0, 1));
    assert!(first.len() >= 5 && first == played(7, 144.0, 3));
    assert!(first.iter().zip(other_seed).all(|(first, other)| *first != other));
}

#[test]
fn each_game_waits_on_its_instructions_and_can_be_paused() {
    for (name, mut play) in games(0) {
        let start = state(&mut play);
        assert!(press(&mut play, Key::Up).unwrap().eq_ignore_ascii_case(name));
        assert!(press(&mut play, Key::Action).is_none() && state(&mut play) == start, "{name}");
        (0..30).for_each(|_| play.play_itself().unwrap());
        assert_eq!(press(&mut play, Key::Pause), Some("Paused"));
        let paused = state(&mut play);
        (0..30).for_each(|_| assert!(press(&mut play, Key::Up).is_some()));
        assert!(
            paused != start && state(&mut play) == paused && press(&mut play, Key::Pause).is_none(),
            "{name}"
        );
    }
}

#[test]
fn each_game_comes_to_an_end_and_starts_again() {
    for (name, mut play) in games(0) {
        press(&mut play, Key::Action);
        // This one lets go of the first rope in swing.
        press(&mut play, Key::Action);
        for _ in 0..100_000 {
            // Bingo cannot be lost, and the others are lost by doing nothing.
            let input = if name == "bingo" { play.scene.autopilot() } else { Input::default() };
            play.scene.tick(&input).unwrap();
            if play.scene.score().unwrap().is_final {
                break;
            }
        }
        let score = play.scene.score().unwrap();
        assert!(press(&mut play, Key::Action).is_none() && score.is_final, "{name}");
        assert!((0..60).filter_map(|_| press(&mut play, Key::Up)).count() > 0, "{name}");
        assert_eq!(play.scene.score(), Some(score), "{name}");
        assert!(press(&mut play, Key::Restart).is_none() && play.frame.round == 1, "{name}");
        assert!(play.scene.score().is_some_and(|score| score.points == 0 && !score.is_final));
    }
}
