//! The largest value of a sparse Walsh-Hadamard transform, by branch and bound.
//!
//! Adding the quiet patterns chosen by `s` leaves a total balance of the sum over regions of
//! balance * (-1)^(s . column). The largest such *score* has the fewest clicks. Fixing one bit of
//! `s` folds the regions that differ only in that bit into one bucket: a butterfly of the
//! transform. No later bit can do better than make every bucket positive, which bounds a branch.

use super::fold::{Best, Tree, TreeSearch};
use super::lanes::LANE_BITS;
use crate::control::{Position, Stop, Stopped, Watch, fold_in_order};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::regions::Regions;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicI32;

/// The bits searched as one tree. More would only cost memory.
const TREE_BITS: usize = 18;
/// The log2 of the trees in one part.
const PART_BITS: usize = 5;
/// Below this dimension, looking for a good basis costs more than it saves.
const REORDER_FROM: usize = 26;

/// Everything needed to resume a search.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct CosetState {
    next_part: u64,
    best: Option<Best>,
}

/// The search for one set of regions, for any balances.
pub(crate) struct Walsh {
    order: FoldOrder,
    tree: Tree,
    dimension: usize,
    part_bits: usize,
    root_bits: usize,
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
        Self {
            tree: Tree::new(coordinates, LANE_BITS + root_bits, dimension),
            order,
            dimension,
            part_bits: root_bits.min(PART_BITS),
            root_bits,
        }
    }

    /// The best score, found from scratch.
    pub fn best_score(&self, balances: &[i32], stop: &Stop) -> Result<i32, Stopped> {
        let mut state = CosetState::default();
        self.search(balances, &mut state, stop, &mut |_, _| {})?;
        state.best.map(|best| best.score).ok_or(Stopped)
    }

    /// Searches on from `state`, which holds the best choice so far even if the search is stopped.
    pub fn search(
        &self,
        balances: &[i32],
        state: &mut CosetState,
        stop: &Stop,
        watch: Watch<CosetState>,
    ) -> Result<(), Stopped> {
        let total = 1 << (self.root_bits - self.part_bits);
        // Threads share their best score to prune by. Ties are never pruned, so the winner is always the same.
        let floor = AtomicI32::new(state.best.map_or(i32::MIN, |best| best.score));
        let work = |part: u64| {
            Ok(TreeSearch {
                tree: &self.tree,
                balances,
                roots: part << self.part_bits..(part + 1) << self.part_bits,
                floor: &floor,
            }
            .best())
        };
        fold_in_order(state.next_part..total, stop, work, |part, best| {
            *state = CosetState { next_part: part + 1, best: state.best.max(best) };
            watch(state, Position { stage: (self.dimension, "quiet patterns"), is_last: true, done: part + 1, total });
            ControlFlow::Continue(())
        })
    }

    /// The best choice of the regions' patterns so far.
    pub fn choice(&self, state: &CosetState) -> u64 {
        state.best.map_or(0, |best| self.order.original_choice(best.choice.0))
    }
}
