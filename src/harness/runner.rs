//! Runs the units of one shard, and records each in the journal as it finishes.

use super::experiment::{Output, Work};
use super::journal::{self, Entry, Finished, Header};
use super::manifest::Sitting;
use super::progress::Progress;
use super::run_dir::{RunDir, journal_path, state_path};
use super::shard::Shard;
use super::spec::Spec;
use crate::control::{Position, Stop};
use crate::error::{Error, Result, failed};
use crate::files::{self, cannot};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub(crate) const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Runner<'a> {
    pub spec: &'a Spec,
    pub dir: &'a Path,
    pub shard: Shard,
    /// How often the journal is flushed to disk, and the state inside a unit is saved.
    pub checkpoint_every: Duration,
    /// Whether to forget the work that the directory holds.
    pub afresh: bool,
    pub stop: &'a Stop,
    pub quiet: bool,
}

/// The state of the search inside an unfinished unit.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedState {
    format: u32,
    fingerprint: String,
    pub unit: usize,
    pub position: String,
    seconds: f64,
    state: Value,
}

impl SavedState {
    /// A state that cannot be read costs only the work inside its unit.
    pub fn read(journal: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(state_path(journal)).ok()?).ok()
    }
}

impl Runner<'_> {
    /// Finishes the shard, and says how many of its units this call ran.
    pub fn run(&self) -> Result<usize> {
        let units = self.shard.units(&self.spec.units);
        let cost = |unit: usize| self.spec.units[unit].cost as f64;
        let total_cost = units.iter().copied().map(cost).sum();
        let path = self.journal_path();
        let mut file = self.open_journal(units.len(), total_cost)?;
        let done = journal::contents(&path)?;
        let remaining = &units[done.units.len().min(units.len())..];
        let unwritable = |cause| resumable(cannot("write", &path)(cause));
        file.set_len(done.length).map_err(unwritable)?;
        if remaining.is_empty() {
            return Ok(0);
        }
        journal::append(&mut file, &Entry::Started(Sitting::now(self.shard)), &[]).map_err(unwritable)?;

        let progress = Progress::new(&self.spec.name, "rows", self.quiet);
        progress.resume_at(done.cost / total_cost);
        let (mut cost_done, mut rows, mut synced) = (done.cost, 0, Instant::now());
        for &unit in remaining {
            let cost = cost(unit);
            let show = |detail: &str, part: f64| progress.set(detail, (cost_done + part * cost) / total_cost, rows);
            let (output, seconds) = self.run_unit(unit, &show)?;
            let Output { rows: new_rows, files, failures } = output;
            let finished = Finished { unit, rows: new_rows.count, cost, seconds, files, failures };
            journal::append(&mut file, &Entry::Finished(finished), &new_rows.bytes).map_err(unwritable)?;
            if synced.elapsed() >= self.checkpoint_every {
                file.sync_data().map_err(unwritable)?;
                synced = Instant::now();
            }
            (cost_done, rows) = (cost_done + cost, rows + new_rows.count);
        }
        file.sync_data().map_err(unwritable)?;
        // There is a state only if some unit was long.
        let _ = fs::remove_file(state_path(&path));
        Ok(remaining.len())
    }

    fn journal_path(&self) -> PathBuf {
        journal_path(self.dir, self.shard)
    }

    /// The shard's journal, locked, with its header written.
    fn open_journal(&self, units: usize, cost: f64) -> Result<File> {
        let (spec, path) = (self.spec, self.journal_path());
        let dir = RunDir::lock(self.dir)?;
        dir.check_is_for(spec, self.shard.of)?;
        if self.afresh {
            dir.forget()?;
        }
        let mut file = dir.claim(self.shard)?;
        match journal::Reader::open(&path, 0)?.header()? {
            Some(header) if header.shard != self.shard => Err(failed!(
                "{} holds shard {}; give the file back its name, or delete it",
                path.display(),
                header.shard
            )),
            Some(_) => Ok(file),
            None => {
                let header = Header {
                    format: journal::FORMAT,
                    spec: spec.name.clone(),
                    fingerprint: spec.fingerprint.clone(),
                    shard: self.shard,
                    units,
                    cost,
                };
                file.set_len(0)
                    .and_then(|()| journal::append(&mut file, &header, &[]))
                    .map_err(cannot("write", &path))?;
                Ok(file)
            }
        }
    }

    /// The unit's output, and the seconds spent on it in this process and earlier ones.
    fn run_unit(&self, unit: usize, show: &(dyn Fn(&str, f64) + Sync)) -> Result<(Output, f64)> {
        let (fingerprint, label) = (&self.spec.fingerprint, &self.spec.units[unit].label);
        let (journal, interval, stop) = (self.journal_path(), self.checkpoint_every, self.stop);
        let saved = SavedState::read(&journal)
            .filter(|saved| (saved.format, &saved.fingerprint, saved.unit) == (journal::FORMAT, fingerprint, unit));
        let spent_before =
            saved.as_ref().and_then(|saved| Duration::try_from_secs_f64(saved.seconds).ok()).unwrap_or_default();
        let started = Instant::now();
        let seconds = || spent_before.as_secs_f64() + started.elapsed().as_secs_f64();
        let (mut last_saved, mut save_error) = (started, None);
        let mut report = |at: Position, state: &dyn Fn() -> Value| {
            let position = format!("{label}, {at}");
            show(&position, if at.is_last { at.fraction() } else { 0.0 });
            if last_saved.elapsed() >= interval || stop.interrupted() {
                let saved = SavedState {
                    format: journal::FORMAT,
                    fingerprint: fingerprint.clone(),
                    unit,
                    position,
                    seconds: seconds(),
                    state: state(),
                };
                if let Err(error) =
                    files::publish(&state_path(&journal), &serde_json::to_vec(&saved).expect("states are plain data"))
                {
                    save_error = Some(error);
                    stop.flag().store(true, Relaxed);
                }
                last_saved = Instant::now();
            }
        };
        show(label, 0.0);
        let mut work = Work {
            stop: stop.or_after(self.spec.time_limit.map(|limit| limit.saturating_sub(spent_before))),
            output: Output::default(),
            saved_state: saved.map(|saved| saved.state),
            report: &mut report,
        };
        self.spec.experiment.run(unit, &mut work).map_err(|error| error.at(label))?;
        let output = work.output;
        if stop.interrupted() {
            return Err(resumable(save_error.unwrap_or_else(|| failed!("interrupted at {label}"))));
        }
        Ok((output, seconds()))
    }
}

pub(super) fn resumable(error: Error) -> Error {
    failed!("{error}; the finished work is kept, and the same command resumes")
}
