//! Picks the walls that one eye sees from its cell's list.

use std::hint::select_unpredictable;

use super::{Cell, Entry, Lists, Wall};
use crate::geometry::{Point, Segment};
use crate::sight::Border;
use crate::sight::mesh::{Link, Mesh};
use crate::sight::processor::{at_best, prefetch};
use crate::sight::query::{Enclosure, Span};

/// Bits are turned into numbers this many at a time, because a loop of the true length is mispredicted.
const BATCH: usize = 8;

/// Working memory for looking up one eye.
#[derive(Default)]
pub struct Lookup {
    words: Vec<u64>,
    numbers: Vec<u32>,
}

/// The entries of its cell that one eye sees.
#[derive(Clone, Copy)]
pub struct InView<'a> {
    walls: &'a [Wall],
    entries: &'a [Entry],
    /// Their numbers, turning left, with the first at both ends.
    lap: &'a [u32],
    eye: Point,
}

impl Lists {
    /// Asks for a triangle's cell to be brought into the cache.
    #[inline]
    pub fn prefetch_cell(&self, triangle: usize) {
        if let Some(home) = self.homes.get(triangle) {
            prefetch(self.cells.as_ptr().wrapping_add(home.cell as usize));
        }
    }

    /// The walls all round an eye that is strictly inside `triangle`, exactly as the triangles would
    /// give them. `None` if the lists cannot tell.
    #[inline]
    pub fn look_up<'a>(
        &'a self,
        mesh: &Mesh,
        triangle: usize,
        eye: Point,
        Lookup { words, numbers }: &'a mut Lookup,
    ) -> Option<InView<'a>> {
        let home = self.homes[triangle];
        let Cell { wedges, entries, has_gates } = self.cells.get(home.cell as usize)?;
        wedges.holding(eye, words, entries)?;
        let (count, early) = at_best(
            #[inline(always)]
            || numbers_of_bits(words, home.first_entry as usize, numbers),
        );
        // The triangles' own outline ends with the wall that they start with.
        let wall_at = |place: usize| entries[numbers[place % count] as usize].wall;
        let first = (early + 1..early + count).find(|&place| wall_at(place) != wall_at(early))? % count;
        numbers.copy_within(..=first, count);
        let in_view = InView { walls: &self.walls, entries, lap: &numbers[first..=first + count], eye };
        let is_shut = |link: Link| link.stops() && !link.is_low();
        (!has_gates || in_view.rest().all(|entry| is_shut(in_view.link(mesh, entry)))).then_some(in_view)
    }
}

impl InView<'_> {
    /// For the work that needs more than an outline. A wall that is seen on both sides of a corner which
    /// hides nothing, such as a window's, makes one span.
    pub fn spans(self, mesh: &Mesh) -> impl Iterator<Item = Span> {
        let partings =
            self.lap.windows(2).filter(move |pair| self.wall_number(pair[0]) != self.wall_number(pair[1]));
        let mut right = self.ray(self.lap[self.lap.len() - 2], self.lap[0]);
        partings.map(move |pair| {
            let (left, [from, to]) = (self.ray(pair[0], pair[1]), self.wall_of(pair[0]).ends);
            let right = std::mem::replace(&mut right, left);
            Span { right, left, link: self.link(mesh, pair[0]), wall: Segment { from, to } }
        })
    }

    #[inline(always)]
    fn wall_of(&self, entry: u32) -> &Wall {
        &self.walls[self.wall_number(entry) as usize]
    }

    /// As it is now, whatever doors have done since the bake.
    #[inline]
    fn link(self, mesh: &Mesh, entry: u32) -> Link {
        let link = self.wall_of(entry).link;
        if link.is_low() { mesh.link(link.edge()) } else { link }
    }
}

impl Enclosure for InView<'_> {
    #[inline(always)]
    fn first(self) -> u32 {
        self.lap[0]
    }

    #[inline(always)]
    fn rest(self) -> impl Iterator<Item = u32> {
        self.lap[1..].iter().copied()
    }

    #[inline(always)]
    fn most(self) -> usize {
        self.lap.len()
    }

    #[inline(always)]
    fn wall_number(self, entry: u32) -> u32 {
        self.entries[entry as usize].wall
    }

    #[inline(always)]
    fn wall(self, entry: u32) -> Option<(Segment, Border)> {
        let Wall { ends: [from, to], border, .. } = *self.wall_of(entry);
        Some((Segment { from, to }, border))
    }

    #[inline(always)]
    fn ray(self, before: u32, entry: u32) -> Point {
        let (before, entry) = (self.entries[before as usize], self.entries[entry as usize]);
        let ends_in_front = before.depths[1] <= entry.depths[0];
        let front = select_unpredictable(ends_in_front, before.wall, entry.wall);
        self.walls[front as usize].ends[usize::from(ends_in_front)] - self.eye
    }
}

/// Writes the numbers of the bits that are set, with room for as many again. Gives how many there are,
/// and how many are below `mark`.
#[inline(always)]
fn numbers_of_bits(words: &[u64], mark: usize, numbers: &mut Vec<u32>) -> (usize, usize) {
    if numbers.len() < 128 * words.len() {
        numbers.resize(128 * words.len(), 0);
    }
    let (mut count, mut below) = (0, 0);
    for (index, mut word) in words.iter().copied().enumerate() {
        let marked = count + (word & !(u64::MAX << (mark % 64))).count_ones() as usize;
        below = select_unpredictable(index == mark / 64, marked, below);
        let end = count + word.count_ones() as usize;
        while count < end {
            for number in &mut numbers[count..count + BATCH] {
                *number = 64 * index as u32 + word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            count += BATCH;
        }
        count = end;
    }
    (count, below)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;
    use crate::sight::{Shape, WallKind, World};

    /// A fall back gives the right answer too, so only this shows that the lists are used.
    #[test]
    fn the_lists_answer_unless_an_open_door_is_in_view() {
        let mut world = World::new([
            Shape::floor(Rect::new([0.0, 0.0], [20.0, 10.0]).corners()),
            Shape::solid(Rect::new([4.0, 4.0], [6.0, 6.0]).corners()),
        ])
        .unwrap();
        let door = world.add(Shape::wall_of(WallKind::ShutDoor, [[15.0, 0.0], [15.0, 10.0]])).unwrap();
        world.bake(usize::MAX);
        let eye = Point::new(1.37, 4.71);
        for open in [false, true, false] {
            world.set_door(door, open).unwrap();
            let (lists, triangle) = (world.lists.as_ref().unwrap(), world.open_triangle(eye).unwrap());
            assert_eq!(lists.look_up(&world.mesh, triangle, eye, &mut Lookup::default()).is_some(), !open);
        }
    }
}
