//! Shares the units of a spec among processes, by estimated cost.

use super::question::Pace;
use super::spec::{Spec, Unit};
use crate::core::{Error, Result, invalid, quote, require};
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

    pub fn all(of: usize) -> impl Iterator<Item = Self> {
        (1..=of).map(move |number| Self { number, of })
    }
}

/// Which shard answers each unit of a spec. Every process works out the same one.
pub(crate) struct Plan<'a> {
    spec: &'a Spec,
    /// A shard's number, or none for a unit that is split among them all.
    owners: Vec<Option<u16>>,
}

impl<'a> Plan<'a> {
    /// A unit that costs more than a shard's fair share is split, if it can be.
    pub fn new(spec: &'a Spec, of: usize) -> Self {
        let costs: Vec<u64> = spec.units.iter().map(|unit| spec.cost(unit)).collect();
        let total: u128 = costs.iter().copied().map(u128::from).sum();
        let is_split = |cost| spec.kind.pace == Pace::Divisible && u128::from(cost) * of as u128 > total;
        Self::deal(spec, of, costs.into_iter().map(|cost| (!is_split(cost)).then_some(cost)).collect())
    }

    /// Each unit that has a cost, dearest first, goes to the lightest shard.
    pub(super) fn deal(spec: &'a Spec, of: usize, costs: Vec<Option<u64>>) -> Self {
        let mut order: Vec<(Reverse<u64>, usize)> =
            costs.iter().enumerate().filter_map(|(unit, cost)| Some((Reverse((*cost)?), unit))).collect();
        order.sort_unstable();
        let mut loads: BinaryHeap<_> = (1..=of as u16).map(|number| Reverse((0u128, number))).collect();
        let mut owners = vec![None; costs.len()];
        for (Reverse(cost), unit) in order {
            let Reverse((load, number)) = &mut *loads.peek_mut().expect("there is at least one shard");
            *load += u128::from(cost.max(1));
            owners[unit] = Some(*number);
        }
        Self { spec, owners }
    }

    /// Every unit in table order, with the number of the shard that owns it.
    pub(super) fn units(&self) -> impl Iterator<Item = (&'a Unit, Option<usize>)> {
        self.spec.units.iter().zip(self.owners.iter().map(|owner| owner.map(usize::from)))
    }

    /// What one shard has to do, in table order.
    pub(super) fn duties(&self, shard: Shard) -> impl Iterator<Item = Duty<'a>> {
        let duty = move |(unit, owner): (&'a Unit, Option<usize>)| {
            let weight = self.spec.cost(unit) as f64 / if owner.is_none() { shard.of as f64 } else { 1.0 };
            Duty { unit, is_split: owner.is_none(), weight }
        };
        self.units().filter(move |(_, owner)| owner.is_none_or(|owner| owner == shard.number)).map(duty)
    }
}

/// A unit that a shard answers, or shares in.
#[derive(Clone, Copy)]
pub(super) struct Duty<'a> {
    pub unit: &'a Unit,
    pub is_split: bool,
    /// The estimated cost of the shard's part in it.
    pub weight: f64,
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
