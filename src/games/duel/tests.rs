use fogline::geometry::Point;
use glam::IVec2;

use super::fighter::{AttackStatus, Fighter};
use super::*;
use crate::scene::Play;

const RIGHT: Intent = Intent { direction: Direction::Right, status: Status::Move };
const STRIKE: Intent = Intent { status: Status::Attack, ..RIGHT };
const STAY: Intent = Intent { status: Status::Stay, ..RIGHT };

/// A server and its two clients, whose replies take `delay` ticks.
struct Ring {
    server: Local,
    sides: [Contender; 2],
}

impl Ring {
    fn new(arena: Arena, starts: [[i32; 2]; 2], delay: u64) -> Self {
        let arena = Rc::new(arena);
        let mut server = Local::new(Lobby::new(vec![room::hosting(arena.clone(), starts.map(IVec2::from))]));
        let register = |_| Contender::register(Session::new(server.dial(delay), "ring"), arena.clone());
        let sides = [0, 1].map(register).map(Result::unwrap);
        let mut ring = Self { server, sides };
        ring.run(STAY, 2 * delay + 2);
        ring
    }

    /// The first side does as it wishes, and the second stands by. Gives the first one's fighter.
    fn run(&mut self, wish: Intent, ticks: u64) -> Fighter {
        for _ in 0..ticks {
            self.sides[0].tick(wish);
            self.sides[1].tick(STAY);
            self.server.tick().unwrap();
        }
        self.sides[0].own.unwrap()
    }
}

fn usual() -> Arena {
    Arena::of(None).unwrap()
}

fn mapped(wkt: &str) -> Result<Arena> {
    Arena::of(Some(&Map::parse("arena.wkt", wkt)?))
}

/// A slab from x = 100 to 102, and from y = 10 to 300.
fn divided() -> Arena {
    mapped("POLYGON ((0 0, 500 0, 500 400, 0 400, 0 0), (100 10, 102 10, 102 300, 100 300, 100 10))").unwrap()
}

#[test]
fn bodies_stop_at_the_edge_at_pillars_and_at_each_other() {
    let stop = |own, other| Ring::new(usual(), [own, other], 0).run(RIGHT, 300).body().max.x;
    assert_eq!(stop([1, 0], [0, 304]), 500.0);
    assert_eq!(stop([1, 156], [0, 304]), 218.0);
    assert_eq!(stop([0, 0], [200, 0]), 233.0);
}

#[test]
fn a_blow_reaches_30_beyond_the_body_only_ahead_and_never_through_a_wall() {
    let taken = |arena, own, other| {
        let mut ring = Ring::new(arena, [own, other], 0);
        let has_landed = ring.run(STRIKE, 3).attack_status == AttackStatus::Success;
        let taken = FULL_ENERGY - ring.sides[1].own.unwrap().energy;
        assert_eq!(has_landed, taken > 0);
        taken
    };
    let others = [[259, 0], [261, 0], [160, 0], [240, 38], [240, 40]];
    assert_eq!(others.map(|other| taken(usual(), [200, 0], other)), [1, 0, 0, 1, 0]);
    assert_eq!(taken(divided(), [30, 100], [74, 100]), 0);
    assert_eq!(taken(divided(), [30, 300], [74, 300]), 1);
}

#[test]
fn an_opponent_is_sent_as_soon_as_any_part_of_its_body_is_in_sight() {
    // From (48, 300.5), the slab's shadow ends just above y = 300.
    let is_sent = |top| Ring::new(divided(), [[0, 257], [200, top]], 0).sides[0].rival.is_some();
    assert_eq!([100, 234, 237].map(is_sent), [false, false, true]);
}

#[test]
fn with_100_ms_of_delay_each_step_shows_at_once_and_is_never_taken_back() {
    let mut ring = Ring::new(usual(), [[0, 0], [300, 0]], 6);
    for step in 1..=50 {
        assert_eq!(ring.run(RIGHT, 1).place().x, 2 * step);
    }
    assert_eq!(ring.run(STAY, 20).place().x, 100);
    assert_eq!(ring.sides[1].rival.unwrap().place().x, 100);
}

#[test]
fn any_map_with_room_gives_two_starts_that_are_joined() {
    assert_eq!(Lanes::of(&usual()).unwrap().starts, [IVec2::ZERO, IVec2::new(404, 304)]);
    let diamond = mapped("POLYGON ((0 -5, 5 0, 0 5, -5 0, 0 -5))").unwrap();
    let lanes = Lanes::of(&diamond).unwrap();
    assert!(lanes.starts.iter().all(|&start| diamond.has_room_for(&fighter::body_at(start))));
    assert!(diamond.bounds.size().x == 500.0 && lanes.route(lanes.starts[0], lanes.starts[1]).len() > 20);
    let sliver = mapped("POLYGON ((0 0, 9 0, 500 400, 491 400, 0 0))").unwrap();
    assert!(Lanes::of(&sliver).err().unwrap().to_string().contains("no room"));
}

#[test]
fn the_exit_button_leaves_the_room() {
    let mut play = Play::new(start(Setup::default()).unwrap());
    let button = play.frame.labels.iter().find(|label| label.text == "Exit").unwrap().center;
    for (click, has_left) in [(Point::ZERO, false), (button - 50.0, false), (button, true)] {
        play.scene.tick(&Input::clicking(click)).unwrap();
        assert_eq!(play.scene.score().unwrap().is_final, has_left);
    }
}
