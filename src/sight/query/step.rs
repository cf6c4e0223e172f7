//! Takes many windows one triangle further, a vector of them at a time.
//!
//! A window enters a triangle by one edge, and the opposite corner either lies to one side of it or
//! splits it in two:
//!
//! ```text
//!        \   apex   /
//!         \  / : \ /
//!          \/  :  /\        The new ray passes through the apex. Each half goes on alone
//!          /\  : /  \       until a wall stops it.
//!         /__\_:/____\
//!             eye
//! ```
//!
//! Which way it goes cannot be predicted, so nothing branches on that. Both outcomes are worked out,
//! and those that go on are packed into the seats of the next round.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::rays::{Rays, Reach};
use super::ring::Windows;
use crate::geometry::Point;
use crate::geometry::predicates::side;
use crate::sight::mesh::{Link, Mesh};

/// One eye has about four windows under way at a time, and these together keep the widest vectors full.
pub const EYES_AT_ONCE: usize = 32;
/// The most windows in a round: whole vectors, and few enough that a byte counts them if all split.
pub const ROUND: usize = 112;
const MOST_LANES: usize = 16;
const SEATS: usize = (1 << u8::BITS) + MOST_LANES;

/// Windows under way, with a column for each thing that a step reads of them.
#[repr(C, align(64))]
pub struct Seats {
    /// Its link, its own number, the next window's, and its eye's.
    numbers: [[u32; SEATS]; 4],
    /// The x and y of its right ray and of its left ray, and of the right and left ends of its entry.
    rays: [[[f32; SEATS]; 2]; 4],
    limits: [f32; SEATS],
}

/// What each seated window finds in its triangle.
#[repr(C, align(64))]
pub struct Found {
    apexes: [[f32; 2]; ROUND],
    /// The exits to its right and left, which the step then replaces with its way.
    ways: [[u32; 2]; ROUND],
}

/// A vector's worth of seats.
#[derive(Clone, Copy)]
struct Row<S: Simd> {
    link: S::u32s,
    number: S::u32s,
    next: S::u32s,
    eye: S::u32s,
    right: Rays<S>,
    left: Rays<S>,
    ends: [Rays<S>; 2],
    limit: S::f32s,
}

impl Default for Seats {
    fn default() -> Self {
        Self { numbers: [[0; SEATS]; 4], rays: [[[0.0; SEATS]; 2]; 4], limits: [0.0; SEATS] }
    }
}

impl Default for Found {
    fn default() -> Self {
        Self { apexes: [[0.0; 2]; ROUND], ways: [[0; 2]; ROUND] }
    }
}

impl Seats {
    /// The number of the window in a seat, and its eye's.
    pub fn taken_by(&self, seat: usize) -> [u32; 2] {
        [self.numbers[1][seat], self.numbers[3][seat]]
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, first: usize) -> Row<S> {
        let lanes = first..first + S::u32s::LEN;
        let [link, number, next, eye] = [0, 1, 2, 3].map(
            #[inline(always)]
            |column| S::u32s::from_slice(simd, &self.numbers[column][lanes.clone()]),
        );
        let [right, left, right_end, left_end] = [0, 1, 2, 3].map(
            #[inline(always)]
            |column| Rays {
                x: S::f32s::from_slice(simd, &self.rays[column][0][lanes.clone()]),
                y: S::f32s::from_slice(simd, &self.rays[column][1][lanes.clone()]),
            },
        );
        let limit = S::f32s::from_slice(simd, &self.limits[lanes]);
        Row { link, number, next, eye, right, left, ends: [right_end, left_end], limit }
    }

    /// Seats the `kept` windows of `row` after the first `count`, and counts them.
    #[inline(always)]
    fn pack<S: Simd, R: Reach>(&mut self, count: &mut u8, row: Row<S>, kept: S::mask32s) {
        let lanes = usize::from(*count)..usize::from(*count) + S::u32s::LEN;
        for (column, numbers) in self.numbers.iter_mut().zip([row.link, row.number, row.next, row.eye]) {
            numbers.compress(kept).store_slice(&mut column[lanes.clone()]);
        }
        let columns = &mut self.rays[..if R::HAS_END { 4 } else { 2 }];
        for ([xs, ys], rays) in columns.iter_mut().zip([row.right, row.left, row.ends[0], row.ends[1]]) {
            rays.x.compress(kept).store_slice(&mut xs[lanes.clone()]);
            rays.y.compress(kept).store_slice(&mut ys[lanes.clone()]);
        }
        if R::HAS_END {
            row.limit.compress(kept).store_slice(&mut self.limits[lanes]);
        }
        *count += kept.to_bitmask().count_ones() as u8;
    }
}

/// What all the rounds of a look share.
pub struct Stepper<'a, R> {
    pub mesh: &'a Mesh,
    pub eyes: &'a [Point; EYES_AT_ONCE],
    pub windows: &'a mut Windows,
    pub found: &'a mut Found,
    pub reach: R,
}

