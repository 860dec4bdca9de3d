//! Moves 64 robots at once with AVX-512, on maps of up to 64 tiles.
//!
//! There a pose fits a byte, so a table by pose is four vectors, and two byte shuffles look it up in every lane.
#![allow(unsafe_code)]

use super::batch::{Head, LANES, Lanes, OuterBatch};
use super::robots::{Driver, Sift};
use super::tours::{SETS, Tours};
use crate::lightbot::fast::layout::SizeLayout;
use crate::lightbot::fast::symbol::Symbol;
use crate::lightbot::fast::world::{FACINGS, Stride, World};
use crate::lightbot::search::{Counter, Flow};
use std::arch::x86_64::*;

const POSES: usize = 256;

/// Proof that the processor has the instructions, and that the map is small enough.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Supported(());

impl Supported {
    pub fn detect(world: &World) -> Option<Self> {
        let has_instructions = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("popcnt");
        (has_instructions && world.poses() <= POSES).then_some(Self(()))
    }
}

#[repr(align(64))]
pub(super) struct Tables {
    // By pose.
    forward: [u8; POSES],
    jump: [u8; POSES],
    inner: [u8; POSES],
    inner_landmarks: [u8; POSES],
    // By tile.
    is_light: [u8; LANES],
    landmark: [u8; LANES],
    /// Blank if outer has no toggle.
    landmark_in_outer: [u8; LANES],
    every_landmark: u8,
    poses: usize,
}

impl Tables {
    pub fn new(_: Supported, world: &World, layout: &SizeLayout) -> Self {
        let poses = |motion| bytes(world.steps(false)[motion as usize].iter().map(|step| step.pose() as u8));
        let landmarks = |toggling| {
            bytes(world.steps(toggling)[Symbol::Toggle as usize].iter().step_by(FACINGS).map(|step| step.landmarks()))
        };
        Self {
            forward: poses(Symbol::Forward),
            jump: poses(Symbol::Jump),
            inner: [0; POSES],
            inner_landmarks: [0; POSES],
            is_light: bytes(world.light_under.iter().step_by(FACINGS).map(|light| light.is_some().into())),
            landmark: landmarks(true),
            landmark_in_outer: landmarks(layout.outer_may_toggle()),
            every_landmark: world.landmarks(),
            poses: world.poses(),
        }
    }

    pub fn set_inner(&mut self, table: &[Stride]) {
        #[target_feature(enable = "avx512bw,avx512vbmi")]
        fn narrow(tables: &mut Tables, table: &[Stride]) {
            for ((pose, landmarks), stride) in tables.inner.iter_mut().zip(&mut tables.inner_landmarks).zip(table) {
                (*pose, *landmarks) = (stride.pose() as u8, stride.landmarks());
            }
        }
        // SAFETY: it takes a `Supported` to make `Tables`.
        unsafe { narrow(self, table) }
    }

    pub fn sift(&self, sieve: &impl Sift, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
        #[target_feature(enable = "avx512bw,avx512vbmi,popcnt")]
        fn sift(tables: &Tables, sieve: &impl Sift, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
            if tables.poses <= POSES / 2 {
                sieve.sift_with(&Shuffles::<true>(tables), head, counter, kept)
            } else {
                sieve.sift_with(&Shuffles::<false>(tables), head, counter, kept)
            }
        }
        // SAFETY: it takes a `Supported` to make `Tables`.
        unsafe { sift(self, sieve, head, counter, kept) }
    }
}

fn bytes<const N: usize>(values: impl Iterator<Item = u8>) -> [u8; N] {
    let mut bytes = [0; N];
    bytes.iter_mut().zip(values).for_each(|(byte, value)| *byte = value);
    bytes
}

/// With `SMALL`, the poses fit half a table, and one shuffle does.
///
/// SAFETY, for every block below: it takes a `Supported` to make `Tables`, so the processor has the instructions.
struct Shuffles<'a, const SMALL: bool>(&'a Tables);

#[derive(Clone, Copy)]
struct Robots {
    poses: __m512i,
    landmarks: __m512i,
}

