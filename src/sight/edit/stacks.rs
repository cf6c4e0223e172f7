//! Pieces that lie on each other. Where many ends are within rounding, every wall there is sent through
//! them all, and a few places hold thousands of pieces.

use std::collections::HashMap;

use super::node::{Cut, Piece, ascending};
use crate::geometry::key;
use crate::geometry::predicates::by_position;

/// Pieces, grouped by where they lie.
pub struct Stacks {
    /// One piece for each stack. It is new if any in the stack is.
    pub tops: Vec<Piece>,
    /// The numbers of each stack's pieces.
    members: Vec<Vec<usize>>,
}

impl Stacks {
    pub fn of(pieces: &[Piece]) -> Self {
        let (mut numbers, mut tops, mut members) = (HashMap::new(), Vec::new(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            let stack = *numbers.entry(place(piece)).or_insert_with(|| {
                tops.push(*piece);
                members.push(Vec::new());
                tops.len() - 1
            });
            tops[stack].is_new |= piece.is_new;
            members[stack].push(index);
        }
        Self { tops, members }
    }

    /// From cuts in the tops to the same cuts in every piece.
    pub fn share(&self, mut cuts: Vec<Cut>) -> impl Iterator<Item = Cut> {
        cuts.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(by_position(a.1, b.1)));
        cuts.dedup();
        cuts.into_iter()
            .flat_map(|(stack, point)| self.members[stack].iter().map(move |&index| (index, point)))
    }
}

fn place(piece: &Piece) -> [[u64; 2]; 2] {
    let line = ascending(piece.segment);
    [line.from, line.to].map(key)
}
