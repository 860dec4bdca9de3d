//! The largest value of a sparse Walsh-Hadamard transform, by branch and bound.
//!
//! Adding the quiet patterns chosen by `s` leaves a total balance of the sum over regions of
//! balance * (-1)^(s . column). The largest such *score* has the fewest clicks. Fixing one bit of
//! `s` folds the regions that differ only in that bit into one bucket: a butterfly of the
//! transform. No later bit can do better than make every bucket positive, which bounds a branch.

use super::fold::{Best, Tree, TreeSearch};
use super::lanes::LANE_BITS;
use crate::control::{Job, Role, Stage, Stop, Stopped, Tally};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::regions::Regions;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The bits searched as one tree. More would only cost memory.
const TREE_BITS: usize = 18;
/// The log2 of the trees in one part.
const PART_BITS: usize = 5;
/// Below this dimension, looking for a good basis costs more than it saves.
const REORDER_FROM: usize = 26;

impl Tally for Option<Best> {
    fn absorb(&mut self, later: Self) {
        *self = later.max(*self);
    }
}

/// The search for one set of regions, for any balances.
pub(crate) struct Walsh {
    order: FoldOrder,
    tree: Tree,
    part_bits: usize,
    stage: Stage,
}

impl Walsh {
    pub fn new(regions: &Regions) -> Self {
        let dimension = regions.dimension();
        let pairs = if dimension < REORDER_FROM { 0 } else { 1 << (dimension - 14).clamp(16, 22) };
        Self::with_tuning(regions, pairs, TREE_BITS)
    }

    pub(super) fn with_tuning(regions: &Regions, pairs: usize, tree_bits: usize) -> Self {
        let dimension = regions.dimension();
        let order = FoldOrder::new(&regions.columns, dimension, pairs);
        let root_bits = dimension.saturating_sub(LANE_BITS + tree_bits);
        let coordinates = regions.columns.iter().map(|&column| order.coordinates(column)).collect();
        let part_bits = root_bits.min(PART_BITS);
        let stage = Stage {
            name: format!("{dimension} quiet patterns"),
            split: format!("{part_bits} {order:?}"),
            parts: 1 << (root_bits - part_bits),
            role: Role::Only,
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

    fn search(&self, balances: &[i32], job: &mut Job) -> (Option<Best>, bool) {
        // Threads share their best score to prune by. Ties are never pruned, so the winner is always the same.
        let floor = AtomicI32::new(i32::MIN);
        let learn = |known: &Option<Best>| {
            floor.fetch_max(known.map_or(i32::MIN, |best| best.score), Relaxed);
        };
        job.fold(&self.stage, learn, |part| {
            let roots = part << self.part_bits..(part + 1) << self.part_bits;
            Ok(TreeSearch { tree: &self.tree, balances, roots, floor: &floor }.best())
        })
    }
}
