//! Sends the zombies in, wave after wave.

use fogline::geometry::{Figure, Point, Rect};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::zombie::Zombie;
use super::{Battle, Breed, FULL_HEALTH};

/// The ticks between waves, and between two zombies of one.
const LULL: u32 = 180;
const GAP: u32 = 14;
/// Zombies rise out of sight, no nearer to any player than this and not much further.
const NEAREST_RISING: f64 = 480.0;
/// With nothing to chase, they roam this near a player, so that a wave always ends.
const HAUNT: f64 = 300.0;
const MOST_AT_ONCE: usize = 150;
const MOST_MEDKITS: usize = 6;

#[derive(Default)]
pub struct Waves {
    pub number: u32,
    pub to_come: usize,
    /// Ticks until the next zombie or wave.
    pub wait: u32,
    risen: u32,
}

impl Battle {
    pub(super) fn run_waves(&mut self) {
        for index in 0..self.zombies.len() {
            if self.zombies[index].haunt.is_none() {
                self.zombies[index].haunt = self.try_place_near_team(HAUNT);
            }
        }
        if self.is_lost() || (self.waves.to_come == 0 && !self.zombies.is_empty()) {
            self.waves.wait = LULL;
        } else if self.waves.wait > 0 {
            self.waves.wait -= 1;
        } else if self.waves.to_come == 0 {
            self.begin_wave();
        } else if self.zombies.len() < MOST_AT_ONCE {
            self.try_raising_one();
        }
    }

    fn begin_wave(&mut self) {
        self.waves.number += 1;
        let each = 2.0 + 2.0 * f64::from(self.waves.number);
        self.waves.to_come =
            (self.rules.horde * each * (1 + self.players.iter().flatten().count()) as f64).ceil() as usize;
        for player in self.players.iter_mut().flatten().filter(|player| !player.is_up()) {
            player.health = FULL_HEALTH / 2;
        }
        let room = MOST_MEDKITS.saturating_sub(self.medkits.len()).min(2);
        let places: Vec<_> =
            (0..20).filter_map(|_| self.try_place_near_team(NEAREST_RISING)).take(room).collect();
        self.medkits.extend(places);
    }

    fn try_raising_one(&mut self) {
        let Some(place) = self.try_place_near_team(1.6 * NEAREST_RISING) else { return };
        let is_near = self.standing().any(|player| player.place.now.distance(place) < NEAREST_RISING);
        // A team that sees everything must still be attacked in the end.
        if is_near || (self.team.sees(&Figure::circle(place, 40.0)) && self.rules.torch_cone < 180.0) {
            return;
        }
        let breed = match self.random.random_range(0..10) {
            0 if self.waves.number >= 3 => Breed::Brute,
            1..=3 if self.waves.number >= 2 => Breed::Sprinter,
            _ => Breed::Shambler,
        };
        self.zombies.push(Zombie::new(self.waves.risen, breed, place));
        let waves = &mut self.waves;
        (waves.risen, waves.to_come, waves.wait) =
            (waves.risen + 1, waves.to_come - 1, GAP.saturating_sub(waves.number));
    }

    fn try_place_near_team(&mut self, reach: f64) -> Option<Point> {
        let player =
            self.players.iter().flatten().filter(|player| player.is_up()).choose(&mut self.random)?;
        self.level.try_place(Rect::centered(player.place.now, Point::splat(2.0 * reach)), &mut self.random)
    }
}
