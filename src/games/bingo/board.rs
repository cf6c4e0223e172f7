//! The board and its lines.

use rand::seq::SliceRandom;

use crate::scene::Random;

pub const SIDE: usize = 5;
pub const CELLS: usize = SIDE * SIDE;
/// The rows, the columns and the two diagonals.
pub const LINES: usize = 2 * SIDE + 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Clear,
    Green,
    Gold,
}

/// Cells are numbered row by row.
pub struct Board {
    /// The number of the fruit in each cell.
    pub fruits: [usize; CELLS],
    pub states: [State; CELLS],
}

fn lines() -> impl Iterator<Item = [usize; SIDE]> {
    let straight = (0..SIDE).flat_map(|index| [(index * SIDE, 1), (index, SIDE)]);
    let diagonal = [(0, SIDE + 1), (SIDE - 1, SIDE - 1)];
    straight.chain(diagonal).map(|(first, step)| std::array::from_fn(|index| first + index * step))
}

impl Board {
    pub fn shuffled(random: &mut Random) -> Self {
        let mut fruits = std::array::from_fn(|fruit| fruit);
        fruits.shuffle(random);
        Self { fruits, states: [State::Clear; CELLS] }
    }

    pub fn click(&mut self, cell: usize) {
        self.states[cell] = match self.states[cell] {
            State::Clear => State::Green,
            State::Green => State::Clear,
            State::Gold => State::Gold,
        };
        for line in lines() {
            if self.is_full(line) {
                line.into_iter().for_each(|cell| self.states[cell] = State::Gold);
            }
        }
    }

    pub fn full_lines(&self) -> usize {
        lines().filter(|&line| self.is_full(line)).count()
    }

    fn is_full(&self, line: [usize; SIDE]) -> bool {
        line.iter().all(|&cell| self.states[cell] != State::Clear)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn after(clicks: impl IntoIterator<Item = usize>) -> Board {
        let mut board = Board::shuffled(&mut Random::seed_from_u64(0));
        clicks.into_iter().for_each(|cell| board.click(cell));
        board
    }

    #[test]
    fn the_seed_shuffles_25_different_fruits() {
        let [mut first, again, other] =
            [1, 1, 2].map(|seed| Board::shuffled(&mut Random::seed_from_u64(seed)).fruits);
        assert!(first == again && first != other);
        first.sort();
        assert!(first.into_iter().eq(0..25));
    }

    #[test]
    fn a_click_marks_a_cell_green_or_clears_it() {
        assert_eq!([after([7]).states[7], after([7, 7]).states[7]], [State::Green, State::Clear]);
    }

    #[test]
    fn a_full_row_column_or_diagonal_turns_gold_and_stays_so() {
        for line in [[5, 6, 7, 8, 9], [3, 8, 13, 18, 23], [0, 6, 12, 18, 24], [4, 8, 12, 16, 20]] {
            assert_eq!(after(line.into_iter().skip(1)).full_lines(), 0);
            let board = after(line.into_iter().chain(line));
            assert_eq!((board.full_lines(), line.map(|cell| board.states[cell])), (1, [State::Gold; 5]));
        }
        assert_eq!(after(3..8).full_lines(), 0, "a row does not wrap");
    }

    #[test]
    fn gold_cells_count_toward_other_lines() {
        assert_eq!(after([0, 1, 2, 3, 4, 5, 10, 15, 20]).full_lines(), 2);
        assert_eq!(after(0..25).full_lines(), 12);
    }
}
