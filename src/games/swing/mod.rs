//! Rope by rope over endless mountains, with a lantern.

mod flyer;
mod ridge;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use anyhow::Result;
use fogline::geometry::{Circle, Point};
use fogline::sight::{Shape, World};
use rand::{RngExt, SeedableRng};

use crate::scene::{Debris, Follower, Frame, Game, Input, Key, Knobs, Moving, Random, Sheet, Terrain};
use flyer::{Flyer, RADIUS};
use ridge::{REACH, Ridge};

const HEIGHT: f64 = 540.0;
const VIEW: Point = Point::new(960.0, HEIGHT);
const START: Point = Point::new(0.0, 130.0);
/// How far the camera runs ahead of the player.
const LEAD: f64 = 290.0;
const UNITS_A_METRE: f64 = 20.0;
const FULL_MANA: u32 = 10;
const POTION_MANA: u32 = 5;
/// The velocity that a jump potion adds forward, and sets upward.
const JUMP: Point = Point::new(2.0, -8.5);
const PRIZE_RADIUS: f64 = 20.0;
/// How long a magnet lasts, from how far it draws prizes, and how many units a tick.
const MAGNET_TICKS: u32 = 600;
const MAGNET_REACH: f64 = 260.0;
const MAGNET_PULL: f64 = 18.0;
/// What is met along the way, over and over, and how far apart.
const PRIZES: [Prize; 10] = {
    use Prize::*;
    [Coin, Mana, Coin, Jump, Mana, Coin, Magnet, Mana, Coin, Mana]
};
const PRIZE_GAP: f64 = 380.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Prize {
    Coin,
    Mana,
    Jump,
    Magnet,
}

pub struct Tuning {
    /// In units a tick, each tick.
    gravity: f64,
    /// How far ahead a rope is tied.
    throw: f64,
    lantern: f64,
    free_ropes: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { gravity: 0.2, throw: 190.0, lantern: 340.0, free_ropes: false }
    }
}

pub struct Swing {
    random: Random,
    ridge: Ridge,
    world: World,
    /// As it is, and flashing red.
    terrains: [Arc<Terrain>; 2],
    camera: Follower,
    flyer: Flyer,
    prizes: Vec<(Prize, Moving)>,
    prizes_laid: usize,
    debris: Debris,
    mana: u32,
    coins: u32,
    /// The ticks that it has left.
    magnet: u32,
    furthest: f64,
    ticks: u64,
    crashed_at: Option<u64>,
}

impl Swing {
    fn lay_prizes(&mut self) {
        let x = self.flyer.place.now.x;
        self.prizes.retain(|(_, place)| place.now.x > x - REACH);
        while self.prizes_laid as f64 * PRIZE_GAP < x + REACH {
            let prize = PRIZES[self.prizes_laid % PRIZES.len()];
            self.prizes_laid += 1;
            let middle =
                Point::new(self.prizes_laid as f64 * PRIZE_GAP, self.random.random_range(170.0..280.0));
            let arc = if prize == Prize::Coin { -2..=2 } else { 0..=0 };
            let places = arc.map(f64::from).map(|step| middle + Point::new(44.0 * step, -8.0 * step * step));
            self.prizes.extend(places.map(|place| (prize, Moving::at(place))));
        }
    }

    fn collect_prizes(&mut self) {
        let body = self.flyer.body();
        self.magnet = self.magnet.saturating_sub(1);
        for (_, place) in &mut self.prizes {
            let way = body.center - place.now;
            let is_drawn = self.magnet > 0 && way.length() < MAGNET_REACH;
            place.step_by(way.clamp_length_max(if is_drawn { MAGNET_PULL } else { 0.0 }));
        }
        for (prize, place) in
            self.prizes.extract_if(.., |(_, place)| body.overlaps(&Circle::new(place.now, PRIZE_RADIUS)))
        {
            self.debris.throw(&view::sparkle(prize), place.now, Point::X);
            match prize {
                Prize::Coin => self.coins += 1,
                Prize::Mana => self.mana = (self.mana + POTION_MANA).min(FULL_MANA),
                Prize::Jump => {
                    (self.flyer.anchor, self.flyer.velocity) = (None, self.flyer.velocity * Point::X + JUMP)
                }
                Prize::Magnet => self.magnet = MAGNET_TICKS,
            }
        }
    }

    fn has_crashed(&self) -> bool {
        let Moving { before, now } = self.flyer.place;
        now.y - RADIUS > HEIGHT || self.ridge.stops(Circle::new(before, RADIUS), now - before)
    }
}

