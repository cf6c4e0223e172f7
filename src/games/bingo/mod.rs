//! Fruit bingo in the dark: each marked cell is a lamp.

mod board;
mod fruit;

use std::sync::Arc;

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Shape, World};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::scene::{
    Color, Debris, Frame, Game, Input, Knobs, Label, Layer, Mark, Random, Readout, Sheet, Spray, Terrain,
};
use board::{Board, CELLS, LINES, SIDE, State};

/// From one cell to the next, and the side of each.
const PITCH: f64 = 120.0;
const CELL: f64 = 110.0;
const BOARD: Rect = Rect { min: Point::ZERO, max: Point::splat(PITCH * SIDE as f64) };
const VIEW: Point = Point::new(760.0, 760.0);
/// The side of the posts at the cells' corners, which cast the shadows.
const POST: f64 = 14.0;
/// The ticks that a lamp takes to come up.
const KINDLING_TICKS: f64 = 14.0;
const GOLD: Color = Color::hex(0xffc83c);
const GREEN: Color = Color::hex(0x4fc868);
const INK: Color = Color::hex(0x1b1712);
const CONFETTI: Spray = Spray {
    count: 60,
    spread: 180.0,
    speed: 12.0,
    life: 70.0,
    size: 4.0,
    color: Color::hex(0xfff4c0),
    glows: true,
};

pub struct Tuning {
    /// How far a marked cell lights the fog.
    glow: f64,
    softness: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { glow: 135.0, softness: 6.0 }
    }
}

pub struct Bingo {
    random: Random,
    board: Board,
    world: World,
    terrain: Arc<Terrain>,
    debris: Debris,
    /// The tick at which each cell last changed.
    changed_at: [u32; CELLS],
    hovered: Option<usize>,
    ticks: u32,
}

fn outline_of(cell: usize) -> Rect {
    Rect::centered((Point::new((cell % SIDE) as f64, (cell / SIDE) as f64) + 0.5) * PITCH, Point::splat(CELL))
}

fn cell_at(place: Point) -> Option<usize> {
    (0..CELLS).find(|&cell| outline_of(cell).contains(place))
}

fn posts() -> impl Iterator<Item = Rect> {
    let corners =
        (0..=SIDE).flat_map(|row| (0..=SIDE).map(move |column| Point::new(column as f64, row as f64)));
    corners.map(|corner| Rect::centered(corner * PITCH, Point::splat(POST)))
}

impl Game for Bingo {
    type Tuning = Tuning;

