//! Draws a battle for one player. It works from snapshots and the level alone, wherever they come from.

use std::collections::VecDeque;

use anyhow::Result;
use fogline::geometry::{Point, Segment, direction};
use fogline::sight::{Eye, Light};

use super::art::{self, CLOTH, SHEET};
use super::ground::Ground;
use super::rules::{Body, Breed, Event, FULL_HEALTH, Level, Player, Rules, SEATS, Snapshot, Surface};
use crate::scene::{Color, Debris, Follower, Frame, Label, Mark, Readout, Spray};

const VIEW: Point = Point::new(1216.0, 684.0);
/// How far the camera leans the way that the player faces.
const LEAN: f64 = 90.0;
const UNIFORMS: [Color; SEATS] =
    [Color::hex(0x3f8cff), Color::hex(0xffa030), Color::hex(0x40d0a0), Color::hex(0xc080ff)];
const RED: Color = Color::hex(0xff4040);
const GREEN: Color = Color::hex(0x58e070);
/// From a player's middle to its muzzle, ahead and to the right.
const MUZZLE: Point = Point::new(32.0, 5.0);
/// How many ticks a muzzle flash, the sting of a bite and a wave's heading last.
const FLASH_TICKS: u32 = 4;
const STING_TICKS: u32 = 16;
const HEADING_TICKS: u32 = 120;
const MOST_CORPSES: usize = 40;

const SPARKS: Spray = Spray {
    count: 12,
    spread: 70.0,
    speed: 11.0,
    life: 34.0,
    size: 2.4,
    color: Color::hex(0xffd27a),
    glows: true,
};
const CHIPS: Spray = Spray {
    count: 5,
    speed: 6.0,
    life: 150.0,
    size: 4.0,
    color: Color::hex(0x55524e),
    glows: false,
    ..SPARKS
};
const SPLINTERS: Spray = Spray { count: 9, size: 5.0, color: Color::hex(0xc8914e), ..CHIPS };
const GORE: Spray = Spray { count: 10, color: Color::hex(0x9c1016), ..CHIPS };
const BRASS: Spray =
    Spray { count: 1, spread: 25.0, life: 300.0, size: 3.0, color: Color::hex(0xffcf50), ..CHIPS };
const RELIEF: Spray = Spray { count: 40, spread: 180.0, speed: 5.0, color: GREEN, ..SPARKS };

pub struct View {
    seat: usize,
    ground: Ground,
    camera: Follower,
    debris: Debris,
    corpses: VecDeque<Body>,
    /// Each with the ticks that it has left.
    tracers: Vec<(Segment, u32)>,
    flashes: [u32; SEATS],
    stings: [u32; SEATS],
    /// The wave, and the ticks since it began.
    wave: (u32, u32),
    ticks: u32,
}

impl View {
    pub fn new(seat: usize, level: &Level, known: &Snapshot) -> Self {
        Self {
            seat,
            ground: Ground::new(level),
            camera: Follower::new(known.players[seat].map_or(Point::ZERO, |own| own.place.now), VIEW),
            debris: Debris::new(0),
            corpses: VecDeque::new(),
            tracers: Vec::new(),
            flashes: [0; SEATS],
            stings: [0; SEATS],
            wave: (known.wave, 0),
            ticks: 0,
        }
    }

    /// Call it once a tick. It shows the snapshot's events, throwing `mess` times the usual debris.
    pub fn tick(&mut self, known: &Snapshot, level: &Level, mess: usize) -> Result<()> {
        self.ticks += 1;
        self.wave = (known.wave, if known.wave == self.wave.0 { self.wave.1 + 1 } else { 0 });
        let tracers = self.tracers.iter_mut().map(|(_, ticks)| ticks);
        tracers
            .chain(&mut self.flashes)
            .chain(&mut self.stings)
            .for_each(|ticks| *ticks = ticks.saturating_sub(1));
        self.tracers.retain(|&(_, ticks)| ticks > 0);
        known.events.iter().for_each(|&event| self.show(event, known, mess));
        if let Some(own) = known.players[self.seat] {
            let recoil = 14.0 * f64::from(self.flashes[self.seat]);
            self.camera.follow(own.place.now + direction(own.facing) * (LEAN - recoil), 0.08);
        }
        self.debris.tick(&level.world)
    }

