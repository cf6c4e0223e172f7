//! A zombie: what it notices, and how it gets there.

use anyhow::Result;
use fogline::geometry::{Circle, Point, degrees_of, direction};
use serde::{Deserialize, Serialize};

use super::level::Level;
use super::paths::Route;
use super::{PLAYER_RADIUS, Player};
use crate::scene::Moving;

/// It sees this far, all round.
const SIGHT: f64 = 430.0;
/// How far past its body it can bite, and the ticks between bites.
const REACH: f64 = 8.0;
const BITE_TICKS: u32 = 40;
/// The share of its speed at which it roams.
const ROAMING: f64 = 0.7;
/// It has arrived when this near.
const NEAR: f64 = 40.0;
/// In radians a tick.
const TURN: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breed {
    Shambler,
    Sprinter,
    Brute,
}

pub struct Build {
    pub health: u32,
    pub radius: f64,
    /// In units a tick.
    pub speed: f64,
    pub bite: u32,
    pub points: u64,
}

impl Breed {
    pub fn build(self) -> &'static Build {
        &[
            Build { health: 100, radius: 15.0, speed: 1.6, bite: 10, points: 10 },
            Build { health: 50, radius: 13.0, speed: 2.9, bite: 6, points: 15 },
            Build { health: 420, radius: 21.0, speed: 1.2, bite: 25, points: 50 },
        ][self as usize]
    }
}

/// All that there is to see of a zombie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// No two in a battle share it.
    pub id: u32,
    pub breed: Breed,
    #[serde(with = "super::present_place")]
    pub place: Moving,
    pub facing: f64,
    /// It is never sent, since it tells of the way that was walked unseen.
    #[serde(skip)]
    pub walked: f64,
}

impl Body {
    pub fn circle(&self) -> Circle {
        Circle::new(self.place.now, self.breed.build().radius)
    }
}

pub(super) struct Zombie {
    pub body: Body,
    pub health: u32,
    /// Where it last saw or heard someone.
    pub lead: Option<Point>,
    /// Where it roams to while it has no lead.
    pub haunt: Option<Point>,
    /// From shots and from its neighbours, for its next step.
    pub shove: Point,
    route: Route,
    chewing: u32,
}

impl Zombie {
    pub fn new(id: u32, breed: Breed, place: Point) -> Self {
        Self {
            body: Body { id, breed, place: Moving::at(place), facing: 0.0, walked: 0.0 },
            health: breed.build().health,
            lead: None,
            haunt: None,
            shove: Point::ZERO,
            route: Route::default(),
            chewing: 0,
        }
    }

    /// Moves at `haste` times its speed, and gives the seat of the player that it bites.
    pub fn tick(&mut self, level: &Level, players: &[Option<Player>], haste: f64) -> Result<Option<usize>> {
        let (here, build) = (self.body.place.now, self.body.breed.build());
        let mut prey = (None, SIGHT);
        for (seat, player) in players.iter().enumerate() {
            let Some(there) = player.filter(Player::is_up).map(|player| player.place.now) else { continue };
            if here.distance(there) < prey.1 && level.world.can_see(here, there)? {
                (prey, self.lead) = ((Some(seat), here.distance(there)), Some(there));
            }
        }
        if prey.0.is_none() {
            self.lead.take_if(|lead| lead.distance(here) < NEAR);
        }
        self.haunt.take_if(|haunt| haunt.distance(here) < NEAR);

        let heading = match self.lead.or(self.haunt) {
            Some(goal) if goal.distance(here) < 1.5 * NEAR && prey.0.is_some() => {
                (goal - here).normalize_or_zero()
            }
            Some(goal) => self.route.heading(&level.paths, here, goal),
            None => Point::ZERO,
        };
        let gap = prey.1 - build.radius - PLAYER_RADIUS;
        let speed = (haste * build.speed * if self.lead.is_some() { 1.0 } else { ROAMING }).min(gap.max(0.0));
        let motion = heading * speed + std::mem::take(&mut self.shove);
        self.body.place.step_to(level.world.slide(here, motion, build.radius)?);
        self.body.walked += speed.max(0.6);
        if heading != Point::ZERO {
            self.body.facing = degrees_of(direction(self.body.facing).rotate_towards(heading, TURN));
        }

        self.chewing = self.chewing.saturating_sub(1);
        let bitten = prey.0.filter(|_| gap <= REACH && self.chewing == 0);
        self.chewing = bitten.map_or(self.chewing, |_| BITE_TICKS);
        Ok(bitten)
    }
}
