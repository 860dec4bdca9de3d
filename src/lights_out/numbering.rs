//! Numbers the boards of a small puzzle.

use super::{Board, Puzzle};
use crate::core::{Result, limit};

/// The log2 of the most boards to list. The 5 x 5 grid has that many, and a quarter of them are solvable.
const MAX_LISTED_BITS: u32 = 25;

/// Writes a small board as a number, whose digits are the states of some cells, the first of them lowest.
#[derive(Clone)]
pub(crate) struct Numbering<'a> {
    pub puzzle: &'a Puzzle,
    pub(super) cells: Vec<usize>,
}

impl<'a> Numbering<'a> {
    pub fn of_all_cells(puzzle: &'a Puzzle) -> Result<Self> {
        let most = (1u32 << MAX_LISTED_BITS).ilog(puzzle.states().into());
        limit!(puzzle.cells() <= most.into(), "{puzzle} has too many boards to list; the limit is {most} cells");
        Ok(Self { puzzle, cells: puzzle.each_cell().collect() })
    }

    /// One more than the highest number.
    pub(super) fn limit(&self) -> u32 {
        u32::from(self.puzzle.states()).pow(self.cells.len() as u32)
    }

    pub fn number(&self, board: &Board) -> u32 {
        let digits = board.digits();
        let states = u32::from(self.puzzle.states());
        self.cells.iter().rev().fold(0, |number, &cell| number * states + u32::from(digits[cell]))
    }

    /// The place and the digit of each cell.
    pub fn digits(&self, number: u32) -> impl Iterator<Item = (usize, u8)> + '_ {
        let states = u32::from(self.puzzle.states());
        let rests = std::iter::successors(Some(number), move |rest| Some(rest / states));
        self.cells.iter().zip(rests).map(move |(&cell, rest)| (cell, (rest % states) as u8))
    }

    pub fn board(&self, number: u32) -> Board {
        let mut digits = vec![0; self.puzzle.size().cells() as usize];
        self.digits(number).for_each(|(cell, digit)| digits[cell] = digit);
        Board::of_digits(self.puzzle.size(), digits)
    }
}
