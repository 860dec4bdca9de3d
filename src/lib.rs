//! Exhaustive, citable answers for two puzzles.

mod control;
mod error;
mod input;
pub mod lightbot;
pub mod lights_out;

pub use control::Stop;
pub use error::{Error, Result};
