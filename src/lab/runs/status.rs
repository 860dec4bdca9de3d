//! `status`

use crate::core::{Monitor, Result, counted, printable};
use crate::harness::row::TABLE_FILE;
use crate::harness::status::{RunFigures, RunState, RunStatus, ShardStatus};
use crate::harness::{run_dir, status};
use crate::lab::request::Request;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

/// Show how far a run directory has got
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Example:\n  lightlab status runs/rank --json")]
pub struct StatusRequest {
    /// A directory that `run` wrote to
    pub dir: PathBuf,
}

impl Request for StatusRequest {
    type Answer = RunStatus;

    fn compute(&self, monitor: &Monitor) -> Result<RunStatus> {
        let status = status::of(&self.dir)?;
        let warning = "warning: this file system has no locks, so a shard that is running shows as stopped";
        monitor.warn(run_dir::lacks_locks(&self.dir)?.then_some(warning));
        Ok(status)
    }
}

impl Display for RunStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.shards.is_empty() {
            return writeln!(
                f,
                "{TABLE_FILE} is there without a checkpoint, so `run` would compute it afresh; with its manifest, \
                 `run --extend` keeps it"
            );
        }
        writeln!(f, "spec {}", printable(self.spec.as_deref().unwrap_or_default()))?;
        self.shards.iter().filter_map(shard_line).chain(run_lines(self)).try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// To a tenth of a second under a minute, and to a second from there.
fn time(seconds: f64) -> String {
    match Duration::try_from_secs_f64(seconds.round()) {
        Ok(long) if seconds >= 60.0 => humantime::format_duration(long).to_string(),
        _ => format!("{seconds:.1}s"),
    }
}

fn shard_line(ShardStatus { shard, figures, saved_at }: &ShardStatus) -> Option<String> {
    let state = match figures.state {
        RunState::NotStarted => return None,
        RunState::Running => "running",
        RunState::Stopped => "stopped",
        RunState::Finished | RunState::Complete => "finished",
    };
    Some(format!(
        "shard {shard}: {state}, {} of {}, {}% of the estimated cost, {} in {}{}",
        figures.units_done?,
        counted(figures.units? as u64, "unit"),
        (100.0 * figures.fraction_done).floor(),
        counted(figures.rows?, "row"),
        time(figures.seconds?),
        saved_at.as_ref().map(|position| format!("; saved at {}", printable(position))).unwrap_or_default(),
    ))
}

fn run_lines(status: &RunStatus) -> Vec<String> {
    let RunFigures { state, seconds_left, most_seconds_left, .. } = status.figures;
    let count = |state| status.shards.iter().filter(|shard| shard.figures.state == state).count();
    let some = |units: Option<usize>| units.filter(|&units| units > 0);
    let is_unfinished = !matches!(state, RunState::Finished | RunState::Complete);
    let limit = status.time_limit.map(time).zip(most_seconds_left.map(time));
    let lines = [
        some(status.units_kept).map(|units| format!("{units} answers are kept from before")),
        some(status.units_bounded)
            .map(|units| format!("{units} answers are bounds, which a longer time_limit may improve")),
        seconds_left.filter(|_| is_unfinished).map(|left| match limit {
            Some((limit, most)) => format!("about {} left, and at most {most} with {limit} for each unit", time(left)),
            None => format!("about {} left", time(left)),
        }),
        Some(match state {
            RunState::Complete => format!("complete: {TABLE_FILE} is written"),
            RunState::Finished => "every shard has finished: `lightlab merge` writes the table".into(),
            _ => format!(
                "unfinished: {} of {} shards are done, and {} not started",
                count(RunState::Finished),
                status.shards.len(),
                count(RunState::NotStarted)
            ),
        }),
    ];
    lines.into_iter().flatten().collect()
}
