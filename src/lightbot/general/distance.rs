//! A lower bound on the steps that a win still needs.
//!
//! It is the shortest walk that switches on the dark ones among the first lights, if each lift may have any of its
//! heights. Each other dark light needs one more `X`. A light that is on never has to go off, so the walks for a set of
//! dark lights follow from those for its subsets.

use std::collections::VecDeque;

/// Enough for every light of any Code Hour level.
const MAX_ENTRIES: usize = 1 << 23;
/// A longer walk, or none, counts as this long.
const FAR: u16 = u16::MAX;

pub(super) struct Distances {
    poses: usize,
    /// The lights that the table knows, as bits.
    tracked: u64,
    /// By the set of those that are dark, and then by pose.
    steps: Vec<u16>,
}

impl Distances {
    /// `leading_to` has, for each pose, those one step before it. `on_lights` has each pose on a light, and that light.
    pub fn new(lights: usize, leading_to: &[Vec<usize>], mut on_lights: Vec<(usize, usize)>) -> Self {
        let poses = leading_to.len();
        let tracked = lights.min((MAX_ENTRIES / poses).ilog2() as usize);
        on_lights.retain(|&(_, light)| light < tracked);
        let mut steps = vec![FAR; poses << tracked];
        let mut changed = VecDeque::new();
        steps[..poses].fill(0);
        for dark in 1..1usize << tracked {
            let (fewer_dark, steps) = steps.split_at_mut(dark * poses);
            for &(pose, light) in on_lights.iter().filter(|(_, light)| dark >> light & 1 == 1) {
                steps[pose] = fewer_dark[(dark - (1 << light)) * poses + pose].saturating_add(1);
                changed.push_back(pose);
            }
            while let Some(pose) = changed.pop_front() {
                let longer = steps[pose].saturating_add(1);
                for &before in &leading_to[pose] {
                    if longer < steps[before] {
                        steps[before] = longer;
                        changed.push_back(before);
                    }
                }
            }
        }
        Self { poses, tracked: (1 << tracked) - 1, steps }
    }

    /// The bound from a pose. The low bits of `dark` are the first lights that are off, and `dark_count` counts all.
    #[inline]
    pub fn to_win(&self, pose: usize, dark: u64, dark_count: u16) -> u64 {
        let dark = dark & self.tracked;
        u64::from(self.steps[dark as usize * self.poses + pose]) + u64::from(dark_count) - u64::from(dark.count_ones())
    }
}
