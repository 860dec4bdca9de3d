//! Linear algebra modulo the number of states, for any puzzle.

pub(super) mod front;
pub(super) mod howell;
pub(super) mod leaves;
mod memory;
mod order;
pub(super) mod packed;
