//! The search by classes.

use super::super::classes::Tuning;
use super::super::classes::partition::Partition;
use super::super::gray;
use super::super::way::Way;
use super::*;
use crate::core::Interrupter;
use itertools::{Itertools, iproduct};

/// Settings that make a small puzzle take many parts and sectors, and whose lists have at most this many views.
fn tuning(most_listed: usize) -> Tuning {
    Tuning { most_listed, most_saved: most_listed, pairs_per_part: 500, least_sector_bits: 1 }
}

/// The components with their classes, and perhaps their symmetries.
fn with_classes(puzzle: &Puzzle, board: &Board, partition: &Partition, is_symmetric: bool) -> Survey {
    let (elimination, presses) = start(puzzle, board);
    let mut survey = Survey::of_components(&elimination, &presses, &Stop::never()).unwrap();
    survey.read_classes(puzzle, partition);
    if is_symmetric {
        survey.read_symmetries(puzzle, partition, &Stop::never());
    }
    survey
}

/// Says whether the component has classes. If not, it is enumerated.
fn narrow(component: &mut Component, tuning: Tuning, job: &mut Job) -> bool {
    let Component { coset, bracket, class_search, .. } = component;
    match class_search {
        Some(search) => {
            search.tuning = tuning;
            _ = search.narrow(coset, bracket, f64::INFINITY, job);
        }
        None => *bracket = Way::Enumeration.minimise(coset, job),
    }
    class_search.is_some()
}

/// A board that the half turn keeps, all-on, and a random one.
fn boards(puzzle: &Puzzle, seed: u64) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let digits = Vec::from_iter((0..puzzle.size().cells()).map(|_| random.random_range(0..2)));
    let turned = puzzle.board_of(|cell| digits[cell] ^ digits[digits.len() - 1 - cell]);
    vec![puzzle.lit_by(&turned).unwrap(), puzzle.all_on().unwrap(), puzzle.random_solvable(seed).unwrap()]
}

#[test]
fn any_partition_gives_the_plain_minimum_and_short_lists_give_true_bounds() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let (mut searched, mut proved_from_short_lists, mut bounded) = (0, 0, 0);
    for (puzzle, board) in small_cases(5).step_by(2).take(700) {
        let expected = plain_minimum(&puzzle, &board);
        let classes = random.random_range(2..=8);
        let labels = (0..puzzle.size().cells()).map(|_| random.random_range(0..classes));
        let partition = Partition::Listed(labels.collect());
        for most_listed in [1 << 20, 64, 16] {
            let mut has_classes = false;
            let [lower, upper] =
                bracket(with_classes(&puzzle, &board, &partition, true), &puzzle, &board, |component| {
                    has_classes |= undisturbed(|job| narrow(component, tuning(most_listed), job));
                });
            assert!(lower <= expected && (lower == upper || most_listed <= 64), "{puzzle}: {lower} to {upper}");
            searched += usize::from(has_classes);
            proved_from_short_lists += usize::from(has_classes && lower == upper && most_listed <= 64);
            bounded += usize::from(lower < expected);
        }
    }
    let counts = [searched, proved_from_short_lists, bounded];
    assert!(searched > 1000 && proved_from_short_lists > 100 && bounded > 10, "{counts:?}");
}