    fn show(&mut self, event: Event, known: &Snapshot, mess: usize) {
        let mut throw = |spray: Spray, from, along| {
            self.debris.throw(&Spray { count: spray.count * mess, ..spray }, from, along)
        };
        let all_round = |spray: Spray| Spray { count: 6 * spray.count, spread: 180.0, ..spray };
        let pose = |seat: usize| {
            known.players[seat]
                .map(|player| (player.place.now, direction(player.facing)))
                .unwrap_or((Point::ZERO, Point::X))
        };
        match event {
            Event::Fired { seat } => {
                self.flashes[seat] = FLASH_TICKS;
                throw(BRASS, pose(seat).0, pose(seat).1.perp());
            }
            Event::Struck { seat, place, normal, surface } => {
                let (from, ahead) = pose(seat);
                self.tracers.push((Segment::new(from + ahead.rotate(MUZZLE), place), FLASH_TICKS));
                let sprays: &[Spray] = match surface {
                    Surface::Stone => &[SPARKS, CHIPS],
                    Surface::Wood => &[SPLINTERS],
                    Surface::Flesh => &[GORE],
                };
                sprays.iter().for_each(|&spray| throw(spray, place, normal));
            }
            Event::Killed { body } => {
                throw(all_round(GORE), body.place.now, Point::X);
                self.corpses.truncate(MOST_CORPSES - 1);
                self.corpses.push_front(body);
            }
            Event::CrateBroke { place } => {
                throw(Spray { size: 10.0, speed: 10.0, ..all_round(SPLINTERS) }, place, Point::X);
                self.debris.forget_walls();
            }
            Event::Bitten { seat } => {
                self.stings[seat] = STING_TICKS;
                throw(Spray { spread: 180.0, ..GORE }, pose(seat).0, Point::X);
            }
            Event::Healed { seat } => throw(RELIEF, pose(seat).0, Point::X),
        }
    }

    pub fn describe(&self, known: &Snapshot, level: &Level, rules: &Rules, blend: f64, frame: &mut Frame) {
        let view = self.camera.view(blend);
        let sting = self.stings[self.seat] as f32 / STING_TICKS as f32;
        (frame.view, frame.ambient) = (Some(view), [0.07 + 0.9 * sting, 0.08, 0.12]);
        (frame.softness, frame.face_depth, frame.memory_texel) = (3.0, 64.0, Some(4.0));
        self.ground.describe(f64::from(self.ticks) + blend, frame);
        Ground::describe_crates(level, frame);
        for body in self.corpses.iter().rev() {
            frame
                .entities
                .push(SHEET.sprite(art::BLOOD, body.place.now, 84.0).turned(f64::from(body.id) * 77.0));
            frame.entities.push(zombie(body, art::FALLEN, 1.0).tinted(Color::hex(0x9a9090)));
        }
        self.debris.describe(blend, frame);
        for &place in &known.medkits {
            frame.entities.push(SHEET.sprite(art::MEDKIT, place, 44.0));
            frame.glows.push(SHEET.sprite(art::GLOW, place, 70.0).tinted(GREEN.with_alpha(0.2)));
        }
        for body in &known.zombies {
            frame.entities.push(zombie(body, art::ZOMBIE.cell(body.walked), blend));
            let (place, ahead) =
                (body.place.blended(blend), direction(body.facing) * body.breed.build().radius);
            frame.glows.extend(
                [0.2, -0.2].map(|side| Mark::disc(place + 0.62 * ahead + side * ahead.perp(), 1.6, RED)),
            );
        }
        for &(Segment { from, to }, ticks) in &self.tracers {
            let left = ticks as f32 / FLASH_TICKS as f32;
            frame.glows.push(Mark::line(
                to.lerp(from, left.into()),
                to,
                1.6,
                Color::hex(0xffe9b0).with_alpha(0.7 * left),
            ));
        }
        // The player's own eye goes first, since effects centre on the first.
        for seat in (0..SEATS).map(|step| (self.seat + step) % SEATS) {
            if let Some(player) = &known.players[seat] {
                self.describe_player(seat, player, rules, blend, frame);
            }
        }
        self.describe_readouts(known, frame);
        if known.wave > 0 && self.wave.1 < HEADING_TICKS {
            let color = RED.with_alpha(((HEADING_TICKS - self.wave.1) as f32 / 40.0).min(1.0));
            frame.labels.push(Label::new(
                view.center() - 220.0 * Point::Y,
                format_args!("Wave {}", known.wave),
                54.0,
                color,
            ));
        }
    }

