//! The 64 lanes as one vector of AVX-512. With VBMI, one shuffle looks up 128 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::{LANES, Lanes};
use std::arch::x86_64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")).then_some(Self(()))
    }
}

// SAFETY, for every block below: only `detect` makes an `Avx512`, so the processor has the instructions. Each load and
// each transmutation is of exactly 64 bytes.
impl Vectors for Avx512 {
    type Bytes = __m512i;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512vbmi")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        unsafe { _mm512_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> __m512i {
        unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, bytes: __m512i) -> [u8; LANES] {
        unsafe { std::mem::transmute(bytes) }
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, indices: __m512i) -> __m512i {
        let rows = column.as_chunks().0;
        unsafe {
            if length <= LANES {
                return _mm512_permutexvar_epi8(indices, self.load(&rows[0]));
            }
            let low = _mm512_permutex2var_epi8(self.load(&rows[0]), indices, self.load(&rows[1]));
            if length <= 2 * LANES {
                return low;
            }
            let high = _mm512_permutex2var_epi8(self.load(&rows[2]), indices, self.load(&rows[3]));
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high)
        }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_min_epu8(a, b) }
    }

    #[inline(always)]
    fn wrapping_add(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn quarter(self, bytes: __m512i) -> __m512i {
        // The shift fills the top two bits of each byte from its neighbour.
        self.and(unsafe { _mm512_srli_epi16::<2>(bytes) }, self.splat(63))
    }

    #[inline(always)]
    fn select(self, bytes: __m512i, value: u8, then: __m512i, otherwise: __m512i) -> __m512i {
        unsafe { _mm512_mask_blend_epi8(self.equal(bytes, self.splat(value)), otherwise, then) }
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> Lanes {
        unsafe { _mm512_cmpeq_epi8_mask(a, b) }
    }
}
