//! A lower bound on the steps that a win still needs, which stays small and quick on levels with many lights.
//!
//! With `n` lights dark, a winning walk presses `X` on `n` lights. A *loose walk* does so too, but on any lights, as
//! long as it takes none twice in a row. The best loose walk depends only on `n` and the state, so a table holds it.
//!
//! Left alone, a loose walk circles among a few lights that lie close together. So each light gets a *price*, which
//! the walk pays at each press, and the prices of the dark lights are taken off at the end. A winning walk pays just
//! what is taken off, so the bound holds for any prices. Each round makes the lights dearer that the best loose walk
//! presses too often, and those cheaper that it misses. (This is a Lagrangian relaxation with subgradient steps.)

use crate::lightbot::Command;
use crate::lightbot::table::{Robot, State, Table};
use std::collections::VecDeque;

/// A robot holds 128 bits: one for each light, and two for each lift that it carries.
pub(super) const WORDS: usize = 2;
/// The cost of a step. Costs are whole numbers, so that no rounding can make the bound too high.
const STEP: i32 = 256;

/// A loose walk, with the state and the light of its first press.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LooseWalk {
    cost: i32,
    state: State,
    light: u16,
}

const NO_WALK: LooseWalk = LooseWalk { cost: i32::MAX, state: 0, light: u16::MAX };

pub(super) struct Bound<'a> {
    table: &'a Table,
    leading_to: Vec<Vec<State>>,
    prices: Vec<i32>,
    /// By the number of presses and then by state: the best loose walk, and the best that begins on another light.
    walks: Vec<[LooseWalk; 2]>,
}

impl<'a> Bound<'a> {
    pub fn new(table: &'a Table) -> Self {
        let mut bound =
            Self { table, leading_to: table.leading_to(), prices: vec![0; table.lights], walks: Vec::new() };
        bound.find_walks();
        bound
    }

    pub fn price_of_all(&self) -> i32 {
        self.prices.iter().sum()
    }

    pub fn price_at(&self, state: State) -> i32 {
        self.table.light(state).map_or(0, |light| self.prices[light])
    }

    /// The bound for a robot whose dark lights have this price in all, or None if it cannot win.
    pub fn to_win(&self, robot: &Robot<WORDS>, price: i32) -> Option<usize> {
        let is_dark = |light: usize| robot.bits[light / 64 % WORDS] >> (light % 64) & 1 == 1;
        let walk = self.best_walk(robot.dark.into(), robot.state, is_dark)?;
        // The search stops as soon as it sees a win, which is sound only if every bound is at least one step.
        Some(((walk.cost - price).max(1) as usize).div_ceil(STEP as usize))
    }

    /// Moves the prices by less in each round, and keeps those that gave the highest bound at the start.
    pub fn improve(&mut self, rounds: usize) {
        let mut best = (i32::MIN, self.prices.clone());
        for rounds_left in (1..=rounds).rev() {
            let Some((cost, presses)) = self.walk_from_start() else { return };
            best = best.max((cost - self.price_of_all(), self.prices.clone()));
            let rate = 2 + STEP / 2 * rounds_left.pow(2) as i32 / rounds.pow(2) as i32;
            for (price, presses) in self.prices.iter_mut().zip(presses) {
                *price += rate * (presses - 1).min(2);
            }
            if rounds_left == 1 {
                self.prices.clone_from(&best.1);
            }
            self.find_walks();
        }
    }

    /// The cost of the best loose walk from the start, and how often it presses each light.
    fn walk_from_start(&self) -> Option<(i32, Vec<i32>)> {
        let lights = self.table.lights;
        let mut walk = self.best_walk(lights, self.table.robot::<WORDS>().state, |_| true)?;
        let (cost, mut presses) = (walk.cost, vec![0; lights]);
        for presses_left in (0..lights).rev() {
            presses[usize::from(walk.light)] += 1;
            walk = self.best_walk(presses_left, walk.state, |light| light != usize::from(walk.light))?;
        }
        Some((cost, presses))
    }

    /// The best loose walk if it may begin as it does, and otherwise the second best, which no other walk beats.
    fn best_walk(&self, presses: usize, state: State, may_begin_on: impl Fn(usize) -> bool) -> Option<LooseWalk> {
        let [best, second] = self.walks[presses * self.leading_to.len() + usize::from(state)];
        Some(if may_begin_on(best.light.into()) { best } else { second }).filter(|&walk| walk != NO_WALK)
    }

    fn find_walks(&mut self) {
        let states = self.leading_to.len();
        self.walks.clear();
        self.walks.resize(states, [LooseWalk { cost: 0, ..NO_WALK }; 2]);
        self.walks.resize(states * (self.table.lights + 1), [NO_WALK; 2]);
        let can_press = self.table.steps.contains(&Command::Light);
        let (mut pressing, mut moving) = (Vec::new(), VecDeque::new());
        for presses in 1..=self.table.lights {
            pressing.extend(self.table.states().filter_map(|state| {
                let light = self.table.light(state).filter(|_| can_press)?;
                let rest = self.best_walk(presses - 1, state, |next| next != light)?;
                Some(LooseWalk { cost: STEP + self.prices[light] + rest.cost, state, light: light as u16 })
            }));
            pressing.sort_unstable_by(|one, other| other.cmp(one));
            // The walks spread backwards from their first press, the cheapest first. All steps cost the same, so the
            // walks that begin with a move are found in order, and two sorted lists do the work of a heap.
            let walks = &mut self.walks[presses * states..];
            let is_new = |[best, second]: [LooseWalk; 2], light| second.cost == i32::MAX && best.light != light;
            loop {
                let next_cost = moving.front().map_or(i32::MAX, |&(walk, _): &(LooseWalk, State)| walk.cost);
                let press = pressing.pop_if(|walk| walk.cost <= next_cost).map(|walk| (walk, walk.state));
                let Some((walk, from)) = press.or_else(|| moving.pop_front()) else { break };
                let known = &mut walks[usize::from(from)];
                if is_new(*known, walk.light) {
                    known[usize::from(known[0] != NO_WALK)] = walk;
                    for &before in &self.leading_to[usize::from(from)] {
                        if is_new(walks[usize::from(before)], walk.light) {
                            moving.push_back((LooseWalk { cost: walk.cost + STEP, ..walk }, before));
                        }
                    }
                }
            }
        }
    }
}
