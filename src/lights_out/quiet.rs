//! The quiet patterns of any puzzle, and what the searches for two states need of them.

use super::Board;
use super::modular::front::Swept;
use super::puzzle::Puzzle;
use super::regions::{Patterns, QUICK_CELLS};
use super::size::Size;
use super::system::{TopRowSystem, Upright};
use crate::core::{Result, Stop, limit};

/// The most cells in a list of patterns or of solutions.
const MAX_LISTED_CELLS: u64 = 10_000_000;

/// A basis of the quiet patterns of a puzzle with two states.
pub(crate) trait Basis: Sync {
    fn size(&self) -> Size;

    fn holes(&self) -> Option<&Board>;

    fn nullity(&self) -> usize;

    /// Up to 64 of the patterns.
    fn chosen(&self, chosen: &[usize]) -> Patterns;

    /// The cells that lie in some quiet pattern. None if time runs out on a large puzzle.
    fn live_cells(&self, stop: &Stop) -> Option<Board>;

    /// Only the plain grid is searched by parity classes.
    fn as_plain(&self) -> Option<&TopRowSystem>;

    fn cells(&self) -> u64 {
        self.size().cells() - self.holes().map_or(0, Board::count)
    }
}

impl Basis for TopRowSystem {
    fn size(&self) -> Size {
        self.size()
    }

    fn holes(&self) -> Option<&Board> {
        None
    }

    fn nullity(&self) -> usize {
        self.quiet_tops.len()
    }

    fn chosen(&self, chosen: &[usize]) -> Patterns {
        Patterns::Tops(chosen.iter().map(|&index| self.quiet_tops[index].clone()).collect())
    }

    fn live_cells(&self, _: &Stop) -> Option<Board> {
        Some(self.live_cells())
    }

    fn as_plain(&self) -> Option<&TopRowSystem> {
        Some(self)
    }
}

impl Basis for Swept<'_> {
    fn size(&self) -> Size {
        self.puzzle.size()
    }

    fn holes(&self) -> Option<&Board> {
        self.puzzle.holes()
    }

    fn nullity(&self) -> usize {
        self.multiples().count()
    }

    fn chosen(&self, chosen: &[usize]) -> Patterns {
        Patterns::Columns(self.patterns(chosen))
    }

    fn live_cells(&self, stop: &Stop) -> Option<Board> {
        let mut is_live = vec![0; self.size().cells() as usize];
        for ((_, words), chases) in self.all_patterns().zip(0..) {
            if chases * self.size().cells() > QUICK_CELLS / 4 && stop.requested() {
                return None;
            }
            is_live.iter_mut().zip(words).for_each(|(is_live, word)| *is_live |= u8::from(word != 0));
        }
        Some(Board::of_digits(self.size(), is_live))
    }

    fn as_plain(&self) -> Option<&TopRowSystem> {
        None
    }
}

/// Turns a board from the orientation of a [`Basis`] to the puzzle's.
pub(super) type Turn<'a> = &'a dyn Fn(Board) -> Board;

/// A quiet pattern that others are made of.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Generator {
    /// The presses, which change nothing.
    pub presses: Board,
    /// Take each generator from 0 to one less than this many times, and every quiet pattern comes up once. With a
    /// prime number of states, it is that number.
    pub multiples: u8,
}

impl Puzzle {
    pub(super) fn with_basis<T>(&self, stop: &Stop, work: impl FnOnce(&dyn Basis, Turn) -> T) -> Result<T> {
        self.check_holdable()?;
        if self.is_plain() {
            let upright = Upright::new(self.size());
            return Ok(work(&upright.system, &|board| upright.turn(board)));
        }
        Ok(work(&Swept::new(self, 2, None, stop)?, &|board| board))
    }

    /// The patterns that all quiet ones are sums of, if they have at most 10^7 cells in all.
    pub fn quiet_patterns(&self) -> Result<Vec<Generator>> {
        self.quiet_patterns_before(&Stop::never())
    }

    fn quiet_patterns_before(&self, stop: &Stop) -> Result<Vec<Generator>> {
        self.check_holdable()?;
        let nullity = self.rank_before(stop)?.nullity();
        limit!(
            nullity as u64 * self.size().cells() <= MAX_LISTED_CELLS,
            "the {nullity} quiet patterns of {self} are over the limit of {MAX_LISTED_CELLS} cells in all"
        );
        if self.is_plain() {
            let upright = Upright::new(self.size());
            let patterns = upright.system.quiet_patterns().map(|pattern| upright.turn(pattern));
            return Ok(patterns.map(|presses| Generator { presses, multiples: 2 }).collect());
        }
        let swept = Swept::new(self, self.states(), None, stop)?;
        let mut patterns = Vec::new();
        for (count, words) in swept.all_patterns() {
            patterns.extend((0..count).map(|lane| self.board_of(|cell| swept.modulus.digit(words[cell], lane))));
        }
        Ok(patterns
            .into_iter()
            .zip(swept.multiples())
            .map(|(presses, multiples)| Generator { presses, multiples })
            .collect())
    }

    /// Refuses a puzzle whose boards have too many solutions to list.
    pub(crate) fn check_solutions_are_listable(&self) -> Result<()> {
        let count = self.rank()?.count;
        limit!(
            count.bits().exp2().round() as u64 <= MAX_LISTED_CELLS / self.size().cells(),
            "the {} solutions of a board of {self} are over the limit of {MAX_LISTED_CELLS} cells in all",
            count.powers()
        );
        Ok(())
    }

    /// Every set of presses that does what `presses` does, from the fewest clicks up, if they have at most 10^7 cells
    /// in all.
    pub fn all_solutions(&self, presses: &Board) -> Result<Vec<Board>> {
        self.all_solutions_before(presses, &Stop::never())
    }

    pub(crate) fn all_solutions_before(&self, presses: &Board, stop: &Stop) -> Result<Vec<Board>> {
        self.check_fits(presses)?;
        self.check_solutions_are_listable()?;
        let mut solutions = vec![presses.digits()];
        for Generator { presses, multiples } in self.quiet_patterns_before(stop)? {
            let pattern = presses.digits();
            for earlier in 0..solutions.len() * usize::from(multiples - 1) {
                solutions.push(solutions[earlier].iter().zip(&pattern).map(|(a, b)| (a + b) % self.states()).collect());
            }
        }
        solutions
            .sort_by_cached_key(|digits| (digits.iter().map(|&digit| u64::from(digit)).sum::<u64>(), digits.clone()));
        Ok(solutions.into_iter().map(|digits| Board::of_digits(self.size(), digits)).collect())
    }

    /// For a board that has no solution: weights whose sum over the lights is not 0, and which no press changes. They
    /// are a quiet pattern of the transposed puzzle.
    pub(super) fn obstruction(&self, board: &Board, stop: &Stop) -> Result<Board> {
        let transposed = self.transposed();
        let lights = board.digits();
        let swept = Swept::new(&transposed, self.states(), None, stop)?;
        let modulus = swept.modulus;
        let weights = swept.all_patterns().find_map(|(_, words)| {
            let terms = words.iter().zip(&lights).map(|(&word, &light)| modulus.times(word, light));
            let (lane, _) = modulus.entries(&[terms.fold(0, |sum, term| modulus.plus(sum, term))]).next()?;
            Some(self.board_of(|cell| modulus.digit(words[cell], lane)))
        });
        let weights = weights.expect("bug: a board has neither a solution nor an obstruction");
        assert_eq!(transposed.lit_by(&weights)?.count(), 0, "bug: a press changes an obstruction");
        Ok(weights)
    }
}