    const TITLE: &'static str = "Bingo";
    const INSTRUCTIONS: &'static str = "Mark the fruits. A full row, column or diagonal turns gold and stays so, and its \
        cells count toward other lines. There are 12 lines to make.";
    const KEYS: &'static [(&'static str, &'static str)] = &[("Click", "mark a cell, or clear it")];
    const SHEETS: &'static [&'static Sheet] = &[&fruit::SHEET];

    fn new(seed: u64, _: &Tuning) -> Result<Self> {
        let mut random = Random::seed_from_u64(seed);
        let fill = |margin, color| Layer::Fill {
            rings: vec![BOARD.grown(margin).corners().to_vec()],
            color: Color::hex(color),
            paved: false,
        };
        let layers = vec![fill(22.0, 0x6a4526)];
        Ok(Self {
            board: Board::shuffled(&mut random),
            random,
            world: World::new(posts().map(|post| Shape::solid(post.corners())))?,
            terrain: Arc::new(Terrain {
                bounds: BOARD,
                pace: 30.0,
                background: Color::hex(0x4a3040),
                layers,
                outlines: Vec::new(),
            }),
            debris: Debris::new(seed),
            changed_at: [0; CELLS],
            hovered: None,
            ticks: 0,
        })
    }

    fn tick(&mut self, input: &Input, _: &Tuning) -> Result<()> {
        self.ticks += 1;
        self.hovered = input.pointer.and_then(cell_at);
        let before = self.board.states;
        if let Some(cell) = input.click.and_then(cell_at) {
            self.board.click(cell);
        }
        for cell in (0..CELLS).filter(|&cell| self.board.states[cell] != before[cell]) {
            self.changed_at[cell] = self.ticks;
            if self.board.states[cell] == State::Gold {
                self.debris.throw(&CONFETTI, outline_of(cell).center(), Point::X);
            }
        }
        self.debris.tick(&self.world)
    }

    fn autopilot(&mut self, _: &Tuning) -> Input {
        let clear = (0..CELLS)
            .filter(|&cell| self.ticks.is_multiple_of(24) && self.board.states[cell] == State::Clear);
        clear
            .choose(&mut self.random)
            .map(|cell| Input::clicking(outline_of(cell).center()))
            .unwrap_or_default()
    }

    fn ending(&self) -> Option<&'static str> {
        (self.board.full_lines() == LINES).then_some("Bingo!")
    }

    fn score(&self) -> u64 {
        self.board.full_lines() as u64
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn describe(&self, blend: f64, tuning: &Tuning, frame: &mut Frame) {
        (frame.view, frame.terrain) =
            (Some(Rect::centered(BOARD.center(), VIEW)), Some(self.terrain.clone()));
        (frame.revealed, frame.softness, frame.face_depth) = (true, tuning.softness, POST);
        let cells = || (0..CELLS).map(|cell| (cell, outline_of(cell), self.board.states[cell]));
        for (_, outline, state) in cells() {
            let color = [Color::hex(0x7d6f5c), GREEN, GOLD][state as usize];
            frame.fixtures.push(Mark::rect(outline, color));
        }
        frame.fixtures.extend(posts().map(|post| Mark::rect(post, Color::hex(0xe8d8b0))));
        for (cell, outline, state) in cells() {
            let (center, fruit) = (outline.center(), self.board.fruits[cell]);
            let age = ((f64::from(self.ticks - self.changed_at[cell]) + blend) / KINDLING_TICKS).min(1.0);
            let is_marked = state != State::Clear;
            let bounce = if is_marked { 24.0 * (age * std::f64::consts::PI).sin() } else { 0.0 };
            frame.fixtures.push(fruit::sprite(fruit, center - 12.0 * Point::Y, 72.0 + bounce));
            frame.labels.push(Label::new(
                center + 38.0 * Point::Y,
                fruit::name(fruit),
                18.0,
                if is_marked { INK } else { Color::WHITE },
            ));
            frame
                .eyes(0)
                .extend(is_marked.then(|| Eye::at(center).with_range(tuning.glow * (0.6 + 0.4 * age))));
        }
        frame
            .markers
            .extend(self.hovered.map(|cell| Mark::rect(outline_of(cell), Color::WHITE).outlined(2.0)));
        self.debris.describe(blend, frame);
        let lines = self.board.full_lines();
        frame.readouts.push(Readout::new("Lines", lines).with_bar(lines as f64 / LINES as f64, GOLD));
    }

    fn tune(tuning: &mut Tuning, knobs: &mut dyn Knobs) {
        knobs.slider("Glow", &mut tuning.glow, 80.0..=500.0);
        knobs.slider("Soft shadows", &mut tuning.softness, 0.0..=15.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marked_cell_lights_the_fog_around_it() {
        let (tuning, mut frame) = (Tuning::default(), Frame::default());
        let mut bingo = Bingo::new(0, &tuning).unwrap();
        for click in [[-50.0, 60.0], [200.0, 40.0], [120.0, 60.0]] {
            bingo.tick(&Input::clicking(click.into()), &tuning).unwrap();
        }
        (0..20).for_each(|_| bingo.tick(&Input::default(), &tuning).unwrap());
        bingo.describe(1.0, &tuning, &mut frame);
        assert_eq!(frame.teams[0], [Eye::at([180.0, 60.0]).with_range(135.0)]);
    }
}
