//! A walk through a map: ours, with guards and lamps, or the user's own.

mod editing;
mod fittings;
mod garrison;
mod player;

use std::fmt::Write;
use std::sync::Arc;

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::map::{Editor, Map};
use fogline::sight::{Eye, Light, Role, World};

use crate::scene::{Color, Floor, Frame, Gaze, Input, Key, Knobs, Mark, Scene, Setup, Terrain};
use editing::Revisions;
use fittings::Fittings;
use garrison::Garrison;
use player::Player;

const CONE: f64 = 110.0;
/// How much of our own map the picture shows.
const HOME_VIEW: Point = Point::new(34.0, 28.0);
/// Memory has this many texels along a map's longer side.
const MEMORY_TEXELS: f64 = 1500.0;
const VIEWER: Color = Color::hex(0x35d0ff);

pub struct Sandbox {
    editor: Editor,
    /// A copy of the editor's world to play in, so that doors and crates are no edits. None while editing.
    played: Option<World>,
    revisions: Revisions,
    terrain: Arc<Terrain>,
    fittings: Fittings,
    player: Option<Player>,
    /// The map's first viewer, if the player stands for it.
    lead: Option<Eye>,
    /// The given eyes after the first, which stand still.
    watchers: Vec<Eye>,
    /// Whether eyes were given.
    is_posed: bool,
    gaze: Gaze,
    /// Only on our own map.
    garrison: Option<Garrison>,
    team: usize,
    remember: bool,
    /// It stays as it is when the map is read again, or all that was explored would be forgotten.
    memory_texel: f64,
    lights: bool,
    night: bool,
    ambient: f64,
    softness: f64,
    /// In paces.
    face_depth: f64,
}

/// The map that fogline comes with.
pub fn home_map() -> Result<Map> {
    Ok(Map::parse("abbey.fogmap", include_str!("../../../assets/abbey.fogmap"))?)
}

/// The map's own viewers, or else one somewhere sensible, facing the way that shows most walls.
pub fn start_eyes(map: &Map, world: &World, gaze: Gaze) -> Vec<Eye> {
    if !map.viewers.is_empty() {
        return map.viewers.iter().map(|&viewer| gaze.over(viewer)).collect();
    }
    // A plan may fill only a part of its page, and the start belongs among its walls.
    let walls = map.shapes.iter().filter(|shape| shape.role() != Role::Floor);
    let built = walls.fold(Rect::EMPTY, |built, wall| built.union(&wall.bounds())).intersection(&map.bounds);
    let is_plan = !built.is_empty() && built.size().min_element() > map.bounds.size().min_element() / 4.0;
    let start = Floor::of(world, map.bounds).good_start(world, if is_plan { built } else { map.bounds });
    let eyes = start
        .into_iter()
        .flat_map(|place| (0..8).map(move |turn| Eye::at(place).with_cone(45.0 * f64::from(turn), CONE)));
    let merit =
        |eye: &Eye| world.see(eye).map_or(0.0, |view| view.area().sqrt() * view.corners().len() as f64);
    eyes.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|eye| gaze.over(eye)).into_iter().collect()
}

pub fn start(setup: Setup) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Sandbox::new(setup)?))
}

impl Sandbox {
    pub fn new(setup: Setup) -> Result<Self> {
        let is_home = setup.map.is_none();
        let editor = Editor::new(setup.map.map_or_else(home_map, Ok)?)?;
        let (map, world) = (editor.map(), editor.world());
        let longer_side = map.bounds.size().max_element();
        let pace = map.grid.unwrap_or(longer_side / 100.0).max(longer_side / 1000.0);
        let is_posed = !setup.eyes.is_empty();
        let first =
            setup.eyes.first().copied().or_else(|| start_eyes(map, world, setup.gaze).first().copied());
        Ok(Self {
            played: Some(world.clone()),
            revisions: Revisions::default(),
            terrain: Arc::new(Terrain::of(world, map.bounds, pace, &map.art)),
            fittings: Fittings::of(world, pace),
            player: first.map(|eye| Player::new(eye, pace, longer_side, is_home && !is_posed)),
            lead: map.viewers.first().copied().filter(|_| !is_posed),
            watchers: setup.eyes.into_iter().skip(1).collect(),
            is_posed,
            gaze: setup.gaze,
            garrison: is_home.then(|| Garrison::new(setup.seed)),
            team: 0,
            remember: true,
            memory_texel: longer_side / MEMORY_TEXELS,
            lights: !map.art.is_lit,
            night: false,
            ambient: 1.0,
            softness: 3.0,
            face_depth: 0.6,
            editor,
        })
    }

    /// In the editor, a player who stands for the map's first viewer gives way to it.
    fn has_player(&self) -> bool {
        !self.is_editing() || self.lead.is_none()
    }

    /// The eyes that stand still: given ones, or else the map's own. The editor shows both.
    fn standing_eyes(&self) -> impl Iterator<Item = Eye> {
        let viewers = self.editor.map().viewers.iter().filter(|_| !self.is_posed || self.is_editing());
        let gaze = if self.is_editing() { Gaze::default() } else { self.gaze };
        let viewers = viewers
            .skip(usize::from(self.lead.is_some() && self.has_player()))
            .map(move |&viewer| gaze.over(viewer));
        self.watchers.iter().copied().chain(viewers)
    }
}