impl<R: Reach> Stepper<'_, R> {
    /// Puts a window that has not stopped in a seat.
    #[inline(always)]
    pub fn seat(&self, seats: &mut Seats, seat: usize, [number, eye]: [u32; 2], limit: f32) {
        let (link, next) = self.windows.way(number);
        for (column, value) in seats.numbers.iter_mut().zip([link.number(), number, next, eye]) {
            column[seat] = value;
        }
        let entry = self.mesh.segment(link.entry());
        let points = [
            self.windows.through(self.mesh, number),
            self.windows.through(self.mesh, next),
            entry.to,
            entry.from,
        ];
        for ([xs, ys], point) in seats.rays.iter_mut().zip(points).take(if R::HAS_END { 4 } else { 2 }) {
            Vec2 { x: xs[seat], y: ys[seat] } = (point - self.eyes[eye as usize]).as_vec2();
        }
        seats.limits[seat] = limit;
    }

    /// Steps the first `count` windows in `seats`, and gives how many it has put in `next_seats`.
    #[inline(always)]
    pub fn round<S: Simd>(&mut self, simd: S, seats: &Seats, count: usize, next_seats: &mut Seats) -> usize {
        let (triangles, count, mut going) = (&self.mesh.triangles[..], count.min(ROUND), 0);
        for seat in 0..count {
            let entry = Link::of_number(seats.numbers[0][seat]).entry();
            let (apex, exits) = triangles[entry.triangle()].step(entry);
            let eye = self.eyes[seats.numbers[3][seat] as usize % EYES_AT_ONCE];
            self.found.apexes[seat] = (apex - eye).as_vec2().to_array();
            self.found.ways[seat] = exits.map(Link::number);
        }
        self.windows.make_room(ROUND + MOST_LANES);
        for first in (0..ROUND).step_by(S::u32s::LEN).take_while(|&first| first < count) {
            let taken = S::u32s::from_fn(simd, |lane| lane as u32).simd_lt((count - first) as u32);
            let [(right_half, goes_on), (left_half, also_goes_on)] = self.step(simd, seats, first, taken);
            next_seats.pack::<S, R>(&mut going, right_half, goes_on);
            next_seats.pack::<S, R>(&mut going, left_half, also_goes_on);
        }
        self.windows.set_ways(&seats.numbers[1][..count], &self.found.ways);
        going.into()
    }

    /// Gives what is left of each window and its new left half, each with whether it goes on.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        seats: &Seats,
        first: usize,
        taken: S::mask32s,
    ) -> [(Row<S>, S::mask32s); 2] {
        let (row, lanes) = (seats.row(simd, first), S::u32s::LEN);
        let apexes = self.found.apexes[first..][..lanes].as_flattened().split_at(lanes);
        let (x, y) = S::f32s::from_slice(simd, apexes.0).deinterleave(S::f32s::from_slice(simd, apexes.1));
        let apex = Rays { x, y };
        let ([mut past_right, right_is_sure], [mut past_left, left_is_sure]) =
            (row.right.has_on_left(apex), row.left.has_on_left(apex));
        let doubtful = taken & !(right_is_sure & left_is_sure);
        if doubtful.any_true() {
            std::hint::cold_path();
            let past = [past_right.to_bitmask(), past_left.to_bitmask()];
            let [right, left] = self.settle(seats, first, doubtful.to_bitmask(), past);
            (past_right, past_left) =
                (S::mask32s::from_bitmask(simd, right), S::mask32s::from_bitmask(simd, left));
        }

        let ways = self.found.ways[first..][..lanes].as_flattened_mut().split_at_mut(lanes);
        let (mut right_exit, mut left_exit) =
            S::u32s::from_slice(simd, ways.0).deinterleave(S::u32s::from_slice(simd, ways.1));
        let (right_ends, left_ends) = ([row.ends[0], apex], [apex, row.ends[1]]);
        if R::HAS_END {
            let faded = S::u32s::splat(simd, Link::FADED.number());
            right_exit = (goes_on::<S>(right_exit) & self.reach.is_past(right_ends, row.limit))
                .select(faded, right_exit);
            left_exit =
                (goes_on::<S>(left_exit) & self.reach.is_past(left_ends, row.limit)).select(faded, left_exit);
        }
        let splits = taken & past_right & !past_left;
        let number = self.windows.split_off(simd, splits, row.link, left_exit, row.next);
        let left_half = Row { link: left_exit, number, right: apex, ends: left_ends, ..row };
        let rest = Row {
            link: past_right.select(right_exit, left_exit),
            next: splits.select(number, row.next),
            left: apex.or(splits, row.left),
            ends: [right_ends[0].or(past_right, left_ends[0]), right_ends[1].or(past_right, left_ends[1])],
            ..row
        };
        let (early, late) = rest.link.interleave(rest.next);
        early.store_slice(ways.0);
        late.store_slice(ways.1);
        [(rest, taken & goes_on::<S>(rest.link)), (left_half, splits & goes_on::<S>(left_exit))]
    }

    /// Corrects the `doubtful` bits of whether each apex is `past` the right ray, and the left. An apex
    /// exactly on a ray counts as outside, since it leaves that side no width, and sight needs width.
    #[inline(never)]
    fn settle(&self, seats: &Seats, first: usize, mut doubtful: u64, mut past: [u64; 2]) -> [u64; 2] {
        while doubtful != 0 {
            let lane = doubtful.trailing_zeros();
            let [link, number, next, eye] =
                seats.numbers.each_ref().map(|column| column[first + lane as usize]);
            let (eye, apex) = (self.eyes[eye as usize], self.mesh.apex(Link::of_number(link).entry()));
            let [right, left] =
                [number, next].map(|window| side(eye, self.windows.through(self.mesh, window), apex));
            for (bits, is_past) in past.iter_mut().zip([right > 0.0, left >= 0.0]) {
                *bits = *bits & !(1 << lane) | u64::from(is_past) << lane;
            }
            doubtful &= doubtful - 1;
        }
        past
    }
}

/// The opposite of [`Link::stops`], which is the top bit.
#[inline(always)]
fn goes_on<S: Simd>(links: S::u32s) -> S::mask32s {
    links.bitcast::<S::i32s>().simd_ge(0)
}
