//! One process's work on a shard: what its threads share, and all that it writes.

use super::estimate::Estimate;
use super::journal::{self, Entry, Record};
use super::key::Key;
use super::manifest::Process;
use super::plan::Duty;
use super::run_dir::{journal_path, state_path};
use super::saved::{Reached, Saved, read_states};
use super::shard::Shard;
use super::spec::Spec;
use super::store::Store;
use crate::core::{Error, Monitor, Progress, Result, Step, Stop, lock};
use crate::formats::files::{self, cannot};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The shard of a spec that a process is to run, and where.
pub(crate) struct Runner<'a> {
    pub spec: &'a Spec,
    pub dir: &'a Path,
    pub shard: Shard,
    /// How often the journal is flushed to disk, and the state inside a unit is saved.
    pub checkpoint_every: Duration,
    pub monitor: &'a Monitor,
}

pub(super) struct Worker<'a> {
    pub runner: &'a Runner<'a>,
    pub stop: Stop,
    pub store: Mutex<Store>,
    /// The first thing that went wrong. It stops every thread.
    pub error: OnceLock<Error>,
    pub computed_rows: AtomicU64,
    path: PathBuf,
    started: Instant,
    /// The journal, and when it was last flushed to disk.
    journal: Mutex<(File, Instant)>,
    /// The lines of the `.state` file.
    states: Mutex<BTreeMap<Key, String>>,
    estimate: Mutex<Estimate>,
    step: Step<'a>,
}

impl<'a> Worker<'a> {
    pub fn begin(runner: &'a Runner, file: File, store: Store, duties: &[Duty]) -> Result<Self> {
        let mut estimate = Estimate::new(runner.spec.time_limit);
        for &duty in duties {
            estimate.add(duty);
            match (store.stored(duty.unit), store.reached(duty.unit, runner.shard)) {
                (Some(_), _) => estimate.finish(duty),
                (None, Some(reached)) => estimate.reach(duty, reached),
                (None, None) => {}
            }
        }
        let step = runner.monitor.step(&runner.spec.source.name, "rows");
        step.report(Progress { fraction: estimate.fraction(), is_baseline: true, ..Progress::default() });
        let worker = Self {
            runner,
            stop: runner.monitor.stop().inner(),
            store: Mutex::new(store),
            error: OnceLock::new(),
            computed_rows: AtomicU64::new(0),
            path: journal_path(runner.dir, runner.shard),
            started: Instant::now(),
            journal: Mutex::new((file, Instant::now())),
            states: Mutex::default(),
            estimate: Mutex::new(estimate),
            step,
        };
        // The `.state` file is about to be written anew, so what it holds moves to the journal.
        for state in read_states(&state_path(&worker.path)) {
            worker.write(&Record { at: state.at, entry: Entry::Saved(state.saved) }, &[])?;
        }
        worker.record(Entry::Started(Process::now(runner.shard)), &[])?;
        worker.sync()?;
        worker.remove_states();
        Ok(worker)
    }

    pub fn end(&self, is_finished: bool) -> Result<()> {
        self.record(Entry::Ended(is_finished), &[])?;
        self.sync()?;
        if lock(&self.states).is_empty() {
            self.remove_states();
        }
        Ok(())
    }

    pub fn record(&self, entry: Entry, rows: &[u8]) -> Result<()> {
        self.write(&Record { at: self.started.elapsed().as_secs_f64(), entry }, rows)
    }

    fn write(&self, record: &Record, rows: &[u8]) -> Result<()> {
        let frame = journal::frame(record, rows);
        let is_due = {
            let (file, synced) = &mut *lock(&self.journal);
            file.write_all(frame.as_bytes())
                .and_then(|()| file.write_all(rows))
                .map_err(cannot("write", &self.path))?;
            synced.elapsed() >= self.runner.checkpoint_every
        };
        if is_due { self.sync() } else { Ok(()) }
    }

    pub fn sync(&self) -> Result<()> {
        let (file, synced) = &mut *lock(&self.journal);
        *synced = Instant::now();
        file.sync_data().map_err(cannot("write", &self.path))
    }

    pub fn save_state(&self, saved: Saved) -> Result<()> {
        let key = saved.key;
        let line = saved.into_line(self.started.elapsed().as_secs_f64());
        let mut states = lock(&self.states);
        states.insert(key, line);
        files::publish(&state_path(&self.path), states.values().map(String::as_str).collect::<String>().as_bytes())
    }

    /// The journal now has all that a unit's line held.
    pub fn drop_state(&self, key: Key) {
        lock(&self.states).remove(&key);
    }

    fn remove_states(&self) {
        // There is a file only if some unit was long.
        let _ = fs::remove_file(state_path(&self.path));
    }

    /// Learns what every shard has written since the last look.
    pub fn refresh(&self) -> Result<()> {
        let mut store = lock(&self.store);
        let journals = Shard::all(self.runner.shard.of).map(|shard| (shard, journal_path(self.runner.dir, shard)));
        journals.filter(|(_, path)| path.exists()).try_for_each(|(shard, path)| store.follow(&path, Some(shard)))
    }

    /// Takes the outcome of work that has no caller to return it to. An error stops every thread.
    pub fn check<T>(&self, outcome: Result<T>) -> Option<T> {
        let stop_all = |error| {
            self.error.get_or_init(|| error);
            self.stop.raise();
        };
        outcome.map_err(stop_all).ok()
    }

    /// Shows where a unit stands. The duty is none if the unit is another shard's.
    pub fn show(&self, duty: Option<Duty>, reached: &Reached, is_finished: bool) {
        let mut estimate = lock(&self.estimate);
        match duty {
            Some(duty) if is_finished => estimate.finish(duty),
            Some(duty) => estimate.reach(duty, reached),
            None => {}
        }
        self.step.report(Progress {
            detail: &reached.position,
            fraction: estimate.fraction(),
            count: self.computed_rows.load(Relaxed),
            most_seconds_left: estimate.most_seconds_left(),
            is_baseline: false,
        });
    }
}
