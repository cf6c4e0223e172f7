//! A computer player. It knows no more than the team sees.

use fogline::geometry::{Point, degrees_of, direction};

use super::paths::Route;
use super::{FULL_HEALTH, Level, Order, Snapshot, Weapon};

/// It shoots from this near, and backs off from this near.
const ENGAGE: f64 = 330.0;
const RETREAT: f64 = 130.0;
/// How far from the leader it keeps its post.
const POST: f64 = 110.0;
/// In radians: how far it turns in a tick, and how far off its aim may be when it fires.
const TURN: f64 = 0.07;
const AIM: f64 = 0.12;
/// A leader makes for another room after this many ticks.
const PATROL_TICKS: u32 = 500;

#[derive(Clone, Copy, Default)]
pub struct Bot {
    route: Route,
    ticks: u32,
}

impl Bot {
    /// What to do in `seat`. The first player who is up leads, and the rest cover its back.
    pub fn order(&mut self, seat: usize, known: &Snapshot, level: &Level) -> Order {
        let Some(own) = known.players[seat] else { return Order::default() };
        self.ticks += 1;
        let here = own.place.now;
        let nearest = |places: &mut dyn Iterator<Item = Point>| {
            places.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
        };
        let sees = |from: Point, to: Point| level.world.can_see(from, to).unwrap_or(false);
        let zombies = known.zombies.iter().map(|zombie| zombie.place.now);
        let target = nearest(&mut zombies.filter(|&place| sees(here, place)));
        let range = target.map_or(f64::INFINITY, |target| target.distance(here));
        let medkit = nearest(&mut known.medkits.iter().copied()).filter(|_| own.health < FULL_HEALTH / 2);

        let flank = [0.0, 125.0, -125.0, 180.0][seat];
        let leader = known.players[..seat].iter().flatten().find(|player| player.is_up());
        let post = match leader {
            Some(leader) => {
                let posts =
                    [0.0, 0.25, -0.25, -0.5, 0.4].map(|shift| direction(flank * (1.0 + shift)) * POST);
                let mut posts =
                    posts.into_iter().filter_map(|post| level.paths.footing(leader.place.now + post));
                posts.find(|&post| sees(leader.place.now, post)).unwrap_or(leader.place.now)
            }
            None => level.rooms[(8 + 4 * (self.ticks / PATROL_TICKS) as usize) % level.rooms.len()].center(),
        };
        let heading = match (target, medkit) {
            (Some(target), _) if range < RETREAT => (here - target).normalize_or_zero(),
            (_, Some(medkit)) => self.route.heading(&level.paths, here, medkit),
            _ if post.distance(here) < POST / 3.0 || (leader.is_none() && range < ENGAGE) => Point::ZERO,
            _ => self.route.heading(&level.paths, here, post),
        };

        let sweep = 35.0 * (f64::from(self.ticks) / 50.0 + seat as f64).sin();
        let watch = match leader {
            Some(leader) => leader.facing + flank,
            None if heading == Point::ZERO => own.facing + 60.0,
            None => degrees_of(heading),
        };
        let wanted = target.map_or(direction(watch + sweep), |target| (target - here).normalize_or(Point::X));
        let aim = direction(own.facing).rotate_towards(wanted, TURN);
        let weapon = [Weapon::Rifle, Weapon::Shotgun, Weapon::Pistol, Weapon::Pistol][seat];
        Order {
            heading,
            facing: Some(degrees_of(aim)),
            fire: range < ENGAGE && aim.angle_to(wanted).abs() < AIM,
            reload: target.is_none() && 2 * own.rounds_left() < weapon.gun().magazine,
            weapon: Some(weapon),
        }
    }
}
