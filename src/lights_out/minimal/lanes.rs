//! Vectors of 32 integers: AVX-512, AVX2 or NEON where the processor has it and the values fit 16 bits.
#![allow(unsafe_code)]

pub(super) const LANE_BITS: usize = 5;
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

/// A computation that works with any kind of vector. It must be inlined, to be compiled for their instructions.
pub(super) trait LaneTask {
    fn run<V: LaneVector>(self);
}

/// Runs a task whose values never exceed `largest` in magnitude.
pub(super) fn run(task: impl LaneTask, largest: i32) {
    #[cfg(target_arch = "x86_64")]
    if largest <= i16::MAX.into() && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the features that the task needs.
        return unsafe { avx512::run(task) };
    }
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

/// Defines `run` for vectors of 16-bit lanes in several registers, given the instructions on one register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vectors {
    ($features:literal, [$register:ty; $count:literal], $splat:ident, $add:ident, $subtract:ident, $multiply:ident,
     $absolute:ident, $maximum:ident, |$values:ident, $floors:ident| $reaches:expr) => {
        use super::{LANES, LaneTask, LaneVector};
        use std::mem::transmute;

        #[target_feature(enable = $features)]
        pub fn run(task: impl LaneTask) {
            task.run::<Registers>()
        }

        #[derive(Clone, Copy)]
        struct Registers([$register; $count]);

        // SAFETY: the type is private, and only `run` names it, where the features are present. The transmuted types
        // are both 64 bytes, and every bit pattern is valid for each.
        impl LaneVector for Registers {
            #[inline(always)]
            fn from_lanes(lanes: [i32; LANES]) -> Self {
                Self(unsafe { transmute::<[i16; LANES], [$register; $count]>(lanes.map(|value| value as i16)) })
            }

            #[inline(always)]
            fn lanes(self) -> [i32; LANES] {
                unsafe { transmute::<[$register; $count], [i16; LANES]>(self.0) }.map(i32::from)
            }

            #[inline(always)]
            fn plus(mut self, term: Self) -> Self {
                for index in 0..$count {
                    self.0[index] = unsafe { $add(self.0[index], term.0[index]) };
                }
                self
            }

            #[inline(always)]
            fn minus(mut self, term: Self) -> Self {
                for index in 0..$count {
                    self.0[index] = unsafe { $subtract(self.0[index], term.0[index]) };
                }
                self
            }

            #[inline(always)]
            fn times(mut self, factor: i32) -> Self {
                for register in &mut self.0 {
                    *register = unsafe { $multiply(*register, $splat(factor as i16)) };
                }
                self
            }

            #[inline(always)]
            fn magnitude(mut self) -> Self {
                for register in &mut self.0 {
                    *register = unsafe { $absolute(*register) };
                }
                self
            }

            #[inline(always)]
            fn reaches(self, floor: i32) -> bool {
                let mut $values = self.0[0];
                for register in self.0 {
                    $values = unsafe { $maximum($values, register) };
                }
                unsafe {
                    let $floors = $splat(floor.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
                    $reaches
                }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    vectors! {
        "avx512bw,popcnt", [__m512i; 1], _mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_mullo_epi16,
        _mm512_abs_epi16, _mm512_max_epi16, |values, floors| _mm512_cmpge_epi16_mask(values, floors) != 0
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    vectors! {
        "avx2,popcnt", [__m256i; 2], _mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_mullo_epi16,
        _mm256_abs_epi16, _mm256_max_epi16,
        |values, floors| _mm256_movemask_epi8(_mm256_cmpgt_epi16(floors, values)) != -1
    }
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;

    vectors! {
        "neon", [int16x8_t; 4], vdupq_n_s16, vaddq_s16, vsubq_s16, vmulq_s16, vabsq_s16, vmaxq_s16,
        |values, floors| vmaxvq_u16(vcgeq_s16(values, floors)) != 0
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
                #[cfg(target_arch = "x86_64")]
                if 2 * most <= i16::MAX.into() && is_x86_feature_detected!("avx2") {
                    // SAFETY: the processor has AVX2, and so also the older `popcnt`.
                    unsafe { avx2::run(Comparison(terms)) };
                }
            }
        }
    }
}
