//! Stopping long searches.

use super::error::{Error, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Tells a search when to give up and return the bounds it has proved.
#[derive(Debug, Clone, Default)]
pub struct Stop {
    deadline: Option<Instant>,
    raised: Arc<AtomicBool>,
    pause: Option<Arc<Pause>>,
    /// The stop of the caller, which interrupts this one whether it is raised or out of time.
    outer: Option<Arc<Self>>,
}

/// A stop that the search will be resumed from. Unlike a deadline, the search does not plan for it.
#[derive(Debug)]
struct Pause {
    at: Instant,
    was_noticed: AtomicBool,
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

    /// Stops the search as soon as it can. Any thread may call this, on any clone.
    pub fn raise(&self) {
        self.raised.store(true, Relaxed);
    }

    /// A stop that can be raised without raising `self`. To it, a deadline of `self` is an interruption. So no unit of
    /// a sweep takes it for its own time limit and is stored as finished, and no search plans for it.
    pub(crate) fn inner(&self) -> Self {
        Self { outer: Some(Arc::new(self.clone())), ..Self::default() }
    }

    /// For work that has no bound to give when it is stopped.
    pub(crate) fn check(&self) -> crate::core::Result<()> {
        if self.requested() {
            Err(Error::Stopped("stopped".to_owned().into()).of_kind(ErrorKind::Unfinished))
        } else {
            Ok(())
        }
    }

    /// Stops when `self` does, or after `limit` if that comes first.
    pub(crate) fn or_after(&self, limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..self.clone() }
    }

    /// Stops when `self` does, or when this share of the time to its deadline has passed.
    pub(crate) fn or_after_share(&self, share: f64) -> Self {
        self.or_after(self.time_left().filter(|_| share < 1.0).map(|left| left.mul_f64(share)))
    }

    /// Also stops after `trial`, and remembers whether the search was still there to notice.
    pub(crate) fn or_pause_after(self, trial: Option<Duration>) -> Self {
        let pause =
            trial.map(|trial| Arc::new(Pause { at: Instant::now() + trial, was_noticed: AtomicBool::new(false) }));
        Self { pause, ..self }
    }

    pub(crate) fn paused(&self) -> bool {
        self.pause.as_ref().is_some_and(|pause| pause.was_noticed.load(Relaxed))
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
        self.raised.load(Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.requested())
    }

    /// Whether the search was stopped in a way that it may be resumed from, and not by its time limit.
    pub(crate) fn is_resumable(&self) -> bool {
        self.interrupted() || self.paused()
    }

    /// Whether to stop now. It reads the clock, so hot loops ask only now and then.
    pub(crate) fn requested(&self) -> bool {
        if self.interrupted() || self.deadline.is_some_and(|end| Instant::now() >= end) {
            return true;
        }
        let due = self.pause.as_ref().filter(|pause| Instant::now() >= pause.at);
        due.inspect(|pause| pause.was_noticed.store(true, Relaxed)).is_some()
    }
}

/// A search was stopped before it could finish a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Looks for a stop only once in each period of steps, so that a small job ends under any time limit.
pub(crate) struct Poller<'a> {
    stop: &'a Stop,
    steps_left: u64,
    period: u64,
}

impl<'a> Poller<'a> {
    pub fn every(period: u64, stop: &'a Stop) -> Self {
        Self { stop, steps_left: period, period }
    }

    /// Sets the number of steps before the first look.
    pub fn first_after(self, steps: u64) -> Self {
        Self { steps_left: steps, ..self }
    }

    pub fn count(&mut self, steps: u64) -> Result<(), Stopped> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 {
            if self.stop.requested() {
                return Err(Stopped);
            }
            self.steps_left = self.period;
        }
        Ok(())
    }
}
