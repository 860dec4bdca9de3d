//! Finds programs by running every program. Nothing is pruned, so no pruning rule can be wrong here.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::model::Simulator;
use crate::program::{Block, Op, Program};

/// Every winning program with the fewest blocks, in text form. Empty if no program wins.
pub fn optimal_programs(game: &Game) -> BTreeSet<String> {
    optimal_programs_within(game, game.slots.iter().sum())
}

/// As [`optimal_programs`], but empty if a win takes more than `max_blocks`.
pub fn optimal_programs_within(game: &Game, max_blocks: usize) -> BTreeSet<String> {
    let mut simulator = Simulator::new(game);
    (1..=max_blocks)
        .map(|blocks| programs_where(game, blocks, |program| simulator.win(program).is_some()))
        .find(|winners| !winners.is_empty())
        .unwrap_or_default()
}

/// Every winning program of exactly `blocks` blocks that loses if any one block is removed.
pub fn irredundant_programs(game: &Game, blocks: usize) -> BTreeSet<String> {
    let mut simulator = Simulator::new(game);
    programs_where(game, blocks, |program| simulator.needs_every_block(program))
}

/// How many programs have from one to `max_blocks` blocks, which is what it costs to search that far.
pub fn program_count(game: &Game, max_blocks: usize) -> u64 {
    // Floats cannot overflow here, and they are exact for any count that could be searched.
    let letters = game.alphabet().len() as f64;
    // A body starts with a letter, or with a repeat of some length.
    let mut bodies = vec![1.0];
    for size in 1..=max_blocks {
        let repeats: f64 = (1..size).map(|len| bodies[len] * bodies[size - 1 - len]).sum();
        bodies.push(letters * bodies[size - 1] + f64::from(game.repeats) * repeats);
    }
    let all_sizes = (1..=max_blocks).flat_map(|blocks| shares(&game.slots, blocks));
    all_sizes.map(|sizes| sizes.iter().map(|&size| bodies[size]).product::<f64>()).sum::<f64>() as u64
}

/// Those of all the programs with exactly `blocks` blocks that `keep` accepts.
fn programs_where(game: &Game, blocks: usize, mut keep: impl FnMut(&Program) -> bool) -> BTreeSet<String> {
    let alphabet = game.alphabet();
    let mut kept = BTreeSet::new();
    let mut visit = |program: &Program| {
        if keep(program) {
            kept.insert(program.text());
        }
    };
    for sizes in shares(&game.slots, blocks) {
        let ends: Vec<usize> = (1..=sizes.len()).map(|bodies| sizes[..bodies].iter().sum()).collect();
        let mut filler = Filler { alphabet: &alphabet, repeats: game.repeats, ends, visit: &mut visit };
        filler.fill(&mut Program::blank(&sizes), 0);
    }
    kept
}

/// Fills bodies of fixed sizes in every way.
struct Filler<'a, Visit> {
    alphabet: &'a [Block],
    repeats: u8,
    /// Where the bodies end, and the repeats that have been placed so far. No repeat may reach across one of these.
    ends: Vec<usize>,
    visit: Visit,
}

impl<Visit: FnMut(&Program)> Filler<'_, Visit> {
    fn fill(&mut self, program: &mut Program, at: usize) {
        let is_last = at + 1 == program.blocks.len();
        for &block in self.alphabet {
            program.blocks[at] = block;
            if is_last { (self.visit)(program) } else { self.fill(program, at + 1) }
        }
        if self.repeats == 0 {
            return;
        }
        let end = *self.ends.iter().filter(|&&end| end > at).min().expect("a body holds this place");
        for len in 1..end - at {
            self.ends.push(at + 1 + len);
            for count in 1..=self.repeats {
                program.blocks[at] = Op::Repeat { count, len: len as u8 }.into();
                self.fill(program, at + 1);
            }
            self.ends.pop();
        }
    }
}

/// Every way to share `blocks` among bodies with these slots.
fn shares(slots: &[usize], blocks: usize) -> Vec<Vec<usize>> {
    if blocks > slots.iter().sum() {
        return Vec::new();
    }
    let Some((&last, others)) = slots.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for size in 0..=last.min(blocks) {
        for mut sizes in shares(others, blocks - size) {
            sizes.push(size);
            all.push(sizes);
        }
    }
    all
}
