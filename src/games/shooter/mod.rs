//! A top-down fight against waves of zombies, by torchlight.

mod art;
mod coop;
mod ground;
pub mod rules;
mod view;

use anyhow::{Context, Result};
use fogline::geometry::{degrees_of, direction};
use fogline::sight::World;

use crate::scene::{Arcade, Frame, Game, Input, Key, Knobs, Scene, Setup, Sheet};
pub use coop::hosting;
use rules::{Battle, Bot, Order, Player, Rules, SEATS, Weapon};
use view::View;

const WEAPON_KEYS: [Key; 3] = [Key::First, Key::Second, Key::Third];

pub fn start(setup: Setup) -> Result<Box<dyn Scene>> {
    match setup.venue {
        None => Arcade::<Shooter>::start(setup),
        venue => Arcade::<coop::Coop>::start_tuned(setup.seed, venue),
    }
}

pub struct Tuning {
    rules: Rules,
    mates: usize,
    /// A multiple of the usual debris.
    mess: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { rules: Rules::default(), mates: 2, mess: 1 }
    }
}

/// A battle on this machine: the player in the first seat, and computer players in the others.
pub struct Shooter {
    battle: Battle,
    bots: [Bot; SEATS],
    view: View,
}

/// What the keys and the mouse ask of `player`.
fn order_of(input: &Input, player: &Player) -> Order {
    Order {
        heading: input.heading(),
        facing: input.pointer.map(|pointer| degrees_of(pointer - player.place.now)),
        fire: input.holds(Key::Fire) || input.holds(Key::Action),
        reload: input.pressed(Key::Reload),
        weapon: WEAPON_KEYS.iter().position(|&key| input.pressed(key)).map(|index| Weapon::ALL[index]),
    }
}

/// The keys and the mouse that give `order` to `player`.
fn input_for(order: &Order, player: Option<Player>) -> Input {
    let mut input = Input::default();
    input.steer(order.heading, 0.38);
    input.set(Key::Fire, order.fire);
    input.set(Key::Reload, order.reload);
    input.pointer = player.zip(order.facing).map(|(own, facing)| own.place.now + direction(facing));
    input
}

/// Lets computer players join or leave until there are `mates` of them.
fn muster(battle: &mut Battle, mates: usize) {
    for seat in 1..SEATS {
        match (battle.snapshot().players[seat], seat <= mates) {
            (None, true) => drop(battle.join()),
            (Some(_), false) => battle.leave(seat),
            _ => {}
        }
    }
}

impl Game for Shooter {
    type Tuning = Tuning;

    const TITLE: &'static str = "Shooter";
    const INSTRUCTIONS: &'static str = "Hold out against the waves. You see only what your team's torches show, and \
        every shot is heard. Crates break, and some hold a medkit.";
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("WASD", "walk"),
        ("Mouse", "aim"),
        ("Click", "fire"),
        ("1 2 3", "pistol, rifle, shotgun"),
        ("R", "reload"),
    ];
    const SHEETS: &'static [&'static Sheet] = &[&art::SHEET];

    fn new(seed: u64, tuning: &Tuning) -> Result<Self> {
        let mut battle = Battle::new(seed, tuning.rules)?;
        let seat = battle.join().context("the battle has no free seat")?;
        muster(&mut battle, tuning.mates);
        let view = View::new(seat, &battle.level, battle.snapshot());
        Ok(Self { battle, bots: Default::default(), view })
    }

    fn tick(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        let is_over = self.ending().is_some();
        let Self { battle, bots, .. } = self;
        battle.rules = tuning.rules;
        muster(battle, tuning.mates);
        let orders = std::array::from_fn(|seat| match &battle.snapshot().players[seat] {
            _ if is_over => Order::default(),
            Some(own) if seat == 0 => order_of(input, own),
            _ => bots[seat].order(seat, battle.snapshot(), &battle.level),
        });
        battle.tick(&orders)?;
        self.view.tick(battle.snapshot(), &battle.level, tuning.mess)
    }

    fn autopilot(&mut self, _: &Tuning) -> Input {
        let known = self.battle.snapshot();
        input_for(&self.bots[0].order(0, known, &self.battle.level), known.players[0])
    }

    fn ending(&self) -> Option<&'static str> {
        self.battle.snapshot().players[0].filter(|own| !own.is_up()).map(|_| "They got you")
    }

    fn score(&self) -> u64 {
        self.battle.snapshot().score
    }

    fn world(&self) -> &World {
        &self.battle.level.world
    }

    fn describe(&self, blend: f64, tuning: &Tuning, frame: &mut Frame) {
        self.view.describe(self.battle.snapshot(), &self.battle.level, &tuning.rules, blend, frame);
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        knobs.slider("Torch cone", &mut tuning.rules.torch_cone, 20.0..=360.0);
        knobs.slider("Torch range", &mut tuning.rules.torch_range, 100.0..=1500.0);
        knobs.slider("Zombie speed", &mut tuning.rules.haste, 0.2..=3.0);
        knobs.slider("Wave size", &mut tuning.rules.horde, 0.2..=10.0);
        knobs.count("Team-mates", &mut tuning.mates, 0..=SEATS - 1);
        knobs.count("Debris", &mut tuning.mess, 1..=100);
    }
}
