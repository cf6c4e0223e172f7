//! The open ground, cut along a grid into convex pieces that no wall passes through.

use std::ops::Range;

use glam::{I64Vec2, UVec2};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use crate::fog::mesh::Cropper;
use crate::geometry::{Point, Rect, ring_area, ring_edges};
use crate::sight::{Ground, World};

/// Joining pieces takes the square of their number, and in a cell this busy it gains little.
const MOST_JOINED: usize = 48;

type Ring = SmallVec<[Point; 8]>;

/// Square cells whose lines pass through the origin.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Grid {
    pub cell: f64,
    pub first: I64Vec2,
    pub size: UVec2,
}

impl Grid {
    /// It grows in blocks of cells, so that a small change to `area` gives the same grid.
    pub fn over(area: Rect, cell: f64) -> Self {
        const BLOCK: f64 = 4.0;
        let [first, end] = [(area.min / (cell * BLOCK)).floor(), (area.max / (cell * BLOCK)).floor() + 1.0];
        Self { cell, first: (first * BLOCK).as_i64vec2(), size: ((end - first) * BLOCK).as_uvec2() }
    }

    fn corner(&self, cell: UVec2) -> Point {
        (self.first + cell.as_i64vec2()).as_dvec2() * self.cell
    }

    /// The first and the last cell that `area` overlaps, if it overlaps any.
    #[inline]
    fn cells_under(&self, area: &Rect) -> Option<[UVec2; 2]> {
        let whole = Rect { min: self.corner(UVec2::ZERO), max: self.corner(self.size) };
        let cell = |point: Point| ((point - whole.min) / self.cell).as_uvec2().min(self.size - 1);
        whole.overlaps(area).then(|| [area.min, area.max].map(cell))
    }
}

/// A piece while it is being cut and joined.
#[derive(Clone)]
struct Cutting {
    ring: Ring,
    /// The numbers of the triangles that it has parts of, and of those that it must not join.
    triangles: SmallVec<[usize; 4]>,
    fenced_from: SmallVec<[usize; 4]>,
}

pub struct Piece {
    pub bounds: Rect,
    corners: Range<u32>,
}

/// Pieces are numbered cell by cell, so those under a row of cells have one range of numbers.
#[derive(Default)]
pub struct Pieces {
    /// What they were cut from.
    source: (u64, Grid),
    pub all: Vec<Piece>,
    corners: Vec<Point>,
    /// The number of each cell's first piece, and then the number of pieces.
    starts: Vec<u32>,
}

impl Pieces {
    /// Cuts them again, unless the walls and the grid are as they were.
    pub fn cut(&mut self, world: &World, grid: Grid) {
        if std::mem::replace(&mut self.source, (world.layout(), grid)) == (world.layout(), grid) {
            return;
        }
        let mut rows = vec![Vec::new(); grid.size.y as usize];
        for triangle in world.ground() {
            if let Some([first, last]) = grid.cells_under(&Rect::around(triangle.corners)) {
                rows[first.y as usize..=last.y as usize].iter_mut().for_each(|row| row.push(triangle));
            }
        }
        let rows: Vec<_> = rows
            .par_iter()
            .enumerate()
            .map(|(row, triangles)| cut_row(grid, row as u32, triangles))
            .collect();
        self.all.clear();
        self.corners.clear();
        self.starts.clear();
        for cell in rows.iter().flatten() {
            self.starts.push(self.all.len() as u32);
            for Cutting { ring, .. } in cell {
                let start = self.corners.len() as u32;
                self.corners.extend(ring);
                self.all.push(Piece {
                    bounds: Rect::around(ring.iter().copied()),
                    corners: start..self.corners.len() as u32,
                });
            }
        }
        self.starts.push(self.all.len() as u32);
    }

    /// Its outline, turning left.
    #[inline]
    pub fn ring(&self, piece: &Piece) -> &[Point] {
        &self.corners[piece.corners.start as usize..piece.corners.end as usize]
    }

