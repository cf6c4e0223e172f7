//! Tower defence, in which the towers are the only eyes.

mod land;
#[cfg(test)]
mod tests;
mod view;

use anyhow::Result;
use fogline::geometry::{Circle, Point, Rect, degrees_of};
use fogline::sight::{Eye, Team, Visibility, World};
use rand::{RngExt, SeedableRng};

use crate::scene::{Debris, Frame, Game, Input, Key, Knobs, Random, Sheet};
use land::Land;
use view::Scenery;

const BUY_BUTTON: Rect = Rect { min: Point::new(800.0, 960.0), max: Point::new(1120.0, 1040.0) };
const KINDS: u32 = 5;
const BASE_HEALTH: u32 = 100;
const FIRST_TOWERS: usize = 4;
const TOWER_RADIUS: f64 = 26.0;
/// How far from the road a bought tower may land.
const LANDING: f64 = 200.0;
const FIRST_GOLD: u32 = 120;
const BOUNTY: u32 = 15;
/// What the first tower costs, how much more each later one does, and the extra for choosing its place.
const PRICE: u32 = 50;
const PRICE_RISE: u32 = 10;
const SITE_FEE: u32 = 20;
/// The ticks before a level, and between two of its monsters.
const LULL: u32 = 90;
const GAP: u32 = 55;

pub struct Tuning {
    range: f64,
    damage: usize,
    reload_ticks: usize,
    /// The monsters', in units a tick.
    speed: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { range: 300.0, damage: 40, reload_ticks: 180, speed: 2.0 }
    }
}

struct Monster {
    kind: u32,
    /// Along the road.
    walked: f64,
    health: u32,
}

struct Tower {
    place: Point,
    /// Where its last shot went, and how many ticks ago.
    last_shot: Option<(Point, usize)>,
}

impl Tower {
    fn facing(&self) -> f64 {
        self.last_shot.map_or(180.0, |(target, _)| degrees_of(target - self.place))
    }
}

/// A tower that the player is thinking of.
#[derive(Default)]
struct Preview {
    view: Visibility,
    outline: Vec<Point>,
    has_room: bool,
}

pub struct Towers {
    random: Random,
    land: Land,
    scenery: Scenery,
    towers: Vec<Tower>,
    eyes: Vec<Eye>,
    team: Team,
    monsters: Vec<Monster>,
    preview: Option<Preview>,
    debris: Debris,
    level: u32,
    to_come: u32,
    /// Ticks until the next monster or level.
    wait: u32,
    base: u32,
    gold: u32,
    score: u64,
    ticks: u32,
}

fn eye_at(place: Point, tuning: &Tuning) -> Eye {
    Eye::at(place).with_range(tuning.range)
}

impl Towers {
    fn price(&self) -> u32 {
        PRICE + PRICE_RISE * self.towers.len().saturating_sub(FIRST_TOWERS) as u32
    }

    fn monster_health(&self) -> u32 {
        100 + 10 * self.level
    }

    fn has_room_at(&self, place: Point) -> bool {
        let plot = Circle::new(place, TOWER_RADIUS);
        self.land.has_room_for(&plot)
            && !self.towers.iter().any(|tower| plot.overlaps(&Circle::new(tower.place, TOWER_RADIUS)))
    }

    /// A free place near the road, unless it is too crowded to find one.
    fn landing_place(&mut self) -> Option<Point> {
        (0..200).find_map(|_| {
            Some(self.land.road.somewhere_within(LANDING, &mut self.random))
                .filter(|&place| self.has_room_at(place))
        })
    }

    fn build(&mut self, place: Option<Point>, price: u32) {
        if let Some(place) = place.filter(|&place| self.gold >= price && self.has_room_at(place)) {
            self.gold -= price;
            self.towers.push(Tower { place, last_shot: None });
            self.debris.throw(&view::DUST, place, Point::X);
        }
    }

    fn obey(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        if input.pressed(Key::Buy) || input.click.is_some_and(|click| BUY_BUTTON.contains(click)) {
            let place = self.landing_place();
            self.build(place, self.price());
        } else {
            self.build(input.click, self.price() + SITE_FEE);
        }
        let can_pay = self.gold >= self.price() + SITE_FEE;
        let mut preview = self.preview.take().unwrap_or_default();
        let is_site = |&place: &Point| can_pay && land::FIELD.contains(place) && !BUY_BUTTON.contains(place);
        if let Some(place) = input.pointer.filter(is_site) {
            self.land.world.see_into(&eye_at(place, tuning), &mut preview.view)?;
            preview.outline.clear();
            preview.view.flatten(tuning.range / 1000.0, |corner, _| preview.outline.push(corner));
            preview.has_room = self.has_room_at(place);
            self.preview = Some(preview);
        }
        Ok(())
    }

