use super::console::Console;
use super::merge::{Target, announce, as_begun, finish};
use super::parse_seconds;
use super::signals::stop_on_signals;
use crate::core::{Result, counted};
use crate::formats::files::shell_word;
use crate::harness::runner::{CHECKPOINT_EVERY, RESUMABLE, Runner};
use crate::harness::shard::Shard;
use crate::harness::{Start, preview};
use std::time::Duration;

/// Run the experiment in a spec and write DIR/table.csv; the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab run experiments/rank-rectangles.toml --out runs/rank
  lightlab run wider.toml --out runs/rank --extend
  lightlab run experiments/extended/all-on-125.toml --shard 1/4 --dry-run")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Run only shard I of N, counted from 1; `merge` then writes the table
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Take a changed spec or number of shards, and keep every finished answer that still serves
    #[arg(long)]
    extend: bool,
    /// List the work units that are left to do and their estimated cost, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// How often to save the work inside a unit [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint_every: Option<Duration>,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (spec, dir) = self.target.open(console)?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let spec = if self.extend { spec } else { as_begun(spec, &dir, console)? };
        if self.dry_run {
            console.lines(preview::listing(&spec, &dir, shard, self.extend)?);
            return Ok(());
        }
        let checkpoint_every = self.checkpoint_every.unwrap_or(CHECKPOINT_EVERY);
        let stop = stop_on_signals(RESUMABLE)?;
        let start = if self.extend { Start::Extend } else { Start::Resume };
        let runner =
            Runner { spec: &spec, dir: &dir, shard, checkpoint_every, start, stop: &stop, quiet: console.quiet };
        let computed = runner.run(|note| console.caveat(note))?;
        if computed.is_none() {
            console.note("no unit was left to run");
        }
        if shard == Shard::WHOLE {
            let published = finish(&spec, &dir, console)?;
            let computed = computed.unwrap_or(0);
            if self.extend {
                console.note(format!(
                    "kept {}, and computed {computed}",
                    counted(published.rows.saturating_sub(computed), "row")
                ));
            }
            return announce(published, console);
        }
        let spec = shell_word(&self.target.spec);
        let dir = shell_word(&dir);
        console.line(format!("shard {shard} is finished; when all are, run: lightlab merge {spec} --out {dir}"));
        Ok(())
    }
}
