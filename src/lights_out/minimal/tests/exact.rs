//! Enumeration and dynamic programming.

use super::super::dynamic::DynamicProgram;
use super::super::model::Model;
use super::super::walsh::Walsh;
use super::super::way::Way;
use super::super::{direct, fold, gray, lanes};
use super::*;
use crate::core::Interrupter;
use crate::lights_out::nullity;
use crate::lights_out::regions::{Regions, clicks_at};
use crate::lights_out::system::TopRowSystem;
use std::sync::atomic::AtomicI32;

fn program(model: Option<Model>) -> Option<DynamicProgram> {
    DynamicProgram::new(model?, 5000.0, &Stop::never()).unwrap()
}

#[test]
fn every_tuning_of_the_walsh_search_agrees_with_the_gray_code() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let sizes = Size { rows: 40, cols: 40 }.places().map(|(row, col)| Size { rows: row + 1, cols: col + 1 });
    let sizes = sizes.filter(|&size| size.rows >= size.cols && (1..=16).contains(&nullity(size)));
    // The last size needs the wide lanes.
    for size in sizes.chain([Size { rows: 404, cols: 404 }]) {
        let system = TopRowSystem::new(size);
        let regions = Regions::of(&system, &Stop::never()).unwrap();
        for presses in [Board::random(size, &mut random), Board::blank(size).inverted()] {
            let expected = gray::fewest_clicks(&presses, &Vec::from_iter(system.quiet_patterns()));
            let balances = regions.balances(&presses);
            for (pairs, tree_bits) in [(0, 18), (1000, 3), (10, 0)] {
                let walsh = Walsh::with_tuning(&regions.columns, regions.dimension, pairs, tree_bits);
                let (choice, complete) = undisturbed(|job| walsh.best_choice(&balances, job));
                let mut best = regions.pattern(choice);
                best ^= &presses;
                assert_eq!((best.count(), complete), (expected, true), "{size}, {pairs} pairs");
            }
            let tree = fold::Tree::new(regions.columns.clone(), lanes::LANE_BITS, regions.dimension);
            let mut highest = i32::MIN;
            let (floor, visit) = (&AtomicI32::new(i32::MIN), &mut |_, score: i32| highest = highest.max(score));
            let search = fold::TreeSearch { tree: &tree, balances: &balances, roots: 0..1, floor, visit };
            lanes::LaneTask::run::<lanes::PortableLanes>(search);
            assert_eq!(clicks_at(size.cells(), highest), expected, "{size}, portable");
        }
    }
}

#[test]
fn each_way_finds_the_plain_minimum_component_by_component() {
    let ways: [fn(&Component) -> Option<Way>; 3] = [
        |_| Some(Way::Enumeration),
        |component| program(component.checks.clone()).map(Way::ByChecks),
        |component| program(component.patterns.clone()).map(Way::ByPatterns),
    ];
    let (mut used, mut split) = ([0; 3], 0);
    // King's graphs have small quiet patterns that overlap, which few of the other puzzles do.
    let kings = itertools::iproduct!([("5x5", 2), ("5x8", 2), ("5x5", 3), ("2x5", 4), ("2x5", 6)], 0..10);
    let kings = kings.map(|((size, states), seed)| {
        let puzzle = grid(size, Shape::Grid, Pattern::King, states);
        let board = puzzle.random_solvable(seed).unwrap();
        (puzzle, board)
    });
    for (puzzle, board) in small_cases(1).take(1200).chain(kings) {
        let expected = plain_minimum(&puzzle, &board);
        split += usize::from(survey(&puzzle, &board).open.len() > 1);
        for (way, used) in ways.iter().zip(&mut used) {
            let found = bracket(survey(&puzzle, &board), &puzzle, &board, |component| {
                let way = way(component).inspect(|_| *used += 1).unwrap_or(Way::Enumeration);
                component.bracket = undisturbed(|job| way.minimise(&component.coset, job));
            });
            assert_eq!(found, [expected; 2], "{puzzle}");
        }
    }
    assert!(split > 300 && used.iter().all(|&count| count > 80), "{split} {used:?}");
}

#[test]
fn dynamic_programming_alone_gives_a_minimal_solution_or_an_obstruction() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let (mut solved, mut refuted) = (0, 0);
    for (puzzle, solvable) in small_cases(2).take(600) {
        for board in [solvable, puzzle.board_of(|_| random.random_range(0..puzzle.states()))] {
            let elimination = Elimination::new(&puzzle, puzzle.states(), Some(&board), &Stop::never()).unwrap();
            let Some(outcome) = direct::solve_within(&puzzle, &board, 5000.0, &Stop::never()).unwrap() else {
                continue;
            };
            assert_eq!(outcome.is_ok(), elimination.solution().is_some(), "{puzzle}");
            match outcome {
                Ok(presses) => {
                    assert_eq!(puzzle.after(&board, &presses).unwrap().count(), 0, "{puzzle}");
                    assert_eq!(presses.sum(), plain_minimum(&puzzle, &board), "{puzzle}");
                    solved += 1;
                }
                Err(weights) => {
                    assert_obstructs(&puzzle, &board, &weights);
                    refuted += 1;
                }
            }
        }
    }
    assert!(solved > 200 && refuted > 100, "{solved} {refuted}");
}

#[test]
fn an_enumeration_of_many_parts_finds_the_minimum_however_often_it_is_stopped() {
    for puzzle in [grid("2x14", Shape::Grid, Pattern::King, 3), grid("2x31", Shape::Grid, Pattern::King, 2)] {
        let board = puzzle.random_solvable(5).unwrap();
        let (elimination, presses) = start(&puzzle, &board);
        let all = Vec::from_iter(0..puzzle.rank().unwrap().nullity());
        let (coset, _) =
            super::super::coset::Coset::new(&elimination, &all, &presses.digits(), &Stop::never()).unwrap();
        let search = |job: &mut Job| Way::Enumeration.minimise(&coset, job);
        let (resumed, runs) = Interrupter::persist(3, search);
        assert!(resumed == undisturbed(search) && resumed.is_closed() && runs > 2, "{puzzle} took {runs} runs");
        let by_program = program(Model::of_board(&puzzle, &board)).unwrap().minimise(&Stop::never());
        assert_eq!(resumed.clicks, by_program.unwrap().unwrap().into_iter().map(u64::from).sum::<u64>());
    }
}
