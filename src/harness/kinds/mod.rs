//! The kinds of experiment. Each is one file that submits itself, and its line here.

pub(crate) mod all_on;
pub(crate) mod census;
pub(crate) mod claims;
pub(crate) mod clicks;
pub(crate) mod deep;
pub(crate) mod grade;
pub(crate) mod graphs;
pub(crate) mod optimum;
pub(crate) mod rank;
pub(crate) mod singular;
pub(crate) mod worst;

// What several kinds share.
pub(super) mod blocks;
mod levels;
mod puzzles;
mod sizes;
