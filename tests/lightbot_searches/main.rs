//! Compares the Lightbot searches with a brute force of the classic game, and with each other.
//!
//! `LIGHTLAB_TEST_SCALE=50` tries 50 times as many random levels.

mod board;
mod brute_force;
mod generate;
mod lean;
mod shapes;

use board::{Board, Case};
use lightlab::Stop;
use lightlab::lightbot::{Engine, Options, Pack, Program, Verdict, solve};
use rayon::prelude::*;
use shapes::Shape;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A case with its optimal programs, as a trusted search finds them.
struct Judged {
    case: Case,
    optimal: BTreeSet<Program>,
}

impl Judged {
    fn by_brute_force(case: Case) -> Self {
        Self { optimal: brute_force::optimal_programs(&case.level, case.max_passes), case }
    }

    fn by_reference(case: Case) -> Self {
        let solution = solve(&case.level, &options(Engine::Reference, case.max_passes, true), &Stop::never());
        Self { optimal: solution.optimal_programs.expect("the search finished").into_iter().collect(), case }
    }

    fn blocks(&self) -> Option<usize> {
        self.optimal.first().map(Program::blocks)
    }

    fn shows(&self, shape: Shape) -> bool {
        self.optimal.iter().any(|program| shape.is_in(program, &self.case))
    }

    fn needs(&self, shape: Shape) -> bool {
        self.shows(shape) && self.optimal.iter().all(|program| shape.is_in(program, &self.case))
    }

    /// Checks the engine's verdict and its set of optimal programs, with and without `all`.
    fn assert_found_by(&self, engine: Engine) {
        let Case { level, max_passes, text, .. } = &self.case;
        for all in [true, false] {
            let context = format!("{engine:?}, all = {all}, max_passes = {max_passes:?}\n{text}");
            let solution = solve(level, &options(engine, *max_passes, all), &Stop::never());
            match &solution.verdict {
                Verdict::Optimal(program) => {
                    assert!(self.optimal.contains(program), "{program} is not optimal: {context}")
                }
                Verdict::Unsolvable(_) => assert_eq!(self.blocks(), None, "a win was missed: {context}"),
                Verdict::Bounded => panic!("the search had no limit: {context}"),
            }
            if all {
                let found: BTreeSet<_> = solution.optimal_programs.expect("the search finished").into_iter().collect();
                let missed: Vec<_> = self.optimal.difference(&found).map(Program::to_string).collect();
                let extra: Vec<_> = found.difference(&self.optimal).map(Program::to_string).collect();
                assert!(missed.is_empty() && extra.is_empty(), "missed {missed:?}, extra {extra:?}: {context}");
            }
        }
    }
}

// The brute force takes most of the time, so the tests share its answers.
static SCATTERED: LazyLock<Vec<Judged>> = LazyLock::new(|| {
    let affordable = |case: &Case| brute_force::cost(&case.level) <= 10_000;
    seeds(1000).map(|seed| Judged::by_brute_force(generate::scattered(seed, affordable))).collect()
});

static PLANTED: LazyLock<Vec<Judged>> = LazyLock::new(|| {
    let judge = |seed: u64| {
        // Most levels are cheap. A few are expensive, to reach two procedures with three commands.
        let (blocks, budget) = if seed.is_multiple_of(8) { (7..=9, 400_000) } else { (5..=8, 50_000) };
        let accept = |case: &Case| brute_force::cost(&case.level) <= budget && !brute_force::is_trivial(&case.level);
        Judged::by_brute_force(generate::planted(seed, blocks, usize::from(seed % 3 == 1), accept))
    };
    seeds(1000).map(judge).collect()
});

