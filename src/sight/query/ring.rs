//! Windows, which are wedges of sight between two rays, and the ring of them round an eye.

use fearless_simd::prelude::*;

use super::enclosure::Enclosure;
use super::trace::Span;
use crate::geometry::{Point, Segment};
use crate::sight::Border;
use crate::sight::mesh::{Link, Mesh};

/// Marks a source that is a place in [`Windows::points`].
const GIVEN: u32 = 1 << 31;
/// Windows that there is room for from the start: enough for a batch of eyes on most games' maps.
const FIRST_ROOM: usize = 4096;

/// The windows of some rings. Each knows its right ray, and its left ray is the right ray of the next.
#[derive(Default)]
pub struct Windows {
    /// The link that each goes on by or has stopped at, and the number of the next.
    ways: Vec<[u32; 2]>,
    /// Where each right ray comes from: the link whose apex it passes through, unless it is [`GIVEN`].
    sources: Vec<u32>,
    points: Vec<Point>,
    count: usize,
}

impl Windows {
    pub fn clear(&mut self) {
        self.count = 0;
        self.points.clear();
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.count as u32
    }

    #[inline(always)]
    pub fn way(&self, number: u32) -> (Link, u32) {
        let [link, next] = self.ways[number as usize];
        (Link::of_number(link), next)
    }

    /// A point on a window's right ray.
    #[inline(always)]
    pub fn through(&self, mesh: &Mesh, number: u32) -> Point {
        match self.sources[number as usize] {
            source @ GIVEN.. => self.points[(source - GIVEN) as usize],
            source => mesh.apex(Link::of_number(source).entry()),
        }
    }

    /// Adds a window, which the one before it leads to.
    #[inline]
    pub fn open(&mut self, through: Point, link: Link) {
        self.make_room(1);
        self.ways[self.count] = [link.number(), self.count() + 1];
        self.sources[self.count] = GIVEN + self.points.len() as u32;
        self.points.push(through);
        self.count += 1;
    }

    /// Leads the last window that was opened back to `first`.
    #[inline]
    pub fn close_ring(&mut self, first: u32) {
        self.ways[self.count - 1][1] = first;
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize) {
        if self.count + more > self.ways.len() {
            std::hint::cold_path();
            self.ways.resize(FIRST_ROOM.max(2 * (self.count + more)), [0; 2]);
            self.sources.resize(self.ways.len(), 0);
        }
    }

    /// Adds a window in each lane that `splits`, and gives their numbers. There must be room for all lanes.
    #[inline(always)]
    pub fn split_off<S: Simd>(
        &mut self,
        simd: S,
        splits: S::mask32s,
        source: S::u32s,
        link: S::u32s,
        next: S::u32s,
    ) -> S::u32s {
        let (first, lanes) = (self.count, S::u32s::LEN);
        let (early, late) = link.compress(splits).interleave(next.compress(splits));
        let ways = self.ways[first..][..lanes].as_flattened_mut();
        early.store_slice(&mut ways[..lanes]);
        late.store_slice(&mut ways[lanes..]);
        source.compress(splits).store_slice(&mut self.sources[first..][..lanes]);
        self.count += splits.to_bitmask().count_ones() as usize;
        S::u32s::from_fn(simd, |lane| lane as u32).expand(splits) + first as u32
    }

    #[inline(always)]
    pub fn set_ways(&mut self, numbers: &[u32], ways: &[[u32; 2]]) {
        let all = &mut self.ways[..];
        numbers.iter().zip(ways).for_each(|(&number, &way)| all[number as usize] = way);
    }
}

/// The windows round one eye, once they have all stopped.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    mesh: &'a Mesh,
    eye: Point,
    windows: &'a Windows,
    first: u32,
}

impl<'a> Ring<'a> {
    /// The ring that holds window `member`.
    #[inline]
    pub fn new(mesh: &'a Mesh, eye: Point, windows: &'a Windows, member: u32) -> Self {
        // Starting where the link changes keeps a wall or a blind sector in one piece.
        let (link, mut first) = windows.way(member);
        while first != member && windows.way(first).0 == link {
            first = windows.way(first).1;
        }
        Self { mesh, eye, windows, first }
    }

    /// The windows in order, turning left, with neighbours that end on the same wall as one.
    #[inline(always)]
    pub fn spans(self) -> impl Iterator<Item = Span> {
        let (mut start, mut ray) = (Some(self.first), self.right_ray(self.first));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (link, mut next) = self.windows.way(start?);
                while next != self.first && self.windows.way(next).0 == link && link.has_edge() {
                    next = self.windows.way(next).1;
                }
                start = (next != self.first).then_some(next);
                let wall = if link.has_edge() { self.mesh.segment(link.edge()) } else { Segment::default() };
                let right = std::mem::replace(&mut ray, self.right_ray(next));
                Some(Span { right, left: ray, link, wall })
            },
        )
    }

    /// The [`spans`](Self::spans), written to the start of `room`.
    #[inline(always)]
    pub fn list_spans(self, room: &mut Vec<Span>) -> &[Span] {
        let mut count = 0;
        for span in self.spans() {
            if count == room.len() {
                std::hint::cold_path();
                room.resize(2 * count + 256, Span::default());
            }
            (room[count], count) = (span, count + 1);
        }
        &room[..count]
    }

    #[inline(always)]
    fn right_ray(self, window: u32) -> Point {
        self.windows.through(self.mesh, window) - self.eye
    }
}

impl Enclosure for Ring<'_> {
    #[inline(always)]
    fn first(self) -> u32 {
        self.first
    }

    #[inline(always)]
    fn rest(self) -> impl Iterator<Item = u32> {
        let (ways, mut last) = (&self.windows.ways[..], None);
        std::iter::from_fn(move || {
            let [_, next] = *ways.get(last.unwrap_or(self.first) as usize)?;
            (last.replace(next) != Some(self.first)).then_some(next)
        })
    }

    #[inline(always)]
    fn most(self) -> usize {
        self.windows.count
    }

    #[inline(always)]
    fn wall_number(self, window: u32) -> u32 {
        self.windows.way(window).0.number()
    }

    #[inline(always)]
    fn wall(self, window: u32) -> Option<(Segment, Border)> {
        let (link, _) = self.windows.way(window);
        // A link with no edge names a triangle past the last.
        Some((self.mesh.triangles.get(link.edge().triangle())?.segment(link.edge()), link.border()))
    }

    #[inline(always)]
    fn ray(self, _: u32, window: u32) -> Point {
        self.right_ray(window)
    }
}
