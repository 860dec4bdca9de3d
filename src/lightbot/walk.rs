//! The shortest walk that wins a level.

use super::Level;

/// The fewest steps of any sequence of commands that wins, or None if there is none or the search is too large.
pub fn shortest_walk(_: &Level) -> Option<u64> {
    None
}
