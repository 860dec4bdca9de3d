use super::console::Console;
use super::merge::{Target, announce};
use super::parse_seconds;
use crate::control::Stop;
use crate::error::{Result, failed};
use crate::files::shell_word;
use crate::harness::merge::merge;
use crate::harness::runner::{CHECKPOINT_EVERY, Runner};
use crate::harness::shard::Shard;
use crate::harness::spec::Spec;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::time::Duration;

/// Run the experiment in a spec and write DIR/table.csv; the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab run experiments/rank-rectangles.toml --out runs/rank
  lightlab run experiments/overnight/all-on-78.toml --shard 1/4 --dry-run")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Run only shard I of N, counted from 1; `merge` then writes the table
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// List the work units and their estimated cost, and run nothing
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
        spec.experiment.left_out().iter().for_each(|reason| console.note(format!("left out: {reason}")));
        if self.dry_run {
            list_units(&spec, shard, console);
            return Ok(());
        }
        let checkpoint_every = self.checkpoint_every.unwrap_or(CHECKPOINT_EVERY);
        let stop = stop_on_signals()?;
        let ran = Runner {
            spec: &spec,
            dir: &dir,
            shard,
            checkpoint_every,
            afresh: false,
            stop: &stop,
            quiet: console.quiet,
        }
        .run()?;
        if ran == 0 {
            console.note("no unit was left to run");
        }
        if shard == Shard::WHOLE {
            return announce(merge(&spec, &dir)?, console);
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

fn list_units(spec: &Spec, shard: Shard, console: &mut Console) {
    let units = shard.units(&spec.units);
    let cost = |unit: usize| spec.units[unit].cost as f64;
    let total: f64 = (0..spec.units.len()).map(cost).sum();
    console.line("  unit  est. share  work");
    console.lines(
        units
            .iter()
            .map(|&unit| format!("{:>6}  {:>9.3}%  {}", unit + 1, 100.0 * cost(unit) / total, spec.units[unit].label)),
    );
    let share = 100.0 * units.iter().fold(0.0, |sum, &unit| sum + cost(unit)) / total;
    console.line(format!(
        "shard {shard} of {} has {} of the {} units, and {share:.1}% of the estimated cost",
        spec.kind,
        units.len(),
        spec.units.len()
    ));
}
