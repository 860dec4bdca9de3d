//! Short runs of the tower, each on the patterns in another order.
//!
//! Every order gives a true bound, but one may refute a peak in a tenth of a second where another
//! takes minutes. So many seeded orders get a small budget, and then fewer get a larger one. The
//! budgets count nodes and not time, so the bound is the same on every machine.

use super::tower;
use crate::core::{Job, Stage, StageRole, Stopped, Tally};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::gf2::span::Span;
use crate::lights_out::regions::Regions;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many attempts get each budget, in polls of the tower.
const SCHEDULE: [(usize, u64); 2] = [(128, 2), (32, 64)];
/// With fewer patterns the tower is quick in any order. With more regions, finding an order is slow.
const FEWEST_PATTERNS: usize = 7;
const MOST_REGIONS: usize = 1 << 15;
/// The pairs of buckets that a direction is judged on, and the most random noise that is added to its count.
const PAIRS: usize = 1 << 14;
const NOISE: u32 = 12;

#[derive(Default, Serialize, Deserialize)]
struct Refuted {
    /// Every peak below this one is refuted.
    below: i32,
    meets_witness: bool,
}

impl Tally for Refuted {
    fn absorb(&mut self, later: Self) {
        self.below = self.below.max(later.below);
        self.meets_witness |= later.meets_witness;
    }

    fn is_decisive(&self) -> bool {
        self.meets_witness
    }
}

/// Raises `least_peak` as far as any attempt can, up to a peak that is `attained` already.
pub(super) fn raise(regions: &Regions, least_peak: i32, attained: Option<i32>, job: &mut Job) -> i32 {
    if regions.dimension < FEWEST_PATTERNS || regions.columns.len() > MOST_REGIONS || attained == Some(least_peak) {
        return least_peak;
    }
    let budgets = Vec::from_iter(SCHEDULE.into_iter().flat_map(|(count, polls)| std::iter::repeat_n(polls, count)));
    let stage = Stage {
        name: "trying orders of the patterns".into(),
        split: format!("{SCHEDULE:?}"),
        parts: budgets.len() as u64,
        role: StageRole::Deciding,
    };
    let stop = job.stop;
    let attempt = |seed: u64| {
        let order = seeded_order(regions, seed);
        let polls = budgets[seed as usize];
        let (below, _) = tower::raise(regions, &order, least_peak, attained, polls, &mut Job::new(stop, &mut ()));
        // An attempt that may have been cut short is made again on resuming.
        if stop.requested() { Err(Stopped) } else { Ok(Refuted { below, meets_witness: Some(below) == attained }) }
    };
    job.fold(&stage, |_| {}, attempt).0.below.max(least_peak)
}

/// An even seed folds many buckets together, which keeps the tower quick. An odd one only seeks odd bits.
pub(super) fn seeded_order(regions: &Regions, seed: u64) -> FoldOrder {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    FoldOrder::by(&regions.columns, regions.dimension, |columns| {
        let mut sizes = BTreeMap::new();
        columns.iter().zip(&regions.sizes).for_each(|(&column, size)| *sizes.entry(column).or_insert(0) += size);
        let buckets = Vec::from_iter(sizes.keys().copied());
        let mut folded = FxHashMap::default();
        // With 0 among the anchors, every bucket's own column is a candidate.
        for anchor in buckets.choose_multiple(&mut random, PAIRS / buckets.len()).chain([&0]) {
            buckets.iter().for_each(|bucket| *folded.entry(bucket ^ anchor).or_insert(0) += 1);
        }
        let mut candidates = Vec::from_iter(folded.into_iter().filter(|&(direction, _)| direction != 0));
        candidates.sort_unstable();
        let is_odd = |column: u64| column != 0 && sizes.get(&column).is_some_and(|size| size % 2 == 1);
        let mut odd_span = Span::default();
        buckets.iter().filter(|&&column| is_odd(column)).for_each(|&column| _ = odd_span.insert(column.into()));
        // Only odd buckets force a peak. Dropping the column of one adds an odd bit, and a direction outside their
        // span cancels none of them.
        let merit = |&(direction, pairs): &(u64, u32)| match seed % 2 {
            0 if !odd_span.contains(direction.into()) => (2, pairs + random.random_range(0..=1)),
            0 => (u8::from(is_odd(direction)), pairs + random.random_range(0..=NOISE)),
            _ => (u8::from(is_odd(direction)), random.random()),
        };
        candidates.into_iter().max_by_key(merit).expect("a dimension is left").0
    })
}
