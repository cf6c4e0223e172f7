//! The effects in use.

use std::ops::{Index, IndexMut};

use fogline::fog::{Effect, Reads, Stack};

use super::Needs;

/// One of the two stacks. It indexes a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Main,
    Rival,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Main, Self::Rival];
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// A stack of effects, and another to compare it with.
#[derive(Default)]
pub struct Effects {
    pub main: Stack,
    /// Drawn on the right, if it has any effects.
    pub rival: Stack,
    /// How far the divide between them is from the middle, in widths of the picture.
    pub divide_offset: f32,
}

impl Effects {
    pub fn iter(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.main.effects.iter().chain(&self.rival.effects)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        self.main.effects.iter_mut().chain(&mut self.rival.effects)
    }

    pub fn side(&mut self, side: Side) -> &mut Vec<Effect> {
        match side {
            Side::Main => &mut self.main.effects,
            Side::Rival => &mut self.rival.effects,
        }
    }

    pub fn needs(&self) -> Needs {
        let any = |is_read: fn(Reads) -> bool| self.iter().any(|effect| is_read(effect.shader().reads()));
        Needs {
            // The built-in `mask` promises the polygons alone.
            dressing: self.iter().any(|effect| effect.shader().name() != "mask"),
            scene: any(|reads| reads.scene),
            lights: any(|reads| reads.light),
            lights_unseen: any(|reads| reads.light_unseen),
            memory: any(|reads| reads.memory),
        }
    }

    /// The first column of pixels that the rival draws.
    pub fn divide(&self, width: u32) -> u32 {
        if self.rival.effects.is_empty() { width } else { (width as f32 * (0.5 + self.divide_offset)) as u32 }
    }

    pub fn forget(&mut self) {
        self.iter_mut().for_each(Effect::forget);
    }
}
