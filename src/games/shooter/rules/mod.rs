//! The shooter's rules, with no drawing: orders in, and out a snapshot of what the team knows.

mod bot;
mod level;
mod paths;
mod player;
mod present_place;
mod shots;
#[cfg(test)]
mod tests;
mod waves;
mod zombie;

use anyhow::Result;
use fogline::geometry::{Circle, Figure, Point, direction};
use fogline::sight::Team;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::scene::Random;
pub use bot::Bot;
pub use level::{BOUNDS, CRATE, CRATE_HEALTH, Level};
pub use player::{FULL_HEALTH, Order, PLAYER_RADIUS, Player, Weapon};
use waves::Waves;
use zombie::Zombie;
pub use zombie::{Body, Breed};

pub const SEATS: usize = 4;
const MEDKIT_HEALING: u32 = 40;
const MEDKIT_RADIUS: f64 = 14.0;
/// A zombie's arms reach this many times its radius, and can be seen before its body.
const ARMS: f64 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// In degrees.
    pub torch_cone: f64,
    pub torch_range: f64,
    /// Multiples of the zombies' usual speed and numbers.
    pub haste: f64,
    pub horde: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { torch_cone: 110.0, torch_range: 700.0, haste: 1.0, horde: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Stone,
    Wood,
    Flesh,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Fired {
        seat: usize,
    },
    /// One ray of a shot ended.
    Struck {
        seat: usize,
        place: Point,
        normal: Point,
        surface: Surface,
    },
    Killed {
        body: Body,
    },
    CrateBroke {
        place: Point,
    },
    Bitten {
        seat: usize,
    },
    Healed {
        seat: usize,
    },
}

/// All that the team knows after a tick, and nothing that it cannot see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub players: [Option<Player>; SEATS],
    pub zombies: Vec<Body>,
    pub medkits: Vec<Point>,
    /// The health of each of the level's crates.
    pub crates: Vec<u32>,
    pub events: Vec<Event>,
    pub wave: u32,
    /// How many of the wave are alive or still to come.
    pub remaining: usize,
    pub score: u64,
}

pub struct Battle {
    pub rules: Rules,
    pub level: Level,
    players: [Option<Player>; SEATS],
    zombies: Vec<Zombie>,
    medkits: Vec<Point>,
    waves: Waves,
    score: u64,
    random: Random,
    team: Team,
    events: Vec<Event>,
    snapshot: Snapshot,
}

impl Battle {
    /// The same seed makes the same [`Level`] anywhere.
    pub fn new(seed: u64, rules: Rules) -> Result<Self> {
        Ok(Self {
            rules,
            level: Level::new(seed)?,
            players: [None; SEATS],
            zombies: Vec::new(),
            medkits: Vec::new(),
            waves: Waves::default(),
            score: 0,
            random: Random::seed_from_u64(!seed),
            team: Team::default(),
            events: Vec::new(),
            snapshot: Snapshot::default(),
        })
    }

    /// Takes all chance but the level's from `secret`, so that knowing the level foretells nothing.
    pub fn with_secret(self, secret: u64) -> Self {
        Self { random: Random::seed_from_u64(secret), ..self }
    }

    /// Whether the team saw any part of `figure` in the last tick.
    pub fn team_sees(&self, figure: &Figure) -> bool {
        self.team.sees(figure)
    }

    /// Adds a player, beside the others, and gives its seat unless all are taken.
    pub fn join(&mut self) -> Option<usize> {
        let seat = self.players.iter().position(Option::is_none)?;
        let (rally, facing) = (
            self.standing().next().map_or(BOUNDS.center(), |mate| mate.place.now),
            [0.0, 135.0, 225.0, 90.0][seat],
        );
        let step = direction(facing) * 4.0 * PLAYER_RADIUS * f64::from(self.standing().next().is_some());
        let place = self.level.world.slide(rally, step, PLAYER_RADIUS).unwrap_or(rally);
        self.players[seat] = Some(Player::new(place, facing));
        self.snapshot.players = self.players;
        Some(seat)
    }

