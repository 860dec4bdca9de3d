//! The solver as a whole, with the way that it picks.

use super::*;
use crate::core::Interrupter;
use crate::lights_out::{Answer, solve};

/// The clicks of a minimal solution, which must be proved.
fn minimum(puzzle: &Puzzle, board: &Board) -> u64 {
    let answer = puzzle.solve(board, &Stop::never()).unwrap();
    answer.solution().filter(|best| best.proved_minimal()).unwrap_or_else(|| panic!("{puzzle} is not proved")).clicks()
}

/// One graph that has these puzzles side by side, with their vertices shuffled, and the board that has theirs.
fn side_by_side(cases: &[(Puzzle, Board)]) -> (Puzzle, Board) {
    let places = cases.iter().map(|(puzzle, _)| puzzle.size().cells() as usize).sum();
    let mut numbers = Vec::from_iter(0..places as u32);
    rand::seq::SliceRandom::shuffle(&mut numbers[..], &mut ChaCha8Rng::seed_from_u64(9));
    let (mut changes, mut lights) = (vec![Vec::new(); places], vec![0; places]);
    let mut numbers = &numbers[..];
    for (puzzle, board) in cases {
        let own = numbers.split_off(..puzzle.size().cells() as usize).unwrap();
        own.iter().zip(board.digits()).for_each(|(&number, light)| lights[number as usize] = light);
        for cell in puzzle.each_cell() {
            puzzle.for_each_changed(cell, |other| changes[own[cell] as usize].push(own[other]));
        }
    }
    let rules = Rules { states: cases[0].0.states(), ..Rules::default() };
    let graph = Puzzle::wired(changes.into_iter().collect(), rules);
    let board = Board::of_digits(graph.size(), lights);
    (graph, board)
}

/// The fewest clicks on a tree, in which each vertex comes after its parent.
fn tree_minimum(parents: &[usize], lights: &[u8], states: usize, changes_itself: bool) -> Option<u64> {
    // For each vertex, each number of its presses and each sum of its children's: the clicks in its subtree.
    let alone = |presses: usize| Vec::from_iter((0..states).map(|sum| (sum == 0).then_some(presses as u64)));
    let mut clicks = vec![Vec::from_iter((0..states).map(alone)); parents.len()];
    let cleared = |clicks: &[Vec<Vec<Option<u64>>>], vertex: usize, own: usize, above: usize| {
        clicks[vertex][own]
            [(3 * states - usize::from(lights[vertex]) - own * usize::from(changes_itself) - above) % states]
    };
    for (vertex, &parent) in parents.iter().enumerate().skip(1).rev() {
        for above in 0..states {
            let with = |sum: usize, own: usize| {
                Some(clicks[parent][above][(sum + states - own) % states]? + cleared(&clicks, vertex, own, above)?)
            };
            clicks[parent][above] = (0..states).map(|sum| (0..states).filter_map(|own| with(sum, own)).min()).collect();
        }
    }
    (0..states).filter_map(|own| cleared(&clicks, 0, own, 0)).min()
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
fn many_puzzles_in_one_graph_take_the_sum_of_their_plain_minima() {
    for states in [2, 3, 4, 6] {
        let cases = Vec::from_iter(small_cases(10).filter(|case| case.0.states() == states).take(60));
        let minima = Vec::from_iter(cases.iter().map(|(puzzle, board)| plain_minimum(puzzle, board)));
        assert_eq!(Vec::from_iter(cases.iter().map(|(puzzle, board)| minimum(puzzle, board))), minima);
        let (graph, board) = side_by_side(&cases);
        assert!(graph.subgraphs().len() > 3);
        assert_eq!(minimum(&graph, &board), minima.iter().sum::<u64>(), "{states} states");

        let Answer::Unsolvable(weights) = graph.solve(&graph.all_on().unwrap(), &Stop::never()).unwrap() else {
            panic!("some of the puzzles have no solution of all-on")
        };
        assert_obstructs(&graph, &graph.all_on().unwrap(), &weights);
    }
}

#[test]
fn large_trees_agree_with_a_recursion_over_their_subtrees() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    let mut unsolvable = 0;
    // The second kind of tree has a few vertices with thousands of leaves.
    for (states, most_parent, vertices) in [(2, 9000, 9000), (2, 3, 5000), (3, 800, 800), (4, 6000, 6000), (6, 3, 2000)]
    {
        let parents =
            Vec::from_iter((0..vertices).map(|vertex: usize| random.random_range(0..vertex.clamp(1, most_parent))));
        let graph = Graph::from_edges(vertices, parents.iter().copied().enumerate().skip(1)).unwrap();
        let tree = Puzzle::graph(&graph, Rules { states, no_self: most_parent == 3, ..Rules::default() }).unwrap();
        for board in [tree.random_solvable(1).unwrap(), tree.board_of(|_| random.random_range(0..states))] {
            let expected = tree_minimum(&parents, &board.digits(), states.into(), !tree.rules().no_self);
            match tree.solve(&board, &Stop::never()).unwrap() {
                Answer::Solvable(best) => assert_eq!([Some(best.lower_bound), Some(best.clicks())], [expected; 2]),
                Answer::Unsolvable(weights) => {
                    assert_obstructs(&tree, &board, &weights);
                    unsolvable += 1;
                }
            }
        }
    }
    assert_eq!(unsolvable, 5);
}

