//! Exhaustive, citable answers for two puzzles.
//!
//! - [`lightbot`] finds the fewest blocks that win a level, and proves that no fewer do.
//! - [`lights_out`] finds the rank of any board, its minimal solutions and its worst case.
//! - [`lab`] has every verb of the command line, as a typed request with a typed answer.
//!
//! Searches run on the current [rayon] pool, and give the same answer on any number of threads.
//! A [`Stop`] cuts one short, and its result then says that it is only a bound.
//!
//! The default feature `report` adds figures and reports to `lab`. The engines need none of it.

// Some of what the rooms export serves only the report.
#![cfg_attr(not(feature = "report"), allow(dead_code, unused_imports))]

mod cli;
mod core;
mod formats;
mod harness;
pub mod lab;
pub mod lightbot;
pub mod lights_out;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "report")]
mod report;

#[doc(hidden)]
pub use crate::cli::run as run_command_line;
pub use crate::core::{Error, ErrorKind, Event, Message, Monitor, Progress, Result, Stop, thread_pool};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use crate::harness::fuzz;
