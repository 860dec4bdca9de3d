//! The highest scores, as values of a sparse Walsh-Hadamard transform, by branch and bound.
//!
//! Fixing one bit of the choice folds the regions whose columns differ only in that bit into one
//! *bucket*: a butterfly of the transform. No later bit can do better than make every bucket
//! positive, which bounds a branch.

use super::best::Best;
use super::fold::{Tree, TreeSearch};
use super::lanes::LANE_BITS;
use super::{best, lanes};
use crate::core::{Job, Stage, StageRole, Stop, Stopped};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::regions::Regions;
use std::ops::{Add, Sub};
use std::sync::atomic::AtomicI32;

/// The log2 of the choices in one part.
const PART_BITS: usize = 27;
/// Below this dimension, looking for a good basis costs more than it saves.
const REORDER_FROM: usize = 26;
const CHOICES_PER_MICROSECOND: f64 = 5000.0;
/// A choice must fit one word.
const MAX_DIMENSION: usize = 62;

/// The search for one set of regions, for any balances.
pub(crate) struct Walsh {
    order: FoldOrder,
    tree: Tree,
    part_bits: usize,
    pub(super) stage: Stage,
}

impl Walsh {
    pub fn of(regions: &Regions) -> Self {
        Self::new(&regions.columns, regions.dimension)
    }

    /// About how many microseconds a search takes. It is infinite if the dimension is over the limit.
    pub fn cost(dimension: usize, regions: usize) -> f64 {
        if dimension > MAX_DIMENSION {
            return f64::INFINITY;
        }
        // Each tree starts from all the regions, which matters on a very large board.
        let choices = (dimension as f64).exp2() * (1.0 + regions as f64 / (1 << tree_bits(regions)) as f64);
        (choices + 20.0 * (dimension * regions) as f64) / CHOICES_PER_MICROSECOND
    }

    /// The columns must span `dimension` bits, and 0 must be among them.
    pub(super) fn new(columns: &[u64], dimension: usize) -> Self {
        let pairs = if dimension < REORDER_FROM { 0 } else { 1 << (dimension - 14).clamp(16, 22) };
        Self::with_tuning(columns, dimension, pairs, tree_bits(columns.len()))
    }

    pub(super) fn with_tuning(columns: &[u64], dimension: usize, pairs: usize, tree_bits: usize) -> Self {
        let order = FoldOrder::new(columns, dimension, pairs);
        let root_bits = dimension.saturating_sub(LANE_BITS + tree_bits);
        let coordinates = columns.iter().map(|&column| order.coordinates(column)).collect();
        let part_bits = root_bits.min(PART_BITS - LANE_BITS - tree_bits);
        let stage = Stage {
            name: format!("{dimension} quiet patterns"),
            split: format!("{part_bits} {order:?}"),
            parts: 1 << (root_bits - part_bits),
            role: StageRole::Only,
        };
        Self { tree: Tree::new(coordinates, LANE_BITS + root_bits, dimension), order, part_bits, stage }
    }

    /// The best score, found from scratch.
    pub fn best_score(&self, balances: &[i32], stop: &Stop) -> Result<i32, Stopped> {
        let (best, complete) = self.search(balances, &mut Job::new(stop, &mut ()));
        best.filter(|_| complete).map(|best| best.score).ok_or(Stopped)
    }

    /// The best choice of the regions' patterns that was found, and whether the search was complete.
    pub fn best_choice(&self, balances: &[i32], job: &mut Job) -> (u64, bool) {
        let (best, complete) = self.search(balances, job);
        (best.map_or(0, |best| self.order.original_choice(best.choice.0)), complete)
    }

    fn search(&self, balances: &[i32], job: &mut Job) -> (Option<Best<u64>>, bool) {
        best::of_stage(&self.stage, i32::MIN, job, |part, floor, visit| self.search_part(balances, part, floor, visit))
    }

    /// The choice of the regions' patterns that a choice in the basis of the fold order stands for. It is linear.
    pub(super) fn original_choice(&self, choice: u64) -> u64 {
        self.order.original_choice(choice)
    }

    /// Visits each choice in one part whose score reaches `floor`, in the basis of the fold order.
    pub(super) fn search_part(&self, balances: &[i32], part: u64, floor: &AtomicI32, visit: &mut dyn FnMut(u64, i32)) {
        let roots = part << self.part_bits..(part + 1) << self.part_bits;
        // No bucket and no bound exceeds the sum of the magnitudes.
        let largest = balances.iter().map(|balance| balance.abs()).sum();
        lanes::run(TreeSearch { tree: &self.tree, balances, roots, floor, visit }, largest);
    }
}

/// How many bits of the choice one tree searches. More would outgrow the cache, and with fewer than there are regions,
/// most of the time would go to filling the roots.
fn tree_bits(regions: usize) -> usize {
    if regions < 1 << 14 { 15 } else { 18 }
}

/// The dense Walsh-Hadamard transform, in place.
pub(crate) fn transform<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    for half in (0..values.len().ilog2()).map(|bit| 1 << bit) {
        for block in values.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
