//! How many programs a level has of each size.

use super::Level;
use num_bigint::BigUint;

/// How many programs have 1 block, 2 blocks and so on, and fit the level's slots and what it offers.
pub(crate) fn program_spaces(level: &Level) -> impl Iterator<Item = BigUint> {
    let rules = level.rules();
    let single_blocks = level.alphabet().len() * (1 + rules.colours.iter().count());
    let longest = level.slot_limits().iter().copied().max().unwrap_or(0);
    // Element n counts the procedures of n blocks.
    let mut procedures = vec![BigUint::from(1u8)];
    // For each procedure, element n counts the ways to fill it and those before it with n blocks.
    let mut fillings = vec![procedures.clone(); level.slot_limits().len()];
    (1..).map(move |blocks: usize| {
        if blocks <= longest {
            // A procedure starts with a single block, or with a repeat and its body.
            let bodies = (1..blocks).filter(|_| rules.repeats > 0);
            let repeats: BigUint = bodies.map(|body| &procedures[body] * &procedures[blocks - 1 - body]).sum();
            procedures.push(&procedures[blocks - 1] * single_blocks + repeats * rules.repeats);
        }
        let mut before = &[BigUint::from(1u8)][..];
        for (filling, &slots) in fillings.iter_mut().zip(level.slot_limits()) {
            let ways = |length: usize| Some(&procedures[length] * before.get(blocks - length)?);
            filling.push((0..=blocks.min(slots)).filter_map(ways).sum());
            before = filling;
        }
        before[blocks].clone()
    })
}
