//! A computer fighter. It knows only what the server tells it, like any other client.

use glam::IVec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::contender::Contender;
use super::fighter::{Direction, Fighter, Intent, STEP, Status};
use super::lanes::Lanes;
use crate::scene::Random;

/// How many ticks a chase keeps to one route, and how many it may stand blocked before it goes elsewhere.
const CHASE_TICKS: u32 = 16;
const BLOCKED_TICKS: u32 = 40;
/// It breaks off after losing this much energy, for so many ticks, and comes back from another side.
const PAIN: std::ops::Range<u32> = 3..7;
const RETREAT_TICKS: std::ops::Range<u32> = 50..130;

pub struct Bot {
    random: Random,
    /// Last place first.
    route: Vec<IVec2>,
    route_age: u32,
    /// Where it stood, and for how many ticks.
    stood: (IVec2, u32),
    /// The energy at which it next breaks off, and the ticks that are left of that.
    flinch_at: Option<u32>,
    retreating: u32,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        let random = Random::seed_from_u64(seed);
        Self {
            random,
            route: Vec::new(),
            route_age: 0,
            stood: (IVec2::ZERO, 0),
            flinch_at: None,
            retreating: 0,
        }
    }

    /// `keenness` is the chance in each tick that it takes an opening.
    pub fn decide(&mut self, known: &Contender, lanes: &Lanes, keenness: f64) -> Intent {
        let Some(own) = known.own else { return Intent::default() };
        let stay = Intent { direction: own.direction, status: Status::Stay };
        self.mind_wounds(&own);
        self.route_age += 1;
        if let Some(rival) = known.rival.filter(|_| self.retreating == 0) {
            let opening = Direction::ALL.into_iter().find(|&way| own.reaches(way, &rival, &known.arena));
            if let Some(direction) = opening {
                let status = if self.random.random_bool(keenness) { Status::Attack } else { Status::Stay };
                return Intent { direction, status };
            }
            if self.route_age > CHASE_TICKS && self.route.last().is_none_or(|&next| has_reached(&own, next)) {
                (self.route, self.route_age) = (lanes.route(own.place(), rival.place()), 0);
            }
        }
        self.stood = (own.place(), if self.stood.0 == own.place() { self.stood.1 + 1 } else { 0 });
        self.route.pop_if(|next| has_reached(&own, *next));
        if self.route.is_empty() || self.stood.1 > BLOCKED_TICKS {
            let goal = lanes.places.choose(&mut self.random).copied().unwrap_or_default();
            (self.route, self.stood.1) = (lanes.route(own.place(), goal), 0);
        }
        let Some(way) = self.route.last().map(|&next| next - own.place()) else { return stay };
        let direction = Direction::ALL.into_iter().max_by_key(|direction| direction.vector().dot(way));
        direction.map_or(stay, |direction| Intent { direction, status: Status::Move })
    }

    fn mind_wounds(&mut self, own: &Fighter) {
        self.retreating = self.retreating.saturating_sub(1);
        if self.flinch_at.take_if(|energy| own.energy <= *energy).is_some() {
            self.retreating = self.random.random_range(RETREAT_TICKS);
            self.route.clear();
        }
        self.flinch_at.get_or_insert_with(|| own.energy.saturating_sub(self.random.random_range(PAIN)));
    }
}

fn has_reached(own: &Fighter, place: IVec2) -> bool {
    (place - own.place()).abs().max_element() < STEP
}