impl<const SMALL: bool> Shuffles<'_, SMALL> {
    #[inline(always)]
    fn load(&self, bytes: &[u8]) -> __m512i {
        // The slicing checks that all 64 bytes are there.
        unsafe { _mm512_loadu_si512(bytes[..LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    fn by_pose(&self, table: &[u8], poses: __m512i) -> __m512i {
        unsafe {
            let low = _mm512_permutex2var_epi8(self.load(table), poses, self.load(&table[LANES..]));
            if SMALL {
                return low;
            }
            let high = _mm512_permutex2var_epi8(self.load(&table[2 * LANES..]), poses, self.load(&table[3 * LANES..]));
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(poses), low, high)
        }
    }

    #[inline(always)]
    fn by_tile(&self, table: &[u8], poses: __m512i) -> __m512i {
        // The shuffle ignores the top two bits of each byte, which the shift fills from its neighbour.
        unsafe { _mm512_permutexvar_epi8(_mm512_srli_epi16::<2>(poses), self.load(table)) }
    }

    /// The facing is the low two bits of a pose.
    #[inline(always)]
    fn turned(&self, poses: __m512i, right_turns: __m512i) -> __m512i {
        const SECOND_WHERE_FIRST_ELSE_THIRD: i32 = 0xCA;
        unsafe {
            let sum = _mm512_add_epi8(poses, right_turns);
            _mm512_ternarylogic_epi32::<SECOND_WHERE_FIRST_ELSE_THIRD>(_mm512_set1_epi8(3), sum, poses)
        }
    }

    #[inline(always)]
    fn credit(&self, robots: &mut Robots, landmarks: __m512i) {
        robots.landmarks = unsafe { _mm512_or_si512(robots.landmarks, landmarks) };
    }

    /// Runs the same motion or call to inner in every lane.
    #[inline(always)]
    fn run(&self, robots: &mut Robots, symbol: Symbol) {
        let poses = robots.poses;
        robots.poses = match symbol {
            Symbol::Forward => self.by_pose(&self.0.forward, poses),
            Symbol::Jump => self.by_pose(&self.0.jump, poses),
            Symbol::Left => self.turned(poses, unsafe { _mm512_set1_epi8(-1) }),
            Symbol::Right => self.turned(poses, unsafe { _mm512_set1_epi8(1) }),
            _ => {
                self.credit(robots, self.by_pose(&self.0.inner_landmarks, poses));
                self.by_pose(&self.0.inner, poses)
            }
        };
    }

    /// Runs every symbol in every lane, and keeps the outcome of the lane's own.
    #[inline(always)]
    fn run_each(&self, robots: &mut Robots, &[forward, jump, left, _, _, inner]: &[Lanes; 6]) {
        let poses = robots.poses;
        unsafe {
            let turned = self.turned(poses, _mm512_mask_blend_epi8(left, _mm512_set1_epi8(1), _mm512_set1_epi8(-1)));
            let walked = _mm512_mask_blend_epi8(forward, turned, self.by_pose(&self.0.forward, poses));
            let jumped = _mm512_mask_blend_epi8(jump, walked, self.by_pose(&self.0.jump, poses));
            robots.poses = _mm512_mask_blend_epi8(inner, jumped, self.by_pose(&self.0.inner, poses));
            self.credit(robots, _mm512_maskz_mov_epi8(inner, self.by_pose(&self.0.inner_landmarks, poses)));
        }
    }
}

impl<const SMALL: bool> Driver for Shuffles<'_, SMALL> {
    type Robots = Robots;
    type Poses = __m512i;

    #[inline(always)]
    fn robots_at(&self, at: Stride) -> Robots {
        unsafe {
            Robots { poses: _mm512_set1_epi8(at.pose() as i8), landmarks: _mm512_set1_epi8(at.landmarks() as i8) }
        }
    }

    #[inline(always)]
    fn poses(&self, robots: &Robots) -> __m512i {
        robots.poses
    }

    #[inline(always)]
    fn run_in_main(&self, robots: &mut Robots, symbol: Symbol, live: Lanes) -> Lanes {
        let before = robots.poses;
        if symbol == Symbol::Toggle {
            self.credit(robots, self.by_tile(&self.0.landmark, before));
            let is_light = self.by_tile(&self.0.is_light, before);
            return unsafe { _mm512_mask_test_epi8_mask(live, is_light, is_light) };
        }
        self.run(robots, symbol);
        if symbol == Symbol::Inner { live } else { unsafe { _mm512_mask_cmpneq_epi8_mask(live, before, robots.poses) } }
    }

    #[inline(always)]
    fn call_outer(&self, robots: &mut Robots, batch: OuterBatch, _: Lanes) {
        self.credit(robots, self.by_tile(&self.0.landmark_in_outer, robots.poses));
        for &symbol in batch.head.word {
            self.run(robots, symbol);
            self.credit(robots, self.by_tile(&self.0.landmark_in_outer, robots.poses));
        }
        for slot in &batch.tails.slots {
            self.run_each(robots, slot);
            self.credit(robots, self.by_tile(&self.0.landmark_in_outer, robots.poses));
        }
    }

    #[inline(always)]
    fn finished(&self, robots: &Robots, live: Lanes) -> Lanes {
        unsafe { _mm512_mask_cmpeq_epi8_mask(live, robots.landmarks, _mm512_set1_epi8(self.0.every_landmark as i8)) }
    }

    #[inline(always)]
    fn returned(&self, robots: &Robots, earlier: &[__m512i], live: Lanes) -> Lanes {
        unsafe {
            let mut least_difference = _mm512_set1_epi8(-1);
            for &poses in earlier {
                least_difference = _mm512_min_epu8(least_difference, _mm512_xor_si512(poses, robots.poses));
            }
            _mm512_mask_testn_epi8_mask(live, least_difference, least_difference)
        }
    }

    #[inline(always)]
    fn within(&self, robots: &Robots, tours: &Tours, steps: u8, live: Lanes) -> Lanes {
        unsafe {
            let all = SETS as u8 - 1;
            let seen = _mm512_and_si512(robots.landmarks, _mm512_set1_epi8(all as i8));
            // A lane that has seen them all matches no set here, and needs no step.
            let mut needed = _mm512_setzero_si512();
            for set in 0..self.0.every_landmark & all {
                let lanes = _mm512_cmpeq_epi8_mask(seen, _mm512_set1_epi8(set as i8));
                needed = _mm512_mask_blend_epi8(lanes, needed, self.by_pose(tours.after(set), robots.poses));
            }
            _mm512_mask_cmple_epu8_mask(live, needed, _mm512_set1_epi8(steps as i8))
        }
    }
}
