//! Holds the two methods against each other. `tests/lightbot_searches` and `tests/wider_rules` hold them against
//! others.

use super::*;
use crate::core::Stop;
use crate::lightbot::{Pack, Program};
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

pub(super) fn every_winner(blocks: usize, max_passes: Option<usize>) -> SizeGoal {
    SizeGoal { blocks, max_passes: max_passes.unwrap_or(usize::MAX), wanted: Wanted::All }
}

/// The candidates of all parts, and their winners in the order found.
pub(super) fn findings(search: &impl SizeSearch) -> (u64, Vec<Program>) {
    let parts = (0..search.parts()).map(|part| search.search(part, &Stop::never()).unwrap());
    parts.fold((0, Vec::new()), |(candidates, mut programs), part| {
        programs.extend(part.programs);
        (candidates + part.candidates, programs)
    })
}

/// Rough ground of up to 81 tiles, so that its states fit each size of a table of shuffles, or none.
pub(super) fn random_level(rng: &mut ChaCha8Rng) -> Level {
    let [rows, cols] = *[[1, 9], [2, 6], [3, 3], [4, 4], [4, 8], [6, 6], [8, 8], [9, 9]].choose(rng).unwrap();
    let commands = *["FJLRX", "FJLRX", "FLRX", "FJRX", "FLX", "FJX"].choose(rng).unwrap();
    let heights: &[u8] = if commands.contains('J') { &[0, 0, 0, 1, 1, 2] } else { &[0, 0, 0, 0, 0, 0, 0, 0, 0, 1] };
    let mut features = vec!["*"; rng.random_range(1..=4)];
    features.extend(*[&[][..], &[], &[], &["^"], &["a", "a"], &["^", "a", "a"]].choose(rng).unwrap());
    let places = index::sample(rng, rows * cols, features.len()).into_vec();
    let tile = |tile| {
        let feature = places.iter().position(|&place| place == tile).map_or("", |number| features[number]);
        let end = if (tile + 1) % cols == 0 { "\n" } else { " " };
        format!("{}{feature}{end}", heights.choose(rng).unwrap())
    };
    let map: String = (0..rows * cols).map(tile).collect();
    let mut slots = vec![rng.random_range(1..=8), rng.random_range(2..=7)];
    slots.extend((0..rng.random_range(0..=3)).map(|_| rng.random_range(1..=5)));
    let (row, col) = (rng.random_range(0..rows), rng.random_range(0..cols));
    let steps = if rng.random_bool(0.25) { format!("max_steps = {}", rng.random_range(10..40)) } else { String::new() };
    level(&format!("slots = {slots:?}\ncommands = '{commands}'\n{steps}"), (row, col), &map)
}

fn level(keys: &str, (row, col): (usize, usize), map: &str) -> Level {
    let start = format!("start = {{ row = {row}, col = {col}, facing = 'east' }}");
    let text = format!("[[level]]\nid = 'made'\n{keys}\n{start}\nmap = '''\n{map}'''\n");
    Pack::parse(&text, "tests").unwrap().level("made").unwrap().clone()
}

/// The optimal programs, on which both methods must agree, unless they have over `most_blocks`.
fn optima(level: &Level, most_blocks: usize, max_passes: Option<usize>) -> Option<BTreeSet<Program>> {
    let searches = FastSearches::new(level);
    (1..=most_blocks).find_map(|blocks| {
        let goal = every_winner(blocks, max_passes);
        let winners = BTreeSet::from_iter(findings(&searches.bottom_up(goal)).1);
        assert_eq!(winners, BTreeSet::from_iter(findings(&searches.lazy(goal)).1), "{max_passes:?} passes, {level:?}");
        let (_, first) = findings(&searches.bottom_up(SizeGoal { wanted: Wanted::One, ..goal }));
        assert!(first.is_empty() == winners.is_empty() && first.iter().all(|program| winners.contains(program)));
        Some(winners).filter(|winners| !winners.is_empty())
    })
}

/// How many procedures of a program have two calls or more, and how many have one.
fn shared_and_spills(program: &Program) -> (usize, usize) {
    let calls = |callee| program.procedures().iter().flatten().filter(|block| block.callee() == Some(callee)).count();
    ((1..5).filter(|&one| calls(one) > 1).count(), (1..5).filter(|&one| calls(one) == 1).count())
}

#[test]
fn the_methods_find_the_same_optima_of_random_levels() {
    let mut shapes = BTreeSet::new();
    for seed in 0..300 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let max_passes = *[None, None, Some(0), Some(2), Some(5)].choose(&mut rng).unwrap();
        shapes.extend(optima(&random_level(&mut rng), 8, max_passes).iter().flatten().map(shared_and_spills));
    }
    assert!([(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)].iter().all(|shape| shapes.contains(shape)), "{shapes:?}");
}

/// Only a long road needs three or four procedures that are each called twice.
#[test]
fn the_methods_find_the_same_optima_with_many_procedures() {
    let mut shapes = BTreeSet::new();
    for seed in 0..80 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let length = rng.random_range(8..=36);
        let gap = *[1, 2, 3, 4, 6, length - 1].choose(&mut rng).unwrap();
        let mut tiles = Vec::from_iter((0..length).map(|tile| if tile > 0 && tile % gap == 0 { "0*" } else { "0" }));
        if gap > 2 && seed % 3 == 0 {
            (tiles[1], tiles[2]) = ("0a", "0a");
        }
        let slots = Vec::from_iter((0..rng.random_range(4..=5)).map(|_| rng.random_range(2..=3)));
        let road = level(&format!("slots = {slots:?}\ncommands = 'FX'"), (0, 0), &tiles.join(" "));
        shapes.extend(optima(&road, 11, Some(seed as usize % 2 * 6)).iter().flatten().map(shared_and_spills));
    }
    assert!([(1, 2), (2, 2), (3, 0), (3, 1), (4, 0)].iter().all(|shape| shapes.contains(shape)), "{shapes:?}");
}

#[test]
fn a_loop_may_call_two_other_procedures() {
    let pack = Pack::built_in("code-hour").unwrap();
    for id in ["2-3", "3-3"] {
        let optima = optima(&pack.level(id).unwrap().with_slots(&[1, 4, 3, 2]).unwrap(), 10, None).unwrap();
        assert!(optima.iter().any(|program| program.loop_head().is_some() && shared_and_spills(program).0 == 3));
    }
}

/// Only the first 48 lights are tracked, and the first of these is not among them.
#[test]
fn an_opening_may_toggle_a_light_that_is_not_tracked() {
    let map = format!("0 0* 0* {}", "1* ".repeat(61));
    let optima = optima(&level("slots = [6, 3]\ncommands = 'FJX'", (0, 0), &map), 9, None);
    assert!(optima.is_some_and(|optima| optima.iter().all(|program| program.blocks() > 6)));
}
