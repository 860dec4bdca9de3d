//! Looks for short winning programs, with no proof that they are the shortest.
//!
//! It edits a *sketch* at random, and keeps each edit that lowers its *cost*, and now and then one that raises it. The
//! cost counts the sketch's blocks and its *shortfall*: how far it is from a win at the best moment of its run. On the
//! map `0 0* 0* 0*`, with a robot that starts on the left and faces east, and at 20 for a block and 40 for each step
//! that a win still needs, an attempt might go like this:
//!
//! | Edit | Sketch | Blocks | Steps still needed | Cost |
//! |---|---|---:|---:|---:|
//! | | | 0 | 6 | 240 |
//! | insert `F` | `F` | 1 | 5 | 220 |
//! | insert `X` | `FX` | 2 | 4 | 200 |
//! | extract `FX` as P1 | `1\|FX` | 3 | 4 | 220, kept by luck |
//! | insert `1` | `1\|FX1` | 4 | 0 | 80, a winner |
//!
//! [`sketch`] and [`edit`] make the sketches, [`judge`] finds their shortfall, and [`anneal`] runs one attempt after
//! another. [`greedy`] gives a first program where the slots hold a whole walk. This file shares out the time.

mod anneal;
mod edit;
mod greedy;
mod judge;
mod sketch;
#[cfg(test)]
mod tests;

use super::{Level, Program};
use crate::core::Stop;
use anneal::Annealer;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The exact search has this long to itself, as most levels need no more.
const HEAD_START: Duration = Duration::from_millis(20);
/// The heuristic gets half of one thread up to this time, and a tenth afterwards.
const EAGER_TIME: Duration = Duration::from_secs(5);
/// The effort between two looks at the clock, which takes under a millisecond.
const SLICE: u64 = 50_000;
/// The least effort behind a result, which takes about 25 ms. It is not a time, so that the result can be repeated.
const FIXED_EFFORT: u64 = 3_500_000;
const SEED: u64 = 0;

/// The heuristic as it runs beside an exact search.
pub(super) struct Companion<'a> {
    level: &'a Level,
    max_passes: usize,
    stop: Stop,
    began: Instant,
    turns: Mutex<Turns<'a>>,
}

#[derive(Default)]
struct Turns<'a> {
    /// None before the first turn.
    annealer: Option<Annealer<'a>>,
    time_taken: Duration,
}

impl<'a> Companion<'a> {
    pub fn new(level: &'a Level, max_passes: Option<usize>, stop: &Stop) -> Self {
        let max_passes = max_passes.unwrap_or(usize::MAX);
        Self { level, max_passes, stop: stop.clone(), began: Instant::now(), turns: Mutex::default() }
    }

    /// Searches until the heuristic has had its share of the time. Without a deadline it has no share.
    pub fn take_turn(&self, lower_bound: usize) {
        let Some(Ok(mut turns)) = self.stop.time_left().map(|_| self.turns.try_lock()) else { return };
        while turns.time_taken < share_of(self.began.elapsed()) && !self.stop.requested() {
            let slice_began = Instant::now();
            let annealer = self.annealer(&mut turns);
            if annealer.has_reached(lower_bound) {
                return;
            }
            annealer.work_up_to(annealer.effort + SLICE, lower_bound);
            turns.time_taken += slice_began.elapsed();
        }
    }

    /// The shortest winner, once the exact search has been cut short.
    pub fn finish(&self, lower_bound: usize) -> Option<Program> {
        let mut turns = self.turns.lock().expect("no turn has panicked");
        let annealer = self.annealer(&mut turns);
        annealer.work_up_to(FIXED_EFFORT, lower_bound);
        annealer.best.clone()
    }

    fn annealer<'t>(&self, turns: &'t mut Turns<'a>) -> &'t mut Annealer<'a> {
        turns.annealer.get_or_insert_with(|| Annealer::new(self.level, self.max_passes, SEED))
    }
}

/// How much of the time since the search began belongs to the heuristic.
fn share_of(time: Duration) -> Duration {
    time.min(EAGER_TIME).saturating_sub(HEAD_START) / 2 + time.saturating_sub(EAGER_TIME) / 10
}
