//! Finds the work in a crowd that adds nothing to the picture.
//!
//! The ground is cut into small convex pieces. A piece that any one viewer sees all of, at full
//! strength, is covered: it is drawn once. Each viewer then draws only in the directions where it sees
//! part of a piece that is not covered. Which pieces are covered does not depend on the viewers'
//! order, so they are tested on all cores and the picture is always the same.

mod outlook;
mod pieces;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Vision;
use crate::geometry::{Point, Rect, pseudo_angle};
use crate::sight::{Method, Visibility};
use outlook::{Outlook, Share};
use pieces::{Grid, Pieces};

/// Culling pays from this many viewers, if their boxes lie this many deep on average.
const FEWEST_VIEWERS: usize = 64;
const LEAST_DEPTH: f64 = 5.0;
/// About this many cells lie across a polygon, within these bounds on a cell's pixels and the grid.
const CELLS_PER_POLYGON: f64 = 3.5;
const LEAST_CELL_PIXELS: f64 = 8.0;
const MOST_CELLS_ACROSS: f64 = 256.0;
const VIEWERS_PER_TASK: usize = 64;

/// A set of directions from an eye, in 128 slices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bearings(u128);

impl Bearings {
    const NONE: Self = Self(0);

    /// The slices from one pseudo-angle round to another.
    #[inline]
    fn between(start: f64, end: f64) -> Self {
        let [first, last] = [start, end].map(|angle| ((angle * 32.0) as u32).min(127));
        let (onward, up_to) = (u128::MAX << first, u128::MAX >> (127 - last));
        Self(if first <= last { onward & up_to } else { onward | up_to })
    }
}

impl std::ops::BitOrAssign for Bearings {
    fn bitor_assign(&mut self, more: Self) {
        self.0 |= more.0;
    }
}

/// Where one viewer adds to the covered pieces.
#[derive(Clone, Copy)]
pub struct Needed<'a> {
    viewer: &'a Viewer,
    pieces: &'a Pieces,
}

impl Needed<'_> {
    pub fn is_nowhere(&self) -> bool {
        self.viewer.glimpses.is_empty()
    }

    /// The box around what it adds in the wedge that turns left from one direction to another.
    #[inline]
    pub fn between(&self, right: Point, left: Point) -> Option<Rect> {
        let wedge = Bearings::between(pseudo_angle(right), pseudo_angle(left));
        let met = self.viewer.glimpses.iter().filter(|(_, bearings)| bearings.0 & wedge.0 != 0);
        met.map(|&(piece, _)| self.pieces.all[piece as usize].bounds).reduce(|a, b| a.union(&b))
    }
}

#[derive(Default)]
struct Viewer {
    /// Of the part of its polygon that is wanted.
    bounds: Option<Rect>,
    /// The pieces that it sees part of, and which are not covered.
    glimpses: Vec<(u32, Bearings)>,
}

#[derive(Default)]
pub struct Cull {
    pieces: Pieces,
    /// One bit for each piece, set until it is covered.
    open: Vec<AtomicU64>,
    viewers: Vec<Viewer>,
}

thread_local! {
    static OUTLOOK: RefCell<Outlook> = RefCell::default();
}

impl Cull {
    /// Culls within `area`, unless that would not pay. `pixel` is the finest detail drawn.
    pub fn run(&mut self, vision: &Vision, area: Rect, pixel: f64) -> Option<&Self> {
        let views = vision.views;
        // The other methods cut corners, and so see ground that is no piece.
        let is_exact = |view: &Visibility| view.eye().method == Method::Exact;
        let world = vision.world.filter(|_| views.len() >= FEWEST_VIEWERS && views.iter().all(is_exact))?;
        self.viewers.resize_with(views.len(), Viewer::default);
        self.viewers.par_iter_mut().zip(views).with_min_len(4 * VIEWERS_PER_TASK).for_each(
            |(viewer, view)| {
                viewer.bounds = Some(view.bounds().intersection(&area)).filter(|bounds| !bounds.is_empty());
            },
        );
        let grid = self.choose_grid(pixel)?;
        self.pieces.cut(world, grid);
        self.open.clear();
        self.open.resize_with(self.pieces.all.len().div_ceil(64), || AtomicU64::new(u64::MAX));

        let (pieces, open, has_occluders) = (&self.pieces, &self.open[..], world.has_occluders());
        self.viewers.par_iter_mut().zip(views).with_min_len(VIEWERS_PER_TASK).for_each(|(viewer, view)| {
            OUTLOOK.with_borrow_mut(|outlook| viewer.survey(view, pieces, open, outlook, has_occluders));
        });
        self.viewers.par_iter_mut().with_min_len(16 * VIEWERS_PER_TASK).for_each(|viewer| {
            viewer.glimpses.retain(|&(piece, _)| is_set(open, piece));
        });
        Some(self)
    }

