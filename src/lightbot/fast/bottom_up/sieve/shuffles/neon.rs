//! The 64 lanes as four vectors of NEON. One shuffle looks up 64 entries.
#![allow(unsafe_code)]

use super::vectors::{Column, Vectors};
use crate::lightbot::fast::bottom_up::sieve::batch::{LANES, Lanes};
use std::arch::aarch64::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    /// The masks below take the first lane for the lowest bit.
    pub fn detect() -> Option<Self> {
        (std::arch::is_aarch64_feature_detected!("neon") && cfg!(target_endian = "little")).then_some(Self(()))
    }
}

/// Does the same to all four vectors.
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
                {
                    let $index = 2;
                    $value
                },
                {
                    let $index = 3;
                    $value
                },
            ]
        }
    };
}

// SAFETY, for every block below and in `each`: only `detect` makes a `Neon`, so the processor has the instructions.
// Each load and each transmutation is of exactly the bytes of its source.
impl Vectors for Neon {
    type Bytes = [uint8x16_t; 4];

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
        [unsafe { vdupq_n_u8(byte) }; 4]
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> Self::Bytes {
        unsafe { std::mem::transmute(*bytes) }
    }

    #[inline(always)]
    fn store(self, bytes: Self::Bytes) -> [u8; LANES] {
        unsafe { std::mem::transmute(bytes) }
    }

    #[inline(always)]
    fn look_up(self, column: &Column, length: usize, indices: Self::Bytes) -> Self::Bytes {
        if length <= 32 {
            let entries = unsafe { vld1q_u8_x2(column.as_ptr()) };
            return each!(index => vqtbl2q_u8(entries, indices[index]));
        }
        let mut found = self.splat(0);
        for (row, entries) in column[..length].as_chunks::<64>().0.iter().enumerate() {
            let entries = unsafe { vld1q_u8_x4(entries.as_ptr()) };
            // The shuffle gives 0 for every index that is not in this row.
            let in_row = self.xor(indices, self.splat(64 * row as u8));
            found = self.or(found, each!(index => vqtbl4q_u8(entries, in_row[index])));
        }
        found
    }

    #[inline(always)]
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => vandq_u8(a[index], b[index]))
    }

    #[inline(always)]
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => vorrq_u8(a[index], b[index]))
    }

    #[inline(always)]
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => veorq_u8(a[index], b[index]))
    }

    #[inline(always)]
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => vminq_u8(a[index], b[index]))
    }

    #[inline(always)]
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        each!(index => vaddq_u8(a[index], b[index]))
    }

    #[inline(always)]
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes {
        each!(index => vshrq_n_u8::<2>(bytes[index]))
    }

    #[inline(always)]
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes {
        each!(index => vbslq_u8(vceqq_u8(bytes[index], vdupq_n_u8(value)), then[index], otherwise[index]))
    }

    #[inline(always)]
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes {
        // Each equal lane keeps its own bit among eight, and three rounds of pairwise sums gather those into bytes.
        let bits = unsafe { vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)) };
        let [first, second, third, fourth] = each!(index => vandq_u8(vceqq_u8(a[index], b[index]), bits));
        unsafe {
            let sums = vpaddq_u8(vpaddq_u8(first, second), vpaddq_u8(third, fourth));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)))
        }
    }
}
