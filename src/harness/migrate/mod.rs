//! All that the harness knows of the runs of earlier releases.
//!
//! The first release wrote format 1. The second went on with such a run in format 2, but kept its plan: how it was cut
//! into units, and which shard had each. Both are *old* here. An old run is migrated once, when a command first writes
//! to it. Its answers are kept under their questions, and the shards that have not finished share what is left. A
//! command that only reads gets a migrated copy.

mod edition;
mod format_1;
mod journals;

pub(crate) use edition::{as_begun, corrections, corrections_of};
pub(super) use edition::{earlier_edition, is_table_of, spec_of};
pub(super) use format_1::{needs_its_spec, summary};
pub(super) use journals::{RunView, upgrade};
