//! Compares the search with and without its shortcuts. `tests/lightbot_searches` compares it with the other searches.

use super::sieve::SieveMethod;
use super::*;
use crate::lightbot::{Pack, Program};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

pub(super) fn every_winner(blocks: usize, max_passes: Option<usize>) -> SizeGoal {
    SizeGoal { blocks, max_passes: max_passes.unwrap_or(usize::MAX), wanted: Wanted::All }
}

/// The candidates of all parts, and their winners in the order found.
fn findings(search: &FastSearch) -> (u64, Vec<Program>) {
    let parts = (0..search.parts()).map(|part| search.search(part, &Stop::never()).unwrap());
    parts.fold((0, Vec::new()), |(candidates, mut programs), part| {
        programs.extend(part.programs);
        (candidates + part.candidates, programs)
    })
}

/// Compares the sieves on each size up to the optimum, and returns that, unless it is over `most_blocks`.
fn compare_sieves(level: &Level, most_blocks: usize, max_passes: Option<usize>, part_bits: f64) -> Option<usize> {
    (1..=most_blocks).find(|&blocks| {
        let mut search = FastSearch::with_part_bits(level, every_winner(blocks, max_passes), part_bits);
        let [fastest, portable, unsifted] =
            [search.sieve.method, SieveMethod::Portable, SieveMethod::Unsifted].map(|method| {
                search.sieve.method = method;
                findings(&search)
            });
        assert_eq!(portable.1, unsifted.1, "{blocks} blocks, max_passes = {max_passes:?}, {level:?}");
        // Equal counts of candidates show that the two agree on the losers as well.
        assert_eq!(fastest, portable, "{blocks} blocks, max_passes = {max_passes:?}, {level:?}");
        !unsifted.1.is_empty()
    })
}

/// Rough ground of up to 81 tiles, so that its poses fit half a table of shuffles, a whole one, or neither.
pub(super) fn random_level(rng: &mut ChaCha8Rng) -> Level {
    let [rows, cols] = *[[1, 9], [2, 6], [3, 3], [4, 4], [4, 8], [6, 6], [8, 8], [9, 9]].choose(rng).unwrap();
    let commands = *["FJLRX", "FJLRX", "FLRX", "FJRX", "FLX"].choose(rng).unwrap();
    let heights: &[u8] = if commands.contains('J') { &[0, 0, 0, 1, 1, 2] } else { &[0, 0, 0, 0, 0, 0, 0, 0, 0, 1] };
    let lights: Vec<usize> = (0..rng.random_range(1..=4)).map(|_| rng.random_range(0..rows * cols)).collect();
    let tile = |tile| {
        let light = if lights.contains(&tile) { "*" } else { "" };
        let end = if (tile + 1) % cols == 0 { "\n" } else { " " };
        format!("{}{light}{end}", heights.choose(rng).unwrap())
    };
    let map: String = (0..rows * cols).map(tile).collect();
    let slots = [rng.random_range(1..=8), rng.random_range(2..=7), rng.random_range(0..=5)];
    let (row, col) = (rng.random_range(0..rows), rng.random_range(0..cols));
    let text = format!(
        "[[level]]\nid = 'random'\nslots = {slots:?}\ncommands = '{commands}'\n\
         start = {{ row = {row}, col = {col}, facing = 'east' }}\nmap = '''\n{map}'''\n"
    );
    Pack::parse(&text, "tests").unwrap().level("random").unwrap().clone()
}

#[test]
fn the_sieves_keep_every_winner_of_random_levels_in_order() {
    let optima = (0..300).filter_map(|seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let max_passes = *[None, None, Some(0), Some(0), Some(2), Some(5)].choose(&mut rng).unwrap();
        // Small parts fix slots of outer, which then go to its head, and slots of main.
        let part_bits = *[parts::PART_BITS, 12.0, 8.0].choose(&mut rng).unwrap();
        compare_sieves(&random_level(&mut rng), 9, max_passes, part_bits)
    });
    assert!(optima.filter(|&blocks| blocks >= 7).count() >= 40);
}

#[test]
fn the_sieves_keep_every_winner_of_the_games_in_order() {
    let code_hour = [("2-3", None, 10), ("2-6", None, 10), ("3-6", None, 9), ("2-3", Some(0), 11)];
    let original = [("3", None, 9), ("5", None, 9), ("7", None, 9), ("8", None, 8), ("9", None, 9), ("2", Some(0), 9)];
    for (pack, levels) in [("code-hour", &code_hour[..]), ("lightbot-2008", &original)] {
        let pack = Pack::built_in(pack).unwrap();
        for &(id, max_passes, blocks) in levels {
            let optimum = compare_sieves(pack.level(id).unwrap(), blocks, max_passes, parts::PART_BITS);
            assert_eq!(optimum, Some(blocks), "{id}");
        }
    }
}

/// Only searches too large for the differential tests have many parts by default.
#[test]
fn a_fine_split_into_parts_finds_the_same_programs() {
    let pack = Pack::built_in("code-hour").unwrap();
    for (id, blocks) in [("1-8", 12), ("2-3", 10), ("2-6", 10), ("3-6", 9)] {
        let [whole, split] = [f64::MAX, 7.0].map(|part_bits| {
            let search = FastSearch::with_part_bits(pack.level(id).unwrap(), every_winner(blocks, None), part_bits);
            (search.parts(), BTreeSet::from_iter(findings(&search).1))
        });
        assert!(split.0 > 10 * whole.0 && !whole.1.is_empty(), "{id}: {} and {} parts", whole.0, split.0);
        assert_eq!(split.1, whole.1, "{id}");
    }
}
