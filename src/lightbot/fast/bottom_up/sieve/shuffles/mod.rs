//! Moves up to 64 robots at once, on tables of up to 256 states.
//!
//! There a state fits a byte, so a table by state is a few vectors, and byte shuffles look it up in every lane. The
//! kernel is written once, over [`Vectors`]. Each file beside this one gives those for one set of instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod robots;
mod vectors;

use super::kernel::{Kernel, Setting};
use crate::lightbot::fast::bottom_up::world::World;
use robots::Shuffles;
use vectors::Vectors;

/// Names the sets of instructions that the sieve must leave unused, so that a benchmark can stand in for other
/// processors.
const UNUSED: &str = "LIGHTLAB_SIEVE_WITHOUT";

/// A set of instructions that the processor has.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Instructions {
    /// Those that can serve a level, from the fastest down, with their names.
    pub fn all_for(world: &World) -> impl Iterator<Item = (Self, &'static str)> {
        /// The kernel works out a turn from the number of the state, so the robot must have one.
        fn for_world<V: Vectors>(world: &World) -> Option<V> {
            V::detect().filter(|_| world.states() <= V::MOST_STATES && world.motions.iter().any(|one| one.is_turn()))
        }
        let known: [Option<(Self, &str)>; _] = [
            #[cfg(target_arch = "x86_64")]
            for_world(world).map(|set| (Self::Avx512(set), "avx512")),
            #[cfg(target_arch = "x86_64")]
            for_world(world).map(|set| (Self::Avx2(set), "avx2")),
            #[cfg(target_arch = "aarch64")]
            for_world(world).map(|set| (Self::Neon(set), "neon")),
        ];
        known.into_iter().flatten()
    }

    pub fn best_for(world: &World) -> Option<Self> {
        let unused = std::env::var(UNUSED).unwrap_or_default();
        Self::all_for(world).find(|(_, name)| !unused.contains(name)).map(|(set, _)| set)
    }

    pub(super) fn kernel<'a>(self, setting: Setting<'a>) -> Box<dyn Kernel<'a> + 'a> {
        fn sized<'a, V: Vectors + 'a>(vectors: V, setting: Setting<'a>) -> Box<dyn Kernel<'a> + 'a> {
            match setting.world.states() {
                0..=64 => Box::new(Shuffles::<_, 64>::new(vectors, setting)),
                129.. if V::MOST_STATES > 128 => Box::new(Shuffles::<_, 256>::new(vectors, setting)),
                _ => Box::new(Shuffles::<_, 128>::new(vectors, setting)),
            }
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(set) => sized(set, setting),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(set) => sized(set, setting),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(set) => sized(set, setting),
        }
    }
}
