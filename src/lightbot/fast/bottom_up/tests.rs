//! Compares the method with and without its shortcuts.

use super::sieve::Instructions;
use super::*;
use crate::lightbot::Pack;
use crate::lightbot::fast::tests::{every_winner, findings, random_level};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// Compares the kernels on each size up to the optimum, and returns that, unless it is over `most_blocks`.
fn compare_kernels(level: &Level, most_blocks: usize, max_passes: Option<usize>, part_bits: f64) -> Option<usize> {
    let mut tables = Tables::new(level, &Table::new(level));
    let sets = Vec::from_iter(Instructions::all_for(&tables.world));
    (1..=most_blocks).find(|&blocks| {
        let mut run = |instructions, is_off| {
            (tables.sieve.instructions, tables.sieve.is_off) = (instructions, is_off);
            findings(&BottomUpSearch::with_part_bits(&tables, every_winner(blocks, max_passes), part_bits))
        };
        let case = format!("{blocks} blocks, max_passes = {max_passes:?}, {level:?}");
        let portable = run(None, false);
        assert_eq!(portable.1, run(None, true).1, "{case}");
        for &(set, _) in &sets {
            // Equal counts of candidates show that they agree on the losers as well.
            assert_eq!(run(Some(set), false), portable, "{set:?}, {case}");
        }
        !portable.1.is_empty()
    })
}

#[test]
fn every_kernel_keeps_every_winner_of_random_levels_in_order() {
    let optima = (0..150).filter_map(|seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let max_passes = *[None, None, Some(0), Some(0), Some(2), Some(5)].choose(&mut rng).unwrap();
        // Small parts fix slots of outer, which then go to its head, and slots of main.
        let part_bits = *[parts::PART_BITS, 13.0, 10.0].choose(&mut rng).unwrap();
        compare_kernels(&random_level(&mut rng), 9, max_passes, part_bits)
    });
    assert!(optima.filter(|&blocks| blocks >= 7).count() >= 20);
}

#[test]
fn every_kernel_keeps_every_winner_of_the_games_in_order() {
    let code_hour = [("2-3", None, 10), ("2-6", None, 10), ("3-6", None, 9), ("2-3", Some(0), 11)];
    let original = [("3", None, 9), ("5", None, 9), ("7", None, 9), ("8", None, 8), ("9", None, 9), ("2", Some(0), 9)];
    for (pack, levels) in [("code-hour", &code_hour[..]), ("lightbot-2008", &original)] {
        let pack = Pack::built_in(pack).unwrap();
        for &(id, max_passes, blocks) in levels {
            let optimum = compare_kernels(pack.level(id).unwrap(), blocks, max_passes, parts::PART_BITS);
            assert_eq!(optimum, Some(blocks), "{id}");
        }
    }
}

/// Otherwise the comparisons above would have no kernel to compare.
#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn a_small_level_has_a_kernel_of_shuffles() {
    let pack = Pack::built_in("code-hour").unwrap();
    let level = pack.level("2-1").unwrap();
    #[cfg(target_arch = "x86_64")]
    let is_expected = is_x86_feature_detected!("avx2");
    #[cfg(target_arch = "aarch64")]
    let is_expected = true;
    assert_eq!(Instructions::all_for(&World::new(level, &Table::new(level))).next().is_some(), is_expected);
}

/// Only searches too large for the differential tests have many parts by default.
#[test]
fn a_fine_split_into_parts_finds_the_same_programs() {
    let pack = Pack::built_in("code-hour").unwrap();
    for (id, blocks) in [("1-8", 12), ("2-3", 10), ("2-6", 10), ("3-6", 9)] {
        let level = pack.level(id).unwrap();
        let tables = Tables::new(level, &Table::new(level));
        let [whole, split] = [f64::MAX, 7.0].map(|part_bits| {
            let search = BottomUpSearch::with_part_bits(&tables, every_winner(blocks, None), part_bits);
            (search.parts(), BTreeSet::from_iter(findings(&search).1))
        });
        assert!(split.0 > 10 * whole.0 && !whole.1.is_empty(), "{id}: {} and {} parts", whole.0, split.0);
        assert_eq!(split.1, whole.1, "{id}");
    }
}
