//! How far a run directory has got.

use super::journal;
use super::run_dir::{RunDir, checkpoint_dir, is_running};
use super::runner::SavedState;
use crate::error::{Result, require};
use crate::input::text::printable;
use crate::table::TABLE_FILE;
use indicatif::HumanDuration;
use std::path::Path;
use std::time::Duration;

/// One line for each shard, and one for the whole run.
pub(crate) fn describe(path: &Path) -> Result<Vec<String>> {
    let has_table = path.join(TABLE_FILE).is_file();
    let journals = if checkpoint_dir(path).is_dir() {
        let dir = RunDir::lock(path)?;
        dir.journals()?.into_iter().map(|(header, journal)| (header, is_running(&journal), journal)).collect()
    } else {
        Vec::new()
    };
    let Some((first, ..)) = journals.first() else {
        require!(
            has_table,
            "{} is not a run directory: it has neither a checkpoint nor a {TABLE_FILE}",
            path.display()
        );
        return Ok(vec![format!("{TABLE_FILE} is there without a checkpoint, so `run` would compute it afresh")]);
    };
    let mut lines = vec![format!("spec {}", printable(&first.spec))];
    let mut finished = 0;
    for (header, running, journal) in &journals {
        let done = journal::contents(journal)?;
        let is_finished = done.units.len() >= header.units;
        finished += usize::from(is_finished);
        let state = match (is_finished, running) {
            (true, _) => "finished",
            (false, true) => "running",
            (false, false) => "stopped",
        };
        let percent = if is_finished { 100.0 } else { (100.0 * done.cost / header.cost).floor() };
        let inside = SavedState::read(journal).filter(|saved| done.units.iter().all(|&(unit, _)| unit != saved.unit));
        lines.push(format!(
            "shard {}: {state}, {} of {} units, {percent}% of the estimated cost, {} rows in {}{}",
            header.shard,
            done.units.len(),
            header.units,
            done.rows,
            HumanDuration(Duration::try_from_secs_f64(done.seconds).unwrap_or_default()),
            inside.map(|saved| format!("; saved at {}", printable(&saved.position))).unwrap_or_default(),
        ));
    }
    let shards = first.shard.of;
    lines.push(match (finished >= shards, has_table) {
        (true, true) => format!("complete: {TABLE_FILE} is written"),
        (true, false) => "every shard has finished: `lightlab merge` writes the table".into(),
        _ => format!(
            "unfinished: {finished} of {shards} shards are done, and {} not started",
            shards.saturating_sub(journals.len())
        ),
    });
    Ok(lines)
}
