//! Runs one shard of a spec in a run directory.

use super::admit::{Start, admit};
use super::journal::{self, Header, Reader};
use super::kind::Scheduling;
use super::lock::{Lock, NO_LOCKS};
use super::plan::{Duty, Plan};
use super::run_dir::{RunDir, journal_path, migration_of};
use super::store::Store;
use super::worker::{Runner, Worker};
use crate::core::{Error, ErrorKind, Result, failed};
use crate::formats::files::{self, cannot};
use std::collections::HashSet;
use std::fs::File;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);
pub(crate) const RESUMABLE: &str = "the finished work is kept, and the same command resumes";

impl<'a> Runner<'a> {
    /// Finishes the shard, and says how many rows this call computed, if any unit was left to run.
    pub fn run(&self, start: Start) -> Result<Option<u64>> {
        let (_lock, file, plan, store) = self.open(start)?;
        let mut seen = HashSet::new();
        // Two points of a grid may ask the same question.
        let duties: Vec<Duty> = plan.duties(self.shard).filter(|duty| seen.insert(duty.unit.key)).collect();
        let pending: Vec<Duty> = duties.iter().copied().filter(|duty| store.stored(duty.unit).is_none()).collect();
        let can_help = self.shard.of > 1 && self.spec.kind.scheduling == Scheduling::Divisible;
        if pending.is_empty() && !can_help {
            return Ok(None);
        }
        let worker = Worker::begin(self, file, store, &duties).map_err(resumable)?;
        let outcome = worker.work_through(&pending);
        if outcome.is_ok() && can_help {
            // This shard's own work is done, so an interruption from here on fails nothing.
            let _ = worker.help(&plan);
        }
        let outcome = worker.error.get().cloned().map_or(outcome, Err);
        let ended = worker.end(outcome.is_ok());
        match outcome.and(ended) {
            Ok(()) => Ok((!pending.is_empty()).then(|| worker.computed_rows.load(Relaxed))),
            Err(error @ Error::Input(_)) => Err(error),
            Err(error) => Err(resumable(error)),
        }
    }

    /// The shard's lock and its journal, ready for more records, with the plan and what is known.
    fn open(&self, start: Start) -> Result<(Lock, File, Plan<'a>, Store)> {
        let spec = self.spec;
        let shard = self.shard;
        let path = journal_path(self.dir, self.shard);
        let dir = RunDir::lock(self.dir)?;
        let alone = "warning: this file system has no locks, so take care to start this run only once at a time";
        self.monitor.warn((!dir.lock.is_real).then_some(if shard.of > 1 { NO_LOCKS } else { alone }));
        self.monitor.warn(admit(&dir, spec, shard.of, start)?);
        let journals = dir.journals()?;
        let lock = dir.claim(shard)?;
        let mut file = File::options().create(true).append(true).open(&path).map_err(cannot("open", &path))?;
        // On Windows, a handle that appends cannot shorten its file.
        let cut_to = |length| File::options().write(true).open(&path)?.set_len(length);
        match Reader::open(&path, 0)?.header()? {
            Some(header) if header.shard != shard => {
                let path = path.display();
                let other = header.shard;
                return Err(failed!("{path} holds shard {other}; give the file back its name, or delete it"));
            }
            Some(_) => {}
            None => {
                let header = Header::new(spec, shard, migration_of(&journals).cloned());
                cut_to(0).and_then(|()| journal::append(&mut file, &header, &[])).map_err(cannot("write", &path))?;
                files::sync_directory_of(&path)?;
            }
        }
        drop(dir);
        // In a migrated run, any shard may have rows of this one's units.
        let sharing = if migration_of(&journals).is_some() { &journals[..] } else { &[] };
        let mut store = if start == Start::Afresh { Store::new(spec) } else { Store::open(spec, self.dir, sharing)? };
        // Other shards matter only where they may have shared in a unit.
        let others = journals
            .iter()
            .filter(|_| spec.kind.scheduling == Scheduling::Divisible)
            .map(|journal| (journal.header.shard, &*journal.path));
        others.chain([(shard, &*path)]).try_for_each(|(shard, path)| store.follow(path, Some(shard)))?;
        let length =
            store.log(shard).ok_or_else(|| failed!("{} changed while it was being read", path.display()))?.length;
        cut_to(length).map_err(|cause| resumable(cannot("write", &path)(cause)))?;
        Ok((lock, file, Plan::new(spec, shard.of, &journals), store))
    }
}

pub(super) fn resumable(error: Error) -> Error {
    let kind = if error.kind() == ErrorKind::Other { ErrorKind::Unfinished } else { error.kind() };
    failed!("{error}; {RESUMABLE}").of_kind(kind)
}
