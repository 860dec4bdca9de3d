//! The rank of any puzzle, one prime of its number of states at a time.

use super::nullity_on;
use crate::error::Result;
use crate::lights_out::modular::front::Swept;
use crate::lights_out::modular::{Count, prime_powers};
use crate::lights_out::{Puzzle, Rules};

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
        let mut rank = Rank { cells: self.cells(), nullity: 0, count: Count(Vec::new()) };
        for (prime, power) in prime_powers(self.states()) {
            let nullity = if self.is_full_grid() && (Rules { states: prime, ..self.rules() }).has_formula() {
                nullity_on(self.rules().shape, self.size())
            } else {
                Swept::new(self, prime, None)?.multiples().count()
            };
            // A matrix that has an inverse modulo a prime has one modulo its powers.
            let count = if power > prime && nullity > 0 {
                Count::product(power, Swept::new(self, power, None)?.multiples())
            } else {
                Count(vec![(prime, nullity)])
            };
            rank.nullity = rank.nullity.max(nullity);
            rank.count.0.extend(count.0);
        }
        Ok(rank)
    }
}