    pub fn leave(&mut self, seat: usize) {
        (self.players[seat], self.snapshot.players[seat]) = (None, None);
    }

    /// Moves on by one tick, with an order for each seat. Those for empty seats are ignored.
    pub fn tick(&mut self, orders: &[Order; SEATS]) -> Result<()> {
        for (seat, order) in orders.iter().enumerate() {
            let Some(player) = &mut self.players[seat] else { continue };
            if player.obey(order, &self.level.world)? {
                let shooter = *player;
                self.shoot(seat, &shooter)?;
            }
        }
        self.hand_out_medkits();
        self.move_zombies()?;
        let eyes: SmallVec<[_; 2 * SEATS]> =
            self.players.iter().flatten().flat_map(|player| player.eyes(1.0, &self.rules)).collect();
        self.team.look(&self.level.world, &eyes)?;
        self.run_waves();
        self.take_snapshot();
        Ok(())
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Whether nobody is left standing.
    pub fn is_lost(&self) -> bool {
        self.standing().next().is_none()
    }

    fn standing(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().flatten().filter(|player| player.is_up())
    }

    fn hand_out_medkits(&mut self) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            let Some(player) = player.as_mut().filter(|player| (1..FULL_HEALTH).contains(&player.health))
            else {
                continue;
            };
            let body = Circle::new(player.place.now, PLAYER_RADIUS);
            if let Some(index) =
                self.medkits.iter().position(|&kit| body.overlaps(&Circle::new(kit, MEDKIT_RADIUS)))
            {
                self.medkits.swap_remove(index);
                player.health = (player.health + MEDKIT_HEALING).min(FULL_HEALTH);
                self.events.push(Event::Healed { seat });
            }
        }
    }

    fn move_zombies(&mut self) -> Result<()> {
        for later in 1..self.zombies.len() {
            let (earlier, [zombie, ..]) = self.zombies.split_at_mut(later) else { break };
            for other in earlier {
                let (own, theirs) = (zombie.body.circle(), other.body.circle());
                if own.overlaps(&theirs) {
                    let push = 0.8 * (own.center - theirs.center).normalize_or(Point::X);
                    (zombie.shove, other.shove) = (zombie.shove + push, other.shove - push);
                }
            }
        }
        for zombie in &mut self.zombies {
            let Some(seat) = zombie.tick(&self.level, &self.players, self.rules.haste)? else { continue };
            if let Some(player) = &mut self.players[seat] {
                player.health = player.health.saturating_sub(zombie.body.breed.build().bite);
                self.events.push(Event::Bitten { seat });
            }
        }
        Ok(())
    }

    fn take_snapshot(&mut self) {
        let Self { snapshot, team, .. } = self;
        let sees = |place: Point, radius: f64| team.sees(&Figure::circle(place, radius));
        let shows = |body: &Body| sees(body.place.now, ARMS * body.breed.build().radius);
        snapshot.zombies.clear();
        snapshot.zombies.extend(self.zombies.iter().map(|zombie| zombie.body).filter(shows));
        snapshot.medkits.clear();
        snapshot.medkits.extend(self.medkits.iter().filter(|&&kit| sees(kit, MEDKIT_RADIUS)));
        snapshot.crates.clear();
        snapshot.crates.extend(self.level.crates.iter().map(|target| target.health));
        snapshot.events.clear();
        snapshot.events.extend(self.events.drain(..).filter(|event| match event {
            Event::Struck { place, .. } => sees(*place, 1.0),
            Event::Killed { body } => shows(body),
            _ => true,
        }));
        (snapshot.players, snapshot.score) = (self.players, self.score);
        (snapshot.wave, snapshot.remaining) = (self.waves.number, self.waves.to_come + self.zombies.len());
    }
}
