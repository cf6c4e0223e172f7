//! Every scene in the table, played for long: no panic, no leak, and no allocation in a steady frame.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fogline::geometry::Point;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::scene::online::{Local, Venue};
use crate::scene::{Input, Key, Knobs, Play, Random};

const STRETCHES: usize = 100;
const TICKS_A_STRETCH: usize = 1000;
/// How much higher the heap may peak in the second half than in the first. A leak of 2 bytes a tick is more.
const SLACK_BYTES: i64 = 96 << 10;
/// A larger crowd would only be slower.
const HIGHEST_COUNT: usize = 100;
const MOST_HAUNTS: usize = 40;

thread_local! {
    static SERVER: RefCell<Option<Local>> = const { RefCell::new(None) };
}

/// Keys that are held for a while, a mouse that jumps about, and knobs that go anywhere.
struct Monkey {
    random: Random,
    input: Input,
    /// Where it has put things down. It comes back to them, or crates would pile up and pass for a leak.
    haunts: Vec<Point>,
}

impl Monkey {
    fn fumble(&mut self, play: &mut Play) -> Input {
        let Self { random, input, haunts } = self;
        input.end_tick();
        if random.random_ratio(1, 3) {
            use Key::*;
            let keys = [
                Up, Down, Left, Right, Team, Night, Use, Place, Action, Fire, Reload, Buy, First, Second,
                Third,
            ];
            input.set(*keys.choose(random).unwrap(), random.random());
        }
        // Seldom, so that rounds get far.
        input.set(Key::Pause, random.random_ratio(1, 500));
        input.set(Key::Restart, random.random_ratio(1, 200));
        if random.random_ratio(1, 5) {
            let view = play.camera([1280, 720].into()).bounds();
            let anywhere =
                view.min + view.size() * Point::from([(); 2].map(|()| random.random_range(-0.1..1.1)));
            let own_eye = play.frame.teams.iter().flatten().next().map(|eye| eye.position);
            let odd = [own_eye, None, Some(anywhere * 1e4), Some(anywhere.round())];
            input.pointer =
                if random.random_ratio(1, 10) { *odd.choose(random).unwrap() } else { Some(anywhere) };
            input.click = input.pointer.filter(|_| random.random_ratio(1, 3));
        }
        if input.pressed(Key::Place) {
            haunts.extend(input.pointer.filter(|_| haunts.len() < MOST_HAUNTS));
            input.pointer = haunts.choose(random).copied();
        }
        if random.random_ratio(1, 1000) {
            play.scene.tune(self);
        }
        self.input.clone()
    }

    /// From 0 to 1, and often at an end.
    fn share(&mut self) -> f64 {
        self.random.random_range(-0.25..1.25_f64).clamp(0.0, 1.0)
    }
}

impl Knobs for Monkey {
    fn slider(&mut self, _: &str, value: &mut f64, range: RangeInclusive<f64>) {
        *value = range.start() + (range.end() - range.start()) * self.share();
    }

    fn count(&mut self, _: &str, value: &mut usize, range: RangeInclusive<usize>) {
        *value = range.start()
            + ((HIGHEST_COUNT.min(*range.end()) - range.start()) as f64 * self.share()) as usize;
    }

    fn toggle(&mut self, _: &str, value: &mut bool) {
        *value = self.random.random();
    }

    fn button(&mut self, _: &str) -> bool {
        self.random.random()
    }
}

/// The allocation counter sees one thread only.
fn on_one_thread(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
}

fn endure(entry: &Entry, seed: u64, venue: Option<Venue>) {
    let mut play = Play::new((entry.start)(Setup { seed, venue, ..Setup::default() }).unwrap());
    let mut monkey =
        Monkey { random: Random::seed_from_u64(seed), input: Input::default(), haunts: Vec::new() };
    let (mut live, mut peaks) = (0, [0; 2]);
    for stretch in 0..STRETCHES {
        let heap = allocation_counter::measure(|| {
            for _ in 0..TICKS_A_STRETCH {
                let input = monkey.fumble(&mut play);
                play.scene.tick(&input).expect(entry.name);
                SERVER.with_borrow_mut(|server| server.iter_mut().try_for_each(Local::tick)).unwrap();
                play.describe(monkey.share());
                // What the renderer would refuse.
                let lights = play.frame.lights.iter().map(|light| &light.eye);
                assert!(
                    play.frame.teams.iter().flatten().chain(lights).all(|eye| eye.checked().is_ok()),
                    "{}",
                    entry.name
                );
                assert!(play.frame.view.is_none_or(|view| view.size().is_finite()), "{}", entry.name);
            }
        });
        live += heap.bytes_current;
        let peak = &mut peaks[2 * stretch / STRETCHES];
        *peak = live.max(*peak);
    }
    assert!(peaks[1] <= peaks[0] + SLACK_BYTES, "{} grows on seed {seed}: {peaks:?} bytes", entry.name);
}

/// One, or as many as `FOGLINE_EFFORT` says.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FOGLINE_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

#[test]
fn each_scene_takes_100_000_ticks_of_random_input_in_flat_memory() {
    on_one_thread(|| seeds().for_each(|seed| SCENES.iter().for_each(|entry| endure(entry, seed, None))));
}

#[test]
fn each_online_scene_and_its_server_take_as_many() {
    let dial = Arc::new(|| SERVER.with_borrow_mut(|server| server.as_mut().unwrap().dial(3)));
    on_one_thread(|| {
        for entry in SCENES.iter().filter(|entry| entry.takes_venue) {
            SERVER.set(Some(Local::new(lobby(None, 0, 0).unwrap())));
            seeds()
                .for_each(|seed| endure(entry, seed, Some(Venue { room: "A".into(), dial: dial.clone() })));
        }
    });
}

#[test]
fn a_steady_frame_allocates_nothing() {
    const FRAMES: usize = 2000;
    on_one_thread(|| {
        // The duel writes and reads the server's messages even when it is played alone.
        for entry in SCENES.iter().filter(|entry| entry.name != "duel") {
            let mut play = Play::new((entry.start)(Setup::default()).unwrap());
            let mut allocates =
                || allocation_counter::measure(|| play.play_itself().unwrap()).count_total > 0;
            let [_warm_up, allocating] = [(); 2].map(|()| (0..FRAMES).filter(|_| allocates()).count());
            // A buffer grows at each view that is the largest yet. A game also builds new rounds and new ground.
            let allowed = FRAMES / if play.scene.score().is_some() { 10 } else { 200 };
            assert!(allocating <= allowed, "{}: {allocating} of {FRAMES} frames allocate", entry.name);
        }
    });
}
