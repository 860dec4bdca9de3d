//! Runs one shard of a spec in a run directory.

use super::admit::{Start, admit};
use super::journal::{Header, Reader};
use super::lock::{Lock, NO_LOCKS};
use super::question::Pace;
use super::run_dir::{RunDir, journal_path};
use super::shard::{Duty, Plan, Shard};
use super::sitting::Sitting;
use super::spec::Spec;
use super::store::Store;
use super::{format_1, journal};
use crate::core::{Error, Result, Stop, failed};
use crate::formats::files::{self, cannot};
use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);
pub(crate) const RESUMABLE: &str = "the finished work is kept, and the same command resumes";

pub(crate) struct Runner<'a> {
    pub spec: &'a Spec,
    pub dir: &'a Path,
    pub shard: Shard,
    /// How often the journal is flushed to disk, and the state inside a unit is saved.
    pub checkpoint_every: Duration,
    pub start: Start,
    pub stop: &'a Stop,
    pub quiet: bool,
}

impl<'a> Runner<'a> {
    /// Finishes the shard, and says how many rows this call computed, if any unit was left to run.
    pub fn run(&self, note: impl FnMut(String)) -> Result<Option<u64>> {
        let (_lock, file, plan, store) = self.open(note)?;
        let mut seen = HashSet::new();
        // Two points of a grid may ask the same question.
        let duties: Vec<Duty> = plan.duties(self.shard).filter(|duty| seen.insert(duty.unit.key)).collect();
        let pending: Vec<Duty> = duties.iter().copied().filter(|duty| store.held(duty.unit).is_none()).collect();
        let can_help = self.shard.of > 1 && self.spec.kind.pace == Pace::Divisible;
        if pending.is_empty() && !can_help {
            return Ok(None);
        }
        let sitting = Sitting::begin(self, file, store, &duties).map_err(resumable)?;
        let outcome = sitting.work_through(&pending);
        if outcome.is_ok() && can_help {
            // This shard's own work is done, so an interruption from here on fails nothing.
            let _ = sitting.help(&plan);
        }
        let outcome = sitting.error.get().cloned().map_or(outcome, Err);
        let ended = sitting.end(outcome.is_ok());
        match outcome.and(ended) {
            Ok(()) => Ok((!pending.is_empty()).then(|| sitting.computed_rows.load(Relaxed))),
            Err(error @ Error::Input(_)) => Err(error),
            Err(error) => Err(resumable(error)),
        }
    }

    /// The shard's lock and its journal, ready for more records, with the plan and what is known.
    fn open(&self, mut note: impl FnMut(String)) -> Result<(Lock, File, Plan<'a>, Store)> {
        let spec = self.spec;
        let shard = self.shard;
        let path = journal_path(self.dir, self.shard);
        let dir = RunDir::lock(self.dir)?;
        if !dir.lock.is_real && shard.of > 1 {
            note(NO_LOCKS.into());
        } else if !dir.lock.is_real {
            note("warning: this file system has no locks, so take care to start this run only once at a time".into());
        }
        admit(&dir, spec, shard.of, self.start)?.into_iter().for_each(note);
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
                let header = Header::new(spec, shard, format_1::began_as(&journals));
                cut_to(0).and_then(|()| journal::append(&mut file, &header, &[])).map_err(cannot("write", &path))?;
                files::sync_directory_of(&path)?;
            }
        }
        drop(dir);
        let mut store = if self.start == Start::Afresh { Store::new(spec) } else { Store::open(spec, self.dir, [])? };
        // Other shards matter only where they may have shared in a unit.
        let others = journals.iter().filter(|_| spec.kind.pace == Pace::Divisible).map(|journal| journal.place());
        others.chain([(shard, &*path)]).try_for_each(|(shard, path)| store.follow(path, Some(shard)))?;
        let length =
            store.log(shard).ok_or_else(|| failed!("{} changed while it was being read", path.display()))?.length;
        cut_to(length).map_err(|cause| resumable(cannot("write", &path)(cause)))?;
        Ok((lock, file, format_1::plan(spec, shard.of, &journals), store))
    }
}

pub(super) fn resumable(error: Error) -> Error {
    failed!("{error}; {RESUMABLE}")
}
