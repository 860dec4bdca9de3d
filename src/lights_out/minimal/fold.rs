//! The inner loop of the Walsh-Hadamard search. The lanes hold the values of the first five
//! bits of the choice, so that every butterfly is a plain vector sum.

use super::lanes::{LANE_BITS, LANES, LaneTask, LaneVector};
use std::iter::{once, repeat};
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A node fixes this many bits at once, as their butterflies then stay in registers.
const FOLD_BITS: usize = 3;
const CHILDREN: usize = 1 << FOLD_BITS;

/// For the first bits of a column, its sign in each lane.
static SIGNS: [[i32; LANES]; LANES] = {
    let mut signs = [[0; LANES]; LANES];
    let mut index = 0;
    while index < LANES * LANES {
        signs[index / LANES][index % LANES] = sign(((index / LANES) & index) as u64);
        index += 1;
    }
    signs
};

/// How the buckets fold, from a root at which the first bits are fixed down to the last bit.
pub(super) struct Tree {
    /// For each region, its coordinates and its bucket at the root.
    regions: Vec<(u64, u32)>,
    lanes_in_use: u64,
    root_buckets: usize,
    folds: Vec<Fold>,
}

/// The step from one depth to the next, which fixes `bits` of the choice.
struct Fold {
    bits: Range<usize>,
    /// For each bucket, the ones that fold into it. Each depth ends in a spare zero bucket, which stands in for a
    /// missing one. The first bucket is the part of the score that is settled.
    sources: Vec<[u32; CHILDREN]>,
}

impl Tree {
    pub fn new(coordinates: Vec<u64>, fixed_bits: usize, dimension: usize) -> Self {
        let mut keys: Vec<u64> = coordinates.iter().map(|bits| bits >> fixed_bits).collect();
        keys.sort_unstable();
        keys.dedup();
        let bucket = |bits: u64| keys.partition_point(|&key| key < bits >> fixed_bits) as u32;
        let regions = coordinates.into_iter().map(|bits| (bits, bucket(bits))).collect();
        let root_buckets = keys.len();
        let fold = |below: usize| {
            // Only the first fold, which runs least often, may have fewer bits.
            let end = dimension - below * FOLD_BITS;
            let bits = end.saturating_sub(FOLD_BITS).max(fixed_bits)..end;
            let mut sources: Vec<[u32; CHILDREN]> = Vec::new();
            for (index, &key) in keys.iter().enumerate() {
                if index == 0 || keys[index - 1] >> bits.len() != key >> bits.len() {
                    sources.push([keys.len() as u32; CHILDREN]);
                }
                sources.last_mut().expect("one was pushed")[key as usize % (1 << bits.len())] = index as u32;
            }
            keys.iter_mut().for_each(|key| *key >>= bits.len());
            keys.dedup();
            Fold { bits, sources }
        };
        let folds = (0..dimension.saturating_sub(fixed_bits).div_ceil(FOLD_BITS)).rev().map(fold).collect();
        Self { regions, lanes_in_use: 1 << dimension.min(LANE_BITS), root_buckets, folds }
    }
}

/// Visits each choice under some roots whose score reaches `floor`, with that score. The floor may rise meanwhile.
pub(super) struct TreeSearch<'a> {
    pub tree: &'a Tree,
    pub balances: &'a [i32],
    pub roots: Range<u64>,
    pub floor: &'a AtomicI32,
    pub visit: &'a mut dyn FnMut(u64, i32),
}

impl TreeSearch<'_> {
    /// Sums the regions into the root's buckets, and returns the root's bound.
    #[inline(always)]
    fn fill_root<V: LaneVector>(&self, choice: u64, signs: &[V], buckets: &mut [V]) -> V {
        buckets.fill(signs[0].times(0));
        for (&(coordinates, bucket), &balance) in self.tree.regions.iter().zip(self.balances) {
            let term = signs[coordinates as usize % LANES].times(balance * sign(coordinates & choice));
            buckets[bucket as usize] = buckets[bucket as usize].plus(term);
        }
        let mut bound = buckets[0];
        for bucket in &buckets[1..] {
            bound = bound.plus(bucket.magnitude());
        }
        bound
    }
}

