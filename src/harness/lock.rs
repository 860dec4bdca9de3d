//! Locks that a process loses when it dies.
//!
//! Each is a file that holds nothing, as on Windows a lock would keep even its owner from reading by another handle.
//! Some cluster file systems have no locks. There every lock is granted, and says that it is not real.

use crate::core::Result;
use crate::formats::files::{cannot, patiently};
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

pub(super) const NO_LOCKS: &str = "warning: this file system has no locks, so lightlab cannot tell whether a shard is \
    running. Start each shard once, and let no two start an --extend together. Or else mount it with locks (on Lustre, \
    -o flock), or give each shard its own --out and copy the journals into one checkpoint/ before `merge`";

pub(super) struct Lock {
    _file: Option<File>,
    pub is_real: bool,
}

impl Lock {
    /// Waits for its turn.
    pub fn wait(path: &Path) -> Result<Self> {
        let file = open(path).map_err(cannot("lock", path))?;
        Self::granted(file.lock(), file, path)
    }

    /// Waits until no writer has it. The lock is a shared one, as NFS gives no other on a file that is open for
    /// reading.
    pub fn wait_to_read(path: &Path) -> Result<Self> {
        match File::open(path) {
            // A writer makes the file before all else, so none is at work.
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Self { _file: None, is_real: true }),
            opened => {
                opened.map_err(cannot("lock", path)).and_then(|file| Self::granted(file.lock_shared(), file, path))
            }
        }
    }

    /// None if another process has it.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        let file = open(path).map_err(cannot("lock", path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            outcome => Self::granted(outcome.map_err(Into::into), file, path).map(Some),
        }
    }

    fn granted(outcome: io::Result<()>, file: File, path: &Path) -> Result<Self> {
        match outcome {
            Err(cause) if !lacks_locks(&cause) => Err(cannot("lock", path)(cause)),
            outcome => Ok(Self { _file: Some(file), is_real: outcome.is_ok() }),
        }
    }
}

/// Asking takes the lock for a moment, which must not meet another process's [`Lock::take`].
pub(super) fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn open(path: &Path) -> io::Result<File> {
    patiently(|| File::options().create(true).truncate(false).read(true).write(true).open(path))
}

fn lacks_locks(cause: &io::Error) -> bool {
    // The last two differ on macOS.
    #[cfg(unix)]
    let codes = [libc::ENOLCK, libc::EOPNOTSUPP, libc::ENOTSUP];
    // These are ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    cause.kind() == ErrorKind::Unsupported || codes.map(Some).contains(&cause.raw_os_error())
}
