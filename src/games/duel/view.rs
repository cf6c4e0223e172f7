//! Draws a duel from what one client has been told.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::map::Art;
use fogline::sight::{Eye, Light, Role};

use super::arena::Arena;
use super::contender::{Contender, SWING_TICKS};
use super::fighter::{Direction, FULL_ENERGY, Fighter, SPRITE, STEP, Status};
use super::messages::Bout;
use crate::scene::{
    Color, Debris, Follower, Frame, Label, Mark, Moving, Readout, Reel, Sheet, Spray, Terrain,
};

/// A row for each direction, of the walk and then the attack, and a last row of other things.
pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/duel.svg"), cell: [96, 96], detail: 3 };
const COLUMNS: u32 = 12;
/// Three ticks are 50 ms.
const WALK: Reel = Reel { first: 0, cells: 6, each: 3.0 };
const ATTACK: Reel = Reel { first: 6, cells: 6, each: SWING_TICKS as f64 / 6.0 };
const FALLEN: u32 = 48;
const PILLAR: u32 = 49;
const MOSAIC: u32 = 50;
const BRAZIER: u32 = 51;
const GLOW: u32 = 52;
const FLAME: Reel = Reel { first: 53, cells: 4, each: 6.0 };

/// The sheet's own colour, and the opponent's.
const RED: Color = Color::hex(0xe02828);
const BLUE: Color = Color::hex(0x3c82ff);
const PLATE: Color = Color::hex(0x14151c);
const GOLD: Color = Color::hex(0xffbe60);
const SPARKS: Spray = Spray {
    count: 22,
    spread: 75.0,
    speed: 6.0,
    life: 26.0,
    size: 1.8,
    color: Color::hex(0xffe08a),
    glows: true,
};

/// What the picture shows: the usual arena, with its walls and a strip for the button.
const VIEW: Point = Point::new(580.0, 476.0);
/// How long a fighter who is hit stays half transparent.
const HURT_TICKS: u32 = 12;
/// A fighter this far from where it is drawn has been put elsewhere, and does not glide there.
const LEAP: f64 = 80.0;

/// A fighter as it is drawn.
#[derive(Clone, Copy)]
struct Figure {
    fighter: Fighter,
    /// The middle of its body.
    center: Moving,
    /// The ticks since its status changed, and those left of its last hurt.
    posed: u32,
    hurt: u32,
}

impl Figure {
    /// News comes unevenly, so it walks after its true place, faster when it is far behind.
    fn after(last: Option<Self>, fighter: Fighter) -> Self {
        let target = fighter.body().center();
        let Some(mut figure) = last.filter(|last| last.center.now.distance(target) < LEAP) else {
            return Self { fighter, center: Moving::at(target), posed: 0, hurt: 0 };
        };
        let speed = (figure.center.now.distance(target) / 6.0).max(STEP.into());
        figure.center.step_to(figure.center.now.move_towards(target, speed));
        figure.posed = if fighter.status == figure.fighter.status { figure.posed + 1 } else { 0 };
        figure.hurt =
            if fighter.energy < figure.fighter.energy { HURT_TICKS } else { figure.hurt.saturating_sub(1) };
        Self { fighter, ..figure }
    }

    fn sprite(&self, blend: f64) -> Mark {
        let Fighter { direction, status, energy, .. } = self.fighter;
        let row = COLUMNS * direction as u32;
        let cell = match status {
            _ if energy == 0 => FALLEN,
            Status::Stay => row,
            Status::Move => row + WALK.cell(self.posed.into()),
            Status::Attack => row + ATTACK.cell(self.posed.into()),
        };
        let offset = self.fighter.place().as_dvec2() + SPRITE / 2.0 - self.fighter.body().center();
        let tint = Color::WHITE.with_alpha(if self.hurt > 0 { 0.5 } else { 1.0 });
        SHEET.sprite(cell, self.center.blended(blend) + offset, SPRITE).tinted(tint)
    }
}

pub struct View {
    arena: Rc<Arena>,
    terrain: Arc<Terrain>,
    furniture: Vec<Mark>,
    braziers: Vec<Point>,
    camera: Follower,
    /// The player, and the opponent.
    figures: [Option<Figure>; 2],
    debris: Debris,
    pointer: Option<Point>,
    ticks: u32,
}

