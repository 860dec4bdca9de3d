//! How much of a shard's work is done, by estimated cost and by the time limit.

use super::key::Key;
use super::plan::Duty;
use super::saved::Reached;
use std::collections::HashMap;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Estimate {
    /// The seconds that one unit may take.
    time_limit: Option<f64>,
    pub weight: f64,
    pub weight_done: f64,
    /// The seconds that the unfinished units may still take.
    allowed: f64,
    /// For each unit that has begun: the weight done and the seconds used.
    begun: HashMap<Key, (f64, f64)>,
}

impl Estimate {
    pub fn new(time_limit: Option<Duration>) -> Self {
        Self { time_limit: time_limit.map(|limit| limit.as_secs_f64()), ..Self::default() }
    }

    pub fn add(&mut self, duty: Duty) {
        self.weight += duty.weight;
        self.allowed += self.time_limit.unwrap_or(0.0);
    }

    /// A unit is as far on as its search, or as its clock if that is further.
    pub fn reach(&mut self, duty: Duty, reached: &Reached) {
        let used = reached.seconds.min(self.time_limit.unwrap_or(0.0));
        let by_clock = self.time_limit.filter(|&limit| limit > 0.0).map_or(0.0, |limit| used / limit);
        let now = (duty.weight * reached.fraction.max(by_clock), used);
        let before = self.begun.insert(duty.unit.key, now).unwrap_or_default();
        self.weight_done += now.0 - before.0;
        self.allowed -= now.1 - before.1;
    }

    pub fn finish(&mut self, duty: Duty) {
        self.reach(duty, &Reached { fraction: 1.0, seconds: f64::MAX, ..Reached::default() });
        self.begun.remove(&duty.unit.key);
    }

    pub fn fraction(&self) -> f64 {
        if self.weight > 0.0 { (self.weight_done / self.weight).clamp(0.0, 1.0) } else { 1.0 }
    }

    /// If every unit that is left ran to its time limit, one after another.
    pub fn most_seconds_left(&self) -> Option<f64> {
        self.time_limit.map(|_| self.allowed.max(0.0))
    }
}

/// The seconds that `left` will take, if `done` took `seconds`, and never over `most`.
pub(crate) fn seconds_left(seconds: f64, done: f64, left: f64, most: Option<f64>) -> Option<f64> {
    let at_this_pace = (done > 1e-9 * left).then(|| seconds * left.max(0.0) / done);
    at_this_pace.into_iter().chain(most).reduce(f64::min)
}
