//! How the mountains, the sky and the flight look.

use fogline::geometry::{Point, Rect, degrees_of};
use fogline::sight::{Eye, Light};

use super::flyer::RADIUS;
use super::ridge::{REACH, Ridge};
use super::{FULL_MANA, HEIGHT, MAGNET_REACH, MAGNET_TICKS, Prize, Swing, Tuning, VIEW};
use crate::scene::{
    Color, Frame, Game, Layer, Mark, Pen, Readout, Reel, Sheet, Spray, Terrain, stretch_around,
};

pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/swing.svg"), cell: [64, 64], detail: 2 };
pub static RANGES: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/ranges.svg"), cell: [960, 224], detail: 1 };
const COIN: Reel = Reel { first: 0, cells: 4, each: 7.0 };
const HERO: Reel = Reel { first: 4, cells: 2, each: 6.0 };
const POTION: u32 = 6;
const MAGNET: u32 = 7;
const MOON: u32 = 8;
const GLOW: u32 = 9;
/// The colour of the potion on the sheet.
const BREW: Color = Color::hex(0xe000e0);

const SKY: Color = Color::hex(0x262a58);
/// The share of the camera's motion that the stars and each range, from far to near, appear to make.
const STAR_DRIFT: f64 = 0.02;
const RANGE_DRIFTS: [f64; 2] = [0.1, 0.3];
const STARS: u32 = 150;
/// The ticks that the mountains are red for, and then dark for, and how long that goes on.
const FLASH_TICKS: [u64; 2] = [12, 60];

pub const CRASH: Spray = Spray {
    count: 160,
    spread: 180.0,
    speed: 14.0,
    life: 70.0,
    size: 3.5,
    color: Color::hex(0xffb050),
    glows: true,
};

fn color_of(prize: Prize) -> Color {
    Color::hex([0xffd040, 0x40a8ff, 0x58f070, 0xff6060][prize as usize])
}

pub fn sparkle(prize: Prize) -> Spray {
    Spray { count: 18, speed: 7.0, life: 30.0, color: color_of(prize), ..CRASH }
}

pub fn terrain(ridge: &Ridge, is_red: bool) -> Terrain {
    let rock = |color| Layer::Fill { rings: vec![ridge.outline.clone()], color, paved: false };
    let skyline = |pen| Layer::Stroke { lines: vec![ridge.skyline().to_vec()], closed: false, pen };
    let rim = Pen::new(Color::hex(if is_red { 0xffc0b0 } else { 0x8f8cc0 }), 1.5, 1.0);
    let flash = is_red.then(|| rock(Color::hex(0xe01c24)));
    Terrain {
        bounds: stretch_around(ridge.outline[0].x, HEIGHT),
        pace: RADIUS,
        background: SKY,
        layers: vec![rock(Color::hex(0x3a3448))],
        outlines: flash.into_iter().chain([skyline(rim)]).collect(),
    }
}

pub fn describe(swing: &Swing, blend: f64, tuning: &Tuning, frame: &mut Frame) {
    let (view, ticks) = (swing.camera.view(blend), swing.ticks as f64 + blend);
    let since_crash = swing.crashed_at.map(|tick| swing.ticks - tick);
    let is_red =
        since_crash.is_some_and(|ticks| ticks < FLASH_TICKS[1] && (ticks / FLASH_TICKS[0]).is_multiple_of(2));
    (frame.view, frame.terrain) = (Some(view), Some(swing.terrains[usize::from(is_red)].clone()));
    (frame.revealed, frame.ambient, frame.softness, frame.face_depth) = (true, [0.6, 0.6, 0.75], 2.0, 16.0);
    describe_sky(view, ticks, &mut frame.backdrop);

    let place = swing.flyer.place.blended(blend);
    frame.eyes(0).push(Eye::at(place).with_range(2.0 * REACH));
    frame.lights.push(Light::new(Eye::at(place).with_range(tuning.lantern), [3.6, 2.1, 0.45]));
    for &(prize, place) in &swing.prizes {
        let place = place.blended(blend);
        let cell = [COIN.cell(ticks), POTION, POTION, MAGNET][prize as usize];
        let sprite = SHEET.sprite(cell, place, if prize == Prize::Coin { 34.0 } else { 50.0 });
        frame.entities.push(sprite.swapped(BREW, color_of(prize)).turned(8.0 * (ticks / 12.0).sin()));
        let glow = SHEET.sprite(GLOW, place, 90.0).tinted(color_of(prize).with_alpha(0.25));
        frame.glows.extend((prize != Prize::Coin).then_some(glow));
    }
    if let Some(anchor) = swing.flyer.anchor {
        frame.entities.extend([
            Mark::line(place, anchor, 2.5, Color::hex(0xd8c8a8)),
            Mark::disc(anchor, 7.0, Color::WHITE),
        ]);
    }
    let lean =
        swing.flyer.anchor.map_or(3.0 * swing.flyer.velocity.y, |anchor| degrees_of(anchor - place) + 90.0);
    frame.entities.push(SHEET.sprite(HERO.cell(ticks), place, 3.2 * RADIUS).turned(lean));
    if swing.magnet > 0 && since_crash.is_none() {
        let share = 1.0 - (ticks / 40.0).fract();
        let color = color_of(Prize::Magnet).with_alpha(0.5 * (1.0 - share) as f32);
        frame.glows.push(Mark::disc(place, 0.4 * MAGNET_REACH * share, color).outlined(2.0));
    }
    swing.debris.describe(blend, frame);

    let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole);
    frame.readouts.extend([
        Readout::new("Distance", format_args!("{} m", swing.score())),
        Readout::new("Mana", swing.mana).with_bar(share(swing.mana, FULL_MANA), color_of(Prize::Mana)),
        Readout::new("Coins", swing.coins),
    ]);
    let magnet = Readout::new("Magnet", swing.magnet.div_ceil(60))
        .with_bar(share(swing.magnet, MAGNET_TICKS), color_of(Prize::Magnet));
    frame.readouts.extend((swing.magnet > 0).then_some(magnet));
}

fn describe_sky(view: Rect, ticks: f64, marks: &mut Vec<Mark>) {
    let middle = view.center().x;
    // Where something that repeats every `period` and drifts slowly past is, nearest the camera.
    let drifted =
        |x: f64, drift: f64, period: f64| middle + (x - drift * middle).rem_euclid(period) - period / 2.0;
    for star in (0..STARS).map(f64::from) {
        let scatter = |step: f64| (star * star * step).fract();
        let place = Point::new(
            drifted(scatter(0.7548) * 2.0 * REACH, STAR_DRIFT, 2.0 * REACH),
            300.0 * scatter(0.5698),
        );
        let twinkle = 0.7 + 0.3 * (ticks / 20.0 + star).sin();
        marks.push(Mark::disc(place, 0.6 + scatter(0.4123), Color::WHITE.with_alpha(twinkle as f32)));
    }
    marks.push(SHEET.sprite(MOON, Point::new(middle + 290.0, 100.0), 130.0));
    for (cell, drift) in (0..).zip(RANGE_DRIFTS) {
        let center = Point::new(drifted(0.0, drift, VIEW.x), HEIGHT - 171.0 + 114.0 * f64::from(cell));
        marks.extend(
            (-2..=2).map(|tile| RANGES.sprite(cell, center + Point::X * VIEW.x * f64::from(tile), VIEW.x)),
        );
    }
}
