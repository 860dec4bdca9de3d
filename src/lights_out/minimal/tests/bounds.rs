//! The bounds on a minimum that is not reached.

use super::super::bounds::{halves, packing, relaxation::Relaxation};
use super::super::bracket::Bracket;
use super::super::subspaces;
use super::*;
use crate::core::Interrupter;

#[test]
fn no_lower_bound_is_above_the_plain_minimum_and_each_often_meets_it() {
    let bounds: [fn(&Component) -> u64; 4] = [
        |component| component.coset.least_clicks(),
        |component| packing::lower_bound(component.checks.as_ref().unwrap()),
        |component| Relaxation::solve(component.checks.as_ref().unwrap(), 100, &Stop::never()).lower_bound(),
        |component| halves::lower_bound(&component.coset, &[], 1000.0, &Stop::never()),
    ];
    let mut met = [0; 4];
    for (puzzle, board) in small_cases(3).take(600) {
        let expected = plain_minimum(&puzzle, &board);
        for (index, bound) in bounds.iter().enumerate() {
            let [lower, _] = bracket(survey(&puzzle, &board), &puzzle, &board, |component| {
                component.bracket.lower = bound(component);
                if component.coset.keeps_parity() {
                    component.bracket.round_to_parity();
                }
            });
            assert!(lower <= expected, "{puzzle}, bound {index}: {lower} is above {expected}");
            met[index] += usize::from(lower == expected);
        }
    }
    assert!(met[1..].iter().all(|&count| count > met[0]) && met[2] > met[1], "{met:?}");
}

#[test]
fn the_passes_find_the_plain_minimum_of_a_small_board() {
    for (puzzle, board) in small_cases(4).take(200) {
        let expected = plain_minimum(&puzzle, &board);
        let [lower, upper] = bracket(survey(&puzzle, &board), &puzzle, &board, |component| {
            let mut bracket = component.bracket.clone();
            undisturbed(|job| component.bounds().narrow(&mut bracket, 4000.0, job));
            component.bracket = bracket;
        });
        assert!(lower <= expected && upper == expected, "{puzzle}: {lower} to {upper}, and not {expected}");

        let (elimination, mut presses) = start(&puzzle, &board);
        let lower = subspaces::minimise(&elimination, &mut presses, &Stop::never());
        assert_eq!(puzzle.after(&board, &presses).unwrap().count(), 0, "{puzzle}");
        assert!(lower <= expected && (presses.sum() == expected || puzzle.states() > 3), "{puzzle}");
    }
}

#[test]
fn passes_that_are_stopped_again_and_again_end_as_undisturbed_ones_and_narrow_the_bracket() {
    let puzzle = grid("30", Shape::Torus, Pattern::King, 2);
    let survey = survey(&puzzle, &puzzle.random_solvable(8).unwrap());
    let component = &survey.open[0];
    let search = |effort: f64, job: &mut Job| {
        let mut bracket = component.bracket.clone();
        component.bounds().narrow(&mut bracket, effort, job);
        bracket
    };
    let (resumed, runs) = Interrupter::persist(3, |job| search(200_000.0, job));
    assert!(runs > 4 && resumed == undisturbed(|job| search(200_000.0, job)), "it took {runs} runs");
    let Bracket { lower, clicks, .. } = undisturbed(|job| search(1000.0, job));
    assert!(lower < resumed.lower && resumed.clicks < clicks, "{lower} to {clicks}");
}
