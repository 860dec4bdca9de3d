//! A stretch of a list, prepared for pairing with many partial choices.

use super::join::Join;
use super::list::ViewList;
use std::ops::Range;

/// A listed view in a prepared chunk.
#[derive(Clone, Copy, Default)]
pub(super) struct PreparedView {
    pub probes: [u32; 2],
    pub excess: i32,
    pub index: u32,
}

/// Some views of a list, sorted by the low bits of their syndromes and then from the best down.
pub(super) struct Chunk {
    pub bits: usize,
    starts: Vec<u32>,
    pub candidates: Vec<PreparedView>,
    excesses: Range<i32>,
}

impl Chunk {
    pub fn new(join: &Join, list: &ViewList, indices: Range<usize>) -> Self {
        let bits = join.shared.min(indices.len().ilog2() as usize + 1);
        let keys = Vec::from_iter(list.entries[indices.clone()].iter().map(|entry| join.keys_of_view(entry.view)));
        let bucket = |syndrome: u64| syndrome as usize % (1 << bits);
        // Each entry first counts its bucket, then marks where that ends, and moves to its start as it is filled.
        let mut starts = vec![0; (1 << bits) + 1];
        keys.iter().for_each(|keys| starts[bucket(keys.syndrome)] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut candidates = vec![PreparedView::default(); keys.len()];
        for (keys, index) in keys.iter().zip(indices.clone()).rev() {
            let place = &mut starts[bucket(keys.syndrome)];
            *place -= 1;
            candidates[*place as usize] =
                PreparedView { probes: keys.probes, excess: list.excess(index), index: index as u32 };
        }
        Self { bits, starts, candidates, excesses: list.excess(indices.end - 1)..list.excess(indices.start) + 1 }
    }

    pub fn meets(&self, excesses: &Range<i32>) -> bool {
        self.excesses.start < excesses.end && excesses.start < self.excesses.end
    }

    /// Those with these excesses that may have this syndrome.
    pub fn candidates(&self, syndrome: u64, excesses: &Range<i32>) -> &[PreparedView] {
        let bucket = syndrome as usize % (1 << self.bits);
        let alike = &self.candidates[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        let count_from = |excess| alike.partition_point(|candidate| candidate.excess >= excess);
        &alike[count_from(excesses.end)..count_from(excesses.start)]
    }
}
