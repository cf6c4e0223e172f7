//! Sprite sheets, and the animations in them.

use fogline::geometry::Point;

use super::{Color, Mark};

/// An SVG drawing divided into equal cells, numbered from 0 row by row.
#[derive(Debug)]
pub struct Sheet {
    pub svg: &'static str,
    /// A cell's width and height, in the drawing's units.
    pub cell: [u32; 2],
    /// Texels to one of those units, at the finest.
    pub detail: u32,
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Sheet {
    /// One cell, upright and `width` world units wide.
    pub fn sprite(&'static self, cell: u32, center: Point, width: f64) -> Mark {
        let (half, height) =
            (Point::X * width / 2.0, width * f64::from(self.cell[1]) / f64::from(self.cell[0]));
        let sprite = Some(Sprite { sheet: self, cell, swap: None });
        Mark { sprite, ..Mark::bar(center - half, center + half, height, Color::WHITE) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub sheet: &'static Sheet,
    pub cell: u32,
    /// Every shade and tint of the first colour, which must not be grey, is drawn as that of the second.
    pub swap: Option<[Color; 2]>,
}

/// Cells in a row that are shown in turn, over and over.
#[derive(Clone, Copy)]
pub struct Reel {
    pub first: u32,
    pub cells: u32,
    /// How long each is shown: in ticks, or in whatever else drives it, such as distance walked.
    pub each: f64,
}

impl Reel {
    pub fn cell(&self, elapsed: f64) -> u32 {
        self.first + (elapsed / self.each).rem_euclid(self.cells.into()) as u32 % self.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reel_shows_each_cell_in_turn_and_starts_over() {
        let reel = Reel { first: 8, cells: 4, each: 3.0 };
        assert_eq!([0.0, 2.9, 3.0, 11.9, 12.0].map(|ticks| reel.cell(ticks)), [8, 8, 9, 11, 8]);
    }
}
