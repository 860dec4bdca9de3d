//! The nullity over GF(2) of a matrix so small that each row is one word.

use num_traits::PrimInt;

/// The matrix is the first `size` rows. Each step treats every row alike, so that the compiler can take many at once.
#[inline]
pub(crate) fn nullity<Word: PrimInt, const BITS: usize>(mut rows: [Word; BITS], size: usize) -> usize {
    let mut nullity = 0;
    for index in 0..size {
        let pivot = rows[index];
        let lead = pivot & !pivot.saturating_sub(Word::one());
        nullity += usize::from(pivot == Word::zero());
        rows.iter_mut().for_each(|row| *row = *row ^ if *row & lead == Word::zero() { Word::zero() } else { pivot });
    }
    nullity
}
