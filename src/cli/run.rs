use super::console::Console;
use super::merge::{Target, announce};
use super::parse_seconds;
use crate::control::Stop;
use crate::error::{Result, failed};
use crate::files::{parent, shell_word};
use crate::harness::Start;
use crate::harness::merge::merge;
use crate::harness::runner::{CHECKPOINT_EVERY, Runner};
use crate::harness::shard::{Plan, Shard};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::time::Duration;

/// Run the experiment in a spec and write DIR/table.csv; the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab run experiments/rank-rectangles.toml --out runs/rank
  lightlab run wider.toml --out runs/rank --extend
  lightlab run experiments/overnight/all-on-78.toml --shard 1/4 --dry-run")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Run only shard I of N, counted from 1; `merge` then writes the table
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Take a changed spec or number of shards, and keep every finished answer that still serves
    #[arg(long)]
    extend: bool,
    /// List all the work units of the spec and their estimated cost, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// How often to save the work inside a unit [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint_every: Option<Duration>,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (spec, dir) = self.target.open()?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        spec.left_out.iter().for_each(|reason| console.note(format!("left out: {reason}")));
        if self.dry_run {
            console.lines(Plan::new(&spec, shard.of).listing(shard));
            return Ok(());
        }
        let checkpoint_every = self.checkpoint_every.unwrap_or(CHECKPOINT_EVERY);
        let stop = stop_on_signals()?;
        let start = if self.extend { Start::Extend(parent(&self.target.spec)) } else { Start::Resume };
        let runner =
            Runner { spec: &spec, dir: &dir, shard, checkpoint_every, start, stop: &stop, quiet: console.quiet };
        let computed = runner.run(|note| console.note(note))?;
        if computed.is_none() {
            console.note("no unit was left to run");
        }
        if shard == Shard::WHOLE {
            let (published, computed) = (merge(&spec, &dir)?, computed.unwrap_or(0));
            if self.extend {
                console.note(format!("kept {} rows, and computed {computed}", published.rows.saturating_sub(computed)));
            }
            return announce(published, console);
        }
        let (spec, dir) = (shell_word(&self.target.spec), shell_word(&dir));
        console.line(format!("shard {shard} is finished; when all are, run: lightlab merge {spec} --out {dir}"));
        Ok(())
    }
}

/// A first SIGINT or SIGTERM asks the run to stop, and a second ends the process at once.
pub(super) fn stop_on_signals() -> Result<Stop> {
    let stop = Stop::never();
    for signal in [SIGINT, SIGTERM] {
        let exit_if_asked_before = flag::register_conditional_shutdown(signal, 1, Arc::clone(stop.flag()));
        exit_if_asked_before
            .and_then(|_| flag::register(signal, Arc::clone(stop.flag())))
            .map_err(|cause| failed!("cannot handle signals: {cause}"))?;
    }
    Ok(stop)
}