    fn march(&mut self, tuning: &Tuning) {
        let length = self.land.road.length();
        self.monsters.iter_mut().for_each(|monster| monster.walked += tuning.speed);
        for _ in self.monsters.extract_if(.., |monster| monster.walked >= length) {
            self.base = self.base.saturating_sub(10 + self.level);
            self.debris.throw(&view::BLAST, self.land.road.end(), Point::X);
        }
        if self.base == 0 || (self.to_come == 0 && !self.monsters.is_empty()) {
            self.wait = LULL;
        } else if self.wait > 0 {
            self.wait -= 1;
        } else if self.to_come == 0 {
            self.level += 1;
            self.to_come = 4 + 3 * self.level;
        } else {
            self.monsters.push(Monster {
                kind: self.random.random_range(0..KINDS),
                walked: 0.0,
                health: self.monster_health(),
            });
            (self.to_come, self.wait) = (self.to_come - 1, GAP.saturating_sub(2 * self.level).max(15));
        }
    }

    /// Each tower that is ready shoots the leading monster of those that it sees itself.
    fn shoot(&mut self, tuning: &Tuning) -> Result<()> {
        self.eyes.clear();
        self.eyes.extend(self.towers.iter().map(|tower| eye_at(tower.place, tuning)));
        self.team.look(&self.land.world, &self.eyes)?;
        for (tower, view) in self.towers.iter_mut().zip(self.team.views()) {
            tower.last_shot.iter_mut().for_each(|(_, ticks)| *ticks += 1);
            if self.base == 0 || tower.last_shot.is_some_and(|(_, ticks)| ticks < tuning.reload_ticks) {
                continue;
            }
            let mut places =
                self.monsters.iter().map(|monster| self.land.road.pose(monster.walked).0).enumerate();
            let Some((index, place)) = places.find(|&(_, place)| view.contains(place)) else { continue };
            let monster = &mut self.monsters[index];
            monster.health = monster.health.saturating_sub(tuning.damage as u32);
            tower.last_shot = Some((place, 0));
            self.debris.throw(&view::SPARKS, place, (tower.place - place).normalize_or(Point::X));
            if monster.health == 0 {
                self.debris.throw(&view::remains(self.monsters.remove(index).kind), place, Point::X);
                (self.gold, self.score) = (self.gold + BOUNTY, self.score + 10 * u64::from(self.level));
            }
        }
        Ok(())
    }
}

impl Game for Towers {
    type Tuning = Tuning;

    const TITLE: &'static str = "Towers";
    const INSTRUCTIONS: &'static str = "Stop the monsters before they reach the base. Towers lift the fog, and shoot only \
        what they can see past the rocks. A bought tower lands anywhere near the road; choosing its place costs more.";
    const KEYS: &'static [(&'static str, &'static str)] = &[("B", "buy a tower"), ("Click", "place one")];
    const SHEETS: &'static [&'static Sheet] = &[&view::SHEET];

    fn new(seed: u64, _: &Tuning) -> Result<Self> {
        let mut random = Random::seed_from_u64(seed);
        let land = Land::new(&mut random)?;
        let mut game = Self {
            scenery: Scenery::new(&land, &mut random),
            random,
            land,
            towers: Vec::new(),
            eyes: Vec::new(),
            team: Team::default(),
            monsters: Vec::new(),
            preview: None,
            debris: Debris::new(seed),
            level: 0,
            to_come: 0,
            wait: 0,
            base: BASE_HEALTH,
            gold: FIRST_GOLD,
            score: 0,
            ticks: 0,
        };
        for _ in 0..FIRST_TOWERS {
            let place = game.landing_place();
            game.towers.extend(place.map(|place| Tower { place, last_shot: None }));
        }
        Ok(game)
    }

    fn tick(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        self.ticks += 1;
        self.obey(input, tuning)?;
        self.march(tuning);
        self.shoot(tuning)?;
        self.debris.tick(&self.land.world)
    }

    fn autopilot(&mut self, _: &Tuning) -> Input {
        let buys = self.gold >= self.price() && self.ticks % 40 == 39;
        if buys { Input::clicking(BUY_BUTTON.center()) } else { Input::default() }
    }

    fn ending(&self) -> Option<&'static str> {
        (self.base == 0).then_some("The base has fallen")
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn world(&self) -> &World {
        &self.land.world
    }

    fn describe(&self, blend: f64, tuning: &Tuning, frame: &mut Frame) {
        view::describe(self, blend, tuning, frame);
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        knobs.slider("Tower range", &mut tuning.range, 50.0..=900.0);
        knobs.count("Damage", &mut tuning.damage, 1..=400);
        knobs.count("Reload ticks", &mut tuning.reload_ticks, 10..=600);
        knobs.slider("Monster speed", &mut tuning.speed, 0.5..=12.0);
    }
}
