//! Linear algebra modulo the number of states, for any puzzle.

mod count;
pub(super) mod front;
pub(super) mod howell;
mod order;
pub(super) mod packed;

pub(crate) use count::Count;
pub(super) use count::prime_powers;
