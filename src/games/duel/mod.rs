//! Two swordsmen among pillars, each told only what it can see.

mod arena;
mod bot;
mod contender;
mod fighter;
mod lanes;
mod messages;
mod room;
#[cfg(test)]
mod tests;
mod view;

use std::rc::Rc;

use anyhow::Result;
use fogline::map::Map;
use fogline::sight::World;

use crate::scene::online::{Hosting, Lobby, Local, Session, Venue};
use crate::scene::{Arcade, Frame, Game, Input, Key, Knobs, Scene, Setup, Sheet};
use arena::Arena;
use bot::Bot;
use contender::Contender;
use fighter::{Direction, FULL_ENERGY, Intent, Status};
use lanes::Lanes;
use messages::Bout;
use view::View;

/// For each of `Direction::ALL`.
const ARROWS: [Key; 4] = [Key::Down, Key::Up, Key::Right, Key::Left];
/// For each blow landed, and for each unit of energy that a winner has left.
const POINTS: u32 = 10;
const KEENNESS: f64 = 0.08;

pub fn start(setup: Setup) -> Result<Box<dyn Scene>> {
    let tuning = Tuning { venue: setup.venue, map: setup.map, ..Tuning::default() };
    Arcade::<Duel>::start_tuned(setup.seed, tuning)
}

/// Duels on `map`, or in the usual arena.
pub fn hosting(map: Option<&Map>) -> Result<Hosting> {
    let arena = Rc::new(Arena::of(map)?);
    Ok(room::hosting(arena.clone(), Lanes::of(&arena)?.starts))
}

pub struct Tuning {
    venue: Option<Venue>,
    map: Option<Map>,
    /// The chance in each tick that the computer takes an opening.
    keenness: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { venue: None, map: None, keenness: KEENNESS }
    }
}

/// The server in this process, and the computer's seat in it.
struct Practice {
    server: Local,
    opponent: Contender,
    bot: Bot,
}

pub struct Duel {
    player: Contender,
    practice: Option<Practice>,
    /// The arena that they are of, and its lanes.
    lanes: (Rc<Arena>, Lanes),
    autopilot: Bot,
    view: View,
}

impl Duel {
    fn advance(&mut self, input: &Input, keenness: f64) -> Result<()> {
        self.player.tick(self.wish(input));
        if let Some(Practice { server, opponent, bot }) = &mut self.practice {
            opponent.tick(bot.decide(opponent, &self.lanes.1, keenness));
            server.tick()?;
        }
        self.view.tick(&self.player, input.pointer)
    }

    /// Of the arrows that are held, one that has just gone down counts, and else the way already faced.
    fn wish(&self, input: &Input) -> Intent {
        let facing = self.player.own.map_or(Direction::Down, |own| own.direction);
        let held = Direction::ALL.into_iter().filter(|&way| input.holds(ARROWS[way as usize]));
        let way = held.max_by_key(|&way| (input.pressed(ARROWS[way as usize]), way == facing));
        let status = match way {
            _ if input.holds(Key::Action) => Status::Attack,
            Some(_) => Status::Move,
            None => Status::Stay,
        };
        Intent { direction: way.unwrap_or(facing), status }
    }
}

impl Game for Duel {
    type Tuning = Tuning;

    const TITLE: &'static str = "Duel";
    const INSTRUCTIONS: &'static str = "You are red. Find blue among the pillars, and land 30 blows before you take \
        as many. Neither of you is told where the other is while out of sight.";
    const KEYS: &'static [(&'static str, &'static str)] = &[("Arrows", "walk"), ("Space", "attack")];
    const SHEETS: &'static [&'static Sheet] = &[&view::SHEET];

    fn new(seed: u64, tuning: &Tuning) -> Result<Self> {
        let arena = Rc::new(Arena::of(tuning.map.as_ref())?);
        let lanes = Lanes::of(&arena)?;
        let register = |link, room| Contender::register(Session::new(link, room), arena.clone());
        let (player, practice) = match &tuning.venue {
            Some(venue) => (register((venue.dial)(), &venue.room)?, None),
            None => {
                let mut server = Local::new(Lobby::new(vec![room::hosting(arena.clone(), lanes.starts)]));
                let player = register(server.dial(0), "practice")?;
                let opponent = register(server.dial(0), "practice")?;
                (player, Some(Practice { server, opponent, bot: Bot::new(!seed) }))
            }
        };
        let view = View::new(&arena);
        let mut duel = Self { player, practice, lanes: (arena, lanes), autopilot: Bot::new(seed), view };
        // One tick takes the seats and the next learns the places, so that the instructions lie over a fight.
        (0..2).try_for_each(|_| duel.advance(&Input::default(), 0.0))?;
        Ok(duel)
    }

    fn tick(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        if input.click.is_some_and(|click| self.view.exit_button().contains(click)) {
            self.player.session.end("You left", Some("Your seat is free for another".to_owned()));
        }
        self.advance(input, tuning.keenness)
    }

    fn autopilot(&mut self, _: &Tuning) -> Input {
        if !Rc::ptr_eq(&self.lanes.0, &self.player.arena)
            && let Ok(lanes) = Lanes::of(&self.player.arena)
        {
            self.lanes = (self.player.arena.clone(), lanes);
        }
        let Intent { direction, status } = self.autopilot.decide(&self.player, &self.lanes.1, KEENNESS);
        let mut input = Input::default();
        input.set(ARROWS[direction as usize], status != Status::Stay);
        input.set(Key::Action, status == Status::Attack);
        input
    }

    fn ending(&self) -> Option<&'static str> {
        self.player.session.ending()
    }

    fn epilogue(&self) -> Option<String> {
        self.player.session.epilogue()
    }

    fn is_online(&self) -> bool {
        self.practice.is_none()
    }

    fn score(&self) -> u64 {
        let spared = self.player.own.filter(|_| self.player.bout == Bout::Won).map_or(0, |own| own.energy);
        u64::from(POINTS)
            * (u64::from(FULL_ENERGY.saturating_sub(self.player.rival_energy)) + u64::from(spared))
    }

    fn world(&self) -> &World {
        &self.player.arena.world
    }

    fn describe(&self, blend: f64, _: &Tuning, frame: &mut Frame) {
        self.view.describe(&self.player, blend, frame);
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        if tuning.venue.is_none() {
            knobs.slider("Computer's keenness", &mut tuning.keenness, 0.01..=1.0);
        }
    }
}
