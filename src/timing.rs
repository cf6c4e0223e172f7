//! How long each stage of a frame took, as plain data.

use std::ops::{Index, IndexMut};
use std::time::Duration;

/// A step on the way from eyes to a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Bare points to polygons, on the CPU.
    Sight,
    /// Polygons to triangles, on the CPU.
    Mesh,
    /// Handing the triangles to the GPU's queue.
    Upload,
    /// Drawing the lights and the mask, on the GPU.
    Mask,
    /// Drawing what is seen into memory, on the GPU.
    Memory,
    /// Drawing the scene before fog, on the GPU.
    World,
    /// Running the effects, on the GPU.
    Effect,
}

impl Stage {
    /// Every stage, in the order that a frame takes them.
    pub const ALL: &[Self] =
        &[Self::Sight, Self::Mesh, Self::Upload, Self::Mask, Self::Memory, Self::World, Self::Effect];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["sight", "mesh", "upload", "mask", "memory", "world", "effect"][self as usize]
    }
}

/// The time of each stage in one frame, where it was measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timings([Option<Duration>; Stage::ALL.len()]);

impl Index<Stage> for Timings {
    type Output = Option<Duration>;

    fn index(&self, stage: Stage) -> &Self::Output {
        &self.0[stage as usize]
    }
}

impl IndexMut<Stage> for Timings {
    fn index_mut(&mut self, stage: Stage) -> &mut Self::Output {
        &mut self.0[stage as usize]
    }
}
