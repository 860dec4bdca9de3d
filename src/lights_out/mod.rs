//! Lights Out over GF(2): rank, solutions with the fewest clicks, and worst cases.
//!
//! Pressing a cell toggles it and its orthogonal neighbours. A *quiet pattern* is a set of presses
//! that changes nothing, and the *nullity* is the number of independent ones.

mod board;
pub(crate) mod chase;
pub(crate) mod distribution;
pub(crate) mod explore;
mod fold_order;
pub(crate) mod gf2;
pub(crate) mod minimal;
pub(crate) mod parse;
pub(crate) mod rank;
mod regions;
pub(crate) mod size;
pub(crate) mod system;
pub(crate) mod worst;

pub use board::Board;
pub use explore::random_solvable;
pub use minimal::{Answer, Solution, solve};
pub use rank::{nullity, torus_nullity};
pub use size::Size;
pub use worst::{WorstCase, worst_case};
