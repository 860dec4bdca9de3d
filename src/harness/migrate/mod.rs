//! All that the harness knows of the runs of earlier releases: their columns, what their specs meant, and format 1.
//!
//! The first release wrote that format. The second went on with such a run in format 2, but kept its plan: how it was
//! cut into units, and which shard had each. Both are *old* here. An old run is migrated once, when a command first
//! writes to it. It then has today's units, and its header lists the shard of each.

mod columns;
mod edition;
mod format_1;
mod journals;

pub(super) use columns::{GainedColumns, fingerprinted, with_gained_cells};
pub(crate) use edition::{as_begun, corrections, corrections_of};
pub(super) use edition::{as_then_read, earlier_edition, is_table_of, spec_of};
pub(super) use format_1::{needs_its_spec, summary};
pub(super) use journals::{RunView, upgrade};
