//! A first program, made from a walk that is quick to find.

use super::sketch::{Sketch, in_main};
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::slots::Slots;
use crate::lightbot::table::{Distances, Table};
use crate::lightbot::{Block, Command};
use rustc_hash::FxHashSet;

/// A level that needs more words has too many lights for a walk to fit, or hundreds of lifts.
const WORDS: usize = 4;
const MAX_ROBOTS: usize = 50_000;
/// A robot takes about as long as a run of this many blocks.
const EFFORT_OF_ROBOT: u64 = 20;

/// A walk that always takes the shortest way to a robot that is nearer to a win, and the effort that it took.
///
/// It is a shortest walk if the distances are exact. It ends short of a win where it is trapped or has looked too long.
pub(super) fn greedy_walk(table: &Table, distances: &Distances) -> (Vec<Block>, u64) {
    if table.words() > WORDS {
        return (Vec::new(), 0);
    }
    // Each robot comes with the index of the one before it, and the step between them.
    let mut robots = vec![(table.robot::<WORDS>(), 0, Command::Light)];
    let mut seen = FxHashSet::default();
    let (mut nearest, mut index) = (0, 0);
    while index < robots.len() && robots.len() < MAX_ROBOTS && robots[nearest].0.dark > 0 {
        let (robot, before) = (robots[index].0, index);
        index += 1;
        // `X` goes first, so that the walk passes no dark light by.
        for &step in table.steps.iter().rev() {
            let mut next = robot;
            table.step(step, &mut next);
            if next.dark <= robot.dark && seen.insert((next.state, next.bits)) {
                robots.push((next, before, step));
                if distances.to_win(&next) < distances.to_win(&robots[nearest].0) {
                    (nearest, index, seen) = (robots.len() - 1, robots.len() - 1, FxHashSet::default());
                    break;
                }
            }
        }
    }
    let mut walk = Vec::new();
    while nearest > 0 {
        walk.push(robots[nearest].2.into());
        nearest = robots[nearest].1;
    }
    walk.reverse();
    (walk, EFFORT_OF_ROBOT * robots.len() as u64)
}

/// Fills main with the walk. Where the slots run out, the last calls the next procedure, which goes on with it.
pub(super) fn spread_over_slots(walk: &[Block], slots: Slots) -> Sketch {
    let mut sketch = in_main(walk);
    let mut last = 0;
    for callee in (1..PROCEDURES).filter(|&callee| slots[callee] > 0) {
        if sketch[last].len() > slots[last] {
            sketch[callee] = sketch[last].split_off(slots[last] - 1);
            sketch[last].push(Command::CALLS[callee - 1].into());
            last = callee;
        }
    }
    sketch
}
