//! Random programs for a given game.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::game::Game;
use crate::model::Simulator;
use crate::program::{Block, Op, Program};
use crate::terrain::pick;

/// A program that fits the game's slots and commands.
pub fn random_program(game: &Game, seed: u64) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    // Callers may give a game and its program the same seed.
    rng.set_stream(1);
    // Few programs win, and only a win shows the counts of steps and passes, so half the seeds look for one.
    let attempts = if rng.random_bool(0.5) { 200 } else { 1 };
    let mut simulator = Simulator::new(game);
    let alphabet = game.alphabet();
    let mut drawn = draw(game, &alphabet, rng);
    for _ in 1..attempts {
        if simulator.win(&drawn).is_some() {
            break;
        }
        drawn = draw(game, &alphabet, rng);
    }
    drawn.text()
}

/// A program of the game's repeats and of blocks from `alphabet`, which mostly fills the slots.
pub fn draw(game: &Game, alphabet: &[Block], rng: &mut ChaCha8Rng) -> Program {
    let size = |&slots: &usize| if rng.random_bool(0.7) { slots } else { rng.random_range(0..=slots) };
    let sizes: Vec<usize> = game.slots.iter().map(size).collect();
    let mut program = Program::blank(&sizes);
    for body in 0..sizes.len() {
        fill(program.body_mut(body), alphabet, game.repeats, rng);
    }
    program
}

fn fill(mut blocks: &mut [Block], alphabet: &[Block], repeats: u8, rng: &mut ChaCha8Rng) {
    while let Some((first, rest)) = blocks.split_first_mut() {
        if repeats > 0 && !rest.is_empty() && rng.random_bool(0.2) {
            let (body, after) = rest.split_at_mut(rng.random_range(1..=rest.len()));
            *first = Op::Repeat { count: rng.random_range(1..=repeats), len: body.len() as u8 }.into();
            fill(body, alphabet, repeats, rng);
            blocks = after;
        } else {
            *first = pick(alphabet, rng);
            blocks = rest;
        }
    }
}
