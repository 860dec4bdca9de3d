//! The rank of any puzzle, one prime of its number of states at a time.

use super::nullity_on;
use crate::core::{Result, Stop};
use crate::lights_out::modular::front::Swept;
use crate::lights_out::modular::leaves::{Stripped, strip};
use crate::lights_out::modular::{Count, prime_powers};
use crate::lights_out::{Puzzle, Rules};

/// A smaller graph is swept sooner than its leaves are found.
const LEAST_STRIPPED_VERTICES: u64 = 100;

/// How many quiet patterns a puzzle has, and so how many of its boards are solvable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rank {
    cells: u64,
    nullity: usize,
    pub(crate) count: Count,
}

impl Rank {
    pub(crate) fn of_two_states(cells: u64, nullity: usize) -> Self {
        Self { cells, nullity, count: Count(vec![(2, nullity)]) }
    }

    /// The cells less the nullity.
    pub fn rank(&self) -> u64 {
        self.cells - self.nullity as u64
    }

    /// The fewest quiet patterns that all are sums of. It is 0 exactly when every board is solvable. Where the number
    /// of states is not prime, it is the largest nullity modulo a prime factor, and does not fix the count.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// The number of quiet patterns, in decimal. Past 2^100000 it is in powers, as in `2^131072`.
    pub fn quiet_patterns(&self) -> String {
        self.count.to_string()
    }

    /// One over that number, as in `1/3^3`. With 6 or 10 states it is as in `1/108`.
    pub fn solvable_fraction(&self) -> String {
        self.count.reciprocal()
    }
}

impl Puzzle {
    /// Its rank, nullity and number of quiet patterns.
    pub fn rank(&self) -> Result<Rank> {
        self.rank_before(&Stop::never())
    }

    /// The same, unless `stop` cuts a long elimination short.
    pub(crate) fn rank_before(&self, stop: &Stop) -> Result<Rank> {
        if let Some(known) = self.known_rank.get() {
            return Ok(known.clone());
        }
        let mut rank = Rank { cells: self.cells(), nullity: 0, count: Count(Vec::new()) };
        for (prime, power) in prime_powers(self.states()) {
            let nullity = if self.is_full_grid() && (Rules { states: prime, ..self.rules() }).has_formula() {
                nullity_on(self.rules().shape, self.size())
            } else {
                self.multiples(prime, stop)?.len()
            };
            // A matrix that has an inverse modulo a prime has one modulo its powers.
            let count = if power > prime && nullity > 0 {
                Count::product(power, self.multiples(power, stop)?.into_iter())
            } else {
                Count(vec![(prime, nullity)])
            };
            rank.nullity = rank.nullity.max(nullity);
            rank.count.0.extend(count.0);
        }
        Ok(self.known_rank.get_or_init(|| rank).clone())
    }

    /// For each generator of the quiet patterns modulo `states`, its number of multiples.
    fn multiples(&self, states: u8, stop: &Stop) -> Result<Vec<u8>> {
        let swept = |puzzle: &Self| Ok(Vec::from_iter(Swept::new(puzzle, states, None, stop)?.multiples()));
        if !self.is_graph() || self.cells() < LEAST_STRIPPED_VERTICES {
            return swept(self);
        }
        let Stripped { multiples, core } = strip(self, states);
        Ok([multiples, core.as_ref().map_or(Ok(Vec::new()), swept)?].concat())
    }
}