#[test]
fn all_on_kings_graphs_take_one_press_for_each_block_of_nine() {
    for (side, shape) in [(26u64, Shape::Grid), (50, Shape::Grid), (80, Shape::Grid), (30, Shape::Torus)] {
        let puzzle = grid(&side.to_string(), shape, Pattern::King, 2);
        assert_eq!(minimum(&puzzle, &puzzle.all_on().unwrap()), side.div_ceil(3).pow(2), "{puzzle}");
    }
}

#[test]
fn a_few_presses_are_found_and_proved_where_no_search_could_finish() {
    for puzzle in [grid("159", Shape::Grid, Pattern::Plus, 2), grid("35", Shape::Grid, Pattern::King, 3)] {
        let presses = puzzle.board_of(|cell| u8::from(cell % 211 == 7) * (puzzle.states() - 1));
        let fewest = presses.count();
        assert_eq!(minimum(&puzzle, &puzzle.lit_by(&presses).unwrap()), fewest, "{puzzle}");
    }
}

#[test]
fn components_that_take_different_ways_resume_and_give_one_answer_on_any_number_of_threads() {
    let puzzles = [grid("39", Shape::Grid, Pattern::Plus, 2), grid("26", Shape::Grid, Pattern::King, 2)];
    let with_board = |(puzzle, seed): (&Puzzle, u64)| (puzzle.clone(), puzzle.random_solvable(seed).unwrap());
    let cases = Vec::from_iter(puzzles.iter().cycle().zip(0..4).map(with_board));
    let (graph, board) = side_by_side(&cases);
    let search = |job: &mut Job| {
        graph.solve_in(&board, job).unwrap().solution().map(|best| (best.lower_bound, best.presses.clone())).unwrap()
    };
    let (resumed, runs) = Interrupter::persist(9, search);
    assert!(runs > 3, "it took {runs} runs");
    assert_eq!(resumed.0, cases.iter().map(|(puzzle, board)| minimum(puzzle, board)).sum::<u64>());
    for threads in [1, 3] {
        assert!(crate::core::thread_pool(threads).unwrap().install(|| undisturbed(search)) == resumed);
    }
}

#[test]
fn a_search_that_is_stopped_at_once_has_a_solution_and_a_bound() {
    let stop = Stop::never();
    stop.raise();
    let puzzle = grid("26", Shape::Grid, Pattern::King, 2);
    let board = puzzle.random_solvable(12).unwrap();
    let answer = puzzle.solve(&board, &stop).unwrap();
    let best = answer.solution().unwrap();
    assert!(best.lower_bound > puzzle.counting_bound(&board) && !best.proved_minimal());
    assert!((best.lower_bound..=best.clicks()).contains(&minimum(&puzzle, &board)));
}
