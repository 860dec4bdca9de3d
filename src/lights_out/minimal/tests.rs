use super::*;
use crate::core::Interrupter;
use crate::lights_out::{nullity, solve};
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI32;

fn sizes_to(side: usize, nullities: RangeInclusive<usize>) -> impl Iterator<Item = Size> {
    let sizes = Size { rows: side, cols: side }.places().map(|(row, col)| Size { rows: row + 1, cols: col + 1 });
    sizes.filter(move |&size| size.rows >= size.cols && nullities.contains(&nullity(size)))
}

fn by_gray_code(system: &TopRowSystem, presses: &Board) -> u64 {
    gray::fewest_clicks(presses, &system.quiet_patterns().collect::<Vec<_>>())
}

/// The best presses that the rounds find, and the lower bound that they prove. None if the classes do not pair.
fn by_rounds(system: &TopRowSystem, presses: &Board, tuning: Tuning, job: &mut Job) -> Option<(Board, u64)> {
    let size = system.size;
    let tops = &system.quiet_tops;
    let classes = Class::all(system, presses, &Stop::never())?;
    let rounds = Rounds::run(&Split::new(&classes, tops.len())?, size.cells(), tuning, job);
    let mut best = chosen_pattern(size, tops, rounds.best_choice());
    best ^= presses;
    Some((best, clicks_at(size.cells(), rounds.ceiling)))
}

/// Random presses, some with many ties, and some that are far better than any other solution.
fn samples(system: &TopRowSystem, random: &mut ChaCha8Rng) -> [Board; 4] {
    let size = system.size;
    let mut sparse = Board::blank(size);
    Board::random(size, random).ones().step_by(9).for_each(|(row, col)| sparse.toggle(row, col));
    sparse ^= &system.quiet_patterns().last().unwrap();
    let all_on = system.solve(&Board::all_on(size).unwrap()).unwrap();
    [Board::random(size, random), Board::blank(size).inverted(), all_on, sparse]
}

#[test]
fn the_worked_example_takes_one_click() {
    let size = Size { rows: 2, cols: 3 };
    let mut presses = Board::blank(size);
    [(0, 0), (0, 2), (1, 0)].into_iter().for_each(|(row, col)| presses.toggle(row, col));
    let answer = solve(&Board::blank(size).after(&presses), &Stop::never());
    assert_eq!(answer.solution().unwrap().clicks(), 1);
}

#[test]
fn every_tuning_of_the_walsh_search_agrees_with_the_gray_code() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    // The last size needs the wide lanes.
    for size in sizes_to(40, 1..=16).chain([Size { rows: 404, cols: 404 }]) {
        let system = TopRowSystem::new(size);
        let regions = Regions::of(&system, &Stop::never()).unwrap();
        for presses in [Board::random(size, &mut random), Board::blank(size).inverted()] {
            let expected = by_gray_code(&system, &presses);
            let balances = regions.balances(&presses);
            for (pairs, tree_bits) in [(0, 18), (1000, 3), (10, 0)] {
                let walsh = Walsh::with_tuning(&regions.columns, regions.dimension, pairs, tree_bits);
                let (choice, complete) = walsh.best_choice(&balances, &mut Job::new(&Stop::never(), &mut ()));
                assert!(complete);
                let mut best = regions.pattern(choice);
                best ^= &presses;
                assert_eq!(best.count(), expected, "{size}, {pairs} pairs");
            }
            let tree = fold::Tree::new(regions.columns.clone(), lanes::LANE_BITS, regions.dimension);
            let mut highest = i32::MIN;
            let (floor, visit) = (&AtomicI32::new(i32::MIN), &mut |_, score: i32| highest = highest.max(score));
            let search = fold::TreeSearch { tree: &tree, balances: &balances, roots: 0..1, floor, visit };
            lanes::LaneTask::run::<lanes::PortableLanes>(search);
            assert_eq!(clicks_at(size.cells(), highest), expected, "{size}, portable");
            assert!(ceiling(&balances) >= highest, "{size}: the ceiling is too low");
        }
    }
}

#[test]
fn the_classes_agree_with_the_gray_code_and_short_lists_give_true_bounds() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let (mut proved, mut proved_from_short_lists, mut bounded) = (0, 0, 0);
    // Even sides have classes that share dimensions, and small boards have some that leave dimensions open.
    for size in sizes_to(48, 1..=18) {
        let system = TopRowSystem::new(size);
        for presses in samples(&system, &mut random) {
            let expected = by_gray_code(&system, &presses);
            for (most_listed, pairs_per_part) in [(1 << 20, 1 << 20), (100, 50), (24, 1), (4, 1000)] {
                let tuning = Tuning { most_listed, pairs_per_part };
                let stop = Stop::never();
                let Some((best, lower)) = by_rounds(&system, &presses, tuning, &mut Job::new(&stop, &mut ())) else {
                    continue;
                };
                assert!(lower <= expected, "{size}, lists of {most_listed}: {lower} is above {expected}");
                assert!(lower == best.count() || most_listed <= 100, "{size} is not proved");
                proved += usize::from(lower == best.count());
                proved_from_short_lists +=
                    usize::from(lower == best.count() && most_listed <= 100 && nullity(size) > 13);
                bounded += usize::from(lower < expected);
            }
        }
    }
    let counts = [proved, proved_from_short_lists, bounded];
    assert!(proved > 2000 && proved_from_short_lists > 30 && bounded > 30, "{counts:?}");
}

#[test]
fn the_classes_agree_with_the_walsh_search_where_they_take_over() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let sizes: Vec<Size> = sizes_to(200, CLASSES_FROM..=30).filter(|&size| has_classes(size, nullity(size))).collect();
    assert!(sizes.len() >= 5);
    for size in sizes.into_iter().take(8) {
        let system = TopRowSystem::new(size);
        let stop = Stop::never();
        for mut presses in samples(&system, &mut random) {
            let (best, lower) = by_rounds(&system, &presses, Tuning::USUAL, &mut Job::new(&stop, &mut ())).unwrap();
            let quick_bound = by_classes(&system, &mut presses, false, &mut Job::new(&stop, &mut ()));
            let expected = by_walsh(&system, &mut presses, true, &mut Job::new(&stop, &mut ()));
            assert_eq!((best.count(), lower), (expected, expected), "{size}");
            assert!(quick_bound <= expected, "{size}");
        }
    }
}

#[test]
fn rounds_that_are_stopped_again_and_again_give_rising_bounds_and_end_as_undisturbed_ones() {
    let system = TopRowSystem::new(Size { rows: 39, cols: 39 });
    let presses = Board::random(system.size, &mut ChaCha8Rng::seed_from_u64(7));
    let search =
        |job: &mut Job| by_rounds(&system, &presses, Tuning { pairs_per_part: 2000, ..Tuning::USUAL }, job).unwrap();
    let bounds = std::cell::RefCell::new(Vec::new());
    let (resumed, runs) = Interrupter::persist(3, |job| {
        let found = search(job);
        bounds.borrow_mut().push(found.1);
        found
    });
    assert_eq!(resumed, search(&mut Job::new(&Stop::never(), &mut ())));
    assert_eq!(resumed.0.count(), resumed.1);
    assert!(runs > 4 && bounds.borrow().is_sorted(), "{bounds:?}");
}
