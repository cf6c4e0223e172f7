//! Shows how sight works, over the picture.

use fogline::geometry::{Point, Rect, ring_edges};
use fogline::sight::{Visibility, World};

use crate::scene::{Color, Mark};

/// More marks than this would only blot the picture out.
const MOST_MARKS: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overlays {
    pub rays: bool,
    pub corners: bool,
    /// The triangles that sight travels through.
    pub cells: bool,
    /// The triangles that the mesher makes.
    pub triangles: bool,
    /// How many of those fall on each pixel, in place of the picture.
    pub overdraw: bool,
}

impl Overlays {
    pub fn draw(
        &self,
        world: &World,
        views: &[Visibility],
        triangles: impl Iterator<Item = [Point; 3]>,
        shown: Rect,
        marks: &mut Vec<Mark>,
    ) {
        let wires = |corners: [Point; 3], color: Color| {
            let mut sides = ring_edges(&corners);
            [(); 3]
                .map(|()| sides.next().unwrap_or_default())
                .map(|side| Mark::line(side.from, side.to, 0.0, color))
        };
        if self.cells {
            let cells = world.open_triangles().filter(|cell| Rect::around(*cell).overlaps(&shown));
            marks.extend(
                cells.flat_map(|cell| wires(cell, Color::hex(0x7fa8ff).with_alpha(0.2))).take(MOST_MARKS),
            );
        }
        if self.triangles {
            let color = Color::hex(0x3dffa0).with_alpha(0.5);
            marks.extend(triangles.flat_map(|triangle| wires(triangle, color)).take(MOST_MARKS));
        }
        let corners = || {
            let pairs = views
                .iter()
                .flat_map(|view| view.corners().iter().map(|&corner| (view.eye().position, corner)));
            pairs.take(MOST_MARKS)
        };
        if self.rays {
            marks.extend(
                corners()
                    .map(|(eye, corner)| Mark::line(eye, corner, 0.0, Color::hex(0xffe14d).with_alpha(0.7))),
            );
        }
        if self.corners {
            marks.extend(
                corners().map(|(_, corner)| Mark::disc(corner, 0.0, Color::hex(0xff4d6d)).at_least(2.5)),
            );
        }
    }
}
