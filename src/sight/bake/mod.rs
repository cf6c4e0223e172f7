//! Baking: work done once, so that a query only has to pick its walls from a list.
//!
//! The open ground is cut into convex cells. Each cell lists, in order round it, every wall that can
//! be seen from anywhere in it, with the wedge of places that see it. The walls whose wedges hold the
//! eye are the very walls that sight would have reached through the triangles, in the same order.

mod beam;
mod cells;
mod wedges;

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::World;
use super::mesh::{Edge, Mesh};
use super::query::Span;
use crate::geometry::Point;
use wedges::Wedges;

/// The share of the ground that is baked. The rest lies in the smallest cells, where an eye seldom
/// is, and which are so many that they would take about as much time and memory again.
const WORTHWHILE_GROUND: f64 = 0.99;

/// What [`World::bake`] made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Baked {
    /// The memory that it holds.
    pub bytes: usize,
    /// The share of the open ground that it serves, from 0 to 1.
    pub coverage: f64,
}

/// The lists of one world.
#[derive(Debug)]
pub struct Lists {
    /// One for each triangle.
    homes: Vec<Home>,
    cells: Box<[Cell]>,
    summary: Baked,
}

/// A triangle's place in its cell.
#[derive(Clone, Copy, Debug)]
struct Home {
    /// Past the last cell, if the triangle is not baked.
    cell: u32,
    /// The first entry left of the corner where the triangle's own outlines start.
    first_entry: u32,
}

#[derive(Debug)]
struct Cell {
    /// One for each entry.
    wedges: Wedges,
    entries: Box<[Entry]>,
}

/// A wall, as reached by one way through the triangles.
#[derive(Clone, Copy, Debug)]
struct Entry {
    wall: Edge,
    /// How many triangles that way had entered when it met the wall's start, and its end. Where two
    /// walls are seen side by side, their ways parted at the corner that casts the shadow between
    /// them, so that corner is the one that was met sooner.
    depths: [u16; 2],
}

/// Working memory for looking up one eye.
#[derive(Default)]
pub struct Lookup {
    words: Vec<u64>,
    /// The numbers of the entries in view.
    found: Vec<u32>,
}

impl World {
    /// Spends time and up to `max_bytes` of memory now, to make polygons quicker for eyes with no
    /// range and no cone. No answer changes. The widest ground is baked first, and eyes elsewhere
    /// take the ordinary path.
    ///
    /// Doors and moving occluders keep the bake. Any other edit drops it, and so does `bake(0)`.
    ///
    /// ```
    /// use fogline::geometry::Rect;
    /// use fogline::sight::{Eye, Shape, World};
    ///
    /// let mut world = World::new([Shape::floor(Rect::new([0.0, 0.0], [9.0, 5.0]).corners())])?;
    /// let before = world.see(&Eye::at([1.0, 2.0]))?;
    /// assert!(world.bake(64 << 20).bytes <= 64 << 20);
    /// assert_eq!(world.see(&Eye::at([1.0, 2.0]))?, before);
    /// # Ok::<(), fogline::sight::SightError>(())
    /// ```
    pub fn bake(&mut self, max_bytes: usize) -> Baked {
        self.lists = None;
        self.lists = Lists::new(self, max_bytes).map(Arc::new);
        self.baked().unwrap_or_default()
    }

    /// What is [baked](Self::bake), unless nothing is or an edit has dropped it.
    pub fn baked(&self) -> Option<Baked> {
        self.lists.as_ref().map(|lists| lists.summary)
    }
}

