//! Exact 2D line of sight, and a GPU fog of war drawn from the same polygons.

#![warn(missing_docs)]

#[cfg(feature = "maps")]
pub mod files;
pub mod geometry;
#[cfg(feature = "maps")]
pub mod map;
pub mod sight;
