//! How many programs a level has of each size.

use super::Level;
use num_bigint::BigUint;

/// How many programs have exactly `blocks` blocks, and fit the level's slots and what it offers.
pub(crate) fn program_space(level: &Level, blocks: usize) -> BigUint {
    let rules = level.rules();
    let single_blocks = level.alphabet().len() * (1 + rules.colours.iter().count());
    // Element n counts the procedures of n blocks. Each starts with a single block, or with a repeat and its body.
    let mut procedures = vec![BigUint::from(1u8)];
    for length in 1..=blocks {
        let bodies = (1..length).filter(|_| rules.repeats > 0);
        let repeats: BigUint = bodies.map(|body| &procedures[body] * &procedures[length - 1 - body]).sum();
        procedures.push(&procedures[length - 1] * single_blocks + repeats * rules.repeats);
    }
    // Element n counts the ways to fill the procedures so far with n blocks.
    let mut programs = vec![BigUint::ZERO; blocks + 1];
    programs[0] = BigUint::from(1u8);
    for &slots in level.slot_limits() {
        let ways =
            |used: usize| (0..=used.min(slots)).map(|length| &procedures[length] * &programs[used - length]).sum();
        programs = (0..=blocks).map(ways).collect();
    }
    programs.swap_remove(blocks)
}
