//! How the run looks: a castle wall at night, for the shadows to fall on.

use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Light};

use super::{BODY, GROUND, LIVES, Runner, Tuning, VIEW, body_at};
use crate::scene::{Color, Frame, Layer, Mark, Pen, Readout, Sheet, Spray, Terrain};

pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/runner.svg"), cell: [64, 128], detail: 2 };
/// What hangs on the wall, in turn, and how far apart.
const HANGINGS: [u32; 4] = [0, 1, 0, 2];
const HANGING_GAP: f64 = 240.0;

const GREEN: Color = Color::hex(0x35d65a);
const RED: Color = Color::hex(0xe8352e);
const INK: Color = Color::hex(0x15131a);
/// How far the camera runs ahead, and how far over its head the runner's light hangs.
const LEAD: f64 = 270.0;
const LAMP: Point = Point::new(14.0, -20.0);
const STING_TICKS: f32 = 24.0;

pub const SHARDS: Spray =
    Spray { count: 70, spread: 80.0, speed: 22.0, life: 50.0, size: 8.0, color: RED, glows: false };

pub fn terrain(bounds: Rect, wall: Rect, ground: Rect) -> Terrain {
    let fill = |rect: Rect, color, paved| Layer::Fill {
        rings: vec![rect.corners().to_vec()],
        color: Color::hex(color),
        paved,
    };
    let line = vec![ground.min, ground.min.with_x(ground.max.x)];
    Terrain {
        bounds,
        pace: 30.0,
        background: INK,
        layers: vec![fill(wall, 0x8d8794, true), fill(ground, 0x4a4250, false)],
        outlines: vec![Layer::Stroke {
            lines: vec![line],
            closed: false,
            pen: Pen::new(Color::hex(0xd8c9a8), 2.0, 1.0),
        }],
    }
}

pub fn describe(runner: &Runner, blend: f64, tuning: &Tuning, frame: &mut Frame) {
    let feet = runner.feet.blended(blend);
    let (body, sting) = (body_at(feet), (1.0 - runner.since_hit as f32 / STING_TICKS).max(0.0));
    frame.view = Some(Rect::centered([feet.x + LEAD, VIEW.y / 2.0], VIEW));
    (frame.terrain, frame.revealed) = (Some(runner.terrain.clone()), true);
    (frame.ambient, frame.softness, frame.face_depth) = ([0.18 + sting, 0.21, 0.33], 2.0, 30.0);
    let lamp = feet + LAMP - BODY * Point::Y;
    let eye = Eye::at(lamp).with_range(tuning.light_range);
    frame.eyes(0).push(eye);
    frame.lights.push(Light::new(eye, [2.0, 1.5, 0.7]));

    let nearest = (feet.x / HANGING_GAP) as i64;
    for number in nearest - 4..=nearest + 6 {
        let cell = HANGINGS[number.rem_euclid(HANGINGS.len() as i64) as usize];
        frame.fixtures.push(SHEET.sprite(
            cell,
            Point::new(number as f64 * HANGING_GAP, GROUND - 190.0),
            80.0,
        ));
    }
    for block in &runner.blocks {
        let face = Mark::rect(block.outline, RED);
        frame.fixtures.extend([face, Mark::rect(block.outline.grown(-5.0), Color::hex(0xb81f22))]);
        // In the dark and in another's shadow it still shows as red, since the runner must jump in time.
        frame
            .markers
            .extend([face.tinted(RED.with_alpha(0.3)), face.tinted(Color::hex(0xff6a55)).outlined(2.0)]);
    }
    runner.debris.describe(blend, frame);

    let is_blinking = sting > 0.0 && (runner.since_hit / 4).is_multiple_of(2);
    let skin = Mark::rect(body, if is_blinking { Color::WHITE } else { GREEN });
    frame.entities.extend([
        Mark::line(lamp, body.center() - 24.0 * Point::Y, 2.0, INK),
        skin,
        skin.tinted(INK).outlined(2.0),
    ]);
    let glance = Point::new(2.0, (runner.feet.now.y - runner.feet.before.y).clamp(-2.0, 2.0));
    for socket in [-2.0, 11.0].map(|x| body.center() + Point::new(x, -9.0)) {
        frame.entities.extend([Mark::disc(socket, 5.5, Color::WHITE), Mark::disc(socket + glance, 2.6, INK)]);
    }
    frame.glows.extend([
        Mark::disc(lamp, 10.0, Color::hex(0xffe9a0).with_alpha(0.35)),
        Mark::disc(lamp, 5.0, Color::WHITE),
    ]);
    frame.readouts.extend([
        Readout::new("Lives", runner.lives).with_bar(f64::from(runner.lives) / f64::from(LIVES), GREEN),
        Readout::new("Score", runner.score),
        Readout::new("Speed", format_args!("{:.0}", runner.speed(tuning))),
    ]);
}
