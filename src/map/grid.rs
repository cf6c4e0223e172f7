//! Turns a grid of open and blocked cells into outlines, with straight runs merged.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::geometry::{Point, Rect};
use crate::sight::{Role, Shape};

const HEADINGS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Where each side of a cell starts, going round it with the cell on the left.
const SIDE_STARTS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
/// In a cell's marks, after one bit for each side that has been traced.
const REACHED: u8 = 1 << 4;

/// Solids are cut into blocks of this many cells a side. Cells far apart then cost nothing, and an
/// edit to one stays local.
const BLOCK: i32 = 64;

/// The solids that cover these cells of one unit.
pub fn solids(cells: impl IntoIterator<Item = IVec2>) -> impl Iterator<Item = Shape> {
    // A bit a cell, since a long thin map touches very many blocks.
    let mut blocks = BTreeMap::<_, Box<[u64; BLOCK as usize]>>::new();
    for cell in cells {
        let (place, within) = (cell.div_euclid(IVec2::splat(BLOCK)), cell.rem_euclid(IVec2::splat(BLOCK)));
        let rows = blocks.entry(place.to_array()).or_insert_with(|| Box::new([0; _]));
        rows[within.y as usize] |= 1 << within.x;
    }
    blocks.into_iter().flat_map(|(place, rows)| {
        let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        let open = rows[..height].iter().flat_map(|row| (0..BLOCK).map(move |column| row >> column & 1 == 1));
        let block = Grid { width: BLOCK as usize, open: open.collect() };
        let origin = (IVec2::from(place) * BLOCK).as_dvec2();
        block.patches(Role::Solid).map(move |patch| patch.mapped(|point| point + origin))
    })
}

/// Cells of one unit, row by row from the origin.
pub struct Grid {
    pub width: usize,
    pub open: Vec<bool>,
}

impl Grid {
    /// One floor for each patch of open cells that join along their sides.
    pub fn shapes(self) -> impl Iterator<Item = Shape> {
        let all = Rect::new([0.0, 0.0], [self.width as f64, (self.open.len() / self.width) as f64]);
        let no_floor =
            (!self.open.contains(&true)).then(|| Shape::floor(all.corners()).with_hole(all.corners()));
        self.patches(Role::Floor).chain(no_floor)
    }

    fn patches(self, role: Role) -> impl Iterator<Item = Shape> {
        let mut marks = vec![0u8; self.open.len()];
        (0..self.open.len()).filter_map(move |index| {
            if !self.open[index] || marks[index] != 0 {
                return None;
            }
            let first = IVec2::new((index % self.width) as i32, (index / self.width) as i32);
            Some(self.patch(role, first, &mut marks))
        })
    }

    /// `first` is in the patch's first row, so its first side is on the outer outline.
    fn patch(&self, role: Role, first: IVec2, marks: &mut [u8]) -> Shape {
        let mut patch = Shape::new(role, self.trace(first, 0, marks));
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            for (side, heading) in HEADINGS.into_iter().enumerate() {
                let neighbour = cell - heading.perp();
                if !self.is_open(neighbour) {
                    if marks[self.index(cell)] & 1 << side == 0 {
                        patch = patch.with_hole(self.trace(cell, side, marks));
                    }
                } else if marks[self.index(neighbour)] & REACHED == 0 {
                    marks[self.index(neighbour)] |= REACHED;
                    waiting.push(neighbour);
                }
            }
        }
        patch
    }

    /// Follows an outline with the open cells on the left, never squeezing between two corners.
    fn trace(&self, mut cell: IVec2, mut side: usize, marks: &mut [u8]) -> Vec<Point> {
        let mut corners = Vec::new();
        while marks[self.index(cell)] & 1 << side == 0 {
            marks[self.index(cell)] |= 1 << side;
            let ahead = cell + HEADINGS[side];
            let round_corner = ahead - HEADINGS[side].perp();
            if !self.is_open(ahead) {
                side = (side + 1) % 4;
            } else if self.is_open(round_corner) {
                (cell, side) = (round_corner, (side + 3) % 4);
            } else {
                cell = ahead;
                continue;
            }
            corners.push((cell + SIDE_STARTS[side]).as_dvec2());
        }
        corners
    }

    fn index(&self, cell: IVec2) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    fn is_open(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0
            && (cell.x as usize) < self.width
            && self.open.get(self.index(cell)) == Some(&true)
    }
}
