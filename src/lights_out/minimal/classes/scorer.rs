//! The exact score of one view of a class, 64 regions at a time.

use super::class::Class;
use crate::lights_out::gf2::bits;

/// Each region has a bit, and those in one word have balances of one magnitude.
pub(super) struct Scorer {
    magnitudes: Vec<i32>,
    /// The regions with a negative balance.
    negative: Vec<u64>,
    /// For each bit of a view, the regions that it negates.
    negated: Vec<Vec<u64>>,
    /// The score if no region were negative.
    highest: i32,
}

impl Scorer {
    pub fn new(class: &Class) -> Self {
        let regions = class.columns.iter().copied().zip(class.balances.iter().copied());
        let mut regions: Vec<_> = regions.filter(|region| region.1 != 0).collect();
        regions.sort_unstable_by_key(|region| region.1.abs());
        let words: Vec<_> = regions.chunk_by(|a, b| a.1.abs() == b.1.abs()).flat_map(|run| run.chunks(64)).collect();
        let mask = |is_set: &dyn Fn(u64, i32) -> bool| -> Vec<u64> {
            let add = |mask: u64, &(column, balance): &(u64, i32)| mask << 1 | u64::from(is_set(column, balance));
            words.iter().map(|word| word.iter().fold(0, add)).collect()
        };
        Self {
            magnitudes: words.iter().map(|word| word[0].1.abs()).collect(),
            negative: mask(&|_, balance| balance < 0),
            negated: (0..class.rank()).map(|bit| mask(&|column, _| column >> bit & 1 == 1)).collect(),
            highest: regions.iter().map(|region| region.1.abs()).sum(),
        }
    }

    pub fn score(&self, view: u64, scratch: &mut Vec<u64>) -> i32 {
        scratch.clone_from(&self.negative);
        bits::ones(&[view]).for_each(|bit| bits::add(scratch, &self.negated[bit]));
        let lost = scratch.iter().zip(&self.magnitudes).map(|(word, magnitude)| word.count_ones() as i32 * magnitude);
        self.highest - 2 * lost.sum::<i32>()
    }
}
