//! Solves a large puzzle of small width by dynamic programming alone, without its quiet patterns.
//!
//! A tree of a million vertices has about 100,000 of those, which would not fit the memory. Here both time and memory
//! grow only with the size of the puzzle.

use super::dynamic::DynamicProgram;
use super::model::Model;
use crate::core::{Error, Result, Stop, Stopped};
use crate::lights_out::{Board, Puzzle};

/// With fewer digits than this in all the quiet patterns, it is as quick to find them.
const MANY_DIGITS: u64 = 1 << 20;
/// A grid whose shorter side is longer has no small width, unless it has very many holes.
const MAX_NARROW_SIDE: usize = 16;
/// From this size, the elimination of a graph may be slow even if it has few quiet patterns, as that of a star is.
const MANY_VERTICES: u64 = 1 << 12;
/// The most microseconds for each cell that the program may take: with many quiet patterns, and with few.
const MOST_COST: [f64; 2] = [500.0, 50.0];

/// A minimal solution, or else the weights that show that there is none. None if the puzzle is not of this kind.
pub(crate) fn solve(puzzle: &Puzzle, board: &Board, stop: &Stop) -> Result<Option<std::result::Result<Board, Board>>> {
    let size = puzzle.size();
    let has_many = |nullity: u64| nullity * puzzle.cells() >= MANY_DIGITS;
    // A graph's board is one row.
    if size.rows.min(size.cols) > MAX_NARROW_SIDE || !has_many(puzzle.cells()) {
        return Ok(None);
    }
    // Where even the rank is over a limit, a small width is the only hope.
    let has_few = puzzle.rank_before(stop).is_ok_and(|rank| !has_many(rank.nullity() as u64));
    if has_few && !(puzzle.is_graph() && puzzle.cells() >= MANY_VERTICES) {
        return Ok(None);
    }
    let most_cost = MOST_COST[usize::from(has_few)] * puzzle.cells() as f64;
    let plan = |model: Option<Model>| model.map_or(Ok(None), |model| DynamicProgram::new(model, most_cost, stop));
    let run = |program: DynamicProgram| Ok(program.minimise(stop)?.map(|digits| Board::of_digits(size, digits)));
    let solve = || {
        let Some(program) = plan(Model::of_board(puzzle, board))? else { return Ok(None) };
        if let Some(presses) = run(program)? {
            return Ok(Some(Ok(presses)));
        }
        let Some(program) = plan(Model::of_obstructions(puzzle, board))? else { return Ok(None) };
        Ok(Some(Err(run(program)?.expect("bug: a board has neither a solution nor an obstruction"))))
    };
    let message = "the time limit passed during the dynamic programming, before there was any bound to give";
    solve().map_err(|Stopped| Error::Stopped(message.to_owned().into()))
}
