//! Runs the real binary, as a user or a script would.

mod bad_input;
mod bot;
mod claims;
mod compare;
mod compatibility;
mod export;
mod extend;
mod grids;
mod lights;
#[cfg(feature = "report")]
mod report;
#[cfg(unix)]
mod resume;
mod sandbox;
#[cfg(unix)]
mod shards;
mod sweeps;
