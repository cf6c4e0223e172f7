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
    in_view: Vec<Entry>,
}

/// Reads entries as one eye sees them.
#[derive(Clone, Copy)]
pub struct OfEntries<'a> {
    walls: &'a [Wall],
    eye: Point,
}

impl Lists {
    /// Asks for a triangle's cell to be brought into the cache.
    #[inline]
    pub fn prefetch(&self, triangle: usize) {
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
        Lookup { words, numbers, in_view }: &'a mut Lookup,
    ) -> Option<(OfEntries<'a>, &'a [Entry])> {
        let home = self.homes[triangle];
        let Cell { wedges, entries, has_gates } = self.cells.get(home.cell as usize)?;
        wedges.holding(eye, words, entries)?;
        let (numbers, first) = at_best(
            #[inline(always)]
            || numbers_of_bits(words, home.first_entry as usize, numbers),
        );
        // The triangles' own outline ends with the wall that they start with.
        let (early, late) = numbers.split_at_checked(first + 1)?;
        in_view.resize(numbers.len(), Entry::default());
        let mut room = &mut in_view[..];
        let (mut before, mut repeats) = (entries[numbers[first] as usize].wall, false);
        for numbers in [late, early] {
            let (places, rest) = room.split_at_mut(numbers.len());
            for (place, &number) in places.iter_mut().zip(numbers) {
                *place = entries[number as usize];
                repeats |= std::mem::replace(&mut before, place.wall) == place.wall;
            }
            room = rest;
        }
        if repeats {
            join_repeats(in_view);
        }
        let walls = OfEntries { walls: &self.walls, eye };
        let is_shut = |link: Link| link.stops() && !link.is_low();
        (!has_gates || in_view.iter().all(|entry| is_shut(walls.link(mesh, entry))))
            .then_some((walls, in_view))
    }
}

impl OfEntries<'_> {
    /// The entries as spans, for the work that needs more than their outline.
    pub fn spans(self, mesh: &Mesh, entries: &[Entry]) -> impl Iterator<Item = Span> {
        entries.iter().enumerate().map(move |(index, entry)| Span {
            right: self.ray(&entries[index.checked_sub(1).unwrap_or(entries.len() - 1)], entry),
            left: self.ray(entry, entries.get(index + 1).unwrap_or(&entries[0])),
            link: self.link(mesh, entry),
            wall: self.wall(entry).0,
        })
    }

    /// As it is now, whatever doors have done since the bake.
    #[inline]
    fn link(self, mesh: &Mesh, entry: &Entry) -> Link {
        let link = self.walls[entry.wall as usize].link;
        if link.is_low() { mesh.link(link.edge()) } else { link }
    }
}

impl Enclosure for OfEntries<'_> {
    type Item = Entry;

    #[inline(always)]
    fn wall(self, entry: &Entry) -> (Segment, Border) {
        let Wall { ends: [from, to], border, .. } = self.walls[entry.wall as usize];
        (Segment { from, to }, border)
    }

    #[inline(always)]
    fn is_parted(self, before: &Entry, entry: &Entry) -> bool {
        before.depths[1] != entry.depths[0]
    }

    #[inline(always)]
    fn ray(self, before: &Entry, entry: &Entry) -> Point {
        let ends_in_front = before.depths[1] <= entry.depths[0];
        let front = select_unpredictable(ends_in_front, before.wall, entry.wall);
        self.walls[front as usize].ends[usize::from(ends_in_front)] - self.eye
    }
}

/// The numbers of the bits that are set, and how many of them are below `mark`.
#[inline(always)]
fn numbers_of_bits<'a>(words: &[u64], mark: usize, numbers: &'a mut Vec<u32>) -> (&'a [u32], usize) {
    if numbers.len() < 64 * words.len() {
        numbers.resize(64 * words.len(), 0);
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
    (&numbers[..count], below)
}

/// Makes one entry of a wall that is seen on both sides of a corner which hides nothing, such as a
/// window's.
fn join_repeats(entries: &mut Vec<Entry>) {
    entries.dedup_by(|entry, before| {
        let repeats = entry.wall == before.wall;
        before.depths[1] = if repeats { entry.depths[1] } else { before.depths[1] };
        repeats
    });
    if let [first, .., last] = &mut entries[..]
        && first.wall == last.wall
    {
        last.depths[1] = first.depths[1];
        entries.remove(0);
    }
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
