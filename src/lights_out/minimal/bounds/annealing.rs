//! Looks for a good solution by simulated annealing, where a move adds one small quiet pattern. It proves nothing.

use crate::core::Stop;
use crate::lights_out::minimal::bracket::Bracket;
use crate::lights_out::minimal::coset::Coset;
use crate::lights_out::minimal::model::Model;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

const TERMS_PER_MICROSECOND: f64 = 400.0;
/// What a move costs beyond its terms.
const TERMS_PER_MOVE: usize = 8;

/// Where about `effort` microseconds of moves lead from the solution with these shifts.
pub(super) fn anneal(
    coset: &Coset,
    patterns: &Model,
    start: &[u64],
    effort: f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Bracket {
    let states = patterns.states;
    let region_of = |sum: usize| sum - patterns.variables;
    let mut shifts = Vec::from_iter((0..coset.regions()).map(|region| coset.modulus.get(start, region)));
    let sums: [[u8; 16]; 16] = std::array::from_fn(|a| std::array::from_fn(|b| ((a + b) % states) as u8));
    let products: [[usize; 16]; 16] = std::array::from_fn(|a| std::array::from_fn(|b| a * b % states));
    // A move changes the clicks by about the root of its terms, and nothing is gained by starting hotter than that.
    let hottest = (patterns.terms() as f64 / patterns.variables as f64).sqrt() * random.random_range(0.1..0.8);
    let sweeps = (effort * TERMS_PER_MICROSECOND) as usize / (patterns.terms() + TERMS_PER_MOVE * patterns.variables);
    for sweep in (0..sweeps).rev().take_while(|sweep| sweep % 16 != 0 || !stop.requested()) {
        let temperature = hottest * sweep as f64 / sweeps as f64;
        for pattern in 0..patterns.variables {
            let added = &products[if states == 2 { 1 } else { random.random_range(1..states) }];
            let change = |(sum, digit): (usize, usize)| {
                let (table, shift) = (patterns.costs(sum), usize::from(shifts[region_of(sum)]));
                i64::from(table[usize::from(sums[shift][added[digit]])]) - i64::from(table[shift])
            };
            let change: i64 = patterns.links(pattern).map(change).sum();
            if change <= 0 || random.random::<f64>() < (-change as f64 / temperature).exp() {
                for (sum, digit) in patterns.links(pattern) {
                    let shift = &mut shifts[region_of(sum)];
                    *shift = sums[usize::from(*shift)][added[digit]];
                }
            }
        }
    }
    Bracket::of(coset, coset.modulus.vector_of(shifts.into_iter().enumerate()))
}