impl LaneTask for TreeSearch<'_> {
    #[inline(always)]
    fn run<V: LaneVector>(self) {
        let tree = self.tree;
        let signs = Vec::from_iter(SIGNS[..tree.lanes_in_use as usize].iter().map(|&signs| V::from_lanes(signs)));
        // Each depth holds the buckets of every child of the node above, one child after another.
        let zero = signs[0].times(0);
        let widths =
            Vec::from_iter(once(tree.root_buckets + 1).chain(tree.folds.iter().map(|fold| fold.sources.len() + 1)));
        let nodes = once(1).chain(repeat(CHILDREN));
        let mut depths: Vec<Vec<V>> =
            widths.iter().zip(nodes).map(|(width, nodes)| vec![zero; width * nodes]).collect();
        let mut pending: Vec<(usize, usize, u64)> = Vec::new();
        for root in self.roots.clone() {
            if self.fill_root(root << LANE_BITS, &signs, &mut depths[0]).reaches(self.floor.load(Relaxed)) {
                pending.push((0, 0, root << LANE_BITS));
            }
            while let Some((depth, child, choice)) = pending.pop() {
                let (above, below) = depths.split_at_mut(depth + 1);
                let buckets = &above[depth][child * widths[depth]..][..widths[depth]];
                let floor = self.floor.load(Relaxed);
                if let Some(Fold { bits, sources }) = tree.folds.get(depth) {
                    let bounds = fold(sources, buckets, &mut below[0]);
                    for child in (0..1 << bits.len()).rev() {
                        if bounds[child].reaches(floor) {
                            pending.push((depth + 1, child, choice | (child as u64) << bits.start));
                        }
                    }
                } else {
                    // The one bucket that is left is the score.
                    let scores = buckets[0].lanes().into_iter().zip(0..tree.lanes_in_use);
                    scores
                        .filter(|&(score, _)| score >= floor)
                        .for_each(|(score, lane)| (self.visit)(choice | lane, score));
                }
            }
        }
    }
}

#[inline(always)]
const fn sign(overlap: u64) -> i32 {
    1 - 2 * (overlap.count_ones() % 2) as i32
}

/// Writes the children of a node, and returns their bounds.
#[inline(always)]
fn fold<V: LaneVector>(sources: &[[u32; CHILDREN]], parent: &[V], children: &mut [V]) -> [V; CHILDREN] {
    let mut rest = children;
    let children: [&mut [V]; CHILDREN] = std::array::from_fn(|_| {
        let (child, after) = std::mem::take(&mut rest).split_at_mut(sources.len() + 1);
        rest = after;
        &mut child[..sources.len()]
    });
    let mut bounds = butterflies(&sources[0], parent);
    for child in 0..CHILDREN {
        children[child][0] = bounds[child];
    }
    for bucket in 1..sources.len() {
        let folded = butterflies(&sources[bucket], parent);
        for child in 0..CHILDREN {
            children[child][bucket] = folded[child];
            bounds[child] = bounds[child].plus(folded[child].magnitude());
        }
    }
    bounds
}

/// The transform of eight buckets. Each step pairs neighbours, and after three the order is restored.
#[inline(always)]
fn butterflies<V: LaneVector>(sources: &[u32; CHILDREN], parent: &[V]) -> [V; CHILDREN] {
    let mut values = sources.map(|source| parent[source as usize]);
    for _ in 0..FOLD_BITS {
        let [a, b, c, d, e, f, g, h] = values;
        values = [a.plus(b), c.plus(d), e.plus(f), g.plus(h), a.minus(b), c.minus(d), e.minus(f), g.minus(h)];
    }
    values
}
