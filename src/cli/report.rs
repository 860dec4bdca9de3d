use super::console::Console;
use crate::error::Result;
use crate::report;
use std::path::{Path, PathBuf};

/// Rebuild the figures, paper tables and index.html of a directory from its CSV files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab report results --parquet")]
pub(super) struct Args {
    /// A run directory, or a directory of run directories
    dir: PathBuf,
    /// Also write each table as Parquet, beside its CSV
    #[arg(long)]
    parquet: bool,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        write(&self.dir, &report::find_runs(&self.dir)?, self.parquet, console)
    }
}

pub(super) fn write(dir: &Path, runs: &[PathBuf], parquet: bool, console: &mut Console) -> Result<()> {
    let summary = console.busy("report", || report::write(dir, runs, parquet))?;
    console.lines(summary);
    Ok(())
}
