//! Vectors of AVX-512. With VBMI, one shuffle looks up 128 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::Lanes;
use std::arch::x86_64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(());

// SAFETY, for every block below: only `detect` makes an `Avx512`, so the processor has the instructions. The slicing
// checks the length of each load and store.
impl Vectors for Avx512 {
    type Bytes = __m512i;
    const WIDTH: usize = 64;
    const MOST_STATES: usize = 256;

    fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")).then_some(Self(()))
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512vbmi")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Bytes {
        unsafe { _mm512_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn load(self, from: &[u8]) -> Self::Bytes {
        unsafe { _mm512_loadu_si512(from[..Self::WIDTH].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Bytes, to: &mut [u8]) {
        unsafe { _mm512_storeu_si512(to[..Self::WIDTH].as_mut_ptr().cast(), bytes) }
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, indices: Self::Bytes) -> Self::Bytes {
        let rows = column.as_chunks::<64>().0;
        unsafe {
            if length <= 64 {
                return _mm512_permutexvar_epi8(indices, self.load(&rows[0]));
            }
            let low = _mm512_permutex2var_epi8(self.load(&rows[0]), indices, self.load(&rows[1]));
            if length <= 128 {
                return low;
            }
            let high = _mm512_permutex2var_epi8(self.load(&rows[2]), indices, self.load(&rows[3]));
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high)
        }
    }

    #[inline(always)]
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_min_epu8(a, b) }
    }

    #[inline(always)]
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes {
        // The shift fills the top two bits of each byte from its neighbour.
        self.and(unsafe { _mm512_srli_epi16::<2>(bytes) }, self.splat(63))
    }

    #[inline(always)]
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes {
        unsafe { _mm512_mask_blend_epi8(self.equal(bytes, self.splat(value)), otherwise, then) }
    }

    #[inline(always)]
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes {
        unsafe { _mm512_cmpeq_epi8_mask(a, b) }
    }
}