impl Scene for Sandbox {
    fn tick(&mut self, input: &Input) -> Result<()> {
        self.night ^= input.pressed(Key::Night);
        let has_player = self.has_player();
        if let Some(player) = self.player.as_mut().filter(|_| has_player) {
            let world = self.played.as_ref().unwrap_or(self.editor.world());
            player.tick(world, input, self.editor.map().is_y_up())?;
        }
        let Some(world) = &mut self.played else { return Ok(()) };
        if let Some(player) = &self.player {
            self.fittings.tick(world, input, player.position())?;
        }
        if let Some(garrison) = &mut self.garrison {
            self.team ^= usize::from(input.pressed(Key::Team));
            garrison.tick(world, self.player.as_ref().map(Player::body))?;
        }
        Ok(())
    }

    fn autopilot(&mut self) -> Input {
        self.player.as_mut().map(Player::tour).unwrap_or_default()
    }

    fn world(&self) -> &World {
        self.played.as_ref().unwrap_or(self.editor.world())
    }

    fn describe(&mut self, blend: f64, frame: &mut Frame) {
        self.follow_edits();
        let (pace, team) = (self.pace(), if self.is_editing() { 0 } else { self.team });
        (frame.view, frame.y_up, frame.terrain) =
            (Some(self.editor.map().bounds), self.editor.map().is_y_up(), Some(self.terrain.clone()));
        (frame.team, frame.night, frame.softness, frame.face_depth) =
            (team, self.night, self.softness, self.face_depth * pace);
        frame.memory_texel = self.remember.then_some(self.memory_texel);
        self.fittings.describe(self.world(), frame);

        let walker = self.player.as_ref().filter(|_| self.has_player());
        let player = walker.map(|player| player.eye(blend));
        frame.eyes(0).extend(player.into_iter().chain(self.standing_eyes()));
        for eye in self.standing_eyes() {
            frame.markers.push(Mark::disc(eye.position, 0.0, VIEWER).at_least(2.5));
        }
        if let Some(player) = walker {
            let marks = if team == 0 { &mut frame.markers } else { &mut frame.entities };
            player.describe(blend, VIEWER, marks);
        }
        frame.focus = player.map(|eye| eye.position).filter(|_| !self.is_editing());
        if let Some(garrison) = self.garrison.as_ref().filter(|_| !self.is_editing()) {
            garrison.describe(blend, self.lights || self.night, frame);
            frame.view = frame.focus.map(|focus| Rect::centered(focus, HOME_VIEW)).or(frame.view);
            let whose = ["you know", "the guards know"][self.team];
            let alarm = if garrison.sees_player() { "A guard sees you" } else { "No guard sees you" };
            write!(frame.status, "What {whose}. {alarm}").unwrap_or_default();
        } else if player.is_none() {
            frame.status.push_str("This map has no open ground to stand on");
        }
        self.describe_lights(player, frame);
    }

    fn tune(&mut self, knobs: &mut dyn Knobs) {
        if let Some(player) = &mut self.player {
            player.tune(knobs);
        }
        knobs.slider("Soft shadows", &mut self.softness, 0.0..=15.0);
        knobs.slider("Wall faces", &mut self.face_depth, 0.0..=3.0);
        knobs.slider("Ambient light", &mut self.ambient, 0.0..=2.5);
        knobs.toggle("Lights", &mut self.lights);
        knobs.toggle("Night", &mut self.night);
        knobs.toggle("Memory", &mut self.remember);
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        const KEYS: &[(&str, &str)] = &[
            ("WASD", "walk"),
            ("Mouse", "look"),
            ("Click", "door"),
            ("C", "crate"),
            ("N", "night"),
            ("F2", "edit"),
            ("T", "team"),
        ];
        &KEYS[..KEYS.len() - usize::from(self.garrison.is_none())]
    }
}

impl Sandbox {
    fn describe_lights(&self, player: Option<Eye>, frame: &mut Frame) {
        /// However dark a file is, its map can be made out.
        const LEAST_AMBIENT: f32 = 0.2;

        let pace = self.terrain.pace;
        if self.lights || self.night {
            frame.ambient = self.editor.map().ambient.map(|level| level.max(LEAST_AMBIENT));
            for lamp in &self.editor.map().lights {
                frame.lights.push(lamp.into());
                if self.editor.map().art.quads.is_empty() {
                    frame.fixtures.push(Mark::disc(lamp.position, 0.26 * pace, Color::hex(0x3a3230)));
                    frame.fixtures.push(Mark::disc(lamp.position, 0.17 * pace, Color::hex(0xffffff)));
                }
            }
        }
        let dimming = if self.night { 0.3 } else { 1.0 };
        frame.ambient = frame.ambient.map(|level| level * dimming * self.ambient as f32);
        let lantern = |eye: Eye| Light::new(Eye::at(eye.position).with_range(6.0 * pace), [1.0, 0.8, 0.55]);
        frame.lights.extend(player.filter(|_| self.night).map(lantern));
    }
}
