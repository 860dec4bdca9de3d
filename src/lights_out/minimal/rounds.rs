//! Finds the best choice by parity classes, lowering the goal round by round.
//!
//! A round finds every choice that reaches its goal. So one that finds none proves a lower bound on
//! the clicks, and the first that finds any has the minimum. A lower goal takes many more pairs, so
//! the early rounds cost little.

use super::best::{self, Best};
use super::list::{MOST_LISTED, ViewList};
use super::pairs::Pairing;
use super::split::Split;
use crate::core::{Job, Stage, StageRole};
use crate::lights_out::regions::clicks_at;

/// Each round takes about this many times the work of the one before.
const GROWTH: u64 = 3;
const FIRST_WORK: u64 = 1 << 12;

/// Settings that affect only the speed, and the point at which the search gives up.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub most_listed: usize,
    pub pairs_per_part: u64,
}

impl Tuning {
    pub const USUAL: Self = Self { most_listed: MOST_LISTED, pairs_per_part: 1 << 24 };
}

/// What the rounds have shown.
pub(super) struct Rounds {
    tuning: Tuning,
    cells: u64,
    /// The choice is in two words, high first, as JSON has no larger numbers.
    best: Option<Best<[u64; 2]>>,
    /// No choice scores more.
    pub ceiling: i32,
}

impl Rounds {
    /// Searches until the best choice is proved, the job stops, or the lists would outgrow the memory.
    pub fn run(split: &Split, cells: u64, tuning: Tuning, job: &mut Job) -> Self {
        let mut rounds = Self { tuning, cells, best: None, ceiling: cells as i32 };
        for depth in 0.. {
            let list = |(class, number)| ViewList::new(class, number, depth, tuning.most_listed, job);
            let Ok(lists) = split.classes.iter().zip(1..).map(list).collect() else { break };
            let pairing = Pairing::new(split, lists);
            if !rounds.exhaust(&pairing, job) || pairing.lists.iter().all(|list| list.is_final) {
                break;
            }
        }
        rounds
    }

    pub fn best_choice(&self) -> u128 {
        self.best.map_or(0, |best| u128::from(best.choice.0[0]) << 64 | u128::from(best.choice.0[1]))
    }

    /// The highest score that a choice can have, from `score` down: every one has the parity of the cells.
    fn round_down(&self, score: i32) -> i32 {
        score - (score + self.cells as i32).rem_euclid(2)
    }

    /// Lowers the goal as far as these lists allow, and says whether it must go lower still.
    fn exhaust(&mut self, pairing: &Pairing, job: &mut Job) -> bool {
        self.ceiling = self.ceiling.min(self.round_down(pairing.ceiling()));
        let lowest_goal = self.round_down(pairing.lowest_goal() + 1);
        while lowest_goal <= self.ceiling {
            // No goal need be below a score that has been found already.
            let goal = self.next_goal(pairing, self.best.map_or(lowest_goal, |best| best.score.max(lowest_goal)));
            let parts = pairing.parts(goal, self.tuning.pairs_per_part);
            let stage = Stage {
                name: format!("at most {} clicks", clicks_at(self.cells, goal)),
                // The cutoffs and the goal determine the parts.
                split: format!("{:?}", Vec::from_iter(pairing.lists.iter().map(|list| list.cutoff))),
                parts: parts.len() as u64,
                role: StageRole::Deciding,
            };
            let (found, complete) = best::of_stage(&stage, goal, job, |part, floor, visit| {
                pairing.visit(&parts[part as usize], floor, &mut |choice, score| {
                    visit([(choice >> 64) as u64, choice as u64], score);
                });
            });
            self.best = self.best.max(found);
            if !complete {
                return false;
            }
            if let Some(best) = self.best.filter(|best| best.score >= goal) {
                self.ceiling = best.score;
                return false;
            }
            self.ceiling = goal - 2;
        }
        true
    }

    /// The lowest goal, from `lowest` to the ceiling, that does not take too much more work than the last.
    fn next_goal(&self, pairing: &Pairing, lowest: i32) -> i32 {
        let affordable = (GROWTH * pairing.work(self.ceiling + 2)).max(FIRST_WORK);
        let mut low = lowest;
        let mut high = self.ceiling;
        while low < high {
            let middle = low + (high - low) / 4 * 2;
            (low, high) = if pairing.work(middle) <= affordable { (low, middle) } else { (middle + 2, high) };
        }
        low
    }
}
