//! The rank of any puzzle, one prime of its number of states at a time.

use super::count::{Count, Rank, prime_powers};
use super::nullity_on;
use crate::core::{Result, Stop};
use crate::lights_out::modular::front::Elimination;
use crate::lights_out::modular::leaves::strip;
use crate::lights_out::{Puzzle, Rules};

/// On a smaller graph, the elimination is quicker than finding the leaves.
const LEAST_STRIPPED_VERTICES: u64 = 100;

impl Puzzle {
    /// Its rank, nullity and number of quiet patterns.
    pub fn rank(&self) -> Result<Rank> {
        self.rank_before(&Stop::never())
    }

    /// The rank, unless `stop` cuts a long elimination short.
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
        let eliminate = |puzzle: &Self| Ok(Vec::from_iter(Elimination::new(puzzle, states, None, stop)?.multiples()));
        if !self.is_graph() || self.cells() < LEAST_STRIPPED_VERTICES {
            return eliminate(self);
        }
        let (multiples, core) = strip(self, states);
        Ok([multiples, core.as_ref().map_or(Ok(Vec::new()), eliminate)?].concat())
    }
}
