//! Solves a board of any puzzle: finds one solution and minimises it over its coset, or proves that there is none.

use super::minimal::residues;
use super::modular::front::Elimination;
use super::system::TopRowSystem;
use super::{Board, Puzzle, minimal};
use crate::core::{Job, Result, Stop};

/// What [`solve`] found.
#[derive(Debug, Clone)]
pub enum Answer {
    /// The board can be cleared.
    Solvable(Solution),
    /// This quiet pattern covers an odd number of the lights, which no press can change.
    ///
    /// On any [`Puzzle`], it is a weight for each cell. Modulo the number of states, no press changes the weighted sum
    /// of the lights, and that sum is not 0. The weights are a quiet pattern where the toggle matrix is symmetric.
    Unsolvable(Board),
}

impl Answer {
    /// The solution, if the board has one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solvable(solution) => Some(solution),
            Self::Unsolvable(_) => None,
        }
    }
}

/// The best solution found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solution {
    /// How often to press each cell.
    pub presses: Board,
    /// No solution has fewer clicks than this.
    pub lower_bound: u64,
}

impl Solution {
    /// The number of presses.
    pub fn clicks(&self) -> u64 {
        self.presses.sum()
    }

    /// Whether it is proved that no solution has fewer clicks.
    pub fn proved_minimal(&self) -> bool {
        self.clicks() == self.lower_bound
    }
}

/// Turns every light off in as few clicks as can be found. A solvable board has
/// 2^[`nullity`](super::nullity) solutions.
///
/// # Panics
/// If the board has more than two states. [`Puzzle::solve`] takes those.
///
/// ```
/// use lightlab::Stop;
/// use lightlab::lights_out::{Answer, Board, solve};
///
/// let board = Board::all_on("5x5".parse()?)?;
/// let Answer::Solvable(solution) = solve(&board, &Stop::never()) else { panic!() };
/// assert_eq!(solution.clicks(), 15);
/// assert!(solution.proved_minimal());
/// assert_eq!(board.after(&solution.presses).count(), 0);
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn solve(board: &Board, stop: &Stop) -> Answer {
    solve_plain(board, &mut Job::new(stop, &mut ()))
}

fn solve_plain(board: &Board, job: &mut Job) -> Answer {
    let system = TopRowSystem::upright(board.size());
    let mut presses = match system.solve(&board.clone().turned_to(system.size)) {
        Ok(presses) => presses,
        Err(quiet) => return Answer::Unsolvable(quiet.turned_to(board.size())),
    };
    // On the plain grid, a click toggles at most five lights.
    let lower_bound = minimal::minimise(&system, &mut presses, job).max(board.count().div_ceil(5));
    let presses = presses.turned_to(board.size());
    assert_eq!(board.after(&presses).count(), 0, "bug: a solution does not clear its board");
    Answer::Solvable(Solution { presses, lower_bound })
}

impl Puzzle {
    /// Brings every cell to 0 in as few clicks as can be found.
    ///
    /// If `stop` cuts a long elimination short, there is no solution to give, and the error is
    /// [`crate::core::Error::Stopped`].
    pub fn solve(&self, board: &Board, stop: &Stop) -> Result<Answer> {
        self.solve_in(board, &mut Job::new(stop, &mut ()))
    }

    pub(crate) fn solve_in(&self, board: &Board, job: &mut Job) -> Result<Answer> {
        self.check_fits(board)?;
        if self.is_plain() {
            return Ok(solve_plain(board, job));
        }
        let elimination = Elimination::new(self, self.states(), Some(board), job.stop)?;
        let Some(mut digits) = elimination.solution() else {
            return self.obstruction(board, job.stop).map(Answer::Unsolvable);
        };
        let (presses, lower_bound) = if self.states() == 2 {
            let mut presses = Board::of_digits(self.size(), digits);
            let lower_bound = minimal::minimise(&elimination, &mut presses, job);
            (presses, lower_bound)
        } else {
            let lower_bound = residues::minimise(&elimination, &mut digits, job);
            (Board::of_digits(self.size(), digits), lower_bound)
        };
        assert_eq!(self.after(board, &presses)?.count(), 0, "bug: a solution does not clear its board");
        Ok(Answer::Solvable(Solution { presses, lower_bound: lower_bound.max(self.counting_bound(board)) }))
    }

    /// A lower bound on the clicks. Each lit cell needs a known number of increments to reach 0, and no click supplies
    /// more of them than the press that changes the most lit cells.
    pub(crate) fn counting_bound(&self, board: &Board) -> u64 {
        let lights = board.digits();
        let steps: u64 = lights.iter().map(|&light| u64::from((self.states() - light) % self.states())).sum();
        let reach = |press| {
            let mut lit = 0;
            self.for_each_changed(press, |cell| lit += u64::from(lights[cell] > 0));
            lit
        };
        steps.div_ceil(self.each_cell().map(reach).fold(1, u64::max))
    }
}
