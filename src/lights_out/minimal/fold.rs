//! The vector kernel of the Walsh-Hadamard search. Sixteen lanes hold the values of the first four
//! bits of the choice, so that every butterfly is a plain vector sum.
#![allow(unsafe_code)]

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::{Add, Range, Sub};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub(super) const LANE_BITS: usize = 4;
const LANES: usize = 1 << LANE_BITS;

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

    /// The best choice under some roots, unless none reaches `floor`. It raises `floor` as it goes.
    pub fn search(&self, balances: &[i32], roots: Range<u64>, floor: &AtomicI32) -> Option<Best> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the one feature that the kernel needs.
            return unsafe { self.search_avx2(balances, roots, floor) };
        }
        self.search_portable(balances, roots, floor)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn search_avx2(&self, balances: &[i32], roots: Range<u64>, floor: &AtomicI32) -> Option<Best> {
        self.search_portable(balances, roots, floor)
    }

    #[inline(always)]
    pub(super) fn search_portable(&self, balances: &[i32], roots: Range<u64>, floor: &AtomicI32) -> Option<Best> {
        // No bucket and no bound exceeds the sum of the magnitudes.
        if balances.iter().map(|balance| balance.abs()).sum::<i32>() <= i16::MAX.into() {
            self.search_with::<i16>(balances, roots, floor)
        } else {
            self.search_with::<i32>(balances, roots, floor)
        }
    }

    #[inline(always)]
    fn search_with<T: Lane>(&self, balances: &[i32], roots: Range<u64>, floor: &AtomicI32) -> Option<Best> {
        let sizes = std::iter::once(self.root_buckets).chain(self.folds.iter().map(Vec::len));
        let mut depths: Vec<Vec<[Vector<T>; 2]>> =
            sizes.map(|buckets| vec![[Vector::zero(); 2]; buckets + 1]).collect();
        let mut pending: Vec<(usize, u64, Vector<T>)> = Vec::new();
        let mut best = None;
        for root in roots {
            let bound = self.fill_root(balances, root << LANE_BITS, &mut depths[0]);
            pending.push((0, root << LANE_BITS, bound));
            while let Some((depth, choice, bound)) = pending.pop() {
                if bound.largest() < floor.load(Relaxed) {
                    continue;
                }
                let [parents, children, ..] = &mut depths[depth..] else {
                    // With one bucket left, the bound is the score.
                    let lanes = bound
                        .0
                        .iter()
                        .zip(0..)
                        .map(|(&score, lane)| Best { score: score.into(), choice: Reverse(choice | lane) });
                    best = best.max(lanes.max());
                    floor.fetch_max(bound.largest(), Relaxed);
                    continue;
                };
                let side = if depth == 0 { 0 } else { (choice >> (self.fixed_bits + depth - 1) & 1) as usize };
                let [sum, difference] = fold(&self.folds[depth], parents, side, children);
                pending.push((depth + 1, choice | 1 << (self.fixed_bits + depth), difference));
                pending.push((depth + 1, choice, sum));
            }
        }
        best
    }

    /// Sums the regions into the root's buckets, and returns the root's bound.
    #[inline(always)]
    fn fill_root<T: Lane>(&self, balances: &[i32], choice: u64, buckets: &mut [[Vector<T>; 2]]) -> Vector<T> {
        buckets.fill([Vector::zero(); 2]);
        for (&(coordinates, bucket), &balance) in self.regions.iter().zip(balances) {
            let balance = if (coordinates & choice).count_ones() % 2 == 1 { -balance } else { balance };
            let (bucket, signs) = (&mut buckets[bucket as usize][0], &LANE_SIGNS[coordinates as usize % LANES]);
            *bucket = Vector::from_lanes(|lane| bucket.0[lane] + T::narrow(balance * signs[lane]));
        }
        buckets[1..].iter().fold(buckets[0][0], |bound, bucket| bound.plus_magnitude(bucket[0]))
    }
}

/// (-1)^(row . lane).
const LANE_SIGNS: [[i32; LANES]; LANES] = {
    let mut signs = [[1; LANES]; LANES];
    let mut index = 0;
    while index < LANES * LANES {
        signs[index / LANES][index % LANES] -= 2 * (((index / LANES) & (index % LANES)).count_ones() % 2) as i32;
        index += 1;
    }
    signs
};

/// Writes both children of the parent on `side`, and returns their bounds.
#[inline(always)]
fn fold<T: Lane>(
    pairs: &[[u32; 2]],
    parents: &[[Vector<T>; 2]],
    side: usize,
    children: &mut [[Vector<T>; 2]],
) -> [Vector<T>; 2] {
    let butterfly = |&[even, odd]: &[u32; 2]| {
        let (even, odd) = (parents[even as usize][side].0, parents[odd as usize][side].0);
        [Vector::from_lanes(|lane| even[lane] + odd[lane]), Vector::from_lanes(|lane| even[lane] - odd[lane])]
    };
    children[0] = butterfly(&pairs[0]);
    let [mut sum_bound, mut difference_bound] = children[0];
    for (pair, child) in pairs.iter().zip(children).skip(1) {
        let [sum, difference] = butterfly(pair);
        *child = [sum, difference];
        (sum_bound, difference_bound) = (sum_bound.plus_magnitude(sum), difference_bound.plus_magnitude(difference));
    }
    [sum_bound, difference_bound]
}

trait Lane: Copy + Ord + Default + Into<i32> + Add<Output = Self> + Sub<Output = Self> {
    fn narrow(value: i32) -> Self;
    fn magnitude(self) -> Self;
}

macro_rules! lanes {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            #[inline(always)]
            fn narrow(value: i32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.wrapping_abs()
            }
        }
    )*};
}
lanes!(i16, i32);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Vector<T>([T; LANES]);

impl<T: Lane> Vector<T> {
    #[inline(always)]
    fn zero() -> Self {
        Self([T::default(); LANES])
    }

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> T) -> Self {
        let mut vector = Self::zero();
        for lane in 0..LANES {
            vector.0[lane] = value(lane);
        }
        vector
    }

    #[inline(always)]
    fn plus_magnitude(self, term: Self) -> Self {
        Self::from_lanes(|lane| self.0[lane] + term.0[lane].magnitude())
    }

    #[inline(always)]
    fn largest(self) -> i32 {
        self.0.into_iter().fold(self.0[0], T::max).into()
    }
}
