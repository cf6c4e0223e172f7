//! A green block that jumps red ones. The blocks stand still, and the runner and the camera move.

#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::sight::{Shape, World};
use rand::{RngExt, SeedableRng};

use crate::scene::{
    Cover, Debris, Frame, Game, Input, Key, Knobs, Moving, Random, Sheet, Terrain, stretch_around,
};

const VIEW: Point = Point::new(800.0, 450.0);
/// The y of the ground line.
const GROUND: f64 = 350.0;
const BODY: Point = Point::new(40.0, 50.0);
/// How far ahead of the runner a block is put down, and how far behind it is taken up.
const HORIZON: f64 = 760.0;
const LIVES: u32 = 5;
const POINTS_A_BLOCK: u64 = 10;
const POINTS_A_GEAR: u64 = 50;

pub struct Tuning {
    /// In units a tick, before any points are scored.
    speed: f64,
    climb: f64,
    climb_ticks: usize,
    light_range: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { speed: 4.0, climb: 3.0, climb_ticks: 40, light_range: 520.0 }
    }
}

struct Block {
    outline: Rect,
    is_passed: bool,
}

pub struct Runner {
    random: Random,
    world: World,
    terrain: Arc<Terrain>,
    /// The middle of its soles.
    feet: Moving,
    /// The ticks that it will go on rising.
    rising: usize,
    blocks: Vec<Block>,
    cover: Cover,
    /// Ticks until the next block.
    wait: u32,
    debris: Debris,
    lives: u32,
    /// Ticks since it last hit a block.
    since_hit: u32,
    score: u64,
}

fn body_at(feet: Point) -> Rect {
    Rect::centered(feet - Point::Y * BODY / 2.0, BODY)
}

/// The ground around `x`, as something to see and to draw.
fn lay_ground(x: f64) -> Result<(World, Arc<Terrain>)> {
    let stretch = stretch_around(x, VIEW.y);
    let [wall, ground] =
        [-VIEW.x, 2.0 * VIEW.x].map(|y| Rect::new([stretch.min.x, GROUND], [stretch.max.x, y]));
    Ok((World::new([Shape::solid(ground.corners())])?, Arc::new(view::terrain(stretch, wall, ground))))
}

impl Runner {
    fn speed(&self, tuning: &Tuning) -> f64 {
        tuning.speed + (self.score / POINTS_A_GEAR) as f64
    }

    fn run(&mut self, jumps: bool, tuning: &Tuning) {
        let Point { x, y } = self.feet.now;
        if jumps && y == GROUND {
            self.rising = tuning.climb_ticks;
        }
        let fall = if self.rising > 0 { -tuning.climb } else { tuning.climb };
        self.rising = self.rising.saturating_sub(1);
        self.feet.step_to(Point::new(x + self.speed(tuning), (y + fall).min(GROUND)));
    }

    fn meet_blocks(&mut self) {
        self.wait -= 1;
        if self.wait == 0 {
            let corner = Point::new(self.feet.now.x + HORIZON, GROUND);
            let size = glam::ivec2(self.random.random_range(20..=70), -self.random.random_range(30..=80));
            self.blocks
                .push(Block { outline: Rect::new(corner, corner + size.as_dvec2()), is_passed: false });
            self.wait = self.random.random_range(80..=120);
        }
        let body = body_at(self.feet.now);
        // However fast it runs, it cannot skip over a block.
        let swept = Rect { min: body.min.with_x(body_at(self.feet.before).max.x.min(body.min.x)), ..body };
        for block in self.blocks.extract_if(.., |block| block.outline.overlaps(&swept)) {
            (self.lives, self.since_hit) = (self.lives.saturating_sub(1), 0);
            self.debris.throw(&view::SHARDS, block.outline.center(), Point::new(0.8, -0.6));
        }
        for block in
            self.blocks.iter_mut().filter(|block| !block.is_passed && block.outline.max.x < body.min.x)
        {
            block.is_passed = true;
            self.score += POINTS_A_BLOCK;
        }
        self.blocks.retain(|block| block.outline.max.x > body.min.x - HORIZON);
    }
}

impl Game for Runner {
    type Tuning = Tuning;

    const TITLE: &'static str = "Runner";
    const INSTRUCTIONS: &'static str = "Jump the red blocks. Each scores 10, and every 50 points you run faster. Hitting one costs one of 5 lives.";
    const KEYS: &'static [(&'static str, &'static str)] = &[("Space", "jump")];
    const SHEETS: &'static [&'static Sheet] = &[&view::SHEET];

    fn new(seed: u64, _: &Tuning) -> Result<Self> {
        let (world, terrain) = lay_ground(0.0)?;
        Ok(Self {
            random: Random::seed_from_u64(seed),
            world,
            terrain,
            feet: Moving::at(Point::new(0.0, GROUND)),
            rising: 0,
            blocks: Vec::new(),
            cover: Cover::default(),
            wait: 1,
            debris: Debris::new(seed),
            lives: LIVES,
            since_hit: u32::MAX,
            score: 0,
        })
    }

    fn tick(&mut self, input: &Input, tuning: &Tuning) -> Result<()> {
        self.since_hit = self.since_hit.saturating_add(1);
        if self.lives == 0 {
            self.feet.step_by(Point::ZERO);
        } else {
            self.run(input.pressed(Key::Action) || input.click.is_some(), tuning);
            self.meet_blocks();
        }
        if stretch_around(self.feet.now.x, VIEW.y) != self.terrain.bounds {
            (self.world, self.terrain) = lay_ground(self.feet.now.x)?;
        }
        self.blocks.iter().for_each(|block| self.cover.add_polygon(block.outline.corners()));
        self.cover.place_in(&mut self.world)?;
        self.debris.tick(&self.world)
    }

    /// Jumps so as to be highest over the middle of the next block.
    fn autopilot(&mut self, tuning: &Tuning) -> Input {
        let next = self
            .blocks
            .iter()
            .map(|block| block.outline.center().x - self.feet.now.x)
            .find(|&ahead| ahead > 0.0);
        let is_time =
            next.is_some_and(|ahead| ahead <= self.speed(tuning) * (tuning.climb_ticks as f64 + 0.5));
        if is_time { Input::pressing(Key::Action) } else { Input::default() }
    }

    fn ending(&self) -> Option<&'static str> {
        (self.lives == 0).then_some("Out of lives")
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn describe(&self, blend: f64, tuning: &Tuning, frame: &mut Frame) {
        view::describe(self, blend, tuning, frame);
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        knobs.slider("First speed", &mut tuning.speed, 1.0..=20.0);
        knobs.slider("Jump speed", &mut tuning.climb, 1.0..=8.0);
        knobs.count("Jump ticks", &mut tuning.climb_ticks, 10..=80);
        knobs.slider("Light range", &mut tuning.light_range, 100.0..=1000.0);
    }
}
