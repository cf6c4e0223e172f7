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

use glam::{Vec2, Vec4};

use super::Entry;
use crate::geometry::{Point, Rect};
use crate::sight::processor::prefetch;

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
        let eye = ((eye - self.frame.center) * self.frame.scale).as_vec2();
        words.clear();
        #[cfg(target_arch = "x86_64")]
        if crate::sight::processor::is_modern() {
            // SAFETY: the processor has AVX2 and FMA.
            return (unsafe { scan_eight_wide(&self.blocks, entries, eye, words) } > MARGIN).then_some(());
        }
        (scan_four_wide(&self.blocks, entries, eye, words) > MARGIN).then_some(())
    }
}

/// Packs the byte that `outside` gives for each block into words, with its bits turned over.
#[inline(always)]
fn pack(blocks: &[Block], entries: &[Entry], words: &mut Vec<u64>, mut outside: impl FnMut(&Block) -> u8) {
    let mut entry = entries.as_ptr();
    for blocks in blocks.chunks(u64::BITS as usize / LANES) {
        let mut word = 0;
        for (index, block) in blocks.iter().enumerate() {
            prefetch(entry);
            entry = entry.wrapping_add(LANES);
            word |= u64::from(!outside(block)) << (LANES * index);
        }
        words.push(word);
    }
}

/// Gives how near the eye is to the edge of any wedge.
fn scan_four_wide(blocks: &[Block], entries: &[Entry], eye: Vec2, words: &mut Vec<u64>) -> f32 {
    let mut nearest = Vec4::INFINITY;
    pack(blocks, entries, words, |block| {
        let [low, high] = [0, 4].map(|lane| {
            let [right, left] = block.0.each_ref().map(|rows| {
                let [a, b, c] = rows.each_ref().map(|row| Vec4::from_slice(&row[lane..]));
                a * eye.x + (b * eye.y + c)
            });
            nearest = nearest.min(right.min(left).abs());
            right.min(left).is_negative_bitmask() as u8
        });
        low | high << 4
    });
    nearest.min_element()
}

/// The same as [`scan_four_wide`].
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn scan_eight_wide(blocks: &[Block], entries: &[Entry], eye: Vec2, words: &mut Vec<u64>) -> f32 {
    use std::arch::x86_64::*;
    let (x, y, sign) = (_mm256_set1_ps(eye.x), _mm256_set1_ps(eye.y), _mm256_set1_ps(-0.0));
    let load =
        |row: &[f32; LANES]| _mm256_setr_ps(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7]);
    let value =
        |[a, b, c]: &[[f32; LANES]; 3]| _mm256_fmadd_ps(load(a), x, _mm256_fmadd_ps(load(b), y, load(c)));
    let mut nearest = _mm256_set1_ps(f32::INFINITY);
    pack(blocks, entries, words, |Block([right, left])| {
        let inside = _mm256_min_ps(value(right), value(left));
        nearest = _mm256_min_ps(nearest, _mm256_andnot_ps(sign, inside));
        _mm256_movemask_ps(inside) as u8
    });
    Vec4::from(_mm_min_ps(_mm256_castps256_ps128(nearest), _mm256_extractf128_ps::<1>(nearest))).min_element()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::geometry::predicates::side;

    #[test]
    fn both_scans_are_right_or_unsure_near_the_bound() {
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
            words.clear();
            // Even at the proven bound, which is inside the margin.
            if scan_four_wide(&wedges.blocks, &[], (eye - center).as_vec2(), &mut words) > MARGIN * 9.0 / 16.0
            {
                assert_eq!(words, expected);
            }
        }
        assert!((5_000..10_000).contains(&sure), "{sure}");
    }
}
