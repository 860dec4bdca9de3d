use super::console::Console;
use crate::error::{Result, failed};
use crate::harness::merge::merge;
use crate::harness::publish::Published;
use crate::harness::spec::Spec;
use std::path::{Path, PathBuf};

/// Join the finished shards of a spec into DIR/table.csv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab merge experiments/rank-rectangles.toml --out runs/rank")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
}

/// A spec and its run directory.
#[derive(clap::Args)]
pub(super) struct Target {
    /// A TOML spec; `lightlab init` writes some to start from
    pub spec: PathBuf,
    /// The run directory [default: runs/ and the spec's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Target {
    pub fn open(&self) -> Result<(Spec, PathBuf)> {
        let default = || Path::new("runs").join(self.spec.file_stem().unwrap_or_default());
        Ok((Spec::read(&self.spec)?, self.out.clone().unwrap_or_else(default)))
    }
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (spec, dir) = self.target.open()?;
        announce(merge(&spec, &dir)?, console)
    }
}

pub(super) fn announce(published: Published, console: &mut Console) -> Result<()> {
    console.line(format!("wrote {} rows to {}", published.rows, published.table.display()));
    review(published, console)
}

/// Tells of anything unusual about a new table, and fails if a check within it did.
pub(super) fn review(published: Published, console: &mut Console) -> Result<()> {
    if let Some(aside) = &published.set_aside {
        console.note(format!("the table that was there differs, and is kept as {}", aside.display()));
    }
    if let [first, ..] = &published.missing_files[..] {
        console.caveat(format!(
            "{} files, such as {first}, were not beside the table that their rows were kept from; only a run into a new \
             directory makes them again",
            published.missing_files.len()
        ));
    }
    if published.failures.is_empty() { Ok(()) } else { Err(failed!("{}", published.failures.join("\n"))) }
}
