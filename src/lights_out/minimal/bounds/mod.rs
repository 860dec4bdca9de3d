//! Bounds on a minimum that no exact search has reached, which improve with the effort that they are given.
//!
//! - `packing` and `relaxation` give lower bounds from the checks. They are often exact where few presses are needed.
//! - `halves` gives one from the minima of smaller cosets.
//! - `decoding`, `annealing` and `symmetric` look for good solutions, and prove nothing.
//!
//! The effort is counted in forecast microseconds and not by the clock, so that a result can be repeated.

mod annealing;
mod decoding;
pub(super) mod halves;
pub(super) mod packing;
pub(super) mod relaxation;
mod symmetric;

use super::bracket::Bracket;
use super::classes::{ClassCells, Symmetry};
use super::coset::Coset;
use super::model::Model;
use crate::core::{Job, Stage, StageRole, Stop, Stopped, Tally};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use relaxation::Relaxation;
use std::cell::LazyCell;

/// The effort of the first pass, and the most that one part spends on looking for solutions, in microseconds.
const FIRST_EFFORT: f64 = 500.0;
const MOST_IN_PART: f64 = 250_000.0;
/// A pass has an attempt for each way of looking for solutions.
const LEAST_ATTEMPTS: u64 = 3;
/// The relaxation has converged after this many sweeps.
const MOST_SWEEPS: f64 = 50_000.0;

/// A coset with all that is known of its structure.
pub(super) struct Bounds<'a> {
    pub coset: &'a Coset,
    pub checks: Option<&'a Model>,
    pub patterns: Option<&'a Model>,
    pub classes: &'a [ClassCells],
    pub symmetries: &'a [Symmetry],
}

impl Bounds<'_> {
    /// Makes passes of doubling effort, until the bracket is closed, the job stops, or they would take over
    /// `most_effort` in all.
    pub fn narrow(&self, bracket: &mut Bracket, most_effort: f64, job: &mut Job) {
        let keeps_parity = LazyCell::new(|| self.coset.keeps_parity());
        for pass in 0.. {
            let effort = FIRST_EFFORT * f64::from(pass).exp2();
            if bracket.is_closed() || 2.0 * effort > most_effort {
                return;
            }
            // Half of the effort is for solutions, and a quarter for each of the two lower bounds, which come last.
            let attempts = (effort / 2.0 / MOST_IN_PART).ceil() as u64;
            let attempts = attempts.next_multiple_of(LEAST_ATTEMPTS);
            let name = format!("improving the bounds, pass {}", pass + 1);
            let stage = Stage { name, split: String::new(), parts: attempts + 2, role: StageRole::Deciding };
            let stop = job.stop;
            let search = |part: u64| {
                let mut random = ChaCha8Rng::seed_from_u64(pass as u64);
                random.set_stream(part);
                let found = match part.checked_sub(attempts) {
                    None => self.attempt(part, &bracket.shifts, effort / 2.0 / attempts as f64, &mut random, stop),
                    Some(0) => self.relax(effort / 4.0, &mut random, stop),
                    Some(_) => Bracket::above(halves::lower_bound(self.coset, self.classes, effort / 4.0, stop)),
                };
                // A part that was cut short is made again on resuming. At the time limit, it keeps what it has.
                if stop.is_resumable() { Err(Stopped) } else { Ok(found) }
            };
            let (found, complete) = job.fold(&stage, |_| {}, search);
            bracket.absorb(found);
            if *keeps_parity {
                bracket.round_to_parity();
            }
            if !complete || stop.requested() {
                return;
            }
        }
    }

    /// Looks for a solution. The attempts take turns among the methods that the coset allows.
    fn attempt(&self, number: u64, best: &[u64], effort: f64, random: &mut ChaCha8Rng, stop: &Stop) -> Bracket {
        let Self { coset, patterns, classes, symmetries, .. } = *self;
        match (number % LEAST_ATTEMPTS, patterns) {
            (1, Some(patterns)) => annealing::anneal(coset, patterns, best, effort, random, stop),
            (1.., _) if symmetries.len() > 1 => symmetric::search(coset, classes, symmetries, effort, random, stop),
            (2, Some(patterns)) => annealing::anneal(coset, patterns, best, effort, random, stop),
            _ => decoding::decode(coset, None, effort, random, stop),
        }
    }

    /// The bound of the relaxation, and the solution that it points to.
    fn relax(&self, effort: f64, random: &mut ChaCha8Rng, stop: &Stop) -> Bracket {
        let Some(checks) = self.checks else { return Bracket::default() };
        let sweeps = effort / Relaxation::sweep_cost(checks);
        if !(relaxation::LEAST_SWEEPS..=MOST_SWEEPS).contains(&sweeps) {
            return Bracket::default();
        }
        let relaxation = Relaxation::solve(checks, sweeps as usize, stop);
        let found = decoding::decode(self.coset, Some(&relaxation.beliefs), effort / 8.0, random, stop);
        Bracket { lower: relaxation.lower_bound(), ..found }
    }
}
