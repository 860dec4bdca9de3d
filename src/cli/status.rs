use super::console::Console;
use crate::error::Result;
use crate::harness::status::describe;
use std::path::PathBuf;

/// Show how far a run directory has got
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab status runs/rank")]
pub(super) struct Args {
    /// A directory that `run` wrote to
    dir: PathBuf,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        console.lines(describe(&self.dir)?);
        Ok(())
    }
}
