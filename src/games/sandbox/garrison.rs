//! What moves on our own map: the guards, who are the second team, and the arms of a mill.

use anyhow::Result;
use fogline::geometry::{Figure, Point, direction};
use fogline::sight::{Eye, Light, Team, World};
use rand::SeedableRng;

use super::player::person;
use crate::scene::{Color, Cover, Frame, Mark, Random, Wanderer};

const POSTS: [([f64; 2], f64); 6] = [
    ([41.5, 27.8], 60.0),
    ([39.0, 18.0], 0.0),
    ([19.0, 24.0], 180.0),
    ([57.0, 24.0], 0.0),
    ([30.0, 3.2], 0.0),
    ([45.0, 40.0], 90.0),
];
const RADIUS: f64 = 0.4;
const STRIDE: f64 = 0.03;
const RANGE: f64 = 11.0;
const CONE: f64 = 80.0;

const MILL: Point = Point::new(14.0, 9.5);
const MILL_ARM: Point = Point::new(3.6, 0.25);
const MILL_DEGREES_A_TICK: f64 = 0.35;

pub struct Garrison {
    random: Random,
    guards: [Wanderer; POSTS.len()],
    mill_angle: f64,
    cover: Cover,
    team: Team,
    sees_player: bool,
}

impl Garrison {
    pub fn new(seed: u64) -> Self {
        let guards = POSTS.map(|(place, facing)| Wanderer::at(place.into(), facing));
        Self {
            random: Random::seed_from_u64(seed),
            guards,
            mill_angle: 20.0,
            cover: Cover::default(),
            team: Team::default(),
            sees_player: false,
        }
    }

    pub fn tick(&mut self, world: &mut World, player: Option<Figure>) -> Result<()> {
        self.mill_angle += MILL_DEGREES_A_TICK;
        for guard in &mut self.guards {
            guard.step(world, &mut self.random, STRIDE, 14.0)?;
            guard.collide(world, RADIUS)?;
            self.cover.add_circle(guard.place.now, RADIUS);
        }
        for along in self.mill_arms() {
            let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
            self.cover.add_polygon(corners.map(|corner| MILL + along.rotate(MILL_ARM * Point::from(corner))));
        }
        self.cover.place_in(world)?;

        self.team.look(world, &self.eyes(1.0))?;
        self.sees_player = player.is_some_and(|body| self.team.sees(&body));
        Ok(())
    }

    pub fn sees_player(&self) -> bool {
        self.sees_player
    }

    pub fn describe(&self, blend: f64, torches: bool, frame: &mut Frame) {
        for along in self.mill_arms() {
            let reach = along * MILL_ARM.x;
            frame.entities.push(Mark::bar(
                MILL - reach,
                MILL + reach,
                2.0 * MILL_ARM.y,
                Color::hex(0x8a5a2c),
            ));
        }
        for eye in self.eyes(blend) {
            frame.eyes(1).push(eye);
            frame.lights.extend(torches.then(|| Light::new(eye.with_range(8.0), [0.9, 0.75, 0.45])));
            let marks = if frame.team == 1 { &mut frame.markers } else { &mut frame.entities };
            person(eye.position, eye.facing, RADIUS, Color::hex(0xf03e3e), marks);
        }
    }

    fn mill_arms(&self) -> [Point; 2] {
        [0.0, 90.0].map(|turn| direction(self.mill_angle + turn))
    }

    fn eyes(&self, blend: f64) -> [Eye; POSTS.len()] {
        let poses = self.guards.each_ref().map(|guard| guard.pose(blend));
        poses.map(|(position, facing)| Eye::at(position).with_range(RANGE).with_cone(facing, CONE))
    }
}
