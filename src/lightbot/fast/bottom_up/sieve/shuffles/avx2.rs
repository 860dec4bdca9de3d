//! The 64 lanes as two vectors of AVX2. One shuffle looks up 16 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::{LANES, Lanes};
use std::arch::x86_64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

/// Does the same to both vectors. A closure would not be compiled for the instructions.
macro_rules! each {
    ($index:ident => $value:expr) => {
        unsafe {
            [
                {
                    let $index = 0;
                    $value
                },
                {
                    let $index = 1;
                    $value
                },
            ]
        }
    };
}

// SAFETY, for every block below and in `each`: only `detect` makes an `Avx2`, so the processor has the instructions.
// Each load and each transmutation is of exactly the bytes of its source.
impl Vectors for Avx2 {
    type Bytes = [__m256i; 2];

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
        [unsafe { _mm256_set1_epi8(byte as i8) }; 2]
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> Self::Bytes {
        unsafe { std::mem::transmute(*bytes) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Bytes) -> [u8; LANES] {
        unsafe { std::mem::transmute(bytes) }
    }

    /// Each row of 16 becomes its difference from the row before, within each half of the column.
    #[inline(always)]
    fn prepare(self, column: &mut Column) {
        for half in column.as_chunks_mut::<128>().0 {
            let entries = *half;
            half[16..].iter_mut().zip(entries).for_each(|(entry, before)| *entry ^= before);
        }
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, indices: Self::Bytes) -> Self::Bytes {
        let rows = column.as_chunks::<16>().0;
        let mut halves = [self.splat(0); 2];
        let mut lowered = if length > 128 { self.and(indices, self.splat(127)) } else { indices };
        // A shuffle gives 0 for a negative index, and otherwise reads only the low four bits. So an index finds an entry
        // in its own row and in every row before it. Those hold differences, and all but its own entry cancel.
        for row in 0..(length / 16).min(8) {
            for (half, found) in halves.iter_mut().enumerate().take(length.div_ceil(128)) {
                let row = &rows[8 * half + row];
                let differences = unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(row.as_ptr().cast())) };
                *found = self.xor(*found, each!(index => _mm256_shuffle_epi8(differences, lowered[index])));
            }
            lowered = self.wrapping_add(lowered, self.splat(16u8.wrapping_neg()));
        }
        let [low, high] = halves;
        let found = if length > 128 {
            each!(index => _mm256_blendv_epi8(low[index], high[index], indices[index]))
        } else {
            low
        };
        found
    }

    #[inline(always)]
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => _mm256_and_si256(a[index], b[index]))
    }

    #[inline(always)]
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => _mm256_or_si256(a[index], b[index]))
    }

    #[inline(always)]
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => _mm256_xor_si256(a[index], b[index]))
    }

    #[inline(always)]
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => _mm256_min_epu8(a[index], b[index]))
    }

    #[inline(always)]
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => _mm256_add_epi8(a[index], b[index]))
    }

    #[inline(always)]
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes {
        // The shift fills the top two bits of each byte from its neighbour.
        self.and(each!(index => _mm256_srli_epi16::<2>(bytes[index])), self.splat(63))
    }

    #[inline(always)]
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes {
        let has_it = each!(index => _mm256_cmpeq_epi8(bytes[index], _mm256_set1_epi8(value as i8)));
        each!(index => _mm256_blendv_epi8(otherwise[index], then[index], has_it[index]))
    }

    #[inline(always)]
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes {
        let [low, high] = each!(index => _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[index], b[index])) as u32);
        Lanes::from(low) | Lanes::from(high) << 32
    }
}
