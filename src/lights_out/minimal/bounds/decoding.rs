//! Looks for a good solution by ordered-statistics decoding. It proves nothing.
//!
//! The regions are ordered by how clearly they favour one shift. As many of the first as can be get that shift, until
//! only a small subspace is left, which is searched exactly. Some noise in the order makes each attempt another.

use crate::core::{Job, Stop, Tally};
use crate::lights_out::minimal::bracket::Bracket;
use crate::lights_out::minimal::coset::Coset;
use crate::lights_out::minimal::way::Way;
use crate::lights_out::modular::packed::Vector;
use itertools::Itertools;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// The noise in the order: with beliefs to go by, and without.
const NOISE: [f64; 2] = [0.1, 1.0];

/// The best of the attempts that take about `effort` microseconds. The `beliefs` guess what each shift of each region
/// costs in all. Without them, the tables are used.
pub(super) fn decode(
    coset: &Coset,
    beliefs: Option<&[f64]>,
    effort: f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Bracket {
    let modulus = coset.modulus;
    let noise = NOISE[usize::from(beliefs.is_none())];
    let costs = beliefs.map_or_else(|| coset.tables.iter().copied().map(f64::from).collect(), <[f64]>::to_vec);
    let costs = Vec::from_iter(costs.chunks(coset.states()));
    let margin =
        |costs: &&[f64]| costs.iter().k_smallest_by(2, |a, b| a.total_cmp(b)).fold(0.0, |least, next| next - least);
    let margins = Vec::from_iter(costs.iter().map(margin));
    let setup_cost = (coset.regions() * (200 + coset.generators.len().pow(2) / modulus.lanes() / 4)) as f64 / 1000.0;
    // The search of the subspace takes about as long as finding it.
    let bits = setup_cost.log2() + if coset.states() == 2 { 13.0 } else { 6.0 };
    let mut best = Bracket::default();
    for _ in (0..(effort / 2.0 / setup_cost).round() as usize).take_while(|_| !stop.requested()) {
        let keys =
            Vec::from_iter(margins.iter().map(|margin| (margin + 1e-3) * (1.0 - noise * random.random::<f64>())));
        let mut order = Vec::from_iter(0..coset.regions() as u32);
        order.sort_unstable_by(|&a, &b| keys[b as usize].total_cmp(&keys[a as usize]));
        let Some(pivots) = coset.echelon(&order, stop) else { break };
        let mut shifts = Vector::new();
        for pivot in &pivots {
            let (shift, digit) = (modulus.get(&shifts, pivot.lead), modulus.get(&pivot.row, pivot.lead));
            let cost = |times: &u8| costs[pivot.lead][usize::from((shift + times * digit) % modulus.states)];
            let times = (0..pivot.multiples).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
            modulus.add(&mut shifts, &modulus.scaled(&pivot.row, times));
        }
        let last = pivots.into_iter().rev().take((bits / f64::from(modulus.states).log2()) as usize);
        let subspace = coset.around(&shifts, last.map(|pivot| (pivot.row, pivot.multiples)).collect());
        if Way::Enumeration.cost(&subspace).is_finite() {
            modulus.add(&mut shifts, &Way::Enumeration.minimise(&subspace, &mut Job::new(stop, &mut ())).shifts);
        }
        best.absorb(Bracket::of(coset, shifts));
    }
    best
}
