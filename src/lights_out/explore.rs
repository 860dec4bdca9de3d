//! Lists and draws solvable boards.

use super::Board;
use super::gf2::bits;
use super::puzzle::Puzzle;
use super::size::Size;
use super::spread::Spread;
use crate::core::{Result, Stop, limit};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The 5 x 5 grid has so many boards, and a quarter of them are solvable.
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

/// The boards that no quiet pattern of the transposed puzzle shows to be unsolvable, in ascending order.
pub(crate) fn solvable_by_algebra<'a>(numbering: &'a Numbering) -> Result<impl Iterator<Item = u32> + 'a> {
    let states = u32::from(numbering.puzzle.states());
    let quiet = numbering.puzzle.transposed().quiet_patterns()?;
    let quiet: Vec<_> = quiet.iter().map(|one| (numbering.number(&one.presses), one.presses.digits())).collect();
    let obstructs = move |board: u32, (mask, weights): &(u32, Vec<u8>)| match states {
        2 => bits::odd_overlap(board.into(), (*mask).into()),
        _ => numbering.digits(board).map(|(cell, digit)| u32::from(digit * weights[cell])).sum::<u32>() % states != 0,
    };
    Ok((0..numbering.limit()).filter(move |&board| !quiet.iter().any(|pattern| obstructs(board, pattern))))
}

/// The solvable boards in the order of their fewest clicks.
pub(crate) fn solvable_by_spreading(numbering: &Numbering) -> Vec<u32> {
    Spread::new(numbering.clone(), &Stop::never()).expect("nothing stops it").layers.concat()
}

/// Whether spreading and algebra list the same boards.
pub(crate) fn listings_agree(numbering: &Numbering) -> Result<bool> {
    let mut reached = solvable_by_spreading(numbering);
    reached.sort_unstable();
    Ok(solvable_by_algebra(numbering)?.eq(reached))
}

/// A solvable board, drawn uniformly. The same seed gives the same board.
pub fn random_solvable(size: Size, seed: u64) -> Result<Board> {
    Puzzle::plain(size).random_solvable(seed)
}

impl Puzzle {
    /// A solvable board, drawn uniformly. The same seed gives the same board.
    pub fn random_solvable(&self, seed: u64) -> Result<Board> {
        self.check_holdable()?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        if self.is_plain() {
            return self.lit_by(&Board::random(self.size(), &mut random));
        }
        self.lit_by(&self.board_of(|_| random.random_range(0..self.states())))
    }
}
