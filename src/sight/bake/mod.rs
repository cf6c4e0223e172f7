//! Baking: work done once, so that a query only has to pick its walls from a list.
//!
//! The open ground is cut into convex cells. Each cell lists, in order round it, every wall that can
//! be seen from anywhere in it, with the wedge of places that see it. The walls whose wedges hold the
//! eye are the very walls that sight would have reached through the triangles, in the same order.

mod beam;
mod cells;
mod lookup;
mod wedges;

use std::sync::Arc;

pub use lookup::Lookup;

use super::mesh::{Edge, Link};
use super::{Border, World};
use crate::geometry::Point;
use wedges::Wedges;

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
    walls: Box<[Wall]>,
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
#[repr(align(64))]
struct Cell {
    /// One for each entry.
    wedges: Wedges,
    entries: Box<[Entry]>,
    /// Whether any of its walls may let sight through.
    has_gates: bool,
}

/// One side of a wall. These lie closer together in memory than the triangles do.
#[derive(Clone, Copy, Debug)]
struct Wall {
    ends: [Point; 2],
    /// A gate is marked as low.
    link: Link,
    border: Border,
}

/// A wall, as reached by one way through the triangles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    wall: u32,
    /// How many triangles that way had entered when it met the wall's start, and its end. Where two
    /// walls are seen side by side, their ways parted at the corner that casts the shadow between
    /// them, so that corner is the one that was met sooner. If they tie, it is one corner.
    depths: [u16; 2],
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
        // The lists are shared between clones, which takes two counters.
        let mut bytes = size_of::<(Self, [usize; 2])>() + triangles * size_of::<Home>();
        if bytes > max_bytes {
            return None;
        }
        let mesh = cells::with_gates_shut(world);
        let plots = cells::convex_plots(world, &mesh);
        let ground: f64 = plots.iter().map(|plot| plot.area).sum();
        let mut homes = vec![Home { cell: u32::MAX, first_entry: 0 }; triangles];
        let (mut cells, mut covered, mut lister) = (Vec::new(), 0.0, beam::Lister::new(&mesh));
        let mut wall_count = 0;
        for plot in &plots {
            let Some(cell) = lister.list(&mesh, &plot.sides) else { continue };
            let new_walls = &lister.walls[wall_count..];
            let size = size_of::<Cell>()
                + size_of_val(&*cell.entries)
                + cell.wedges.bytes()
                + size_of_val(new_walls);
            if bytes + size > max_bytes {
                break;
            }
            for &triangle in &plot.triangles {
                let corner = mesh.segment(Edge::new(triangle, 0)).from;
                let side = plot.sides.iter().position(|&side| mesh.segment(side).from == corner)?;
                homes[triangle] = Home { cell: cells.len() as u32, first_entry: lister.first_entries[side] };
            }
            cells.push(cell);
            (bytes, covered, wall_count) = (bytes + size, covered + plot.area, lister.walls.len());
        }
        let summary = Baked { bytes, coverage: covered / ground };
        (!cells.is_empty()).then(|| Self {
            homes,
            cells: cells.into(),
            walls: lister.walls[..wall_count].into(),
            summary,
        })
    }
}
