//! Runs experiments: specs, work units, checkpoints, shards and the finished table.

pub(crate) mod built_in;
pub(crate) mod compare;
mod experiment;
mod journal;
mod kinds;
pub(crate) mod manifest;
pub(crate) mod merge;
pub(crate) mod packs;
pub(crate) mod progress;
pub(crate) mod run_dir;
pub(crate) mod runner;
pub(crate) mod shard;
pub(crate) mod spec;
pub(crate) mod status;
