//! Simulated annealing: one attempt after another, each a chain of random edits that seldom raise the cost.

use super::edit::Editor;
use super::greedy::{greedy_walk, spread_over_slots};
use super::judge::{Judge, Weights};
use super::sketch::{Sketch, in_main, of_program, size};
use crate::lightbot::interpreter::steps_to_win;
use crate::lightbot::{Block, Level, Program};
use num_integer::Integer;
use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The cost of a block. All costs are whole numbers, so that a seed gives the same search on every machine.
const BLOCK: u64 = 20;
/// An edit takes about as long as a run of this many blocks, and one more for each block of the sketch.
const EFFORT_OF_EDIT: u64 = 25;

/// The styles of one round of attempts, after its first.
const ROUND: [Style; 7] = [STEADY, BOLD, CAREFUL, CAREFUL, CAREFUL, CAREFUL, CAREFUL];
/// The attempts of the first rounds are shorter by these factors, so that a small effort tries each style.
const SHORTER_AT_FIRST: [u64; 2] = [8, 3];

/// How an attempt searches. The numbers were tuned on the built-in packs.
#[derive(Clone, Copy)]
struct Style {
    edits: u64,
    /// The temperature falls from `hot` to `cold`. An edit that raises the cost by the temperature is kept half of
    /// the time, one that raises it by twice as much a quarter of the time, and so on.
    hot: u64,
    cold: u64,
    /// The further cost of each block beyond the slots, or beyond the size of the best program.
    excess: u64,
    weights: Weights,
}

/// Gets nearer to a win step by step, and may overfill the slots on the way. It suits most levels.
const STEADY: Style = Style {
    edits: 25_000,
    hot: 18,
    cold: 4,
    excess: 30,
    weights: Weights { step_to_win: 40, dark: 0, untouched: 8, patience: 80 },
};
/// Keeps to a short walk and packs it into fewer blocks. It suits levels with few lights and no pattern.
const CAREFUL: Style = Style {
    edits: 12_000,
    hot: 8,
    cold: 5,
    excess: 22,
    weights: Weights { step_to_win: 48, dark: 0, untouched: 0, patience: 14 },
};
/// Roams among sketches that fit, and favours those that reach many lights, even if they switch some off again. It
/// suits levels that are full of lights, where a steady attempt settles too soon on a way to light most of them.
const BOLD: Style = Style {
    edits: 50_000,
    hot: 48,
    cold: 28,
    excess: 150,
    weights: Weights { step_to_win: 0, dark: 9, untouched: 32, patience: 40 },
};

pub(super) struct Annealer<'a> {
    level: &'a Level,
    max_passes: usize,
    judge: Judge,
    editor: Editor,
    rng: ChaCha8Rng,
    walk: Vec<Block>,
    attempts: usize,
    style: Style,
    edits_left: u64,
    sketch: Sketch,
    cost: u64,
    /// The edited copy of the sketch. It is a field only so that its memory serves again.
    trial: Sketch,
    /// The work so far, in blocks that were run.
    pub effort: u64,
    /// The shortest winner so far.
    pub best: Option<Program>,
}

impl<'a> Annealer<'a> {
    pub fn new(level: &'a Level, max_passes: usize, seed: u64) -> Self {
        let judge = Judge::new(level, max_passes);
        let (walk, effort) = greedy_walk(&judge.table, &judge.distances);
        let mut annealer = Self {
            level,
            max_passes,
            editor: Editor::new(level, &judge.table),
            judge,
            rng: ChaCha8Rng::seed_from_u64(seed),
            attempts: 0,
            style: STEADY,
            edits_left: 0,
            sketch: Sketch::default(),
            cost: 0,
            trial: spread_over_slots(&walk, level.all_slots()),
            walk,
            effort,
            best: None,
        };
        annealer.keep_if_best();
        annealer
    }

    pub fn has_reached(&self, blocks: usize) -> bool {
        self.best.as_ref().is_some_and(|best| best.blocks() <= blocks)
    }

    /// Goes on until its whole effort is this much, or no shorter winner can exist.
    pub fn work_up_to(&mut self, effort: u64, lower_bound: usize) {
        while self.effort < effort && !self.has_reached(lower_bound) {
            self.effort += EFFORT_OF_EDIT + size(&self.sketch) as u64;
            if self.edits_left == 0 {
                self.begin_attempt();
            }
            self.edits_left -= 1;
            self.trial.clone_from(&self.sketch);
            if self.editor.edit(&mut self.trial, &mut self.rng).is_some() {
                let Style { edits, hot, cold, .. } = self.style;
                let temperature = cold + (hot - cold) * self.edits_left / edits;
                let halvings = u64::from(self.rng.next_u32().leading_zeros());
                let rise = halvings * temperature + self.rng.random_range(0..temperature);
                self.adopt_trial_within(self.cost + rise);
            }
        }
    }

    /// The first attempt of a round shortens the best program, or else the walk. The others start from nothing.
    fn begin_attempt(&mut self) {
        let (round, place) = self.attempts.div_rem(&(1 + ROUND.len()));
        (self.style, self.trial) = match (place, &self.best) {
            (0, Some(best)) => (STEADY, of_program(best)),
            (0, None) => (CAREFUL, in_main(&self.walk)),
            _ => (ROUND[place - 1], Sketch::default()),
        };
        if place == 0 {
            // On a large level the sketch must not be cut off in a detour, nor gain by leaving a far light out.
            self.style.weights.dark += BLOCK * (2 * size(&self.trial) / self.judge.table.lights) as u64;
            self.style.weights.patience += 2 * self.walk.len() as u64;
        }
        self.style.edits /= SHORTER_AT_FIRST.get(round).unwrap_or(&1);
        (self.attempts, self.edits_left) = (self.attempts + 1, self.style.edits);
        self.adopt_trial_within(u64::MAX);
    }

    /// The trial becomes the sketch if it costs no more than `max_cost`.
    fn adopt_trial_within(&mut self, max_cost: u64) {
        let blocks = size(&self.trial);
        let with_slots = self.trial.iter().zip(*self.level.all_slots());
        let overfill: usize = with_slots.map(|(body, slots)| body.len().saturating_sub(slots)).sum();
        let over_best = self.best.as_ref().map_or(0, |best| blocks.saturating_sub(best.blocks()));
        let cost_of_blocks = BLOCK * blocks as u64 + self.style.excess * overfill.max(over_best) as u64;
        if cost_of_blocks > max_cost {
            return;
        }
        let (shortfall, effort) = self.judge.shortfall(&self.trial, self.style.weights);
        self.effort += effort;
        if shortfall == 0 && overfill == 0 {
            self.keep_if_best();
        }
        if cost_of_blocks + shortfall <= max_cost {
            std::mem::swap(&mut self.sketch, &mut self.trial);
            self.cost = cost_of_blocks + shortfall;
        }
    }

    /// The interpreter has the last word. It sees only walks and sketches that win on the table, so its run is short.
    fn keep_if_best(&mut self) {
        if !self.has_reached(size(&self.trial)) {
            let program = Program::new(self.trial.clone());
            if self.level.admit(&program).is_ok() && steps_to_win(self.level, &program, self.max_passes).is_some() {
                self.best = Some(program);
            }
        }
    }
}
