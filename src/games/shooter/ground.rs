//! How a level looks: its paving, its masonry and what lies about in it.

use std::sync::Arc;

use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Light};
use rand::{RngExt, SeedableRng};

use super::art::{self, SHEET};
use super::rules::{BOUNDS, CRATE, CRATE_HEALTH, Level};
use crate::scene::{Color, Frame, Layer, Mark, Pen, Random, Terrain, somewhere_in};

const PACE: f64 = 44.0;
const LAMP_RANGE: f64 = 190.0;
/// Each kind of lamp's glass, and its light.
const LAMPS: [(Color, [f32; 3]); 2] =
    [(Color::hex(0xff5540), [1.6, 0.12, 0.06]), (Color::hex(0x70ffe0), [0.1, 0.9, 0.75])];

pub struct Ground {
    terrain: Arc<Terrain>,
    litter: Vec<Mark>,
    lamps: Vec<(Point, usize)>,
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        let outline = |rect: &Rect| rect.corners().to_vec();
        // Shade falls to a line's left, which is outside a wall once its outline is reversed.
        let mut shores: Vec<Vec<_>> =
            level.masonry.iter().map(|rect| rect.corners().into_iter().rev().collect()).collect();
        shores.push(outline(&BOUNDS));
        let shore = |pen| Layer::Stroke { lines: shores.clone(), closed: true, pen };
        let mut layers = vec![
            Layer::Fill { rings: vec![outline(&BOUNDS)], color: Color::hex(0x64635f), paved: true },
            shore(Pen { shade: true, ..Pen::new(Color::hex(0x0c0b10).with_alpha(0.7), 36.0, 0.0) }),
            shore(Pen::new(Color::hex(0x17151b), 4.0, 1.0)),
        ];
        let stone = Color::hex(0x7d766f);
        layers.extend(level.masonry.iter().map(|rect| Layer::Fill {
            rings: vec![outline(rect)],
            color: stone,
            paved: false,
        }));

        let mut random = Random::seed_from_u64(level.crates.len() as u64);
        let mut litter = Vec::new();
        for room in level.rooms.iter().flat_map(|room| [room; 6]) {
            let place = somewhere_in(*room, &mut random);
            if !level.masonry.iter().any(|wall| wall.grown(34.0).contains(place))
                && BOUNDS.grown(-34.0).contains(place)
            {
                let piece = SHEET.sprite(random.random_range(art::LITTER), place, 64.0);
                litter.push(piece.turned(random.random_range(0.0..360.0)));
            }
        }
        let lamps = (level.rooms.iter().step_by(2).zip(0..))
            .map(|(room, number)| (room.center(), number % LAMPS.len()));
        let terrain = Terrain {
            bounds: BOUNDS,
            pace: PACE,
            background: stone,
            layers,
            outlines: vec![shore(Pen::new(Color::hex(0x62c8e8), 0.0, 1.2))],
        };
        let lamps = lamps.filter(|&(place, _)| level.world.is_open(place)).collect();
        Self { terrain: Arc::new(terrain), litter, lamps }
    }

    pub fn describe(&self, ticks: f64, frame: &mut Frame) {
        frame.terrain = Some(self.terrain.clone());
        frame.fixtures.extend(&self.litter);
        for &(place, kind) in &self.lamps {
            let (glass, light) = LAMPS[kind];
            let pulse = (0.75 + 0.25 * (ticks / 14.0 + place.x).sin()) as f32;
            frame.fixtures.push(SHEET.sprite(art::LAMP, place, 40.0));
            frame.glows.push(SHEET.sprite(art::GLOW, place, 44.0).tinted(glass.with_alpha(pulse)));
            frame
                .lights
                .push(Light::new(Eye::at(place).with_range(LAMP_RANGE), light.map(|level| level * pulse)));
        }
    }

    /// Crates are solids, of which only the faces are ever in sight, so they are drawn as fixtures.
    pub fn describe_crates(level: &Level, frame: &mut Frame) {
        for target in &level.crates {
            let (cell, width) = match target.health {
                0 => (art::PLANKS, 1.5 * CRATE),
                health => (art::CRATE + u32::from(health < CRATE_HEALTH), CRATE * 64.0 / 56.0),
            };
            frame.fixtures.push(SHEET.sprite(cell, target.outline.center(), width));
        }
    }
}
