//! A lower bound on the steps that a win still needs.
//!
//! It is the shortest walk that switches on the dark ones among the first lights, if each lift that the robot carries
//! may have any of its heights. Each other dark light needs one more `X`. A light that is on never has to go off, so
//! the walks for a set of dark lights follow from those for its subsets.

use super::{Robot, State, Table};
use std::collections::VecDeque;

/// Enough for every light of any Code Hour level.
const MAX_ENTRIES: usize = 1 << 23;
/// A longer walk, or none, counts as this long.
const FAR: u16 = u16::MAX;

pub(in crate::lightbot) struct Distances {
    states: usize,
    /// The lights that the table knows, as bits.
    tracked: u64,
    /// By the set of those that are dark, and then by state.
    steps: Vec<u16>,
}

impl Table {
    /// For each state, the other states from which one step may lead to it.
    pub(in crate::lightbot) fn leading_to(&self) -> Vec<Vec<State>> {
        let mut leading_to = vec![Vec::new(); self.states().len()];
        for state in self.states() {
            for next in self.steps.iter().map(|&step| self.may_lead(state, step)).filter(|&next| next != state) {
                leading_to[usize::from(next)].push(state);
            }
        }
        leading_to
    }
}

impl Distances {
    pub fn new(table: &Table) -> Self {
        Self::of_at_most(MAX_ENTRIES, table)
    }

    /// Knows fewer lights, and so is quicker to make, if it may have fewer entries.
    pub fn of_at_most(entries: usize, table: &Table) -> Self {
        let leading_to = table.leading_to();
        let mut on_lights = Vec::from_iter(table.states().filter_map(|at| Some((usize::from(at), table.light(at)?))));
        let states = leading_to.len();
        let tracked = table.lights.min((entries / states).max(1).ilog2() as usize);
        on_lights.retain(|&(_, light)| light < tracked);
        let mut steps = vec![FAR; states << tracked];
        let mut changed = VecDeque::new();
        steps[..states].fill(0);
        for dark in 1..1usize << tracked {
            let (fewer_dark, steps) = steps.split_at_mut(dark * states);
            for &(state, light) in on_lights.iter().filter(|(_, light)| dark >> light & 1 == 1) {
                steps[state] = fewer_dark[(dark - (1 << light)) * states + state].saturating_add(1);
                changed.push_back(state);
            }
            while let Some(state) = changed.pop_front() {
                let longer = steps[state].saturating_add(1);
                for before in leading_to[state].iter().map(|&before| usize::from(before)) {
                    if longer < steps[before] {
                        steps[before] = longer;
                        changed.push_back(before);
                    }
                }
            }
        }
        Self { states, tracked: (1 << tracked) - 1, steps }
    }

    #[inline]
    pub fn to_win<const WORDS: usize>(&self, robot: &Robot<WORDS>) -> u64 {
        let dark = robot.bits[0] & self.tracked;
        let walk = self.steps[dark as usize * self.states + usize::from(robot.state)];
        u64::from(walk) + u64::from(robot.dark) - u64::from(dark.count_ones())
    }
}
