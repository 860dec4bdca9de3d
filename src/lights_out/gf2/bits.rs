//! Bit vectors as slices of words, lowest bit first.

pub(crate) fn zeros(length: usize) -> Vec<u64> {
    vec![0; length.div_ceil(64)]
}

pub(crate) fn get(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

pub(crate) fn flip(words: &mut [u64], index: usize) {
    words[index / 64] ^= 1 << (index % 64);
}

pub(crate) fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(a, b)| *a ^= b);
}

pub(crate) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Whether two words have an odd number of bits in common: their inner product.
#[inline(always)]
pub(crate) fn odd_overlap(a: u64, b: u64) -> bool {
    (a & b).count_ones() % 2 == 1
}

pub(crate) fn first_one(words: &[u64]) -> Option<usize> {
    let index = words.iter().position(|&word| word != 0)?;
    Some(64 * index + words[index].trailing_zeros() as usize)
}

pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| SetBits(word).map(move |bit| 64 * index + bit))
}

/// The places of the bits that are set in a word.
#[derive(Clone, Copy)]
pub(crate) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl DoubleEndedIterator for SetBits {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}

/// Clears the spare bits of the last word of a vector of `length` bits.
pub(crate) fn clear_from(words: &mut [u64], length: usize) {
    if let Some(last) = words.get_mut(length / 64) {
        *last &= (1 << (length % 64)) - 1;
    }
}

/// Adds `term` shifted one place left and one place right.
pub(crate) fn add_neighbours(sum: &mut [u64], term: &[u64], length: usize) {
    for (index, word) in sum.iter_mut().enumerate() {
        let below = if index > 0 { term[index - 1] >> 63 } else { 0 };
        let above = term.get(index + 1).map_or(0, |next| next << 63);
        *word ^= (term[index] << 1 | below) ^ (term[index] >> 1 | above);
    }
    clear_from(sum, length);
}

pub(crate) fn format(words: &[u64], length: usize, symbols: [char; 2]) -> String {
    (0..length).map(|index| symbols[usize::from(get(words, index))]).collect()
}
