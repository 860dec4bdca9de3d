//! Finds the shortest winning walk by a plain breadth-first search.

use std::collections::HashSet;

use crate::board::Board;
use crate::game::Game;

/// The search met more states than it was allowed.
pub struct TooLarge;

/// The fewest steps that win, whatever the slots and the step limit. `None` if no walk wins.
pub fn shortest_walk(game: &Game, max_states: usize) -> Result<Option<u64>, TooLarge> {
    let board = Board::new(game);
    let commands = game.steps();
    let mut seen = HashSet::from([board.start]);
    let mut layer = vec![board.start];
    let mut steps = 0;
    while !layer.is_empty() {
        steps += 1;
        for state in std::mem::take(&mut layer) {
            for &command in &commands {
                let mut next = state;
                board.step(&mut next, command);
                if board.is_won(&next) {
                    return Ok(Some(steps));
                }
                if seen.insert(next) {
                    layer.push(next);
                }
            }
            if seen.len() > max_states {
                return Err(TooLarge);
            }
        }
    }
    Ok(None)
}
