//! Vectors of AVX2. One shuffle looks up 16 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::Lanes;
use std::arch::x86_64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

// SAFETY, for every block below: only `detect` makes an `Avx2`, so the processor has the instructions.
// The slicing checks the length of each load and store.
impl Vectors for Avx2 {
    type Bytes = __m256i;
    const WIDTH: usize = 32;
    const MOST_STATES: usize = 128;

    fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Bytes {
        unsafe { _mm256_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn load(self, from: &[u8]) -> Self::Bytes {
        unsafe { _mm256_loadu_si256(from[..Self::WIDTH].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Bytes, to: &mut [u8]) {
        unsafe { _mm256_storeu_si256(to[..Self::WIDTH].as_mut_ptr().cast(), bytes) }
    }

    /// Each row of 16 entries becomes its difference from the row before.
    #[inline(always)]
    fn prepare(self, column: &mut Column) {
        let entries = *column;
        column[16..Self::MOST_STATES].iter_mut().zip(entries).for_each(|(entry, before)| *entry ^= before);
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, mut indices: Self::Bytes) -> Self::Bytes {
        let mut found = self.splat(0);
        // A shuffle gives 0 for a negative index, and otherwise reads only the low four bits. So an index finds an
        // entry in its own row and in every row before it. Those hold differences, and all but its own entry cancel.
        for row in column[..length].as_chunks::<16>().0 {
            let differences = unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(row.as_ptr().cast())) };
            found = self.xor(found, unsafe { _mm256_shuffle_epi8(differences, indices) });
            indices = self.wrapping_add(indices, self.splat(16u8.wrapping_neg()));
        }
        found
    }

    #[inline(always)]
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_min_epu8(a, b) }
    }

    #[inline(always)]
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_add_epi8(a, b) }
    }

    #[inline(always)]
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes {
        // The shift fills the top two bits of each byte from its neighbour.
        self.and(unsafe { _mm256_srli_epi16::<2>(bytes) }, self.splat(63))
    }

    #[inline(always)]
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes {
        unsafe { _mm256_blendv_epi8(otherwise, then, _mm256_cmpeq_epi8(bytes, self.splat(value))) }
    }

    #[inline(always)]
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes {
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)) }.cast_unsigned().into()
    }
}
