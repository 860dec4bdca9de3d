//! The layout of a run directory, and who may write to it.
//!
//! A process holds a lock on its shard's journal for as long as it runs. Looking over the journals,
//! adding one and merging happen under one more lock, for the whole directory.

use super::journal::{Header, Reader};
use super::manifest;
use super::shard::Shard;
use super::spec::Spec;
use crate::error::{Result, invalid, require};
use crate::files::{self, cannot};
use crate::table::{Schema, TABLE_FILE};
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const CHECKPOINT_DIR: &str = "checkpoint";

/// A run directory, locked until this is dropped.
pub(super) struct RunDir<'a> {
    pub path: &'a Path,
    _lock: File,
}

pub(crate) fn checkpoint_dir(dir: &Path) -> PathBuf {
    dir.join(CHECKPOINT_DIR)
}

pub(super) fn journal_path(dir: &Path, shard: Shard) -> PathBuf {
    checkpoint_dir(dir).join(format!("shard-{}-of-{}.journal", shard.number, shard.of))
}

/// Where the state inside a journal's unfinished unit is saved.
pub(super) fn state_path(journal: &Path) -> PathBuf {
    journal.with_extension("state")
}

/// Whether a live process holds the journal.
pub(super) fn is_running(journal: &Path) -> bool {
    File::open(journal).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl<'a> RunDir<'a> {
    pub fn lock(path: &'a Path) -> Result<Self> {
        files::create_dir(&checkpoint_dir(path))?;
        let lock_path = checkpoint_dir(path).join("lock");
        // Reading is enough for `status` in a directory that is not ours.
        let lock = File::options()
            .create(true)
            .append(true)
            .open(&lock_path)
            .or_else(|refusal| File::open(&lock_path).map_err(|_| refusal));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(cannot("lock", &lock_path))?;
        Ok(Self { path, _lock: lock })
    }

    /// Every journal that has a header, by shard.
    pub fn journals(&self) -> Result<Vec<(Header, PathBuf)>> {
        let dir = checkpoint_dir(self.path);
        let mut journals = Vec::new();
        for entry in fs::read_dir(&dir).map_err(cannot("list", &dir))? {
            let path = entry.map_err(cannot("list", &dir))?.path();
            if path.extension().is_some_and(|extension| extension == "journal") {
                journals.extend(Reader::open(&path, 0)?.header()?.map(|header| (header, path)));
            }
        }
        journals.sort_by(|a, b| (a.0.shard, &a.1).cmp(&(b.0.shard, &b.1)));
        Ok(journals)
    }

    /// Refuses a directory that holds the work of another spec, or of another split into shards.
    pub fn check_is_for(&self, spec: &Spec, shards: usize) -> Result<()> {
        let dir = self.path.display();
        let remedy = format!("choose another --out, or delete {dir} to start again");
        for (header, _) in self.journals()? {
            require!(
                header.fingerprint == spec.fingerprint,
                "{dir} holds a run of `{}` with another spec or other levels; restore those to resume it, {remedy}",
                header.spec
            );
            let of = header.shard.of;
            let how = if of == 1 { "without --shard".into() } else { format!("with --shard I/{of}") };
            require!(of == shards, "{dir} holds a run that was started {how}; resume it the same way, {remedy}");
        }
        let same_spec = manifest::recorded(self.path).is_none_or(|recorded| recorded.fingerprint == spec.fingerprint);
        let same_kind = first_line(&self.path.join(TABLE_FILE))
            .is_none_or(|header| Schema::of(&header) == Some(spec.experiment.schema()));
        require!(same_spec && same_kind, "{dir} holds the table of another spec; {remedy}");
        Ok(())
    }

    /// Opens and locks a shard's journal.
    pub fn claim(&self, shard: Shard) -> Result<File> {
        let path = journal_path(self.path, shard);
        let file = File::options().create(true).append(true).open(&path).map_err(cannot("open", &path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(self.busy(shard)),
            Err(TryLockError::Error(cause)) => Err(cannot("lock", &path)(cause)),
        }
    }

    pub fn busy(&self, shard: Shard) -> crate::Error {
        invalid!(
            "another process is running shard {shard} in {}; wait for it or stop it, or choose another --out",
            self.path.display()
        )
    }

    /// Forgets the work done so far. The table stays until a new one replaces it.
    pub fn forget(&self) -> Result<()> {
        let journals = self.journals()?;
        if let Some((header, _)) = journals.iter().find(|(_, path)| is_running(path)) {
            return Err(self.busy(header.shard));
        }
        let stale = journals.into_iter().flat_map(|(_, path)| [state_path(&path), path]);
        for path in stale.filter(|path| path.exists()) {
            fs::remove_file(&path).map_err(cannot("remove", &path))?;
        }
        Ok(())
    }
}

fn first_line(path: &Path) -> Option<String> {
    let mut line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(4096)).read_until(b'\n', &mut line).ok()?;
    Some(String::from_utf8_lossy(&line).into())
}