/// For each shape, a level whose optimal programs have it.
static HAND_BUILT: LazyLock<Vec<(Shape, Judged)>> = LazyLock::new(|| {
    let levels = [
        (Shape::Nested, "0 0* 0 0*", (0, 0), "east", [1, 4, 2], "FX", Some(0)),
        (Shape::CalledOnce, "0* 1*", (0, 0), "east", [1, 3, 3], "JX", Some(0)),
        (Shape::Chain, "0* 1* 0* 1 0", (0, 0), "north", [1, 2, 4], "JRX", None),
        (Shape::MutualRecursion, "0* 0 0 0*", (0, 0), "east", [1, 2, 2], "FX", None),
        (Shape::DoubleToggle, "0* 0 0* 0 0* 0 0*", (0, 0), "east", [1, 0, 8], "FX", Some(3)),
        (Shape::DoubleToggle, "0 0* 0* / 0 0* 0*", (1, 1), "south", [1, 6, 0], "FLX", Some(3)),
        (Shape::LightToggledThrice, "0* 0* 0*", (0, 1), "south", [2, 5, 0], "FLX", None),
        (Shape::TripleTurn, "0 0* 0 / 0 0 0* / 0 0 0", (1, 2), "north", [7, 0, 0], "FRX", None),
        (Shape::P2WithoutP1, "0 0* 0* 0* 0*", (0, 0), "east", [2, 0, 3], "FJLRX", None),
        (Shape::EarlyWin, "0 1* 0 1*", (0, 0), "east", [2, 2, 3], "JX", Some(2)),
    ];
    let judge = |(shape, map, start, facing, slots, commands, max_passes)| {
        (shape, Judged::by_brute_force(Board::drawn(map, start, facing).into_case(slots, commands, max_passes)))
    };
    levels.into_par_iter().map(judge).collect()
});

/// Levels on a 64 x 64 map, with as many lights as fit one word and with more, each with its optimum.
static LARGE: LazyLock<Vec<(Option<usize>, Judged)>> = LazyLock::new(|| {
    let lit_where = |is_light: fn(usize, usize) -> bool| {
        let row = |row| (0..64).map(|col| if is_light(row, col) { "0* " } else { ". " }).collect();
        Board::drawn(&(0..64).map(row).collect::<Vec<String>>().join("/"), (63, 63), "west")
    };
    let last_row = lit_where(|row, _| row == 63);
    let staircase = lit_where(|row, col| col == row || col + 1 == row);
    let levels = [
        (Some(4), last_row.clone().into_case([1, 3, 0], "FX", Some(64))),
        (None, last_row.into_case([1, 3, 0], "FX", Some(63))),
        (Some(8), staircase.clone().into_case([1, 7, 0], "FLRX", None)),
        (None, staircase.into_case([1, 7, 0], "FLRX", Some(63))),
    ];
    levels.into_par_iter().map(|(blocks, case)| (blocks, Judged::by_brute_force(case))).collect()
});

fn seeds(count: u64) -> impl ParallelIterator<Item = u64> {
    let scale = std::env::var("LIGHTLAB_TEST_SCALE").map_or(1, |text| {
        text.parse().ok().filter(|&scale| scale > 0).expect("LIGHTLAB_TEST_SCALE is a whole number from 1 up")
    });
    (0..count * scale).into_par_iter()
}

fn options(engine: Engine, max_passes: Option<usize>, all: bool) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.max_passes = max_passes;
    options.all = all;
    options
}

