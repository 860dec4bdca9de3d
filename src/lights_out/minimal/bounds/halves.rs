//! A lower bound that lets each of several sets of cells have the solution that is best for it alone.
//!
//! The sets are the classes, if there are any. A set that no exact way can afford is cut in halves, again and again.

use crate::core::{Job, Stop};
use crate::lights_out::minimal::classes::ClassCells;
use crate::lights_out::minimal::coset::Coset;
use crate::lights_out::minimal::model::Model;
use crate::lights_out::minimal::way::Way;

/// Cutting a coset down takes about a microsecond for this many of its digits.
const DIGITS_PER_MICROSECOND: f64 = 20.0;
/// A search of up to this many microseconds is cheaper than another cut.
const LEAST_EFFORT: f64 = 20.0;

/// It takes about `effort` microseconds. If it is stopped, it is weaker but still true.
pub(crate) fn lower_bound(coset: &Coset, classes: &[ClassCells], effort: f64, stop: &Stop) -> u64 {
    if ((coset.regions() * coset.generators.len()) as f64) > effort * DIGITS_PER_MICROSECOND {
        return 0;
    }
    if classes.is_empty() {
        return of_halves(coset, effort, stop);
    }
    let share = effort / classes.len() as f64;
    classes.iter().map(|class| of_set(&coset.restricted(&class.regions, class.tables.clone()), share, stop)).sum()
}

fn of_halves(coset: &Coset, effort: f64, stop: &Stop) -> u64 {
    let regions = Vec::from_iter(0..coset.regions() as u32);
    let length = regions.len().div_ceil(2);
    let halves = regions.chunks(length).zip(coset.tables.chunks(length * coset.states()));
    halves.map(|(regions, tables)| of_set(&coset.restricted(regions, tables.into()), effort / 2.0, stop)).sum()
}

fn of_set(set: &Coset, effort: f64, stop: &Stop) -> u64 {
    let Some(components) = (!stop.requested()).then(|| set.components(stop)).flatten() else {
        return set.least_clicks();
    };
    let bound = |(_, coset): &(_, Coset)| {
        let effort = effort * coset.regions() as f64 / set.regions() as f64;
        let is_affordable = |way: &Way| way.cost(coset) <= effort.max(LEAST_EFFORT);
        let mut way = Way::Enumeration;
        if !is_affordable(&way) {
            way = Way::cheapest(coset, None, Model::by_patterns(coset, stop).as_ref(), effort, stop);
        }
        if !is_affordable(&way) {
            return of_halves(coset, effort, stop);
        }
        way.minimise(coset, &mut Job::new(stop, &mut ())).lower.max(coset.least_clicks())
    };
    components.fixed_clicks + components.cosets.iter().map(bound).sum::<u64>()
}
