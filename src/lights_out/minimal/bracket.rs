//! What is known so far of the fewest clicks in a coset.

use super::coset::Coset;
use crate::core::Tally;
use crate::lights_out::modular::packed::Vector;
use serde::{Deserialize, Serialize};

/// The best solution found, and a bound on all of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bracket {
    /// No solution has fewer clicks.
    pub lower: u64,
    pub clicks: u64,
    /// How the best solution shifts each region.
    pub shifts: Vector,
}

impl Bracket {
    /// The solution with these shifts, and no bound.
    pub fn of(coset: &Coset, shifts: Vector) -> Self {
        Self { lower: 0, clicks: coset.clicks(&shifts), shifts }
    }

    /// A bound, and no solution.
    pub fn above(lower: u64) -> Self {
        Self { lower, clicks: u64::MAX, shifts: Vector::new() }
    }

    /// The same solution, which an exhaustive search has shown to be minimal.
    pub fn proved(self) -> Self {
        Self { lower: self.clicks, ..self }
    }

    pub fn is_closed(&self) -> bool {
        assert!(self.lower <= self.clicks, "bug: a solution has fewer clicks than a lower bound");
        self.lower == self.clicks
    }

    /// Raises the bound to the parity of the solution, for a coset that [keeps it](Coset::keeps_parity).
    pub fn round_to_parity(&mut self) {
        self.lower += (self.lower + self.clicks) % 2;
    }
}

impl Default for Bracket {
    fn default() -> Self {
        Self::above(0)
    }
}

impl Tally for Bracket {
    /// Of two equally good solutions, the earlier stays.
    fn absorb(&mut self, later: Self) {
        self.lower = self.lower.max(later.lower);
        if later.clicks < self.clicks {
            (self.clicks, self.shifts) = (later.clicks, later.shifts);
        }
    }
}
