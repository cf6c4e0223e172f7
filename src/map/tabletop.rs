//! What a Universal VTT file says that sight has no use for, kept for the way back.

use std::collections::{HashMap, HashSet};

use crate::geometry::{Segment, key};

/// Doors and lights are known by their places, so one that has been moved counts as new.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tabletop {
    pub pixels_per_cell: Option<u32>,
    /// The ambient colour of a map with no lights, which is drawn in white light instead.
    pub unused_ambient: Option<String>,
    /// How many lines came from `objects_line_of_sight`.
    pub object_lines: usize,
    pub shadowless_lights: HashSet<[u64; 2]>,
    hangings: HashMap<[[u64; 2]; 2], Hanging>,
}

/// How a door is hung.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hanging {
    /// In radians: the direction of its bounds, or for a door that is turned round, a half turn from it.
    pub rotation: Option<f64>,
    pub is_freestanding: bool,
}

impl Tabletop {
    pub fn hang(&mut self, door: Segment, hanging: Hanging) {
        self.hangings.insert([door.from, door.to].map(key), hanging);
    }

    pub fn hanging(&self, door: Segment) -> Hanging {
        self.hangings.get(&[door.from, door.to].map(key)).copied().unwrap_or_default()
    }
}