#[test]
fn the_classes_of_grids_tori_and_cubes_agree_with_the_gray_code_with_and_without_their_symmetries() {
    let kinds = [(Shape::Grid, Pattern::Plus), (Shape::Torus, Pattern::Plus), (Shape::Cylinder, Pattern::X)];
    let sizes = iproduct!(2..=33, 2..=33).filter(|(rows, cols)| rows == cols || rows > cols && (rows + cols) % 4 == 0);
    let grids = iproduct!(sizes, kinds)
        .map(|((rows, cols), (shape, pattern))| grid(&format!("{rows}x{cols}"), shape, pattern, 2));
    let (mut searched, mut symmetric) = (0, 0);
    for (puzzle, seed) in grids.chain([cube(2), cube(4), cube(5), cube(6)]).zip(0..) {
        if !(4..=20).contains(&puzzle.rank().unwrap().nullity()) {
            continue;
        }
        let patterns = Vec::from_iter(puzzle.quiet_patterns().unwrap().into_iter().map(|quiet| quiet.presses));
        let partition = Partition::of(&puzzle, &Stop::never()).unwrap();
        for board in boards(&puzzle, seed) {
            let expected = gray::fewest_clicks(&start(&puzzle, &board).1, &patterns);
            for (is_symmetric, most_listed) in iproduct!([false, true], [1 << 20, 200]) {
                let survey = with_classes(&puzzle, &board, &partition, is_symmetric);
                let [lower, upper] = bracket(survey, &puzzle, &board, |component| {
                    searched += usize::from(undisturbed(|job| narrow(component, tuning(most_listed), job)));
                    symmetric +=
                        usize::from(component.class_search.as_ref().is_some_and(|search| search.symmetries() > 1));
                });
                assert!(lower <= expected, "{puzzle}: {lower} is above {expected}");
                assert!(lower == upper || most_listed <= 200, "{puzzle} is not proved");
            }
        }
    }
    assert!(searched > 1000 && symmetric > 300, "{searched} {symmetric}");
}

#[test]
fn the_classes_agree_with_the_walsh_search_where_they_take_over() {
    let plain = ["39", "47", "62", "64", "30x61"].map(|size| grid(size, Shape::Grid, Pattern::Plus, 2));
    for puzzle in plain.into_iter().chain([grid("30", Shape::Torus, Pattern::Plus, 2)]) {
        let partition = Partition::of(&puzzle, &Stop::never()).unwrap();
        for board in boards(&puzzle, 6) {
            let mut by_walsh = with_classes(&puzzle, &board, &partition, false);
            by_walsh.open.iter_mut().for_each(|component| component.class_search = None);
            let [expected, found] = [by_walsh, with_classes(&puzzle, &board, &partition, true)].map(|survey| {
                bracket(survey, &puzzle, &board, |component| {
                    undisturbed(|job| narrow(component, Tuning { least_sector_bits: 6, ..Tuning::USUAL }, job));
                })
            });
            assert_eq!(found, expected, "{puzzle}");
        }
    }
}

#[test]
fn the_square_of_the_matrix_gives_the_parity_classes() {
    for size in ["4x4", "9x14", "17x23"] {
        let puzzle = grid(size, Shape::Grid, Pattern::Plus, 2);
        let both = [Partition::of(&puzzle, &Stop::never()), Partition::by_square(&puzzle, &Stop::never())];
        let labels = |cell| both.each_ref().map(|partition| partition.as_ref().unwrap().label(cell));
        let pairs = Vec::from_iter(puzzle.each_cell().map(labels).unique());
        assert!(pairs.len() == 4 && pairs.iter().map(|pair| pair[1]).all_unique(), "{size}: {pairs:?}");
    }
    let partition = Partition::of(&cube(5), &Stop::never()).unwrap();
    assert_eq!((0..125).map(|cell| partition.label(cell)).unique().count(), 8);
}

#[test]
fn rounds_that_are_stopped_again_and_again_give_rising_bounds_and_end_as_undisturbed_ones() {
    for puzzle in [grid("39", Shape::Grid, Pattern::Plus, 2), cube(8)] {
        let board = puzzle.random_solvable(7).unwrap();
        let partition = Partition::of(&puzzle, &Stop::never()).unwrap();
        let bounds = std::cell::RefCell::new(Vec::new());
        let search = |job: &mut Job| {
            let mut survey = with_classes(&puzzle, &board, &partition, false);
            let tuning = Tuning { pairs_per_part: 1 << 18, ..Tuning::USUAL };
            survey.open.iter_mut().for_each(|component| assert!(narrow(component, tuning, job)));
            let found = survey.finish(&puzzle);
            bounds.borrow_mut().push(found.0);
            found
        };
        let (resumed, runs) = Interrupter::persist(7, search);
        assert!(runs > 3 && bounds.borrow().is_sorted(), "{bounds:?}");
        assert_eq!(resumed.1.count(), resumed.0);
        assert_eq!(resumed, undisturbed(search));
    }
}
