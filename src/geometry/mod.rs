//! Points, segments, boxes and figures, in the map's own units.
//!
//! Angles are degrees, from +x toward +y. "Left" of a direction is the side that it turns toward
//! as its angle grows, so on a screen with y down it appears on the right.

mod angle;
mod box_tree;
mod circle;
mod crossing;
mod figure;
pub(crate) mod predicates;
mod rect;
mod ring;
mod segment;

pub use angle::{degrees_of, direction};
pub(crate) use angle::{pseudo_angle, sloped_direction};
pub(crate) use box_tree::BoxTree;
pub use circle::Circle;
pub use figure::Figure;
pub use rect::Rect;
pub(crate) use ring::passes_beside;
pub use ring::{ring_area, ring_contains, ring_edges};
pub use segment::Segment;

/// A position or a direction. Calls that take `impl Into<Point>` also accept `[f64; 2]`,
/// `(f64, f64)` and [`glam::Vec2`].
pub type Point = glam::DVec2;

/// A point as something to hash. -0 is 0.
#[inline]
pub(crate) fn key(point: Point) -> [u64; 2] {
    (point + 0.0).to_array().map(f64::to_bits)
}
