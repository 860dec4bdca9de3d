//! Seeded random levels.

use crate::board::{Board, Case, Place};
use crate::brute_force::BLOCKS;
use lightlab::lightbot::{Command, Program, play};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Command sets. The short ones let the brute force reach larger programs.
const COMMANDS: [&str; 12] = ["FX", "JX", "FJX", "FLX", "FRX", "FRX", "JLX", "JRX", "FLRX", "JLRX", "FJRX", "FJLRX"];

/// Lights scattered over rough ground. Many such levels are trivial or unsolvable.
pub fn scattered(seed: u64, accept: impl Fn(&Case) -> bool) -> Case {
    draw_until(seed, accept, |rng| {
        let commands = pick(rng, &COMMANDS);
        let mut board = ground(rng, commands, 3);
        let tiles = tiles(&board);
        board.lights = (0..rng.random_range(1..=3)).map(|_| pick(rng, &tiles)).collect();
        let slots = [rng.random_range(1..=5), rng.random_range(0..=4), rng.random_range(0..=3)];
        Some(board.into_case(slots, commands, pass_limit(rng)))
    })
}

/// A level built round a random program of the given size, with up to `slack` spare slots a procedure.
pub fn planted(seed: u64, blocks: RangeInclusive<usize>, slack: usize, accept: impl Fn(&Case) -> bool) -> Case {
    draw_until(seed, accept, |rng| {
        let commands = pick(rng, &COMMANDS);
        let size = rng.random_range(blocks.clone());
        // A program that lights little is rarely the shortest way to do so: keep the best of several.
        let (mut board, program) = (0..rng.random_range(1..=40))
            .filter_map(|_| {
                let program = program(rng, commands, size)?;
                Some((lit_by(ground(rng, commands, 7), &program), program))
            })
            .max_by_key(|(board, _)| board.lights.len())?;
        if rng.random_ratio(1, 4) {
            board.lights.retain(|_| rng.random_ratio(3, 4));
        }
        let slots = [0, 1, 2].map(|index| program.procedures()[index].len() + rng.random_range(0..=slack));
        let mut case = (board.lights.len() >= 2).then(|| board.into_case(slots, commands, pass_limit(rng)))?;
        // Just the passes that the program needs, which bars shorter and slower loops.
        if rng.random_ratio(1, 3) {
            case.max_passes = Some(play(&case.level, &program).expect("the program fits the level").passes);
        }
        Some(case)
    })
}

fn draw_until(seed: u64, accept: impl Fn(&Case) -> bool, draw: impl Fn(&mut ChaCha8Rng) -> Option<Case>) -> Case {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..100_000).filter_map(|_| draw(&mut rng)).find(accept).expect("some draw is acceptable")
}

fn pick<T: Copy>(rng: &mut ChaCha8Rng, items: &[T]) -> T {
    items[rng.random_range(0..items.len())]
}

fn pass_limit(rng: &mut ChaCha8Rng) -> Option<usize> {
    rng.random_ratio(1, 3).then(|| pick(rng, &[0, 0, 1, 2, 2, 3, 3, 4, 6]))
}

fn tiles(board: &Board) -> Vec<Place> {
    let places = (0..board.heights.len()).flat_map(|row| (0..board.heights[0].len()).map(move |col| (row, col)));
    places.filter(|&(row, col)| board.heights[row][col].is_some()).collect()
}

/// An unlit board with gaps and cliffs, on which the commands can mostly move.
fn ground(rng: &mut ChaCha8Rng, commands: &str, max_side: usize) -> Board {
    let turns = commands.contains(['L', 'R']);
    let rows = if turns { rng.random_range(1..=max_side) } else { 1 };
    let cols = rng.random_range(2..=if turns { max_side } else { 2 * max_side });
    let mut height = |row: usize, col: usize| match (commands.contains('F'), commands.contains('J')) {
        _ if rng.random_ratio(1, 12) => pick(rng, &[None, None, Some(3)]),
        (true, false) => Some(0),
        (false, true) => Some(((row + col) % 2) as u8),
        _ => Some(pick(rng, &[0, 0, 1, 1, 1, 2])),
    };
    let mut heights: Vec<Vec<_>> = (0..rows).map(|row| (0..cols).map(|col| height(row, col)).collect()).collect();
    let (start, facing) = if turns {
        ((rng.random_range(0..rows), rng.random_range(0..cols)), rng.random_range(0..4))
    } else {
        ((0, 0), 1)
    };
    heights[start.0][start.1].get_or_insert(0);
    Board { heights, lights: BTreeSet::new(), start, facing }
}

/// A random program that calls each of its procedures. Calls are likeliest in a last slot, where loops close.
fn program(rng: &mut ChaCha8Rng, commands: &str, blocks: usize) -> Option<Program> {
    let callees = pick(rng, &[&[][..], &[1], &[2], &[1, 2], &[1, 2], &[1, 2], &[1, 2], &[1, 2]]);
    let mut lengths = [1, 0, 0];
    callees.iter().for_each(|&callee| lengths[callee] = 2);
    for _ in 0..blocks.checked_sub(lengths.iter().sum())? {
        lengths[if callees.is_empty() || rng.random_ratio(1, 4) { 0 } else { pick(rng, callees) }] += 1;
    }
    let primitives: Vec<Command> = BLOCKS.into_iter().filter(|block| commands.contains(block.letter())).collect();
    let mut block = |is_last: bool| {
        let calls = !callees.is_empty() && rng.random_ratio(if is_last { 4 } else { 1 }, 6);
        if calls { [Command::Call1, Command::Call2][pick(rng, callees) - 1] } else { pick(rng, &primitives) }
    };
    let procedures = lengths.map(|length| (1..=length).map(|slot| block(slot == length)).collect::<Vec<_>>());
    let is_called = |&callee: &usize| {
        let others = (0..3).filter(|&caller| caller != callee);
        others.flat_map(|caller| &procedures[caller]).any(|block| block.callee() == Some(callee))
    };
    callees.iter().all(is_called).then(|| Program::new(procedures))
}

/// Puts lights on the largest set of tiles that the program ever has toggled on together.
fn lit_by(mut board: Board, program: &Program) -> Board {
    let mut on = BTreeSet::new();
    for (block, place) in board.walk(program, 200) {
        if block == Command::Light && !on.remove(&place) {
            on.insert(place);
            if on.len() > board.lights.len() {
                board.lights = on.clone();
            }
        }
    }
    board
}