impl View {
    pub fn new(arena: &Rc<Arena>) -> Self {
        let (world, bounds) = (&arena.world, arena.bounds);
        let mut terrain = Terrain::of(world, bounds, 20.0, &Art::default());
        // Black takes no light, so none spills past the outer walls.
        (terrain.background, terrain.outlines) = (Color::hex(0), Vec::new());
        let mosaic = Rect::centered(bounds.center(), Point::splat(190.0));
        let solids = world.shapes().filter(|(_, shape)| shape.role() == Role::Solid);
        let pillars: Vec<_> = solids
            .map(|(_, shape)| (shape.bounds(), shape.rings()))
            .filter(|(outline, rings)| outline.size().x == outline.size().y && *rings == [outline.corners()])
            .map(|(outline, _)| SHEET.sprite(PILLAR, outline.center(), 1.2 * outline.size().x))
            .collect();
        let rim = Direction::ALL.map(|way| mosaic.center() + way.vector().as_dvec2() * mosaic.size() / 2.0);
        let is_court = !pillars.is_empty() && rim.iter().all(|&place| world.is_open(place));
        let mut furniture =
            Vec::from_iter(is_court.then(|| SHEET.sprite(MOSAIC, mosaic.center(), mosaic.size().x)));
        furniture.extend(pillars);
        let to_edge = |way: Point| bounds.center() + way * (bounds.size() / 2.0 - 3.0);
        let mut braziers = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].map(to_edge).to_vec();
        braziers.retain(|&place| world.is_open(place));
        furniture.extend(braziers.iter().map(|&place| SHEET.sprite(BRAZIER, place, 44.0)));
        Self {
            arena: arena.clone(),
            terrain: Arc::new(terrain),
            furniture,
            braziers,
            camera: Follower::new(bounds.center(), VIEW),
            figures: [None; 2],
            debris: Debris::new(0),
            pointer: None,
            ticks: 0,
        }
    }

    pub fn tick(&mut self, known: &Contender, pointer: Option<Point>) -> Result<()> {
        if !Rc::ptr_eq(&self.arena, &known.arena) {
            *self = Self::new(&known.arena);
        }
        (self.ticks, self.pointer) = (self.ticks + 1, pointer);
        let is_over = known.session.ending().is_some();
        for (figure, fighter) in self.figures.iter_mut().zip([known.own, known.rival]) {
            let at_rest = |mut fighter: Fighter| {
                fighter.status = if is_over { Status::Stay } else { fighter.status };
                fighter
            };
            *figure = fighter.map(|fighter| Figure::after(*figure, at_rest(fighter)));
        }
        if let [Some(own), Some(rival)] = self.figures {
            for (victim, attacker) in [(own, rival), (rival, own)] {
                if victim.hurt == HURT_TICKS {
                    self.debris.throw(&SPARKS, victim.center.now, attacker.fighter.direction.vector().into());
                }
            }
        }
        // The camera keeps still along an axis on which the whole arena fits.
        let bounds = self.arena.bounds;
        let roaming = Rect::centered(bounds.center(), (bounds.size() + 76.0 - VIEW).max(Point::ZERO));
        self.camera
            .follow(roaming.nearest(self.figures[0].map_or(bounds.center(), |own| own.center.now)), 0.12);
        self.debris.tick(&self.arena.world)
    }

    pub fn exit_button(&self) -> Rect {
        exit_button_in(self.camera.view(1.0))
    }

    pub fn describe(&self, known: &Contender, blend: f64, frame: &mut Frame) {
        (frame.view, frame.terrain) = (Some(self.camera.view(blend)), Some(self.terrain.clone()));
        (frame.revealed, frame.softness, frame.face_depth) = (true, 2.0, 96.0);
        frame.ambient = [0.3, 0.31, 0.42];
        frame.fixtures.extend(&self.furniture);
        for &place in &self.braziers {
            let time = f64::from(self.ticks) + blend + place.x + place.y;
            let flicker = (0.9 + 0.06 * (time / 5.0).sin() + 0.04 * (time / 2.3).sin()) as f32;
            let color = [1.3, 0.62, 0.2].map(|level| level * flicker);
            frame.lights.push(Light::new(Eye::at(place).with_range(230.0), color));
            let glow = SHEET.sprite(GLOW, place, 70.0).tinted(GOLD.with_alpha(0.5 * flicker));
            frame.markers.extend([glow, SHEET.sprite(FLAME.cell(time), place, 44.0)]);
        }
        if let Some(own) = self.figures[0] {
            let eye = Eye::at(own.center.blended(blend));
            frame.eyes(0).push(eye);
            frame.lights.push(Light::new(eye.with_range(260.0), [0.6, 0.56, 0.5]));
        }
        let mut figures: Vec<_> = self
            .figures
            .iter()
            .zip([RED, BLUE])
            .filter_map(|(figure, color)| Some(((*figure)?, color)))
            .collect();
        figures.sort_by(|a, b| a.0.center.now.y.total_cmp(&b.0.center.now.y));
        for (figure, color) in figures {
            frame.entities.push(figure.sprite(blend).swapped(RED, color));
            let left = figure.center.blended(blend) + Point::new(-14.0, 25.0);
            let bar =
                |share: f64, width, color| Mark::line(left, left + 28.0 * share * Point::X, width, color);
            if figure.fighter.energy > 0 {
                frame.glows.extend([bar(1.0, 4.0, PLATE), bar(share_of(figure.fighter.energy), 2.4, color)]);
            }
        }
        self.debris.describe(blend, frame);
        self.describe_text(known, self.camera.view(blend), frame);
    }

    fn describe_text(&self, known: &Contender, view: Rect, frame: &mut Frame) {
        let energy = |name, energy, color| Readout::new(name, energy).with_bar(share_of(energy), color);
        frame.readouts.extend(known.own.map(|own| energy("You", own.energy, RED)));
        frame
            .readouts
            .extend((known.bout != Bout::Waiting).then(|| energy("Opponent", known.rival_energy, BLUE)));
        if known.session.ending().is_some() {
            return;
        }
        let button = exit_button_in(view);
        let ink =
            if self.pointer.is_some_and(|pointer| button.contains(pointer)) { Color::WHITE } else { GOLD };
        frame.markers.extend([Mark::rect(button, PLATE), Mark::rect(button, ink).outlined(1.5)]);
        frame.labels.push(Label::new(button.center(), "Exit", 13.0, ink));
        let room = &known.session.room;
        let hint = match (known.own, known.bout) {
            (None, _) => format!("Joining {room:.20}"),
            (_, Bout::Waiting) => format!("Waiting for an opponent in {room:.20}"),
            _ => "Arrows walk, and Space attacks".to_owned(),
        };
        frame.labels.push(Label::new(
            button.center().with_x(view.center().x),
            hint,
            13.0,
            Color::hex(0xd8d4c8),
        ));
    }
}

fn share_of(energy: u32) -> f64 {
    f64::from(energy.min(FULL_ENERGY)) / f64::from(FULL_ENERGY)
}

fn exit_button_in(view: Rect) -> Rect {
    Rect::centered(view.max - Point::new(70.0, 15.0), [60.0, 20.0])
}
