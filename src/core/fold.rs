//! Runs the parts of a search in parallel, with a repeatable result.

use super::{Stop, Stopped, lock};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Runs `work` on `parts` across the thread pool and hands the results to `commit` in part order,
/// so that what is committed does not depend on the number of threads.
///
/// It ends early when `commit` breaks, or at the first part that was stopped.
pub(super) fn fold_in_order<T: Send>(
    parts: Range<u64>,
    stop: &Stop,
    work: impl Fn(u64) -> Result<T, Stopped> + Sync,
    commit: impl FnMut(u64, T) -> ControlFlow<()> + Send,
) {
    let next_to_start = AtomicU64::new(parts.start);
    let broke = AtomicBool::new(false);
    let queue = Mutex::new((parts.start, BTreeMap::new(), commit));
    let worker = || {
        while !broke.load(Relaxed) && !stop.requested() {
            let part = next_to_start.fetch_add(1, Relaxed);
            if part >= parts.end {
                return;
            }
            let Ok(result) = work(part) else { return };
            let (next_to_commit, finished, commit) = &mut *lock(&queue);
            finished.insert(part, result);
            while !broke.load(Relaxed)
                && let Some(result) = finished.remove(next_to_commit)
            {
                broke.store(commit(*next_to_commit, result).is_break(), Relaxed);
                *next_to_commit += 1;
            }
        }
    };
    let workers = (parts.end.saturating_sub(parts.start)).min(rayon::current_num_threads() as u64);
    rayon::scope(|scope| (0..workers).for_each(|_| scope.spawn(|_| worker())));
}
