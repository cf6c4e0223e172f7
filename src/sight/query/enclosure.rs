//! Traces the commonest outline, which has walls all round, with no branch on where the shadows fall.

use super::trace::{Span, left_hit, right_hit, same, twice_area_to};
use crate::geometry::{Point, Segment};
use crate::sight::processor::at_best;
use crate::sight::{Border, Visibility};

/// One wall for each bit of a word.
const BATCH: usize = u64::BITS as usize;
/// A batch has room for any place that a byte can name, so its places need no bounds checks.
const ROOM: usize = 256;

/// How to read a list of the walls that an eye sees, turning left.
pub trait Enclosure: Copy {
    type Item;

    fn wall(self, item: &Self::Item) -> (Segment, Border);
    /// Whether a wall does not start where the one before it ends.
    fn is_parted(self, before: &Self::Item, item: &Self::Item) -> bool;
    /// The direction in which sight leaves one wall for the next.
    fn ray(self, before: &Self::Item, item: &Self::Item) -> Point;
}

/// Reads spans, each of which must have a wall.
#[derive(Clone, Copy)]
pub struct OfSpans;

impl Enclosure for OfSpans {
    type Item = Span;

    #[inline(always)]
    fn wall(self, span: &Span) -> (Segment, Border) {
        (span.wall, span.link.border())
    }

    #[inline(always)]
    fn is_parted(self, before: &Span, span: &Span) -> bool {
        !same(before.wall.to, span.wall.from)
    }

    #[inline(always)]
    fn ray(self, _: &Span, span: &Span) -> Point {
        span.right
    }
}

/// Room for the outline while it is drawn.
#[derive(Default)]
pub struct Outline {
    corners: Vec<Point>,
    borders: Vec<Border>,
}

impl Outline {
    /// Whether it could: not if a corner repeats.
    #[inline]
    pub fn trace<E: Enclosure>(
        &mut self,
        eye: Point,
        walls: E,
        items: &[E::Item],
        seen: &mut Visibility,
    ) -> bool {
        let [first, .., last] = items else { return false };
        let room = 2 * items.len() + ROOM;
        if self.corners.len() < room {
            self.corners.resize(room, Point::NAN);
            self.borders.resize(room, Border::Shadow);
        }
        let Self { corners, borders } = self;
        let ((wall, border), (ending, _), ray) =
            (walls.wall(first), walls.wall(last), walls.ray(last, first));
        let ((end, lost), (start, unseen)) = (left_hit(ending, eye, ray), right_hit(wall, eye, ray));
        (corners[0], borders[0]) = (start, border);
        let mut twice_area = twice_area_to(wall, eye) * (1.0 - unseen) - twice_area_to(ending, eye) * lost;
        let mut latest = 0;
        for from in (0..items.len() - 1).step_by(BATCH) {
            let items = &items[from..items.len().min(from + BATCH + 1)];
            let (Some(corners), Some(borders)) =
                (corners[latest..].first_chunk_mut(), borders[latest..].first_chunk_mut())
            else {
                return false;
            };
            let (shadows, whole) = at_best(
                #[inline(always)]
                || place_walls(eye, walls, items, corners, borders),
            );
            let Some(hidden) = at_best(
                #[inline(always)]
                || place_shadows(eye, walls, items, shadows, corners, borders),
            ) else {
                return false;
            };
            twice_area += whole - hidden;
            latest += items.len() - 1 + shadows.count_ones() as usize;
        }
        (corners[latest + 1], borders[latest + 1]) = (end, Border::Shadow);
        let count = latest + 1 + usize::from(!same(end, start));
        if count < 3 || same(end, corners[latest]) {
            return false;
        }
        seen.straight_area = twice_area / 2.0;
        seen.corners.extend_from_slice(&corners[..count]);
        seen.borders.extend_from_slice(&borders[..count]);
        true
    }
}

/// Places the start of each wall but the first, leaving a gap for each shadow. Gives a bit for each
/// wall that has a shadow after it, and twice the area between the eye and the walls placed.
#[inline(always)]
fn place_walls<E: Enclosure>(
    eye: Point,
    walls: E,
    items: &[E::Item],
    corners: &mut [Point; ROOM],
    borders: &mut [Border; ROOM],
) -> (u64, f64) {
    // A pass of its own, so that no store's address waits for a load.
    let shadows = (items.windows(2).rev())
        .fold(0, |bits, pair| 2 * bits + u64::from(walls.is_parted(&pair[0], &pair[1])));
    let (mut place, mut bits, mut twice_area) = (0u8, shadows, 0.0);
    for item in &items[1..] {
        let (wall, border) = walls.wall(item);
        (place, bits) = (place + 1 + (bits & 1) as u8, bits >> 1);
        (corners[usize::from(place)], borders[usize::from(place)]) = (wall.from, border);
        twice_area += twice_area_to(wall, eye);
    }
    (shadows, twice_area)
}

/// Places both ends of each shadow, and gives twice the area that they hide. `None` if a corner repeats.
#[inline(always)]
fn place_shadows<E: Enclosure>(
    eye: Point,
    walls: E,
    items: &[E::Item],
    mut shadows: u64,
    corners: &mut [Point; ROOM],
    borders: &mut [Border; ROOM],
) -> Option<f64> {
    let (mut gaps, mut twice_area) = (0, 0.0);
    while shadows != 0 {
        let index = shadows.trailing_zeros() as usize;
        let [before, item] = items.get(index..)?.first_chunk()?;
        let ((ending, _), (wall, _), ray) = (walls.wall(before), walls.wall(item), walls.ray(before, item));
        let ((end, lost), (start, unseen)) = (left_hit(ending, eye, ray), right_hit(wall, eye, ray));
        let place = (index + gaps) % (ROOM / 2);
        if same(corners[place], end) | same(end, start) {
            return None;
        }
        (corners[place + 1], corners[place + 2], borders[place + 1]) = (end, start, Border::Shadow);
        twice_area += twice_area_to(ending, eye) * lost + twice_area_to(wall, eye) * unseen;
        (gaps, shadows) = (gaps + 1, shadows & (shadows - 1));
    }
    Some(twice_area)
}