    /// The numbers of the pieces in the cells under `area`, row by row.
    #[inline]
    pub fn under(&self, area: &Rect) -> impl Iterator<Item = Range<u32>> + use<'_> {
        let grid = self.source.1;
        grid.cells_under(area).into_iter().flat_map(move |[first, last]| {
            let start = move |column: u32, row: u32| self.starts[(row * grid.size.x + column) as usize];
            (first.y..=last.y).map(move |row| start(first.x, row)..start(last.x + 1, row))
        })
    }
}

/// The pieces of each cell in a row.
fn cut_row(grid: Grid, row: u32, triangles: &[Ground]) -> Vec<Vec<Cutting>> {
    let between = |from: u32, to: u32| {
        Rect::new(grid.corner(UVec2::new(from, row)), grid.corner(UVec2::new(to, row + 1)))
    };
    let (mut cells, mut cropper) = (vec![Vec::new(); grid.size.x as usize], Cropper::default());
    for triangle in triangles {
        let strip = Ring::from_slice(cropper.crop(&triangle.corners, &between(0, grid.size.x)));
        let Some([first, last]) = grid.cells_under(&Rect::around(strip.iter().copied())) else { continue };
        for column in first.x..=last.x {
            let mut ring = Ring::from_slice(cropper.crop(&strip, &between(column, column + 1)));
            ring.dedup();
            ring.truncate(ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last()));
            if ring.len() > 2 && ring_area(&ring) > 0.0 {
                let fenced_from = triangle.fenced_from.into_iter().flatten().collect();
                cells[column as usize].push(Cutting {
                    ring,
                    triangles: smallvec![triangle.number],
                    fenced_from,
                });
            }
        }
    }
    cells.iter_mut().filter(|cell| cell.len() <= MOST_JOINED).for_each(join_all);
    cells
}

/// Joins neighbours for as long as that leaves them convex, with no shape between them. Fewer pieces
/// are less to test and draw.
fn join_all(cell: &mut Vec<Cutting>) {
    let mut kept = 0;
    while kept < cell.len() {
        let is_fenced =
            |other: &Cutting| other.triangles.iter().any(|number| cell[kept].fenced_from.contains(number));
        let partner = (kept + 1..cell.len())
            .filter(|&other| !is_fenced(&cell[other]))
            .find_map(|other| Some((other, joined(&cell[kept].ring, &cell[other].ring)?)));
        match partner {
            Some((other, union)) => {
                let (other, kept) = (cell.swap_remove(other), &mut cell[kept]);
                kept.ring = union;
                kept.triangles.extend(other.triangles);
                kept.fenced_from.extend(other.fenced_from);
            }
            None => kept += 1,
        }
    }
    // Only on a grid line can a corner in line with its neighbours go without opening a crack.
    for Cutting { ring, .. } in cell {
        let around = |index: usize| [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
        let turns =
            |[before, corner, after]: &[Point; 3]| !(before.cmpeq(*corner) & corner.cmpeq(*after)).any();
        *ring = (0..ring.len()).map(around).filter(turns).map(|[_, corner, _]| corner).collect();
    }
}

/// The union of two convex rings, if they share an edge and it is convex too.
fn joined(a: &Ring, b: &Ring) -> Option<Ring> {
    let shared = |(index, edge): (usize, crate::geometry::Segment)| {
        Some((index, ring_edges(b).position(|other| other == edge.reversed())?))
    };
    let (in_a, in_b) = ring_edges(a).enumerate().find_map(shared)?;
    let rest = |ring: &Ring, edge: usize| {
        (1..ring.len()).map(|step| ring[(edge + step) % ring.len()]).collect::<Ring>()
    };
    let union: Ring = rest(a, in_a).into_iter().chain(rest(b, in_b)).collect();
    let turns_left = |index: usize| {
        let [before, corner, after] = [union.len() - 1, 0, 1].map(|step| union[(index + step) % union.len()]);
        (corner - before).perp_dot(after - corner) >= 0.0
    };
    (turns_left(0) && turns_left(a.len() - 1)).then_some(union)
}
