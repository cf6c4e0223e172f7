//! Traces the commonest outline, which has walls all round, with no branch on where the shadows fall.
//! It takes several short passes, because a processor overlaps the turns of a short loop best.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x2};

use super::trace::same;
use crate::geometry::{Point, Segment};
use crate::sight::processor::widest;
use crate::sight::{Border, Visibility};

/// The stretches of wall that an eye sees, each known by a number.
pub trait Enclosure: Copy {
    /// One that starts a wall.
    fn first(self) -> u32;
    /// The others, turning left, and then the first again.
    fn rest(self) -> impl Iterator<Item = u32>;
    /// No fewer than there are.
    fn most(self) -> usize;
    /// A number that the stretches of one wall share.
    fn wall_number(self, stretch: u32) -> u32;
    /// `None` if sight meets no wall there.
    fn wall(self, stretch: u32) -> Option<(Segment, Border)>;
    /// The direction in which sight leaves one stretch for the next.
    fn ray(self, before: u32, stretch: u32) -> Point;
}

/// A wall that is in view.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Sighted {
    wall: Segment,
    /// The stretch before it, and its own first.
    stretches: [u32; 2],
    border: Border,
    /// Whether it does not start where the wall before it ends.
    is_parted: bool,
}

/// Room for the outline while it is drawn.
#[derive(Default)]
pub struct Outline {
    walls: Vec<Sighted>,
    /// For each shadow, the place in `walls` of the wall before it.
    shadows: Vec<u32>,
    corners: Vec<Point>,
    borders: Vec<Border>,
}

impl Outline {
    /// Whether it could: not if sight escapes, or a corner repeats.
    #[inline]
    pub fn trace(&mut self, eye: Point, enclosure: impl Enclosure, seen: &mut Visibility) -> bool {
        self.try_to_trace(eye, enclosure, seen).is_some()
    }

    #[inline]
    fn try_to_trace(&mut self, eye: Point, enclosure: impl Enclosure, seen: &mut Visibility) -> Option<()> {
        let (walls, whole) = dispatch!(widest(), simd => self.list_walls(simd, eye, enclosure))?;
        let shadows = self.place_walls(walls)?;
        let hidden = dispatch!(widest(), simd => self.place_shadows(simd, eye, enclosure, shadows))?;
        let (count, twice_area) = (walls + shadows, whole - hidden);
        // The lap ends with the first wall, and only then is it known where sight meets that.
        (self.corners[0], self.borders[0]) = (self.corners[count], self.borders[count]);
        if count < 3 || same(self.corners[0], self.corners[1]) {
            return None;
        }
        seen.straight_area = twice_area / 2.0;
        seen.corners.extend_from_slice(&self.corners[..count]);
        seen.borders.extend_from_slice(&self.borders[..count]);
        Some(())
    }

    /// Lists the walls with the first at both ends. Gives how many there are, and twice the area between
    /// the eye and the whole of each.
    #[inline(always)]
    fn list_walls<S: Simd>(
        &mut self,
        simd: S,
        eye: Point,
        enclosure: impl Enclosure,
    ) -> Option<(usize, f64)> {
        let (wall, border) = enclosure.wall(enclosure.first())?;
        let first = Sighted { wall, stretches: [0; 2], border, is_parted: false };
        if self.walls.len() <= enclosure.most() {
            self.grow(2 * enclosure.most(), first);
        }
        let (head, places) = self.walls.split_first_mut()?;
        *head = first;
        let (mut before, mut end) = (enclosure.first(), pair(simd, wall.to));
        let (mut number, mut count, mut products) =
            (enclosure.wall_number(before), 0, f64x2::splat(simd, 0.0));
        for stretch in enclosure.rest() {
            let stretches = [std::mem::replace(&mut before, stretch), stretch];
            if std::mem::replace(&mut number, enclosure.wall_number(stretch)) == number {
                std::hint::cold_path();
                continue;
            }
            let (wall, border) = enclosure.wall(stretch)?;
            let (from, to) = (pair(simd, wall.from), pair(simd, wall.to));
            let is_parted = !std::mem::replace(&mut end, to).simd_eq(from).all_true();
            (*places.get_mut(count)?, count) = (Sighted { wall, stretches, border, is_parted }, count + 1);
            products += (from - pair(simd, eye)) * (to - from).reverse();
        }
        Some((count, products[0] - products[1]))
    }

    #[cold]
    fn grow(&mut self, room: usize, filler: Sighted) {
        self.walls.resize(room, filler);
        self.shadows.resize(room, 0);
        self.corners.resize(2 * room, Point::NAN);
        self.borders.resize(2 * room, Border::Shadow);
    }

    /// Places the start of each wall, leaving a gap for each shadow, and gives the number of shadows.
    fn place_walls(&mut self, count: usize) -> Option<usize> {
        let (corners, shadows, mut gaps) = (&mut self.corners[..], &mut self.shadows[..], 0);
        let borders = &mut self.borders[..corners.len()];
        *corners.first_mut()? = Point::NAN;
        for (before, Sighted { wall, border, is_parted, .. }) in self.walls[1..=count].iter().enumerate() {
            *shadows.get_mut(gaps)? = before as u32;
            gaps += usize::from(*is_parted);
            (*corners.get_mut(before + gaps + 1)?, borders[before + gaps + 1]) = (wall.from, *border);
        }
        Some(gaps)
    }

    /// Places both ends of the first `count` shadows, and gives twice the area that they hide. `None` if
    /// a corner repeats.
    #[inline(always)]
    fn place_shadows<S: Simd>(
        &mut self,
        simd: S,
        eye: Point,
        enclosure: impl Enclosure,
        count: usize,
    ) -> Option<f64> {
        let (corners, borders) = (&mut self.corners[..], &mut self.borders[..]);
        let mut hidden = f64x2::splat(simd, 0.0);
        for (gaps, &before) in self.shadows[..count].iter().enumerate() {
            let [ending, next] = self.walls.get(before as usize..)?.first_chunk()?;
            let ray = enclosure.ray(next.stretches[0], next.stretches[1]);
            // Both hits at once, as in `trace::left_hit` and `right_hit`.
            let (x, y) = pair(simd, ending.wall.to).interleave(pair(simd, next.wall.from));
            let (far_x, far_y) = pair(simd, ending.wall.from).interleave(pair(simd, next.wall.to));
            let (ray_x, ray_y) = pair(simd, -ray).interleave(pair(simd, ray));
            let part = ((x - eye.x) * ray_y - (y - eye.y) * ray_x).max(0.0);
            let share =
                part / (part + (ray_x * (far_y - eye.y) - ray_y * (far_x - eye.x)).max(f64::MIN_POSITIVE));
            let (along_x, along_y) = ((far_x - x) * share, (far_y - y) * share);
            hidden += (x - eye.x) * along_y - (y - eye.y) * along_x;
            let (end, start) = (x + along_x).interleave(y + along_y);

            let place = before as usize + gaps;
            let [last, near, far] = corners.get_mut(place..)?.first_chunk_mut()?;
            if pair(simd, *last).simd_eq(end).all_true() || end.simd_eq(start).all_true() {
                return None;
            }
            (*near, *far) = (end.to_array().into(), start.to_array().into());
            *borders.get_mut(place + 1)? = Border::Shadow;
        }
        Some(hidden[1] - hidden[0])
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, point: Point) -> f64x2<S> {
    f64x2::from_slice(simd, &point.to_array())
}
