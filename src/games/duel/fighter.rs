//! A fighter as the protocol has it, and how it steps and strikes.

use fogline::geometry::{Point, Rect};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::arena::{Arena, overlap};

pub const FULL_ENERGY: u32 = 30;
pub const STEP: i32 = 2;
/// A sprite's side, and the body within it.
pub const SPRITE: f64 = 96.0;
const BODY: Rect = Rect { min: Point::new(33.0, 24.0), max: Point::new(63.0, 63.0) };
/// How far beyond the body a blow reaches.
const REACH: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Direction {
    #[default]
    Down,
    Up,
    Right,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::Right, Self::Left];

    pub fn vector(self) -> IVec2 {
        [IVec2::Y, IVec2::NEG_Y, IVec2::X, IVec2::NEG_X][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Status {
    #[default]
    Stay,
    Move,
    Attack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackStatus {
    #[default]
    None,
    Success,
}

/// All that a server takes from an `update`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub direction: Direction,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fighter {
    /// Horizontal and vertical, in that order, despite the names.
    speed_v: i32,
    speed_h: i32,
    left: i32,
    top: i32,
    pub direction: Direction,
    pub status: Status,
    pub attack_status: AttackStatus,
    pub energy: u32,
}

/// The body of a sprite whose top left corner is at `place`.
pub fn body_at(place: IVec2) -> Rect {
    Rect { min: place.as_dvec2() + BODY.min, max: place.as_dvec2() + BODY.max }
}

impl Fighter {
    pub fn new(place: IVec2, direction: Direction) -> Self {
        Self { left: place.x, top: place.y, direction, energy: FULL_ENERGY, ..Self::default() }
    }

    pub fn place(&self) -> IVec2 {
        IVec2::new(self.left, self.top)
    }

    pub fn body(&self) -> Rect {
        body_at(self.place())
    }

    pub fn intent(&self) -> Intent {
        Intent { direction: self.direction, status: self.status }
    }

    /// Turns and takes up the pose, without moving.
    pub fn adopt(&mut self, intent: Intent) {
        let speed = intent.direction.vector() * STEP * i32::from(intent.status == Status::Move);
        (self.direction, self.status) = (intent.direction, intent.status);
        (self.speed_v, self.speed_h) = speed.into();
    }

    /// Takes one step if it is walking and nothing is in the way.
    pub fn step(&mut self, arena: &Arena, rival: Option<&Self>) {
        let place = self.place().saturating_add(IVec2::new(self.speed_v, self.speed_h));
        let body = body_at(place);
        if arena.is_clear(&body) && !rival.is_some_and(|rival| overlap(&body, &rival.body())) {
            (self.left, self.top) = place.into();
        }
    }

    /// Whether a blow toward `direction` would get to `rival`, by a straight way that no barrier crosses.
    pub fn reaches(&self, direction: Direction, rival: &Self, arena: &Arena) -> bool {
        let (body, ahead) = (self.body(), direction.vector().as_dvec2());
        let edge = body.center() + ahead * body.size() / 2.0;
        let across = ahead.perp().abs() * body.size() / 2.0;
        let swept = Rect::new(edge - across, edge + across + ahead * REACH);
        let struck = swept.intersection(&rival.body());
        let is_open = |share| {
            let target = struck.min.lerp(struck.max, share);
            arena.is_clear(&Rect::new(body.nearest(target), target).grown(0.25))
        };
        overlap(&swept, &rival.body()) && [0.1, 0.5, 0.9].into_iter().any(is_open)
    }
}