/// The ridge as something to see and to draw.
fn raise(ridge: &Ridge) -> Result<(World, [Arc<Terrain>; 2])> {
    let world = World::new([Shape::solid(ridge.outline.iter().copied())])?;
    Ok((world, [false, true].map(|is_red| Arc::new(view::terrain(ridge, is_red)))))
}

impl Game for Swing {
    type Tuning = Tuning;

    const TITLE: &'static str = "Swing";
    const INSTRUCTIONS: &'static str = "Go as far as you can without touching the mountains. You start on a rope: let go \
        as you rise, and throw the next as you fall. A rope costs 1 mana. Blue potions give mana, green ones a jump, \
        and a magnet draws everything in.";
    const KEYS: &'static [(&'static str, &'static str)] = &[("Space", "throw a rope, or let go")];
    const SHEETS: &'static [&'static Sheet] = &[&view::SHEET, &view::RANGES];

    fn new(seed: u64, tuning: &Tuning) -> Result<Self> {
        let (mut random, mut ridge) = (Random::seed_from_u64(seed), Ridge::new());
        ridge.cover(START.x, &mut random);
        let (world, terrains) = raise(&ridge)?;
        let mut swing = Self {
            random,
            ridge,
            world,
            terrains,
            camera: Follower::new(Point::new(START.x + LEAD, HEIGHT / 2.0), VIEW),
            flyer: Flyer { place: Moving::at(START), velocity: Point::X * 3.0, anchor: None },
            prizes: Vec::new(),
            prizes_laid: 0,
            debris: Debris::new(seed),
            mana: FULL_MANA,
            coins: 0,
            magnet: 0,
            furthest: 0.0,
            ticks: 0,
            crashed_at: None,
        };
        swing.flyer.throw(tuning.throw);
        swing.lay_prizes();
        Ok(swing)
    }

    fn tick(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        self.ticks += 1;
        self.camera.follow(Point::new(self.furthest + LEAD, HEIGHT / 2.0), 0.08);
        self.debris.tick(&self.world)?;
        if self.crashed_at.is_some() {
            self.prizes.iter_mut().for_each(|(_, place)| place.step_by(Point::ZERO));
            return Ok(());
        }
        if input.pressed(Key::Action) || input.click.is_some() {
            let cost = u32::from(!tuning.free_ropes);
            if self.flyer.anchor.is_some() {
                self.flyer.let_go();
            } else if self.mana >= cost {
                self.mana -= cost;
                self.flyer.throw(tuning.throw);
            }
        }
        self.flyer.fly(tuning.gravity);
        if self.ridge.cover(self.flyer.place.now.x, &mut self.random) {
            (self.world, self.terrains) = raise(&self.ridge)?;
        }
        self.furthest = self.furthest.max(self.flyer.place.now.x);
        if self.has_crashed() {
            // Back in the open, where its lantern can still shine.
            (self.flyer.place, self.flyer.anchor) = (Moving::at(self.flyer.place.before), None);
            self.crashed_at = Some(self.ticks);
            self.debris.throw(&view::CRASH, self.flyer.place.now, Point::X);
            return Ok(());
        }
        self.lay_prizes();
        self.collect_prizes();
        Ok(())
    }

    fn autopilot(&mut self, _: &Tuning) -> Input {
        let Flyer { place: Moving { now, .. }, velocity, anchor } = self.flyer;
        let is_time = match anchor {
            Some(anchor) => now.x - anchor.x > 0.55 * now.y,
            None => velocity.y > 0.0 && now.y > 165.0,
        };
        if is_time { Input::pressing(Key::Action) } else { Input::default() }
    }

    fn ending(&self) -> Option<&'static str> {
        self.crashed_at.map(|_| "You fell")
    }

    /// In metres.
    fn score(&self) -> u64 {
        (self.furthest / UNITS_A_METRE) as u64
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn describe(&self, blend: f64, tuning: &Tuning, frame: &mut Frame) {
        view::describe(self, blend, tuning, frame);
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        knobs.slider("Gravity", &mut tuning.gravity, 0.05..=0.6);
        knobs.slider("Throw", &mut tuning.throw, 60.0..=400.0);
        knobs.slider("Lantern", &mut tuning.lantern, 100.0..=1000.0);
        knobs.toggle("Free ropes", &mut tuning.free_ropes);
    }
}
