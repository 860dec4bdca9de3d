//! Shares the units of a spec among processes, by estimated cost.

use super::experiment::Unit;
use crate::error::{Error, Result, invalid, require};
use crate::input::text::quote;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::{self, Display};
use std::str::FromStr;

const MAX_SHARDS: usize = 10_000;

/// Shard `number` of `of`, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// This shard's units, in table order. Each unit, dearest first, goes to the lightest shard.
    pub fn units(self, units: &[Unit]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..units.len()).collect();
        order.sort_by_key(|&unit| Reverse(units[unit].cost));
        let mut loads: BinaryHeap<_> = (1..=self.of).map(|number| Reverse((0u128, number))).collect();
        order.retain(|&unit| {
            let Reverse((load, number)) = &mut *loads.peek_mut().expect("there is at least one shard");
            *load += u128::from(units[unit].cost.max(1));
            *number == self.number
        });
        order.sort_unstable();
        order
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| Some((number.trim().parse().ok()?, of.trim().parse().ok()?)));
        let (number, of) = numbers.ok_or_else(|| invalid!("{} is not a shard; write I/N, as in 1/4", quote(text)))?;
        require!((1..=MAX_SHARDS).contains(&of), "the number of shards must be from 1 to {MAX_SHARDS}");
        require!((1..=of).contains(&number), "shards count from 1, so I must be from 1 to {of}");
        Ok(Self { number, of })
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
