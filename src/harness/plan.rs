//! Shares the units of a spec among the shards, by estimated cost.

use super::kind::Scheduling;
use super::run_dir::{Journal, migration_of};
use super::shard::Shard;
use super::spec::{Spec, Unit};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which shard answers each unit of a spec. Every process works out the same one.
pub(super) struct Plan<'a> {
    spec: &'a Spec,
    /// A shard's number, or none for a unit that is split among them all.
    owners: Vec<Option<u16>>,
}

impl<'a> Plan<'a> {
    /// A unit that costs more than a shard's fair share is split, if it can be.
    pub fn new(spec: &'a Spec, of: usize, journals: &[Journal]) -> Self {
        if let Some(migrated) = migration_of(journals).filter(|migrated| migrated.owners.len() == spec.units.len()) {
            return Self { spec, owners: migrated.owners.clone() };
        }
        let costs: Vec<u64> = spec.units.iter().map(|unit| spec.cost(unit)).collect();
        let total: u128 = costs.iter().copied().map(u128::from).sum();
        let is_split = |cost| spec.kind.scheduling == Scheduling::Divisible && u128::from(cost) * of as u128 > total;
        let costs = Vec::from_iter(costs.into_iter().map(|cost| (!is_split(cost)).then_some(cost)));
        Self { spec, owners: deal(&costs, of) }
    }

    /// Every unit in table order, with the number of the shard that owns it.
    pub fn units(&self) -> impl Iterator<Item = (&'a Unit, Option<usize>)> {
        self.spec.units.iter().zip(self.owners.iter().map(|owner| owner.map(usize::from)))
    }

    /// What one shard has to do, in table order.
    pub fn duties(&self, shard: Shard) -> impl Iterator<Item = Duty<'a>> {
        let duty = move |(unit, owner): (&'a Unit, Option<usize>)| {
            let weight = self.spec.cost(unit) as f64 / if owner.is_none() { shard.of as f64 } else { 1.0 };
            Duty { unit, is_split: owner.is_none(), weight }
        };
        self.units().filter(move |(_, owner)| owner.is_none_or(|owner| owner == shard.number)).map(duty)
    }
}

/// Gives each unit that has a cost, from the most expensive down, to the shard that has the least work.
pub(super) fn deal(costs: &[Option<u64>], of: usize) -> Vec<Option<u16>> {
    let order = costs.iter().enumerate().filter_map(|(unit, cost)| Some((Reverse((*cost)?), unit))).sorted_unstable();
    let mut loads: BinaryHeap<_> = (1..=of as u16).map(|number| Reverse((0u128, number))).collect();
    let mut owners = vec![None; costs.len()];
    for (Reverse(cost), unit) in order {
        let Reverse((load, number)) = &mut *loads.peek_mut().expect("there is at least one shard");
        *load += u128::from(cost.max(1));
        owners[unit] = Some(*number);
    }
    owners
}

/// A unit that a shard answers, or shares in.
#[derive(Clone, Copy)]
pub(super) struct Duty<'a> {
    pub unit: &'a Unit,
    pub is_split: bool,
    /// The estimated cost of the shard's part in it.
    pub weight: f64,
}
