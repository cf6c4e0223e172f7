//! Lists the walls that can be seen through a cell's sides, and from where.
//!
//! A beam is all the lines that leave by one side and cross one run of triangles. The two that lean
//! furthest each touch a corner on both of its banks, and cross:
//!
//! ```text
//!      \    beyond    /
//!       L            R         Beyond the last edge, the beam fills the wedge between them, so an
//!          \      /            apex in that wedge splits it. Back in the cell, they bound the places
//!             ><               that one of its lines passes: those that see the last edge.
//!          /      \
//!       l ---side--- r         The new outermost line of each half runs to the apex from where a
//!      /     cell     \        taut string along the other bank would leave that bank.
//! ```

use super::wedges::{Frame, Line, Wedges};
use super::{Cell, Entry, Wall};
use crate::geometry::Point;
use crate::geometry::predicates::side;
use crate::sight::mesh::{Edge, Link, Mesh};

const RIGHT: usize = 0;
const LEFT: usize = 1;

/// A corner that has split a beam, or an end of the side.
#[derive(Clone, Copy)]
struct Post {
    at: Point,
    /// The post before it on a taut string along the right bank, and along the left. An end of the
    /// side comes after itself on its own bank.
    before: [u32; 2],
    /// The outermost line of a beam that has it as the last post on the right bank, and on the left.
    lines: [Line; 2],
}

#[derive(Clone, Copy)]
struct Beam {
    link: Link,
    /// The last post on each bank.
    posts: [u32; 2],
    /// As [`Entry::depths`], for the edge that it has come to.
    depths: [u16; 2],
}

/// Working memory for listing one cell after another.
#[derive(Default)]
pub struct Lister {
    /// The number of the first entry beyond each side of the last cell.
    pub first_entries: Vec<u32>,
    /// Every wall met so far, and the number of each triangle's edges among them.
    pub walls: Vec<Wall>,
    wall_numbers: Vec<[Option<u32>; 3]>,
    posts: Vec<Post>,
    waiting: Vec<Beam>,
    entries: Vec<Entry>,
    wedges: Vec<[Line; 2]>,
}

impl Lister {
    pub fn new(mesh: &Mesh) -> Self {
        Self { wall_numbers: vec![[None; 3]; mesh.triangles.len()], ..Self::default() }
    }

    /// `None` if the cell sees further than its numbers can hold.
    pub fn list(&mut self, mesh: &Mesh, sides: &[Edge]) -> Option<Cell> {
        let frame = Frame::around(sides.iter().map(|&side| mesh.segment(side).from));
        self.first_entries.clear();
        self.waiting.clear();
        self.entries.clear();
        self.wedges.clear();
        for &side in sides {
            self.first_entries.push(self.entries.len() as u32);
            let ends = mesh.segment(side);
            let lines = [frame.line(ends.from, ends.to)?; 2];
            self.posts.clear();
            self.posts.extend([ends.from, ends.to].map(|at| Post { at, before: [0, 1], lines }));
            self.waiting.push(Beam { link: mesh.link(side), posts: [0, 1], depths: [0; 2] });
            while let Some(beam) = self.waiting.pop() {
                self.follow(mesh, &frame, beam)?;
            }
        }
        let has_gates = self.entries.iter().any(|entry| self.walls[entry.wall as usize].link.is_low());
        Some(Cell { wedges: Wedges::new(frame, &self.wedges), entries: self.entries[..].into(), has_gates })
    }

    /// Follows the beam's right half at each split, as far as a wall. The left halves wait.
    #[inline]
    fn follow(&mut self, mesh: &Mesh, frame: &Frame, mut beam: Beam) -> Option<()> {
        let outermost = |bank: usize| {
            let post = &self.posts[beam.posts[bank] as usize];
            [self.posts[post.before[1 - bank] as usize].at, post.at]
        };
        let (right, mut left) = (outermost(RIGHT), outermost(LEFT));
        while !beam.link.stops() {
            let (apex, [right_exit, left_exit]) = mesh.step(beam.link.entry());
            let depth = beam.depths[RIGHT].max(beam.depths[LEFT]).checked_add(1)?;
            let left_half = Beam { link: left_exit, depths: [depth, beam.depths[LEFT]], ..beam };
            if side(right[0], right[1], apex) <= 0.0 {
                beam = left_half;
                continue;
            }
            (beam.link, beam.depths[LEFT]) = (right_exit, depth);
            if side(left[0], left[1], apex) < 0.0 {
                let before =
                    [self.taut::<RIGHT>(beam.posts[RIGHT], apex), self.taut::<LEFT>(beam.posts[LEFT], apex)];
                let [on_right, on_left] = before.map(|post| self.posts[post as usize].at);
                let lines = [frame.line(on_left, apex)?.flipped(), frame.line(on_right, apex)?];
                let post = self.posts.len() as u32;
                self.posts.push(Post { at: apex, before, lines });
                self.waiting.push(Beam { posts: [post, beam.posts[LEFT]], ..left_half });
                (beam.posts[LEFT], left) = (post, [on_right, apex]);
            }
        }
        let (link, edge) = (beam.link, beam.link.edge());
        let wall = *self.wall_numbers[edge.triangle()][edge.slot()].get_or_insert_with(|| {
            let ends = mesh.segment(edge);
            self.walls.push(Wall { ends: [ends.from, ends.to], link, border: link.border() });
            self.walls.len() as u32 - 1
        });
        self.entries.push(Entry { wall, depths: beam.depths });
        self.wedges.push([RIGHT, LEFT].map(|bank| self.posts[beam.posts[bank] as usize].lines[bank]));
        Some(())
    }

    /// The last post that a string along `BANK` touches, from the side to `apex`.
    #[inline(always)]
    fn taut<const BANK: usize>(&self, mut number: u32, apex: Point) -> u32 {
        loop {
            let post = &self.posts[number as usize];
            let before = post.before[BANK];
            if before == number {
                return number;
            }
            let turn = side(self.posts[before as usize].at, post.at, apex);
            if if BANK == RIGHT { turn <= 0.0 } else { turn >= 0.0 } {
                return number;
            }
            number = before;
        }
    }
}
