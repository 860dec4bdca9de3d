//! Runs experiments. A spec asks questions, a journal stores each answer under its question, and
//! the table is those answers in the spec's order. So resuming, extending and reading early are lookups.

// What is asked.
pub(crate) mod built_in;
pub(crate) mod claims;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grid;
mod key;
pub(crate) mod kind;
pub(crate) mod kinds;
mod layout;
mod question;
pub(crate) mod row;
pub(crate) mod shard;
pub(crate) mod spec;
pub(crate) mod standing;
pub(crate) mod table;

// What is stored.
mod admit;
mod import;
mod journal;
mod lock;
pub(crate) mod manifest;
pub(crate) mod migrate;
pub(crate) mod run_dir;
mod saved;
mod store;

// Running.
mod estimate;
mod keeper;
mod plan;
pub(crate) mod preview;
pub(crate) mod runner;
mod schedule;
mod worker;

// What comes out.
pub(crate) mod assemble;
pub(crate) mod merge;
pub(crate) mod publish;
pub(crate) mod status;

pub(crate) use admit::Start;
pub(crate) use estimate::seconds_left;
pub(crate) use grid::{DEFAULT, in_words, or_default, tag};
pub(crate) use worker::Runner;