    fn describe_player(&self, seat: usize, player: &Player, rules: &Rules, blend: f64, frame: &mut Frame) {
        let [torch, halo] = player.eyes(blend, rules);
        let (place, is_own) = (torch.position, seat == self.seat);
        frame.eyes(0).extend([torch, halo]);
        let beam = if is_own { [3.4, 2.2, 1.0] } else { [0.55, 0.6, 0.65] };
        frame.lights.extend([Light::new(torch, beam), Light::new(halo, [0.8, 0.7, 0.55])]);

        let sprite =
            |cell| SHEET.sprite(cell, place, 70.0).turned(player.facing).swapped(CLOTH, UNIFORMS[seat]);
        if !player.is_up() {
            frame.entities.extend([SHEET.sprite(art::BLOOD, place, 90.0), sprite(art::FALLEN)]);
            return;
        }
        let stride = if player.place.now == player.place.before { 0.0 } else { player.walked };
        let tint = if self.stings[seat] > 0 { Color::hex(0xff8080) } else { Color::WHITE };
        frame.entities.extend([
            sprite(art::BOOTS.cell(stride)),
            sprite(art::SOLDIER + player.weapon as u32).tinted(tint),
        ]);
        if self.flashes[seat] > 0 {
            let (left, ahead) = (self.flashes[seat] as f32 / FLASH_TICKS as f32, direction(player.facing));
            let flash = SHEET.sprite(art::FLASH, place + ahead.rotate(MUZZLE + 20.0 * Point::X), 54.0);
            frame.glows.push(flash.turned(player.facing).tinted(Color::WHITE.with_alpha(left)));
            // Within the body, since the muzzle may poke through a wall.
            let source = Eye::at(place + 13.0 * ahead).with_range(300.0);
            frame.lights.push(Light::new(source, [2.6, 1.9, 1.0].map(|level| level * left)));
        }
        if !is_own {
            let (left, share) =
                (place + Point::new(-14.0, -30.0), f64::from(player.health) / f64::from(FULL_HEALTH));
            frame.markers.push(Mark::line(left, left + 28.0 * share * Point::X, 3.0, UNIFORMS[seat]));
        }
    }

    fn describe_readouts(&self, known: &Snapshot, frame: &mut Frame) {
        if let Some(own) = known.players[self.seat] {
            let (gun, share) = (own.weapon.gun(), |part: u32, whole: u32| f64::from(part) / f64::from(whole));
            let (rounds, full) = match own.reloading {
                0 => (
                    smol_str::format_smolstr!("{} / {}", own.rounds_left(), gun.magazine),
                    share(own.rounds_left(), gun.magazine),
                ),
                ticks => ("Reloading".into(), 1.0 - share(ticks, gun.reload_ticks)),
            };
            let color = if own.health > FULL_HEALTH / 3 { GREEN } else { RED };
            frame.readouts.extend([
                Readout::new("Health", own.health).with_bar(share(own.health, FULL_HEALTH), color),
                Readout::new(gun.name, rounds).with_bar(full, BRASS.color),
            ]);
        }
        frame.readouts.extend([
            Readout::new("Wave", known.wave),
            Readout::new("Zombies", known.remaining),
            Readout::new("Score", known.score),
        ]);
    }
}

fn zombie(body: &Body, cell: u32, blend: f64) -> Mark {
    let rags = match body.breed {
        Breed::Shambler => [0x6b5a48, 0x4a5c78, 0x77744f][body.id as usize % 3],
        Breed::Sprinter => 0xc23a2e,
        Breed::Brute => 0x4b3a63,
    };
    let sprite = SHEET.sprite(cell, body.place.blended(blend), 4.4 * body.breed.build().radius);
    sprite.turned(body.facing).swapped(CLOTH, Color::hex(rags))
}
