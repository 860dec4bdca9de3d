//! A quick lower bound: lit cells that share no button each need a press of their own.
//!
//! In general, give every variable its cheapest value. A check that then fails needs one of its variables to change,
//! which costs at least the least *surcharge* among their other values. That much is added to the bound, and taken off
//! all those surcharges, so that no other check counts it again.
//!
//! Where checks overlap evenly, as on a torus, it is better to split each surcharge equally among the failed checks.

use crate::lights_out::minimal::model::Model;
use itertools::Itertools;

/// A split surcharge is rounded down to this fraction of a click.
const UNITS_PER_CLICK: u64 = 1 << 30;

/// A lower bound on the cost of a model by checks.
pub(crate) fn lower_bound(checks: &Model) -> u64 {
    let mut least_cost = 0;
    let (mut cheapest, mut surcharges) = (Vec::new(), Vec::new());
    for variable in 0..checks.variables {
        let mut by_cost = checks.costs(variable).iter().copied().zip(0..).k_smallest(2);
        let [(least, value), (next, _)] = by_cost.next_array().expect("there are at least two states");
        least_cost += u64::from(least);
        cheapest.push(value);
        surcharges.push(u64::from(next - least));
    }
    let fails = |&check: &usize| checks.costs(check)[usize::from(checks.value_of(check, &cheapest))] > 0;
    let mut failed = Vec::from_iter(checks.sums().filter(fails));
    // The order of a grid packs it tightly. Where the order means nothing, small checks block the fewest others.
    let in_order = packed(checks, &failed, surcharges.clone());
    failed.sort_by_key(|&check| checks.links(check).len());
    least_cost + in_order.max(split_equally(checks, &failed, &surcharges)).max(packed(checks, &failed, surcharges))
}

fn packed(checks: &Model, failed: &[usize], mut surcharges: Vec<u64>) -> u64 {
    let take = |&check: &usize| {
        let least = checks.links(check).map(|(variable, _)| surcharges[variable]).min().unwrap_or(0);
        checks.links(check).for_each(|(variable, _)| surcharges[variable] -= least);
        least
    };
    failed.iter().map(take).sum()
}

fn split_equally(checks: &Model, failed: &[usize], surcharges: &[u64]) -> u64 {
    let mut sharers = vec![0; checks.variables];
    failed.iter().flat_map(|&check| checks.links(check)).for_each(|(variable, _)| sharers[variable] += 1);
    let share = |(variable, _): (usize, usize)| surcharges[variable] * UNITS_PER_CLICK / sharers[variable];
    failed.iter().filter_map(|&check| checks.links(check).map(share).min()).sum::<u64>().div_ceil(UNITS_PER_CLICK)
}
