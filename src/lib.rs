//! Exact 2D line of sight, and a GPU fog of war drawn from the same polygons.
//!
//! | Module | Feature | What it does |
//! |---|---|---|
//! | [`sight`] | always | Who sees what, with no GPU |
//! | `fog` | `fog` | Draws that as fog, on your wgpu device |
//! | `map` | `maps` | Reads map files |

#![warn(missing_docs)]

#[cfg(feature = "maps")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "fog")]
pub mod fog;
pub mod geometry;
#[cfg(feature = "maps")]
pub mod map;
pub mod sight;
#[cfg(any(feature = "fog", feature = "maps"))]
mod srgb;
pub mod timing;

/// Runs the code in the library's manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "maps"))]
#[doc = include_str!("../docs/maps.md")]
struct MapsManual;

// The program's feature brings wgpu's backends.
#[cfg(all(doctest, feature = "app"))]
#[doc = include_str!("../docs/effects.md")]
struct EffectsManual;
