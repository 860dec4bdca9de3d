//! The inner loop of the Walsh-Hadamard search. Sixteen lanes hold the values of the first four
//! bits of the choice, so that every butterfly is a plain vector sum.

use super::lanes::{self, Kernel, LANE_BITS, Vector};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A depth with fewer buckets is padded to this many.
const SMALL_DEPTH: usize = 256;

/// Ordered so that the highest score wins, and then the lowest choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Best {
    pub score: i32,
    pub choice: Reverse<u64>,
}

/// How the buckets fold, from a root at which the first bits are fixed down to the last bit.
pub(super) struct Tree {
    /// Per region: its coordinates and its bucket at the root.
    regions: Vec<(u64, u32)>,
    fixed_bits: usize,
    root_buckets: usize,
    /// Per bit and bucket, the two buckets that fold into it. Each depth ends in a spare zero bucket,
    /// which stands in for a missing one. The first bucket is the part of the score that is settled.
    folds: Vec<Vec<[u32; 2]>>,
}

impl Tree {
    pub fn new(coordinates: Vec<u64>, fixed_bits: usize, dimension: usize) -> Self {
        let mut keys: Vec<u64> = coordinates.iter().map(|bits| bits >> fixed_bits).collect();
        keys.sort_unstable();
        keys.dedup();
        let bucket = |bits: u64| keys.partition_point(|&key| key < bits >> fixed_bits) as u32;
        let regions = coordinates.into_iter().map(|bits| (bits, bucket(bits))).collect();
        let root_buckets = keys.len();
        let mut fold = || {
            let zero = keys.len() as u32;
            let mut pairs: Vec<[u32; 2]> = Vec::new();
            for (index, &key) in keys.iter().enumerate() {
                if index == 0 || keys[index - 1] >> 1 != key >> 1 {
                    pairs.push([zero; 2]);
                }
                pairs.last_mut().expect("one was pushed")[(key & 1) as usize] = index as u32;
            }
            keys.iter_mut().for_each(|key| *key >>= 1);
            keys.dedup();
            pairs
        };
        Self { regions, fixed_bits, root_buckets, folds: (fixed_bits..dimension).map(|_| fold()).collect() }
    }
}

/// Finds the best choice under some roots, unless none reaches `floor`. It raises `floor` as it goes.
pub(super) struct TreeSearch<'a> {
    pub tree: &'a Tree,
    pub balances: &'a [i32],
    pub roots: Range<u64>,
    pub floor: &'a AtomicI32,
}

impl TreeSearch<'_> {
    pub fn best(self) -> Option<Best> {
        // No bucket and no bound exceeds the sum of the magnitudes.
        let largest = self.balances.iter().map(|balance| balance.abs()).sum();
        lanes::run(self, largest)
    }

    /// Sums the regions into the root's buckets, and returns the root's bound.
    #[inline(always)]
    fn fill_root<V: Vector>(&self, choice: u64, signs: &[V], buckets: &mut [V]) -> V {
        buckets.fill(signs[0].times(0));
        for (&(coordinates, bucket), &balance) in self.tree.regions.iter().zip(self.balances) {
            let term = signs[coordinates as usize % signs.len()].times(balance * sign(coordinates & choice));
            buckets[bucket as usize] = buckets[bucket as usize].plus(term);
        }
        let mut bound = buckets[0];
        for bucket in &buckets[1..] {
            bound = bound.plus(bucket.magnitude());
        }
        bound
    }
}

impl Kernel for TreeSearch<'_> {
    type Output = Option<Best>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Best> {
        let tree = self.tree;
        let signs: [V; lanes::LANES] =
            std::array::from_fn(|low| V::from_lanes(std::array::from_fn(|lane| sign((low & lane) as u64))));
        // Each depth holds the buckets of both children of the node above.
        let sizes = std::iter::once(tree.root_buckets).chain(tree.folds.iter().map(Vec::len));
        let zero = signs[0].times(0);
        let mut depths: Vec<[Vec<V>; 2]> =
            sizes.map(|buckets| [(); 2].map(|()| vec![zero; SMALL_DEPTH.max(buckets + 1)])).collect();
        let mut bounds = vec![[zero; 2]; depths.len()];
        let mut pending: Vec<(usize, usize, u64)> = Vec::new();
        let mut best = None;
        for root in self.roots.clone() {
            bounds[0][0] = self.fill_root(root << LANE_BITS, &signs, &mut depths[0][0]);
            pending.push((0, 0, root << LANE_BITS));
            while let Some((depth, side, choice)) = pending.pop() {
                if !bounds[depth][side].reaches(self.floor.load(Relaxed)) {
                    continue;
                }
                if let [parents, children, ..] = &mut depths[depth..] {
                    bounds[depth + 1] = fold(&tree.folds[depth], &parents[side], children);
                    pending.extend([(depth + 1, 1, choice | 1 << (tree.fixed_bits + depth)), (depth + 1, 0, choice)]);
                } else {
                    // With one bucket left, the bound is the score.
                    for (score, lane) in bounds[depth][side].lanes().into_iter().zip(0..) {
                        best = best.max(Some(Best { score, choice: Reverse(choice | lane) }));
                    }
                    self.floor.fetch_max(best.map_or(i32::MIN, |best| best.score), Relaxed);
                }
            }
        }
        best
    }
}

#[inline(always)]
fn sign(overlap: u64) -> i32 {
    1 - 2 * (overlap.count_ones() % 2) as i32
}

/// Writes both children of a node, and returns their bounds.
#[inline(always)]
fn fold<V: Vector>(pairs: &[[u32; 2]], parent: &[V], children: &mut [Vec<V>; 2]) -> [V; 2] {
    // Nearly all the time goes on the small depths, where a byte needs no bounds check.
    match <&[V; SMALL_DEPTH]>::try_from(parent) {
        Ok(parent) => fold_with(pairs, |bucket| parent[usize::from(bucket as u8)], children),
        Err(_) => fold_with(pairs, |bucket| parent[bucket as usize], children),
    }
}

#[inline(always)]
fn fold_with<V: Vector>(
    pairs: &[[u32; 2]],
    parent: impl Fn(u32) -> V,
    [sums, differences]: &mut [Vec<V>; 2],
) -> [V; 2] {
    let (even, odd) = (parent(pairs[0][0]), parent(pairs[0][1]));
    let (mut sum_bound, mut difference_bound) = (even.plus(odd), even.minus(odd));
    (sums[0], differences[0]) = (sum_bound, difference_bound);
    for ((&[even, odd], sum), difference) in pairs[1..].iter().zip(&mut sums[1..]).zip(&mut differences[1..]) {
        let (even, odd) = (parent(even), parent(odd));
        let (plus, minus) = (even.plus(odd), even.minus(odd));
        (*sum, *difference) = (plus, minus);
        (sum_bound, difference_bound) = (sum_bound.plus(plus.magnitude()), difference_bound.plus(minus.magnitude()));
    }
    [sum_bound, difference_bound]
}