    pub fn needed(&self, viewer: u32) -> Needed<'_> {
        Needed { viewer: &self.viewers[viewer as usize], pieces: &self.pieces }
    }

    /// The outlines of the covered pieces in and near `area`.
    pub fn covered(&self, area: &Rect) -> impl Iterator<Item = &[Point]> + use<'_> {
        let numbers = self.pieces.under(area).flatten().filter(|&piece| !is_set(&self.open, piece));
        numbers.map(|piece| self.pieces.ring(&self.pieces.all[piece as usize]))
    }

    fn choose_grid(&self, pixel: f64) -> Option<Grid> {
        let (mut whole, mut count, mut total_area) = (Rect::EMPTY, 0, 0.0);
        for bounds in self.viewers.iter().filter_map(|viewer| viewer.bounds) {
            (whole, count, total_area) =
                (whole.union(&bounds), count + 1, total_area + bounds.size().element_product());
        }
        let typical_side = (total_area / count as f64).sqrt();
        let cell = (typical_side / CELLS_PER_POLYGON)
            .max(LEAST_CELL_PIXELS * pixel)
            .max(whole.size().max_element() / MOST_CELLS_ACROSS);
        // A power of two changes seldom, and puts the grid's lines at exact places.
        let cell = cell.log2().round().exp2();
        let is_deep = total_area >= LEAST_DEPTH * whole.size().element_product();
        // Far enough out, rounding would rival the tolerances here.
        let is_precise = whole.magnitude() < 1e9 * cell;
        (count >= FEWEST_VIEWERS && is_deep && is_precise && cell < typical_side)
            .then(|| Grid::over(whole, cell))
    }
}

impl Viewer {
    fn survey(
        &mut self,
        view: &Visibility,
        pieces: &Pieces,
        open: &[AtomicU64],
        outlook: &mut Outlook,
        has_occluders: bool,
    ) {
        self.glimpses.clear();
        let Some(bounds) = self.bounds else { return };
        let (eye, range, mut is_read) = (view.eye().position, view.eye().range, false);
        for number in pieces.under(&bounds).flat_map(|numbers| set_among(open, numbers)) {
            let piece = &pieces.all[number as usize];
            if !piece.bounds.overlaps(&bounds)
                || piece.bounds.nearest(eye).distance_squared(eye) >= range * range
            {
                continue;
            }
            if !std::mem::replace(&mut is_read, true) {
                outlook.read(view, has_occluders);
            }
            match outlook.share_of(view, pieces.ring(piece), &piece.bounds) {
                Share::Whole => drop(open[number as usize / 64].fetch_and(!(1 << (number % 64)), Relaxed)),
                Share::Part(Bearings::NONE) => {}
                Share::Part(bearings) => self.glimpses.push((number, bearings)),
            }
        }
    }
}

fn is_set(bits: &[AtomicU64], number: u32) -> bool {
    bits[number as usize / 64].load(Relaxed) >> (number % 64) & 1 == 1
}

#[inline]
fn set_among(bits: &[AtomicU64], mut numbers: Range<u32>) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        while !numbers.is_empty() {
            let rest = bits[numbers.start as usize / 64].load(Relaxed) >> (numbers.start % 64);
            if rest != 0 {
                numbers.start += rest.trailing_zeros();
                return numbers.next();
            }
            numbers.start = (numbers.start | 63) + 1;
        }
        None
    })
}
