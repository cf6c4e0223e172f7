//! How the field and the battle look.

use std::sync::Arc;

use fogline::geometry::{Point, Rect, direction, ring_edges};
use rand::RngExt;

use super::land::{FIELD, Land, TILE};
use super::{BASE_HEALTH, BUY_BUTTON, Preview, SITE_FEE, Towers, Tuning, eye_at};
use crate::scene::{
    Color, Frame, Label, Layer, Mark, Pen, Random, Readout, Reel, Sheet, Spray, Terrain, somewhere_in,
};

pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/towers.svg"), cell: [64, 64], detail: 2 };
/// The first kind's walk, by distance. Each other kind's follows it.
const WALK: Reel = Reel { first: 0, cells: 2, each: 16.0 };
const ROAD: u32 = 10;
const PLINTH: u32 = 11;
const TURRET: u32 = 12;
const BASE: u32 = 13;
const PLANTS: std::ops::Range<u32> = 14..18;

/// With room for the base, which stands on the field's edge.
const VIEW: Rect = Rect { min: Point::new(-40.0, -45.0), max: Point::new(2040.0, 1125.0) };
const BEAM_TICKS: f64 = 16.0;
const BEAM: Color = Color::hex(0x6ff0ff);
const GOLD: Color = Color::hex(0xffc83c);
const RED: Color = Color::hex(0xff4a4a);
const INK: Color = Color::hex(0x14161d);

pub const SPARKS: Spray =
    Spray { count: 14, spread: 80.0, speed: 9.0, life: 28.0, size: 4.0, color: BEAM, glows: true };
pub const DUST: Spray = Spray { count: 50, spread: 180.0, color: GOLD, ..SPARKS };
pub const BLAST: Spray = Spray { count: 90, speed: 30.0, color: RED, ..DUST };

pub fn remains(kind: u32) -> Spray {
    let color = Color::hex([0xd84030, 0x50d8f0, 0x9a50e0, 0xf0a020, 0xe8e8f0][kind as usize]);
    Spray { life: 120.0, size: 8.0, speed: 6.0, color, glows: false, ..DUST }
}

/// All that never changes.
pub struct Scenery {
    terrain: Arc<Terrain>,
    fixtures: Vec<Mark>,
}

impl Scenery {
    pub fn new(land: &Land, random: &mut Random) -> Self {
        // Each rock again, shrunk about its middle and shifted by a share of its radius.
        let rocks = |scale: f64, shift: f64| -> Vec<Vec<Point>> {
            let copies = land.rocks.iter().map(|(outline, rock)| {
                outline.iter().map(|&corner| rock.center.lerp(corner, scale) + shift * rock.radius).collect()
            });
            copies.collect()
        };
        let fill = |rings, color| Layer::Fill { rings, color: Color::hex(color), paved: false };
        let verge = land.road.legs.iter().map(|leg| leg.from).chain([land.road.end()]).collect();
        let layers = vec![
            Layer::Stroke {
                lines: vec![verge],
                closed: false,
                pen: Pen::new(Color::hex(0x7d7a45), TILE + 16.0, 0.0),
            },
            fill(rocks(1.0, 0.0), 0x7c808c),
            fill(rocks(0.7, -0.08), 0xa4a8b2),
            fill(rocks(0.36, -0.17), 0xc6c9d0),
            Layer::Stroke {
                lines: rocks(1.0, 0.0),
                closed: true,
                pen: Pen::new(Color::hex(0x2a2d36), 3.0, 1.0),
            },
        ];
        let mut fixtures = Vec::new();
        for _ in 0..260 {
            let place = somewhere_in(Rect::new(Point::ZERO, VIEW.size()), random);
            if land.has_room_for(&fogline::geometry::Circle::new(place, 24.0)) {
                fixtures.push(SHEET.sprite(
                    random.random_range(PLANTS),
                    place,
                    random.random_range(40.0..64.0),
                ));
            }
        }
        // The tile's square takes up 60 of its cell's 64 units.
        fixtures.extend(
            land.road
                .tiles()
                .map(|(place, degrees)| SHEET.sprite(ROAD, place, TILE * 64.0 / 60.0).turned(degrees)),
        );
        let terrain = Terrain {
            bounds: FIELD,
            pace: 40.0,
            background: Color::hex(0x74a84e),
            layers,
            outlines: Vec::new(),
        };
        Self { terrain: Arc::new(terrain), fixtures }
    }
}

