//! Stopping long searches, and running their parts in parallel with a repeatable result.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Tells a search when to give up and return the bounds it has proved.
#[derive(Debug, Clone, Default)]
pub struct Stop {
    deadline: Option<Instant>,
    raised: Arc<AtomicBool>,
}

impl Stop {
    /// Lets the search run to its end.
    pub fn never() -> Self {
        Self::default()
    }

    /// Stops the search once `limit` has passed, counted from now.
    pub fn after(limit: Duration) -> Self {
        Self::never().or_after(Some(limit))
    }

    /// Stops when `self` does, or after `limit` if that comes first.
    pub(crate) fn or_after(&self, limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline: self.deadline.into_iter().chain(end).min(), raised: Arc::clone(&self.raised) }
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The flag that a signal handler raises. Every copy of this `Stop` shares it.
    pub(crate) fn flag(&self) -> &Arc<AtomicBool> {
        &self.raised
    }

    /// Whether the stop came from outside, not from the clock.
    pub(crate) fn interrupted(&self) -> bool {
        self.raised.load(Relaxed)
    }

    /// Whether to stop now. It reads the clock, so hot loops ask only now and then.
    pub(crate) fn requested(&self) -> bool {
        self.interrupted() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// A search was stopped before it could finish a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

/// How far a search has got in its current stage.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Position {
    /// What is being searched, as a number and its unit: 14 and "blocks".
    pub stage: (usize, &'static str),
    /// Whether the search is sure to end with this stage.
    pub is_last: bool,
    pub done: u64,
    pub total: u64,
}

impl Position {
    pub fn fraction(self) -> f64 {
        self.done as f64 / self.total as f64
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, part {} of {}", self.stage.0, self.stage.1, self.done, self.total)
    }
}

/// Sees a search's state after each finished part. The search can resume from any state seen.
pub(crate) type Watch<'a, State> = &'a mut (dyn FnMut(&State, Position) + Send);

/// Runs `work` on `parts` across the thread pool and hands the results to `commit` in part order,
/// so that what is committed does not depend on the number of threads.
///
/// It ends early when `commit` breaks, and returns [`Stopped`] if a part before that was stopped.
pub(crate) fn fold_in_order<T: Send>(
    parts: Range<u64>,
    stop: &Stop,
    work: impl Fn(u64) -> Result<T, Stopped> + Sync,
    commit: impl FnMut(u64, T) -> ControlFlow<()> + Send,
) -> Result<(), Stopped> {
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
            let (next_to_commit, finished, commit) = &mut *queue.lock().expect("no worker panics");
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
    let committed = queue.into_inner().expect("no worker panics").0;
    if broke.into_inner() || committed >= parts.end { Ok(()) } else { Err(Stopped) }
}
