//! Finds which of a cell's wedges hold an eye, in f32, or says that it is too close to call.
//!
//! # The error bound
//!
//! Let u = 2^-24. In the cell's [`Frame`] an eye (x, y) has |x|, |y| <= 1. A line is ax + by + c with
//! |a| + |b| = 1, and it touches the cell, so |c| <= 1 as well. To first order, the computed value is
//! off the true one by at most:
//!
//! | From | Error |
//! |---|---|
//! | Rounding a, b, x, y to f32, and the two products, since \|ax\| + \|by\| <= 1 | 3u |
//! | Rounding c to f32 | u |
//! | The two sums, each of size 2 at most | 4u |
//! | c in f64: 8 roundings of 2^-53, on terms that add up to [`MAX_REACH`] at most | u/4 |
//!
//! The f64 errors of a, b, x and y, second-order terms and underflow add less than u/1000, and a fused
//! multiply-add only leaves roundings out. So the error is under 9u, and [`MARGIN`] is 16u. The lesser
//! of two values is off by no more than they are, so beyond the margin its sign is right.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;

use super::Entry;
use crate::geometry::{Point, Rect};
use crate::sight::processor::{prefetch, widest};

const MARGIN: f32 = 8.0 * f32::EPSILON;
/// How far off a line's first point may be, in the frame's units: 2^24.
const MAX_REACH: f64 = 16_777_216.0;
const LANES: usize = 8;

/// Coordinates in which a cell lies within ±1.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    center: Point,
    scale: f64,
}

/// The a, b and c of ax + by + c, which is positive on the line's left.
#[derive(Clone, Copy)]
pub struct Line([f32; 3]);

/// Each number of each line, for [`LANES`] wedges side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Block([[[f32; LANES]; 3]; 2]);

/// Wedges, each of which is the ground that lies left of two lines.
#[derive(Debug)]
pub struct Wedges {
    frame: Frame,
    blocks: Box<[Block]>,
}

impl Frame {
    pub fn around(corners: impl Iterator<Item = Point>) -> Self {
        let bounds = Rect::around(corners);
        let center = bounds.center();
        Self { center, scale: (bounds.max - center).max(center - bounds.min).max_element().recip() }
    }

    /// The line through two points, which must touch the cell. `None` if it starts too far off.
    #[inline]
    pub fn line(&self, from: Point, to: Point) -> Option<Line> {
        let normal = (to - from).perp();
        let normal = normal / normal.abs().element_sum();
        let offset = (self.center - from) * self.scale;
        let line = Line([normal.x, normal.y, normal.dot(offset)].map(|number| number as f32));
        (offset.abs().element_sum() <= MAX_REACH).then_some(line)
    }
}

impl Line {
    #[inline]
    pub fn flipped(self) -> Self {
        Self(self.0.map(|number| -number))
    }
}

impl Wedges {
    pub fn new(frame: Frame, wedges: &[[Line; 2]]) -> Self {
        // Spare lanes hold nothing.
        let empty = Block([[[0.0; LANES], [0.0; LANES], [-1.0; LANES]]; 2]);
        let mut blocks: Box<[Block]> = vec![empty; wedges.len().div_ceil(LANES)].into();
        for (block, wedges) in blocks.iter_mut().zip(wedges.chunks(LANES)) {
            for (lane, lines) in wedges.iter().enumerate() {
                for (rows, line) in block.0.iter_mut().zip(lines) {
                    rows.iter_mut().zip(line.0).for_each(|(row, number)| row[lane] = number);
                }
            }
        }
        Self { frame, blocks }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.blocks)
    }

    /// Sets a bit of `words` for each wedge that holds `eye`, which must be in the cell. `None` if it
    /// is too near the edge of one to be sure. Meanwhile `entries`, one for each wedge, are brought into the
    /// cache.
    #[inline(always)]
    pub fn holding(&self, eye: Point, words: &mut Vec<u64>, entries: &[Entry]) -> Option<()> {
        (self.scan(widest(), eye, words, entries) > MARGIN).then_some(())
    }

    /// Gives how near the eye is to the edge of any wedge.
    #[inline(always)]
    fn scan(&self, level: Level, eye: Point, words: &mut Vec<u64>, entries: &[Entry]) -> f32 {
        let eye = ((eye - self.frame.center) * self.frame.scale).as_vec2();
        words.clear();
        dispatch!(level, simd => scan_blocks(simd, &self.blocks, entries, eye, words))
    }
}

#[inline(always)]
fn scan_blocks<S: Simd>(
    simd: S,
    blocks: &[Block],
    entries: &[Entry],
    eye: Vec2,
    words: &mut Vec<u64>,
) -> f32 {
    let (mut entry, mut nearest) = (entries.as_ptr(), f32x8::splat(simd, f32::INFINITY));
    for blocks in blocks.chunks(u64::BITS as usize / LANES) {
        let mut word = 0;
        for (index, Block([right, left])) in blocks.iter().enumerate() {
            prefetch(entry);
            entry = entry.wrapping_add(LANES);
            let inside = value_at(simd, right, eye).min(value_at(simd, left, eye));
            nearest = nearest.min(inside.abs());
            word |= inside.simd_gt(0.0).to_bitmask() << (LANES * index);
        }
        words.push(word);
    }
    nearest.reduce_min()
}

#[inline(always)]
fn value_at<S: Simd>(simd: S, [a, b, c]: &[[f32; LANES]; 3], eye: Vec2) -> f32x8<S> {
    f32x8::from_slice(simd, a)
        .mul_add(eye.x, f32x8::from_slice(simd, b).mul_add(eye.y, f32x8::from_slice(simd, c)))
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::geometry::predicates::side;

    #[test]
    fn the_scan_is_right_or_unsure_near_the_bound() {
        let mut dice = StdRng::seed_from_u64(1);
        let (mut words, mut sure) = (Vec::new(), 0);
        for round in 0..20_000 {
            let center = Point::splat([0.0, 1e6][round % 2]);
            let frame = Frame::around([center - 1.0, center + 1.0].into_iter());
            let on_line = center + Point::from([(); 2].map(|()| dice.random_range(-0.99..0.99)));
            let along = Point::from_angle(dice.random_range(0.0..7.0));
            let from = on_line - along * 10f64.powf(dice.random_range(-1.0..7.0));
            let eye = on_line + along.perp() * f64::from(MARGIN) * dice.random_range(-2.0..2.0);
            let wedges = Wedges::new(frame, &[[frame.line(from, on_line).unwrap(); 2]]);
            let expected = [u64::from(side(from, on_line, eye) > 0.0)];
            if wedges.holding(eye, &mut words, &[]).is_some() {
                assert_eq!(words, expected);
                sure += 1;
            }
            // Even at the proven bound, which is inside the margin.
            for level in crate::sight::processor::each_width() {
                assert!(wedges.scan(level, eye, &mut words, &[]) <= MARGIN * 9.0 / 16.0 || words == expected);
            }
        }
        assert!((5_000..10_000).contains(&sure), "{sure}");
    }
}
