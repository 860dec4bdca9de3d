use super::console::Console;
use crate::core::{Result, counted, printable};
use crate::harness::row::TABLE_FILE;
use crate::harness::status::{Figures, ShardStatus, State, Status};
use crate::harness::{run_dir, status};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Show how far a run directory has got
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab status runs/rank --json")]
pub(super) struct Args {
    /// A directory that `run` wrote to
    dir: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let status = status::of(&self.dir)?;
        if run_dir::lacks_locks(&self.dir)? {
            console.caveat("warning: this file system has no locks, so a shard that is running shows as stopped");
        }
        if self.json {
            console.json(json!(status));
        } else if status.shards.is_empty() {
            console.line(format!(
                "{TABLE_FILE} is there without a checkpoint, so `run` would compute it afresh; with its manifest, \
                 `run --extend` keeps it"
            ));
        } else {
            console.line(format!("spec {}", printable(status.spec.as_deref().unwrap_or_default())));
            console.lines(status.shards.iter().filter_map(shard_line));
            console.lines(run_lines(&status));
        }
        Ok(())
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
        State::NotStarted => return None,
        State::Running => "running",
        State::Stopped => "stopped",
        State::Finished | State::Complete => "finished",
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

fn run_lines(status: &Status) -> Vec<String> {
    let Figures { state, seconds_left, most_seconds_left, .. } = status.figures;
    let count = |state| status.shards.iter().filter(|shard| shard.figures.state == state).count();
    let some = |units: Option<usize>| units.filter(|&units| units > 0);
    let is_unfinished = !matches!(state, State::Finished | State::Complete);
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
            State::Complete => format!("complete: {TABLE_FILE} is written"),
            State::Finished => "every shard has finished: `lightlab merge` writes the table".into(),
            _ => format!(
                "unfinished: {} of {} shards are done, and {} not started",
                count(State::Finished),
                status.shards.len(),
                count(State::NotStarted)
            ),
        }),
    ];
    lines.into_iter().flatten().collect()
}
