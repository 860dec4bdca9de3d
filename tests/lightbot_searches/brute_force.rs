//! The oracle: every filling of the slots, judged by `play`. It prunes nothing.

use lightlab::lightbot::{Command, Level, Program, play};
use std::collections::BTreeSet;

pub const BLOCKS: [Command; 7] =
    [Command::Forward, Command::Jump, Command::Left, Command::Right, Command::Light, Command::Call1, Command::Call2];

/// Every winner of the fewest blocks. It is empty if nothing wins.
pub fn optimal_programs(level: &Level, max_passes: Option<usize>) -> BTreeSet<Program> {
    let wins = |program: &Program| {
        let outcome = play(level, program).expect("the program fits the level");
        outcome.solved() && max_passes.is_none_or(|most| outcome.passes <= most)
    };
    (1..=level.slots().iter().sum())
        .map(|blocks| fillings(level, blocks).filter(wins).collect::<BTreeSet<_>>())
        .find(|winners| !winners.is_empty())
        .unwrap_or_default()
}

/// Whether four blocks win, as they do on most random levels.
pub fn is_trivial(level: &Level) -> bool {
    (1..=4)
        .flat_map(|blocks| fillings(level, blocks))
        .any(|program| play(level, &program).is_ok_and(|run| run.solved()))
}

/// How many programs the brute force plays, at most, on a level that it exhausts.
pub fn cost(level: &Level) -> u64 {
    let letters = alphabet(level).len() as u64;
    let of_size = |blocks| splits(level, blocks).count() as u64 * letters.pow(blocks as u32);
    (1..=level.slots().iter().sum()).map(of_size).sum()
}

fn alphabet(level: &Level) -> Vec<Command> {
    BLOCKS.into_iter().filter(|&block| level.offers(block)).collect()
}

/// The ways to share `blocks` among main, P1 and P2.
fn splits(level: &Level, blocks: usize) -> impl Iterator<Item = [usize; 3]> {
    let [main, p1, p2] = level.slots();
    (0..=main)
        .flat_map(move |a| (0..=p1).flat_map(move |b| (0..=p2).map(move |c| [a, b, c])))
        .filter(move |lengths| lengths.iter().sum::<usize>() == blocks)
}

fn fillings(level: &Level, blocks: usize) -> impl Iterator<Item = Program> {
    splits(level, blocks).flat_map(move |lengths| {
        let alphabet = alphabet(level);
        (0..alphabet.len().pow(blocks as u32)).map(move |mut digits| {
            let mut next_block = || {
                let block = alphabet[digits % alphabet.len()];
                digits /= alphabet.len();
                block
            };
            Program::new(lengths.map(|length| (0..length).map(|_| next_block()).collect()))
        })
    })
}
