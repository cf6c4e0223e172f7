//! Sight against known answers and against a brute force. Needs no GPU.

mod allocation;
mod baking;
mod brute;
#[path = "../common/mod.rs"]
mod common;
mod edits;
#[cfg(feature = "maps")]
mod known;
#[cfg(feature = "maps")]
mod map_files;
mod movement;
mod occluders;
mod reuse;
mod rules;
mod tangle;
mod tangles;
mod teams;
