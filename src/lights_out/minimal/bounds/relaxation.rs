//! A lower bound from the dual of a linear program: the decoding relaxation of Feldman, Wainwright and Karger.
//!
//! Each check may charge each of its variables a *price* for each value. A variable's *belief* is its own cost plus its
//! prices, and a check earns the prices of its variables' values. Whatever the prices, the charges and the earnings of
//! a solution cancel. So the least belief of every variable, minus the most that every check can earn, is a lower
//! bound.
//!
//! Take three presses that cost 1 each, and a check that their sum is odd. If it charges each press -1 for being made,
//! all beliefs are 0, and the check earns at most -1. So the bound is 1.
//!
//! A *sweep* sets the prices of one check after another, so that its variables share the least cost of meeting it
//! equally (the MPLP of Globerson and Jaakkola). Soft minima at a falling temperature keep that from stalling. Floating
//! point only guides the prices: the bound is computed from them in exact integers.

use crate::core::Stop;
use crate::lights_out::minimal::model::{FORBIDDEN, Model};
use crate::lights_out::rules::MAX_STATES;

/// With fewer sweeps, the bound is no better than that of the packing.
pub(super) const LEAST_SWEEPS: f64 = 10.0;
/// The temperatures of the first sweep and, times the number of sweeps, of the last. They are in clicks.
const FIRST_TEMPERATURE: f64 = 0.02;
const LAST_TEMPERATURE: f64 = 0.1;
/// Moving each price past its target carries a change across the board sooner. That share of the step grows over about
/// this many sweeps at the start, and shrinks likewise at the end.
const MOST_OVERSHOOT: f64 = 0.8;
const SWEEPS_TO_OVERSHOOT: f64 = 200.0;
/// The cost of what cannot be.
const IMPOSSIBLE: f64 = 1e9;
/// The exact bound counts in this fraction of a click.
const UNITS_PER_CLICK: i64 = 1 << 20;
/// The largest price, in clicks. It keeps the exact sums within a word.
const MOST_PRICE: f64 = (1 << 16) as f64;

pub(crate) struct Relaxation<'a> {
    checks: &'a Model,
    /// For each term of each check, and each value.
    prices: Vec<f64>,
    /// For each variable and each value.
    pub beliefs: Vec<f64>,
}

impl<'a> Relaxation<'a> {
    /// About how many microseconds a sweep takes.
    pub fn sweep_cost(checks: &Model) -> f64 {
        (checks.terms() * checks.states * (checks.states + 4)) as f64 / 250.0
    }

    /// If it is stopped, its bound is weaker but still true.
    pub fn solve(checks: &'a Model, sweeps: usize, stop: &Stop) -> Self {
        let beliefs = (0..checks.variables).flat_map(|variable| checks.costs(variable)).copied().map(f64::from);
        let mut relaxation =
            Self { checks, prices: vec![0.0; checks.terms() * checks.states], beliefs: beliefs.collect() };
        let cooling = (LAST_TEMPERATURE / sweeps as f64 / FIRST_TEMPERATURE).powf((sweeps as f64).recip());
        let mut temperature = FIRST_TEMPERATURE;
        for sweep in (1..=sweeps).take_while(|_| !stop.requested()) {
            let from_an_end = sweep.min(sweeps - sweep) as f64;
            let overshoot = MOST_OVERSHOOT.min(from_an_end / (from_an_end + SWEEPS_TO_OVERSHOOT));
            relaxation.sweep(temperature, 1.0 + overshoot);
            temperature *= cooling;
        }
        relaxation
    }

    fn sweep(&mut self, temperature: f64, stride: f64) {
        // Known numbers of states let the compiler unroll the loops.
        match self.checks.states {
            2 => self.sweep_with::<2>(2, temperature, stride),
            3 => self.sweep_with::<3>(3, temperature, stride),
            states => self.sweep_with::<{ MAX_STATES as usize }>(states, temperature, stride),
        }
    }

