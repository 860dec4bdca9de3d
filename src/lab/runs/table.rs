//! How a verb opens the table of a run.

use crate::core::{Monitor, Result};
use crate::harness::table::Table;
use std::path::Path;

/// Whether a run has to be finished.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct PartialOption {
    /// Take the finished rows of a run that is unfinished, or still going
    #[arg(long)]
    pub partial: bool,
}

impl PartialOption {
    /// The table, with a warning if it is not the one that its run wrote.
    pub(super) fn open(self, path: &Path, monitor: &Monitor) -> Result<(Table, Option<String>)> {
        let table = Table::open(path, self.partial)?.stopped_by(monitor.stop());
        let warning = monitor.busy("reading", || table.check())?;
        Ok((table, warning))
    }
}
