//! Holds every way of minimising against plain enumeration, on seeded puzzles.

mod bounds;
mod classes;
mod exact;
mod whole;

use super::component::Component;
use super::survey::Survey;
use crate::core::{Job, Stop};
use crate::lights_out::modular::front::Elimination;
use crate::lights_out::{Board, Graph, Pattern, Puzzle, Rules, Shape, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn grid(size: &str, shape: Shape, pattern: Pattern, states: u64) -> Puzzle {
    let rules = Rules::default().with_shape(shape).with_pattern(pattern).with_states(states).unwrap();
    Puzzle::grid(size.parse().unwrap(), rules)
}

fn cube(side: usize) -> Puzzle {
    let steps = (0..side.pow(3)).flat_map(|cell| [1, side, side * side].map(|step| (cell, step)));
    let edges = steps.filter(|(cell, step)| cell / step % side + 1 < side).map(|(cell, step)| (cell, cell + step));
    Puzzle::graph(&Graph::from_edges(side.pow(3), edges).unwrap(), Rules::default()).unwrap()
}

/// A grid under any rules, with or without holes, or a sparse graph, directed or not, with some twins.
fn random_puzzle(states: u8, random: &mut ChaCha8Rng) -> Puzzle {
    let rules = Rules { no_self: random.random_bool(0.3), states, ..Rules::default() };
    if random.random() {
        let size = Size { rows: random.random_range(1..10), cols: random.random_range(2..12) };
        let shape = [Shape::Grid, Shape::Cylinder, Shape::Torus][random.random_range(0..3)];
        let pattern = [Pattern::Plus, Pattern::X, Pattern::King, Pattern::Knight][random.random_range(0..4)];
        let share = [0.0, 0.0, 0.3][random.random_range(0..3)];
        let holes = (0..size.cells()).map(|place| u8::from(place > 0 && random.random_bool(share))).collect();
        return Puzzle::grid_with_holes(Board::of_digits(size, holes), Rules { shape, pattern, ..rules });
    }
    let vertices = random.random_range(2..50);
    let kept = [1.0, 1.0, 0.8][random.random_range(0..3)];
    let mut arcs: Vec<(usize, usize)> = Vec::new();
    for vertex in 1..vertices {
        let other = random.random_range(0..vertex);
        let copied = arcs.iter().filter(|arc| arc.0 == other).map(|arc| arc.1);
        let ends = Vec::from_iter(copied.take([0, 1, 9][random.random_range(0..3)]).chain([other]));
        let both_ways = ends.into_iter().flat_map(|end| [(vertex, end), (end, vertex)]);
        arcs.extend(both_ways.filter(|_| random.random_bool(kept)));
    }
    Puzzle::graph(&Graph::from_arcs(vertices, arcs).unwrap(), rules).unwrap()
}

/// Puzzles with from 2 to 5,000 quiet patterns, each with a solvable board. Half of them have two states.
fn small_cases(seed: u64) -> impl Iterator<Item = (Puzzle, Board)> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    (0..).map(move |case: usize| {
        let states = if case.is_multiple_of(2) { 2 } else { 3 + (case / 2 % 8) as u8 };
        let is_small = |puzzle: &Puzzle| (1.0..12.3).contains(&puzzle.rank().unwrap().count.bits());
        let puzzle = std::iter::repeat_with(|| random_puzzle(states, &mut random)).find(is_small).unwrap();
        let share = [0.1, 0.5, 1.0][case % 3];
        let presses = puzzle.board_of(|_| u8::from(random.random_bool(share)) * random.random_range(1..states));
        let board = puzzle.lit_by(&presses).unwrap();
        (puzzle, board)
    })
}

/// The clicks of the best of all the solutions, which are listed one by one.
fn plain_minimum(puzzle: &Puzzle, board: &Board) -> u64 {
    puzzle.all_solutions(&start(puzzle, board).1).unwrap()[0].sum()
}

/// The quiet patterns, and some solution.
fn start<'a>(puzzle: &'a Puzzle, board: &Board) -> (Elimination<'a>, Board) {
    let elimination = Elimination::new(puzzle, puzzle.states(), Some(board), &Stop::never()).unwrap();
    let presses = Board::of_digits(puzzle.size(), elimination.solution().unwrap());
    (elimination, presses)
}

/// All the components of a board, with their models.
fn survey(puzzle: &Puzzle, board: &Board) -> Survey {
    let (elimination, presses) = start(puzzle, board);
    let mut survey = Survey::of_components(&elimination, &presses, &Stop::never()).unwrap();
    survey.read_models(puzzle, &Stop::never());
    survey
}

/// The bounds that `narrow` gives when it is used on each component. The solution must clear the board.
fn bracket(mut survey: Survey, puzzle: &Puzzle, board: &Board, mut narrow: impl FnMut(&mut Component)) -> [u64; 2] {
    survey.open.iter_mut().for_each(&mut narrow);
    let (lower_bound, presses) = survey.finish(puzzle);
    assert_eq!(puzzle.after(board, &presses).unwrap().count(), 0, "{puzzle}");
    [lower_bound, presses.sum()]
}

fn undisturbed<T>(search: impl FnOnce(&mut Job) -> T) -> T {
    search(&mut Job::new(&Stop::never(), &mut ()))
}

fn assert_obstructs(puzzle: &Puzzle, board: &Board, weights: &Board) {
    let sum: u64 = weights.digits().into_iter().zip(board.digits()).map(|(a, b)| u64::from(a * b)).sum();
    assert_ne!(sum % u64::from(puzzle.states()), 0, "{puzzle}");
    assert_eq!(puzzle.transposed().lit_by(weights).unwrap().count(), 0, "{puzzle}");
}
