//! A member of the team, and the guns that it carries.

use anyhow::Result;
use fogline::geometry::Point;
use fogline::sight::{Eye, World};
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::scene::Moving;

pub const FULL_HEALTH: u32 = 100;
pub const PLAYER_RADIUS: f64 = 15.0;
/// In units a tick.
const SPEED: f64 = 3.0;
/// How far a player sees all round.
const HALO: f64 = 110.0;
/// How long it takes to draw another gun.
const DRAW_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Pistol,
    #[default]
    Rifle,
    Shotgun,
}

pub struct Gun {
    pub name: &'static str,
    pub magazine: u32,
    /// Rays to a shot, what each takes, and how many degrees each may stray.
    pub pellets: u32,
    pub damage: u32,
    pub stray: f64,
    pub shot_ticks: u32,
    pub reload_ticks: u32,
    /// How far off zombies hear it.
    pub noise: f64,
}

impl Weapon {
    pub const ALL: [Self; 3] = [Self::Pistol, Self::Rifle, Self::Shotgun];

    #[rustfmt::skip]
    pub fn gun(self) -> &'static Gun {
        &[
            Gun { name: "Pistol", magazine: 12, pellets: 1, damage: 34, stray: 1.0, shot_ticks: 18, reload_ticks: 55, noise: 450.0 },
            Gun { name: "Rifle", magazine: 30, pellets: 1, damage: 20, stray: 3.5, shot_ticks: 6, reload_ticks: 110, noise: 900.0 },
            Gun { name: "Shotgun", magazine: 6, pellets: 8, damage: 16, stray: 10.0, shot_ticks: 42, reload_ticks: 130, noise: 1100.0 },
        ][self as usize]
    }
}

/// What one player wants to do in a tick. Any values are safe, so it may come straight off a network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    /// Which way to walk. A length above 1 counts as 1.
    pub heading: Point,
    /// Where to turn to, in degrees.
    pub facing: Option<f64>,
    pub fire: bool,
    pub reload: bool,
    pub weapon: Option<Weapon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    #[serde(with = "super::present_place")]
    pub place: Moving,
    pub facing: f64,
    /// It is down at 0, until the next wave.
    pub health: u32,
    pub weapon: Weapon,
    /// What is left in each weapon's magazine.
    pub rounds: [u32; 3],
    /// Ticks until the reload is done, and until it can fire again.
    pub reloading: u32,
    pub cooling: u32,
    /// How far it has walked.
    pub walked: f64,
}

impl Player {
    pub(super) fn new(place: Point, facing: f64) -> Self {
        Self {
            place: Moving::at(place),
            facing,
            health: FULL_HEALTH,
            weapon: Weapon::default(),
            rounds: Weapon::ALL.map(|weapon| weapon.gun().magazine),
            reloading: 0,
            cooling: 0,
            walked: 0.0,
        }
    }

    pub fn is_up(&self) -> bool {
        self.health > 0
    }

    pub fn rounds_left(&self) -> u32 {
        self.rounds[self.weapon as usize]
    }

    /// Its torch and its halo. A dropped torch shines on.
    pub fn eyes(&self, blend: f64, rules: &Rules) -> [Eye; 2] {
        let eye = Eye::at(self.place.blended(blend));
        [eye.with_range(rules.torch_range).with_cone(self.facing, rules.torch_cone), eye.with_range(HALO)]
    }

    /// Carries out `order`, and says whether a shot goes off. It depends on nothing hidden, so a client can
    /// run it ahead of its server.
    pub fn obey(&mut self, order: &Order, world: &World) -> Result<bool> {
        self.walk(order, world)?;
        Ok(self.is_up() && self.work_gun(order))
    }

    /// Walks and turns.
    fn walk(&mut self, order: &Order, world: &World) -> Result<()> {
        let is_sound = self.is_up() && order.heading.length().is_finite();
        let motion = if is_sound { order.heading.clamp_length_max(1.0) * SPEED } else { Point::ZERO };
        self.place.step_to(world.slide(self.place.now, motion, PLAYER_RADIUS)?);
        self.walked += self.place.now.distance(self.place.before);
        let turn = order.facing.filter(|facing| facing.is_finite() && self.is_up());
        self.facing = turn.map_or(self.facing, |facing| facing % 360.0);
        Ok(())
    }

    /// Draws, reloads or pulls the trigger, and says whether a shot goes off.
    fn work_gun(&mut self, order: &Order) -> bool {
        self.cooling = self.cooling.saturating_sub(1);
        if let Some(weapon) = order.weapon.filter(|&weapon| weapon != self.weapon) {
            (self.weapon, self.reloading, self.cooling) = (weapon, 0, self.cooling.max(DRAW_TICKS));
        }
        let (gun, rounds) = (self.weapon.gun(), &mut self.rounds[self.weapon as usize]);
        if self.reloading > 0 {
            self.reloading -= 1;
            if self.reloading == 0 {
                *rounds = gun.magazine;
            }
        } else if *rounds == 0 || (order.reload && *rounds < gun.magazine) {
            self.reloading = gun.reload_ticks;
        } else if order.fire && self.cooling == 0 {
            (*rounds, self.cooling) = (*rounds - 1, gun.shot_ticks);
            return true;
        }
        false
    }
}
