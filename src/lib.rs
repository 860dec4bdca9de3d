//! Exhaustive, citable answers for two puzzles.
//!
//! - [`lightbot`] finds the fewest blocks that win a level, and proves that no fewer do.
//! - [`lights_out`] finds the rank of any board, its minimal solutions and its worst case.
//!
//! Searches run on the current [rayon] pool, and give the same answer on any number of threads.
//! A [`Stop`] cuts one short, and its result then says that it is only a bound.
//!
//! The default feature `report` adds figures and reports to the command line. The library needs
//! none of it.

mod claims;
mod cli;
mod columns;
mod control;
mod error;
mod files;
mod formats;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod harness;
mod input;
mod lean;
pub mod lightbot;
pub mod lights_out;
mod page;
mod reading;
#[cfg(feature = "report")]
mod report;
mod sources;
mod table;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use control::Stop;
pub use error::{Error, Result};
