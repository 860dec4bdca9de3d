//! Vectors of NEON. One shuffle looks up 64 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::Lanes;
use std::arch::aarch64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon(());

// SAFETY, for every block below: only `detect` makes a `Neon`, so the processor has the instructions.
// The slicing checks the length of each load and store.
impl Vectors for Neon {
    type Bytes = uint8x16_t;
    const WIDTH: usize = 16;
    const MOST_STATES: usize = 128;

    fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Bytes {
        unsafe { vdupq_n_u8(byte) }
    }

    #[inline(always)]
    fn load(self, from: &[u8]) -> Self::Bytes {
        unsafe { vld1q_u8(from[..Self::WIDTH].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Bytes, to: &mut [u8]) {
        unsafe { vst1q_u8(to[..Self::WIDTH].as_mut_ptr().cast(), bytes) }
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, indices: Self::Bytes) -> Self::Bytes {
        if length <= 32 {
            return unsafe { vqtbl2q_u8(vld1q_u8_x2(column.as_ptr()), indices) };
        }
        let mut found = self.splat(0);
        for (row, entries) in column[..length].as_chunks::<64>().0.iter().enumerate() {
            // The shuffle gives 0 for every index that is not in this row.
            let in_row = self.xor(indices, self.splat(64 * row as u8));
            found = self.or(found, unsafe { vqtbl4q_u8(vld1q_u8_x4(entries.as_ptr()), in_row) });
        }
        found
    }

    #[inline(always)]
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { vorrq_u8(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { veorq_u8(a, b) }
    }

    #[inline(always)]
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { vminq_u8(a, b) }
    }

    #[inline(always)]
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        unsafe { vaddq_u8(a, b) }
    }

    #[inline(always)]
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes {
        unsafe { vshrq_n_u8::<2>(bytes) }
    }

    #[inline(always)]
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes {
        unsafe { vbslq_u8(vceqq_u8(bytes, vdupq_n_u8(value)), then, otherwise) }
    }

    #[inline(always)]
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes {
        // Each equal lane keeps its own bit among eight, and a sum gathers each eight into a byte.
        let bits = self.load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        unsafe {
            let bits = vandq_u8(vceqq_u8(a, b), bits);
            Lanes::from(vaddv_u8(vget_low_u8(bits))) | Lanes::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