/// The tests that each engine must pass, in a module named after it.
macro_rules! engine_tests {
    ($module:ident, $engine:expr) => {
        mod $module {
            use super::*;

            #[test]
            fn agrees_with_the_brute_force_on_scattered_lights() {
                SCATTERED.par_iter().for_each(|judged| judged.assert_found_by($engine));
            }

            #[test]
            fn agrees_with_the_brute_force_on_levels_built_round_a_program() {
                PLANTED.par_iter().for_each(|judged| judged.assert_found_by($engine));
            }

            #[test]
            fn agrees_with_the_brute_force_on_hand_built_levels() {
                HAND_BUILT.iter().for_each(|(_, judged)| judged.assert_found_by($engine));
            }

            #[test]
            fn counts_lights_and_passes_exactly_on_the_largest_map() {
                LARGE.iter().for_each(|(_, judged)| judged.assert_found_by($engine));
            }

            #[test]
            fn fills_all_64_slots_of_a_procedure() {
                let corridor = Board::drawn(&format!("{}0*", "0 ".repeat(63)), (0, 0), "east");
                let only_winner = format!("{}X", "F".repeat(63)).parse().unwrap();
                let case = corridor.into_case([64, 0, 0], "FX", None);
                Judged { case, optimal: BTreeSet::from([only_winner]) }.assert_found_by($engine);
            }

            #[test]
            fn finds_the_known_numbers_of_optimal_code_hour_programs() {
                let pack = Pack::built_in("code-hour").unwrap();
                for (id, blocks, count) in [("2-1", 7, 10), ("3-3", 8, 24)] {
                    let solution = solve(pack.level(id).unwrap(), &options($engine, None, true), &Stop::never());
                    assert_eq!(
                        (solution.lower_bound, solution.optimal_programs.unwrap().len()),
                        (blocks, count),
                        "{id}"
                    );
                }
            }
        }
    };
}

engine_tests!(the_reference_search, Engine::Reference);
engine_tests!(the_fast_search, Engine::Fast);

#[test]
fn the_searches_agree_on_levels_too_big_for_the_brute_force() {
    let judge = |seed: u64| {
        // Spare slots multiply the work, so only the smaller programs get them.
        let (blocks, slack) = if seed.is_multiple_of(4) { (8..=9, 3) } else { (10..=11, 0) };
        let accept = |case: &Case| case.board.lights.len() >= 5 && brute_force::cost(&case.level) > 1_000_000;
        let judged = Judged::by_reference(generate::planted(seed, blocks, slack, accept));
        judged.assert_found_by(Engine::Fast);
        judged.blocks()
    };
    let optima: Vec<_> = seeds(300).filter_map(judge).collect();
    for blocks in 8..=11 {
        assert!(optima.contains(&blocks), "no level had an optimum of {blocks}");
    }
}

#[test]
fn the_reference_search_lists_the_fast_one_s_programs_on_code_hour_with_plenty_of_slots() {
    let pack = Pack::built_in("code-hour").unwrap();
    for id in ["1-7", "2-3", "3-5"] {
        let level = pack.level(id).unwrap().with_slots(&[20, 20, 20]).unwrap();
        let by = |engine| solve(&level, &options(engine, None, true), &Stop::never()).optimal_programs.unwrap();
        assert_eq!(by(Engine::Reference), by(Engine::Fast), "{id}");
    }
}

#[test]
fn the_random_levels_have_optimal_programs_of_every_awkward_shape() {
    for shape in Shape::ALL {
        assert!(SCATTERED.iter().chain(&*PLANTED).any(|judged| judged.shows(shape)), "no level showed {shape:?}");
    }
}

#[test]
fn the_random_levels_include_wins_and_failures_under_each_kind_of_pass_limit() {
    let met: BTreeSet<_> = (SCATTERED.iter().chain(&*PLANTED))
        .map(|judged| (judged.case.max_passes.map(|most| most.min(2)), judged.optimal.is_empty()))
        .collect();
    assert_eq!(met.len(), [None, Some(0), Some(1), Some(2)].len() * 2, "{met:?}");
}

#[test]
fn each_hand_built_level_calls_for_its_shape() {
    for (shape, judged) in &*HAND_BUILT {
        // Mutual recursion only ever ties: `1|X2|F1` is as short as `1|21|XF`.
        let holds = if *shape == Shape::MutualRecursion { judged.shows(*shape) } else { judged.needs(*shape) };
        assert!(holds, "{shape:?}\n{}", judged.case.text);
    }
}

#[test]
fn the_large_levels_are_won_only_with_enough_passes() {
    for (blocks, judged) in &*LARGE {
        assert_eq!(judged.blocks(), *blocks, "max_passes = {:?}", judged.case.max_passes);
    }
}
