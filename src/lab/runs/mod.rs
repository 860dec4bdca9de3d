//! The verbs that run specs, and read their tables.

mod claims;
mod compare;
mod export;
mod init;
mod merge;
#[cfg(feature = "report")]
mod plot;
#[cfg(feature = "report")]
mod report;
mod reproduce;
mod run;
mod status;
mod table;

pub use crate::harness::claims::ClaimVerdict;
pub use crate::harness::kinds::claims::ClaimRow;
pub use crate::harness::preview::{PendingUnit, Preview};
pub use crate::harness::publish::WrittenTable;
pub use crate::harness::status::{RunFigures, RunState, RunStatus, ShardStatus};
pub use crate::harness::table::compare::Comparison;
pub use table::PartialOption;

super::request::verbs! {
    Reproduce(reproduce::ReproduceRequest),
    Run(run::RunRequest),
    Status(status::StatusRequest),
    Merge(merge::MergeRequest),
    Export(export::ExportRequest),
    #[cfg(feature = "report")]
    Plot(plot::PlotRequest),
    #[cfg(feature = "report")]
    Report(report::ReportRequest),
    Compare(compare::CompareRequest),
    Claims(claims::ClaimsRequest),
    Init(init::InitRequest),
}
