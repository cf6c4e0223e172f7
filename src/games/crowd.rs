//! Two teams of wanderers who explore a large map, from opposite ends.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use fogline::geometry::{Point, Rect, direction};
use fogline::map::Art;
use fogline::sight::{Eye, Shape, World};
use rand::{RngExt, SeedableRng};

use crate::scene::{Color, Floor, Frame, Input, Key, Knobs, Mark, Random, Scene, Setup, Terrain, Wanderer};

const BOUNDS: Rect = Rect { min: Point::ZERO, max: Point::new(320.0, 180.0) };
/// The side of the square that holds one building or one cluster of rocks.
const PLOT: f64 = 16.0;
const STRIDE: f64 = 0.2;
const LONGEST_LEG: f64 = 60.0;
const TEAM_COLORS: [Color; 2] = [Color::hex(0x1f6bff), Color::hex(0xff3b30)];
/// In a larger crowd, soft shadows and faces cannot be made out, and only cost time.
const MOST_DRESSED: usize = 100;

struct Crowd {
    world: World,
    floor: Floor,
    terrain: Arc<Terrain>,
    random: Random,
    /// Even numbers are the first team, odd ones the second.
    walkers: Vec<Wanderer>,
    count: usize,
    range: f64,
    fov: f64,
    team: usize,
    remember: bool,
}

pub fn start(setup: Setup) -> Result<Box<dyn Scene>> {
    let mut random = Random::seed_from_u64(setup.seed);
    let world = World::new(town(&mut random))?;
    let mut crowd = Crowd {
        floor: Floor::of(&world, BOUNDS),
        terrain: Arc::new(Terrain::of(&world, BOUNDS, 2.0, &Art::default())),
        world,
        random,
        walkers: Vec::new(),
        count: setup.viewers.unwrap_or(20),
        range: setup.gaze.range.unwrap_or(24.0),
        fov: setup.gaze.fov.unwrap_or(360.0),
        team: 0,
        remember: true,
    };
    crowd.muster()?;
    Ok(Box::new(crowd))
}

/// Houses toward the middle, and rocks toward the edges.
fn town(random: &mut Random) -> Vec<Shape> {
    let mut shapes = vec![Shape::floor(BOUNDS.grown(-2.0).corners())];
    let plots = (BOUNDS.size() / PLOT).as_uvec2();
    for (column, row) in (0..plots.x).flat_map(|column| (0..plots.y).map(move |row| (column, row))) {
        let center = Point::new(f64::from(column) + 0.5, f64::from(row) + 0.6) * PLOT;
        let remoteness = ((center - BOUNDS.center()) / BOUNDS.size()).length();
        if random.random_range(0.15..0.5) > remoteness {
            let [width, depth] = [(); 2].map(|()| random.random_range(3.0..5.5));
            let notch = random.random_range(-0.3..0.9);
            let turn =
                direction(90.0 * f64::from(random.random_range(0..4)) + random.random_range(-12.0..12.0));
            let outline =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, notch], [notch, notch], [notch, 1.0], [-1.0, 1.0]];
            shapes.push(Shape::solid(
                outline.map(|[x, y]| center + turn.rotate(Point::new(x * width, y * depth))),
            ));
            continue;
        }
        for _ in 0..random.random_range(0..4) {
            let middle = center + direction(random.random_range(0.0..360.0)) * random.random_range(0.0..7.0);
            let radius = random.random_range(0.9..3.0);
            let corner = |step| {
                middle + direction(f64::from(step) * 360.0 / 7.0) * radius * random.random_range(0.75..1.15)
            };
            shapes.push(Shape::solid((0..7).map(corner)));
        }
    }
    shapes
}

impl Crowd {
    /// Brings the crowd to its count. Newcomers start on their own team's side.
    fn muster(&mut self) -> Result<()> {
        self.walkers.truncate(self.count);
        while self.walkers.len() < self.count {
            let place = self.floor.pick(&mut self.random).context("the town has no open ground")?;
            let team = self.walkers.len() % 2;
            if (place.x / BOUNDS.max.x - team as f64).abs() < 0.45 {
                self.walkers.push(Wanderer::at(place, 180.0 * team as f64));
            }
        }
        Ok(())
    }
}

impl Scene for Crowd {
    fn tick(&mut self, input: &Input) -> Result<()> {
        self.team ^= usize::from(input.pressed(Key::Team));
        self.muster()?;
        self.walkers
            .iter_mut()
            .try_for_each(|walker| walker.step(&self.world, &mut self.random, STRIDE, LONGEST_LEG))
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn describe(&mut self, blend: f64, frame: &mut Frame) {
        (frame.view, frame.terrain, frame.team) = (Some(BOUNDS), Some(self.terrain.clone()), self.team);
        frame.memory_texel = self.remember.then_some(0.25);
        if self.walkers.len() <= MOST_DRESSED {
            (frame.softness, frame.face_depth) = (3.0, 1.4);
        }
        let radius = (12.0 / (self.walkers.len() as f64).powf(0.4)).min(1.0);
        for (number, walker) in self.walkers.iter().enumerate() {
            let (position, facing) = walker.pose(blend);
            frame.eyes(number % 2).push(Eye::at(position).with_range(self.range).with_cone(facing, self.fov));
            frame.entities.push(Mark::disc(position, radius, TEAM_COLORS[number % 2]));
        }
        let side = ["blue", "red"][self.team];
        write!(frame.status, "{} viewers. This is what the {side} team knows", self.walkers.len())
            .unwrap_or_default();
    }

    fn tune(&mut self, knobs: &mut dyn Knobs) {
        knobs.count("Viewers", &mut self.count, 2..=100_000);
        knobs.slider("Range", &mut self.range, 1.0..=100.0);
        knobs.slider("Cone", &mut self.fov, 0.0..=360.0);
        knobs.toggle("Memory", &mut self.remember);
        self.team ^= usize::from(knobs.button("Show the other team"));
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("T", "team")]
    }
}
