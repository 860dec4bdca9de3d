//! Tables that bound the excess of a view, given only some of its bits.

use super::list::ViewList;
use crate::lights_out::gf2::bits;

/// The log2 of the bits that a bitmap has for each of its views, and of the most that it has in all.
const BITS_PER_VIEW: usize = 5;
const MOST_BITS: usize = 23;
/// A bitmap of fewer views would be no quicker.
const LEAST_VIEWS: usize = 1 << 10;

/// Each slot has the best excess among the listed views with its bits, rounded up to a byte to stay in the cache.
pub(super) struct Ceilings {
    slots: Vec<u8>,
    /// A slot counts in units of 2^`unit_bits`.
    unit_bits: u32,
}

impl Ceilings {
    /// A table of 2^`bits` slots for the first `length` views of a list, by the low bits of their `key`.
    pub fn new(list: &ViewList, length: usize, bits: usize, key: impl Fn(u64) -> u64) -> Self {
        let unit_bits = (list.excess(0) as u32 / u32::from(u8::MAX) + 1).next_power_of_two().ilog2();
        let in_units = |index| (list.excess(index) as u32).div_ceil(1 << unit_bits) as u8;
        // No later view is better than the first that is left out.
        let mut slots = vec![in_units(length); 1 << bits];
        // The best view of a slot comes last.
        for (index, entry) in list.entries.iter().enumerate().take(length).rev() {
            slots[key(entry.view) as usize % (1 << bits)] = in_units(index);
        }
        Self { slots, unit_bits }
    }

    /// For a class that is not there.
    pub fn nothing() -> Self {
        Self { slots: vec![0], unit_bits: 0 }
    }

    #[inline]
    pub fn of(&self, key: u64) -> i32 {
        i32::from(self.slots[key as usize & (self.slots.len() - 1)]) << self.unit_bits
    }
}

/// Bitmaps of the low bits of the listed views: of all of them, of the better half, of the best quarter, and so on.
/// Most questions are about the best views, and so go to a bitmap that fits the fastest caches.
pub(super) struct Bitmaps {
    /// From the smallest up, each with the best excess that it leaves out.
    levels: Vec<(i32, Vec<u64>)>,
}

impl Bitmaps {
    pub fn new(list: &ViewList) -> Self {
        let halved = |&length: &usize| (length > LEAST_VIEWS).then_some(length / 2);
        let level = |length: usize| {
            let size = 64.max((length << BITS_PER_VIEW).next_power_of_two()).min(1 << MOST_BITS);
            let mut bitmap = bits::zeros(size);
            for index in list.entries[..length].iter().map(|entry| entry.view as usize % size) {
                bitmap[index / 64] |= 1 << (index % 64);
            }
            (list.excess(length), bitmap)
        };
        let mut levels = Vec::from_iter(std::iter::successors(Some(list.entries.len()), halved).map(level));
        levels.reverse();
        Self { levels }
    }

    /// For a class that is not there.
    pub fn nothing() -> Self {
        Self { levels: vec![(0, vec![0])] }
    }

    /// A test that every view with at least this excess passes, and few others do. None if every view may have it.
    #[inline]
    pub fn test_for(&self, excess: i32) -> Option<impl Fn(u32) -> u64> {
        let (_, bitmap) = self.levels.iter().find(|level| level.0 < excess)?;
        Some(move |key: u32| bitmap[(key as usize / 64) & (bitmap.len() - 1)] >> (key % 64) & 1)
    }
}