impl Lists {
    /// `None` if not one cell fits.
    fn new(world: &World, max_bytes: usize) -> Option<Self> {
        let triangles = world.mesh.triangles.len();
        let mut bytes = size_of::<Self>() + triangles * size_of::<Home>();
        if bytes > max_bytes {
            return None;
        }
        let mesh = cells::with_gates_shut(world);
        let plots = cells::convex_plots(world, &mesh);
        let ground: f64 = plots.iter().map(|plot| plot.area).sum();
        let mut homes = vec![Home { cell: u32::MAX, first_entry: 0 }; triangles];
        let (mut cells, mut covered, mut lister) = (Vec::new(), 0.0, beam::Lister::default());
        for plot in &plots {
            let Some(cell) = lister.list(&mesh, &plot.sides) else { continue };
            let size = size_of::<Cell>() + size_of_val(&*cell.entries) + cell.wedges.bytes();
            if bytes + size > max_bytes {
                break;
            }
            for &triangle in &plot.triangles {
                let corner = mesh.segment(Edge::new(triangle, 0)).from;
                let side = plot.sides.iter().position(|&side| mesh.segment(side).from == corner)?;
                homes[triangle] = Home { cell: cells.len() as u32, first_entry: lister.first_entries[side] };
            }
            cells.push(cell);
            (bytes, covered) = (bytes + size, covered + plot.area);
            if covered >= WORTHWHILE_GROUND * ground {
                break;
            }
        }
        let summary = Baked { bytes, coverage: covered / ground };
        (!cells.is_empty()).then(|| Self { homes, cells: cells.into(), summary })
    }

    /// The spans all round an eye that is strictly inside `triangle`, exactly as the triangles would
    /// give them. `None` if the lists cannot tell.
    #[inline(always)]
    pub fn look_up<'a>(
        &self,
        mesh: &Mesh,
        triangle: usize,
        eye: Point,
        Lookup { words, found }: &mut Lookup,
        spans: &'a mut Vec<Span>,
    ) -> Option<&'a [Span]> {
        let home = self.homes[triangle];
        let Cell { wedges, entries } = self.cells.get(home.cell as usize)?;
        wedges.holding(eye, words)?;
        let found = numbers_of_bits(words, found);
        let count = found.len() / 2;
        let wall_of = |&number: &u32| entries[number as usize].wall;
        let first = found[..count].partition_point(|&number| number < home.first_entry);
        let first_wall = wall_of(found.get(first)?);
        let start = first + found[first..].iter().position(|number| wall_of(number) != first_wall)?;
        let found = found.get(start - 1..start + count)?;

        if spans.len() <= count {
            spans.resize(count + 1, Span::default());
        }
        let mut before = entries[found[0] as usize];
        let (mut corner_before, mut used, mut all_stop) = (mesh.segment(before.wall).to, 1, true);
        for &number in &found[1..] {
            let entry = entries[number as usize];
            if entry.wall == before.wall {
                // Seen on both sides of a corner that hides nothing, such as a window's.
                std::hint::cold_path();
            } else {
                let (wall, link) = (mesh.segment(entry.wall), mesh.link(entry.wall));
                let corner =
                    select_unpredictable(before.depths[1] <= entry.depths[0], &corner_before, &wall.from);
                let right = *corner - eye;
                spans[used - 1].left = right;
                let span = &mut spans[used];
                (span.right, span.link, span.wall) = (right, link, wall);
                (corner_before, used) = (wall.to, used + 1);
                all_stop &= link.stops() & !link.is_low();
            }
            before = entry;
        }
        spans[used - 1].left = spans[1].right;
        all_stop.then_some(&spans[1..used])
    }
}

/// The numbers of the bits that are set, twice over, so that a turn round them can start anywhere.
#[inline(always)]
fn numbers_of_bits<'a>(words: &[u64], numbers: &'a mut Vec<u32>) -> &'a [u32] {
    if numbers.len() < 128 * words.len() {
        numbers.resize(128 * words.len(), 0);
    }
    let mut count = 0;
    for (mut word, base) in words.iter().copied().zip((0..).step_by(64)) {
        // In fixed batches, which overshoot, because a loop of the true length is mispredicted.
        let end = count + word.count_ones() as usize;
        while count < end {
            for number in &mut numbers[count..count + 16] {
                *number = base + word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            count += 16;
        }
        count = end;
    }
    numbers.copy_within(..count, count);
    &numbers[..2 * count]
}