    #[inline(always)]
    fn sweep_with<const MOST: usize>(&mut self, states: usize, temperature: f64, stride: f64) {
        let Self { checks, prices, beliefs } = self;
        let mut prices = prices.as_mut_slice();
        let mut steps = Vec::new();
        for check in checks.sums() {
            let terms = checks.links(check);
            let own = prices.split_off_mut(..terms.len() * states).expect("each term has its prices");
            let least = SoftMinimum::at(temperature * terms.len() as f64);
            // For each partial sum: the least of the costs of the totals that it reaches by adding a term, each plus
            // the cost of the term's value.
            let with_term = |totals: &[f64; MOST], values: &[f64; MOST], factor: usize| -> [f64; MOST] {
                let cost = |sum: usize| {
                    least.of((0..states).map(|value| values[value] + totals[(sum + factor * value) % states]))
                };
                std::array::from_fn(|sum| if sum < states { cost(sum) } else { IMPOSSIBLE })
            };
            // For each term: its beliefs without this check's prices, and the cost of each sum of the earlier terms.
            steps.clear();
            let mut before = std::array::from_fn(|sum| if sum == 0 { 0.0 } else { IMPOSSIBLE });
            for ((variable, factor), own) in terms.clone().zip(own.chunks_exact(states)) {
                let mut values = [0.0; MOST];
                (0..states).for_each(|value| values[value] = beliefs[variable * states + value] - own[value]);
                steps.push((values, before));
                before = with_term(&before, &values, states - factor);
            }
            // For each partial sum, the cost of meeting the check with the later terms.
            let is_met = |sum: usize| checks.costs(check).get(sum).is_some_and(|&cost| cost != FORBIDDEN);
            let mut after = std::array::from_fn(|sum| if is_met(sum) { 0.0 } else { IMPOSSIBLE });
            let share = (terms.len() as f64).recip();
            for ((variable, factor), (own, (values, before))) in
                terms.zip(own.chunks_exact_mut(states).zip(&steps)).rev()
            {
                let others = with_term(&after, before, 1);
                // Only the differences between values matter, so the first keeps a price of 0.
                for value in 1..states {
                    let alone = values[value] - values[0];
                    let met = alone + others[factor * value % states] - others[0];
                    own[value] =
                        (own[value] + stride * (share * met - alone - own[value])).clamp(-MOST_PRICE, MOST_PRICE);
                    beliefs[variable * states + value] = values[value] + own[value];
                }
                after = with_term(&after, values, factor);
            }
        }
    }

    pub fn lower_bound(&self) -> u64 {
        let checks = self.checks;
        let states = checks.states;
        let costs = (0..checks.variables).flat_map(|variable| checks.costs(variable));
        let mut beliefs = Vec::from_iter(costs.map(|&cost| i64::from(cost) * UNITS_PER_CLICK));
        let mut prices = self.prices.iter().map(|price| (price * UNITS_PER_CLICK as f64) as i64);
        let mut bound = 0;
        for check in checks.sums() {
            // The most that the terms so far can earn, for each partial sum that they can have.
            let mut earnings = [None; MAX_STATES as usize];
            earnings[0] = Some(0);
            for (variable, factor) in checks.links(check) {
                let earlier = std::mem::take(&mut earnings);
                for (value, price) in (0..states).zip(&mut prices) {
                    beliefs[variable * states + value] += price;
                    for (sum, earned) in earlier[..states].iter().enumerate() {
                        let total = (sum + factor * value) % states;
                        earnings[total] = earnings[total].max(earned.map(|earned: i64| earned + price));
                    }
                }
            }
            let allowed = earnings.into_iter().zip(checks.costs(check)).filter(|&(_, &cost)| cost != FORBIDDEN);
            bound -= allowed.filter_map(|(earned, _)| earned).max().expect("some solution meets every check");
        }
        bound += beliefs.chunks(states).filter_map(|belief| belief.iter().min()).sum::<i64>();
        (bound.max(0) as u64).div_ceil(UNITS_PER_CLICK as u64)
    }
}

/// A minimum that is a little lower where two values are close, as that of their exponentials is. A parabola stands in
/// for the exponentials, as it is much quicker.
struct SoftMinimum {
    reach: f64,
    curvature: f64,
}

impl SoftMinimum {
    fn at(temperature: f64) -> Self {
        let reach = 3.0 * temperature;
        Self { reach, curvature: 0.25 / reach }
    }

    #[inline(always)]
    fn of(&self, values: impl Iterator<Item = f64>) -> f64 {
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        let soft = |a: f64, b: f64| lesser(a, b) - self.curvature * lesser((a - b).abs() - self.reach, 0.0).powi(2);
        values.reduce(soft).unwrap_or(IMPOSSIBLE)
    }
}
