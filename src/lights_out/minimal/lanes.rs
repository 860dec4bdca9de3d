//! Vectors of sixteen integers: AVX2 where the processor has it and the values fit 16 bits.
#![allow(unsafe_code)]

pub(super) const LANE_BITS: usize = 4;
pub(super) const LANES: usize = 1 << LANE_BITS;

pub(super) trait LaneVector: Copy {
    fn from_lanes(lanes: [i32; LANES]) -> Self;
    fn lanes(self) -> [i32; LANES];
    fn plus(self, term: Self) -> Self;
    fn minus(self, term: Self) -> Self;
    fn times(self, factor: i32) -> Self;
    fn magnitude(self) -> Self;
    fn reaches(self, floor: i32) -> bool;
}

/// A computation that works with any kind of vector. It must be inlined, to be compiled for AVX2.
pub(super) trait LaneTask {
    fn run<V: LaneVector>(self);
}

/// Runs a task whose values never exceed `largest` in magnitude.
pub(super) fn run(task: impl LaneTask, largest: i32) {
    #[cfg(target_arch = "x86_64")]
    if largest <= i16::MAX.into() && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the features that the task needs.
        return unsafe { avx2::run(task) };
    }
    let _ = largest;
    task.run::<PortableLanes>()
}

#[derive(Clone, Copy)]
pub(super) struct PortableLanes([i32; LANES]);

impl LaneVector for PortableLanes {
    fn from_lanes(lanes: [i32; LANES]) -> Self {
        Self(lanes)
    }

    fn lanes(self) -> [i32; LANES] {
        self.0
    }

    fn plus(self, term: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] + term.0[lane]))
    }

    fn minus(self, term: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] - term.0[lane]))
    }

    fn times(self, factor: i32) -> Self {
        Self(self.0.map(|value| value * factor))
    }

    fn magnitude(self) -> Self {
        Self(self.0.map(i32::abs))
    }

    fn reaches(self, floor: i32) -> bool {
        self.0.iter().any(|&value| value >= floor)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{LANES, LaneTask, LaneVector};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[target_feature(enable = "avx2,popcnt")]
    pub fn run(task: impl LaneTask) {
        task.run::<Avx2>()
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    // SAFETY: the type is private, and only `run` names it, where AVX2 is present. The transmuted
    // types are both 32 bytes, and every bit pattern is valid for each.
    impl LaneVector for Avx2 {
        #[inline(always)]
        fn from_lanes(lanes: [i32; LANES]) -> Self {
            Self(unsafe { transmute::<[i16; LANES], __m256i>(lanes.map(|value| value as i16)) })
        }

        #[inline(always)]
        fn lanes(self) -> [i32; LANES] {
            unsafe { transmute::<__m256i, [i16; LANES]>(self.0) }.map(i32::from)
        }

        #[inline(always)]
        fn plus(self, term: Self) -> Self {
            Self(unsafe { _mm256_add_epi16(self.0, term.0) })
        }

        #[inline(always)]
        fn minus(self, term: Self) -> Self {
            Self(unsafe { _mm256_sub_epi16(self.0, term.0) })
        }

        #[inline(always)]
        fn times(self, factor: i32) -> Self {
            Self(unsafe { _mm256_mullo_epi16(self.0, _mm256_set1_epi16(factor as i16)) })
        }

        #[inline(always)]
        fn magnitude(self) -> Self {
            Self(unsafe { _mm256_abs_epi16(self.0) })
        }

        #[inline(always)]
        fn reaches(self, floor: i32) -> bool {
            let floor = floor.max(i16::MIN.into()) as i16;
            unsafe { _mm256_movemask_epi8(_mm256_cmpgt_epi16(_mm256_set1_epi16(floor), self.0)) != -1 }
        }
    }
}