pub fn describe(game: &Towers, blend: f64, tuning: &Tuning, frame: &mut Frame) {
    (frame.view, frame.terrain) = (Some(VIEW), Some(game.scenery.terrain.clone()));
    (frame.revealed, frame.softness, frame.face_depth) = (true, 2.0, 70.0);
    frame.fixtures.extend(&game.scenery.fixtures);
    game.debris.describe(blend, frame);
    for monster in &game.monsters {
        let walked = (monster.walked - (1.0 - blend) * tuning.speed).max(0.0);
        let (place, degrees) = game.land.road.pose(walked);
        let cell = WALK.cell(walked) + monster.kind * WALK.cells;
        frame.entities.push(SHEET.sprite(cell, place, 76.0).turned(degrees));
        let share = f64::from(monster.health) / f64::from(game.monster_health());
        frame.entities.extend(gauge(place - 44.0 * Point::Y, 44.0, share, RED));
    }
    for tower in &game.towers {
        frame.eyes(0).push(eye_at(tower.place, tuning));
        let (target, age) = tower
            .last_shot
            .map_or((tower.place, f64::INFINITY), |(target, ticks)| (target, ticks as f64 + blend));
        let (left, ahead) = ((1.0 - age / BEAM_TICKS).max(0.0), direction(tower.facing()));
        let turret = SHEET.sprite(TURRET, tower.place - ahead * 8.0 * left, 80.0).turned(tower.facing());
        let charge = Mark::disc(
            tower.place - ahead * 8.0 * left,
            8.0 * (age / tuning.reload_ticks as f64).min(1.0),
            BEAM,
        );
        frame.entities.extend([SHEET.sprite(PLINTH, tower.place, 72.0), turret, charge]);
        if left > 0.0 {
            let beam =
                |width: f64, color| Mark::line(tower.place + 34.0 * ahead, target, width * left, color);
            frame.glows.extend([beam(20.0, BEAM.with_alpha(0.45)), beam(7.0, Color::WHITE)]);
        }
    }

    let (base, health) = (game.land.road.end(), f64::from(game.base) / f64::from(BASE_HEALTH));
    let keep = SHEET.sprite(BASE, base, 150.0).tinted(if game.base > 0 {
        Color::WHITE
    } else {
        Color::hex(0x704038)
    });
    frame.fixtures.push(keep);
    frame.markers.push(keep);
    frame.markers.extend(gauge(
        base + 86.0 * (FIELD.center() - base).y.signum() * Point::Y,
        110.0,
        health,
        Color::hex(0x58e070),
    ));
    if let Some(preview) = &game.preview {
        describe_preview(preview, game.price() + SITE_FEE, frame);
    }
    let (middle, half) = (BUY_BUTTON.center(), Point::X * (BUY_BUTTON.size().x - BUY_BUTTON.size().y) / 2.0);
    let (face, text) =
        if game.gold >= game.price() { (GOLD, INK) } else { (Color::hex(0x30333e), Color::hex(0x9498a4)) };
    frame.markers.push(Mark::line(middle - half, middle + half, BUY_BUTTON.size().y, face));
    frame.labels.push(Label::new(middle, format_args!("Buy for {}", game.price()), 40.0, text));
    frame.readouts.extend([
        Readout::new("Base", game.base).with_bar(health, Color::hex(0x58e070)),
        Readout::new("Gold", game.gold),
        Readout::new("Level", game.level.max(1)),
        Readout::new("Score", game.score),
    ]);
}

/// An outline with spokes. It lifts no fog, so it cannot be used to scout.
fn describe_preview(preview: &Preview, price: u32, frame: &mut Frame) {
    let place = preview.view.eye().position;
    let color = if preview.has_room { BEAM } else { RED };
    for edge in ring_edges(&preview.outline) {
        frame.markers.push(Mark::line(edge.from, edge.to, 3.0, color));
        frame.markers.push(Mark::line(place, edge.from, 2.0, color.with_alpha(0.1)));
    }
    frame.markers.push(SHEET.sprite(PLINTH, place, 72.0).tinted(color.with_alpha(0.8)));
    frame.labels.push(Label::new(place - 54.0 * Point::Y, price, 30.0, GOLD));
}

fn gauge(middle: Point, width: f64, share: f64, color: Color) -> [Mark; 2] {
    let left = middle - Point::X * width / 2.0;
    [
        Mark::line(left, left + Point::X * width, 10.0, INK),
        Mark::bar(left, left + Point::X * width * share, 6.0, color),
    ]
}
