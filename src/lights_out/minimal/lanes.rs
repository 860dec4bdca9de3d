//! Vectors of sixteen integers: AVX2 or NEON where the processor has it and the values fit 16 bits.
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
    #[cfg(target_arch = "aarch64")]
    if largest <= i16::MAX.into() && std::arch::is_aarch64_feature_detected!("neon") {
        // SAFETY: the processor has the feature that the task needs.
        return unsafe { neon::run(task) };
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

#[cfg(target_arch = "aarch64")]
mod neon {
    use super::{LANES, LaneTask, LaneVector};
    use std::arch::aarch64::*;
    use std::mem::transmute;

    #[target_feature(enable = "neon")]
    pub fn run(task: impl LaneTask) {
        task.run::<Neon>()
    }

    #[derive(Clone, Copy)]
    struct Neon([int16x8_t; 2]);

    // SAFETY: the type is private, and only `run` names it, where NEON is present. The transmuted
    // types are both 32 bytes, and every bit pattern is valid for each.
    impl LaneVector for Neon {
        #[inline(always)]
        fn from_lanes(lanes: [i32; LANES]) -> Self {
            Self(unsafe { transmute::<[i16; LANES], [int16x8_t; 2]>(lanes.map(|value| value as i16)) })
        }

        #[inline(always)]
        fn lanes(self) -> [i32; LANES] {
            unsafe { transmute::<[int16x8_t; 2], [i16; LANES]>(self.0) }.map(i32::from)
        }

        #[inline(always)]
        fn plus(self, term: Self) -> Self {
            Self(unsafe { [vaddq_s16(self.0[0], term.0[0]), vaddq_s16(self.0[1], term.0[1])] })
        }

        #[inline(always)]
        fn minus(self, term: Self) -> Self {
            Self(unsafe { [vsubq_s16(self.0[0], term.0[0]), vsubq_s16(self.0[1], term.0[1])] })
        }

        #[inline(always)]
        fn times(self, factor: i32) -> Self {
            Self(unsafe { [vmulq_n_s16(self.0[0], factor as i16), vmulq_n_s16(self.0[1], factor as i16)] })
        }

        #[inline(always)]
        fn magnitude(self) -> Self {
            Self(unsafe { [vabsq_s16(self.0[0]), vabsq_s16(self.0[1])] })
        }

        #[inline(always)]
        fn reaches(self, floor: i32) -> bool {
            i32::from(unsafe { vmaxvq_s16(vmaxq_s16(self.0[0], self.0[1])) }) >= floor
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    struct Comparison([[i32; LANES]; 2]);

    impl Comparison {
        fn outcomes<V: LaneVector>(&self) -> [([i32; LANES], [bool; 3]); 4] {
            let [a, b] = self.0.map(V::from_lanes);
            [a.plus(b), a.minus(b), a.times(-2), a.magnitude()].map(|vector| {
                let highest = vector.lanes().into_iter().max().unwrap();
                (vector.lanes(), [i32::MIN, highest, highest + 1].map(|floor| vector.reaches(floor)))
            })
        }
    }

    impl LaneTask for Comparison {
        fn run<V: LaneVector>(self) {
            assert_eq!(self.outcomes::<V>(), self.outcomes::<PortableLanes>(), "{:?}", self.0);
        }
    }

    #[test]
    fn the_chosen_vectors_agree_with_the_portable_ones() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        // The last values are too large for 16 bits.
        for most in [1, 100, i32::from(i16::MAX / 2), 20_000] {
            for _ in 0..200 {
                let terms = [(); 2].map(|()| std::array::from_fn(|_| random.random_range(-most..=most)));
                run(Comparison(terms), 2 * most);
            }
        }
    }
}
