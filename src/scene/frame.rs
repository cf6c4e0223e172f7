//! A description of one frame.

use std::sync::Arc;

use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, Light};

use super::{Card, Label, Mark, Readout, Sheet, Terrain};

/// All that a scene wants drawn. It is reused, so describing a frame need not allocate.
#[derive(Default)]
pub struct Frame {
    /// What the picture must show, unless the user looks elsewhere.
    pub view: Option<Rect>,
    pub y_up: bool,
    /// A place that the camera keeps in the picture, however the user has zoomed.
    pub focus: Option<Point>,

    /// Every sheet that the scene may draw from, so that none has to be loaded in the middle of play.
    pub sheets: &'static [&'static Sheet],
    /// Drawn behind the terrain.
    pub backdrop: Vec<Mark>,
    /// Tessellated again only when it is another `Arc`.
    pub terrain: Option<Arc<Terrain>>,
    /// Drawn on the terrain, and remembered with it.
    pub fixtures: Vec<Mark>,
    /// Drawn only where they are seen now.
    pub entities: Vec<Mark>,
    /// Drawn over the effect, so that they shine in the dark, but only where they are seen now.
    pub glows: Vec<Mark>,
    /// Drawn over the effect.
    pub markers: Vec<Mark>,
    /// A line of text over the picture.
    pub status: String,
    pub readouts: Vec<Readout>,
    pub labels: Vec<Label>,
    pub card: Option<Card>,

    /// Each team's eyes. All are remembered.
    pub teams: Vec<Vec<Eye>>,
    /// The team whose knowledge the picture shows.
    pub team: usize,
    pub lights: Vec<Light>,
    pub ambient: [f32; 3],
    pub night: bool,
    /// In degrees.
    pub softness: f64,
    /// How deep the faces of solids are lit, in world units.
    pub face_depth: f64,
    /// The finest detail of the teams' memory in world units, if they have any. A change resets it.
    pub memory_texel: Option<f64>,
    /// Whether everything counts as explored, and the terrain's outlines are drawn.
    pub revealed: bool,
    /// A change makes the teams forget all that they have seen.
    pub round: u32,
}

impl Frame {
    pub fn clear(&mut self) {
        for marks in
            [&mut self.backdrop, &mut self.fixtures, &mut self.entities, &mut self.glows, &mut self.markers]
        {
            marks.clear();
        }
        self.status.clear();
        self.readouts.clear();
        self.labels.clear();
        (self.sheets, self.card, self.revealed, self.round) = (&[], None, false, 0);
        self.teams.iter_mut().for_each(Vec::clear);
        self.lights.clear();
        (self.view, self.focus, self.terrain, self.memory_texel) = (None, None, None, None);
        (self.y_up, self.night, self.team) = (false, false, 0);
        (self.ambient, self.softness, self.face_depth) = ([1.0; 3], 0.0, 0.0);
    }

    pub fn has_text(&self) -> bool {
        !(self.status.is_empty() && self.readouts.is_empty() && self.labels.is_empty() && self.card.is_none())
    }

    /// A team's eyes, to add to.
    pub fn eyes(&mut self, team: usize) -> &mut Vec<Eye> {
        self.teams.resize_with(self.teams.len().max(team + 1), Vec::new);
        &mut self.teams[team]
    }
}
