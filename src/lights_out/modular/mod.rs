//! Linear algebra modulo the number of states, for any puzzle.

mod count;
pub(super) mod front;
pub(super) mod howell;
pub(super) mod leaves;
mod order;
pub(super) mod packed;
mod room;

pub(crate) use count::Count;
pub(super) use count::prime_powers;
