//! The shortest walk that wins a level: an A* search over the robot's state, lights and lifts.
//!
//! The search is exact with any [`Bound`], and quicker with a better one. Most levels need no good bound, so the first
//! attempt has a rough one, and each later attempt spends more on the bound and may look further.

mod bound;
#[cfg(test)]
pub(super) mod tests;

use super::Level;
use super::table::{Robot, Table};
use bound::{Bound, WORDS};
use rustc_hash::FxHashMap;

/// For each attempt, the rounds that improve the bound and the robots that the search may queue.
const ATTEMPTS: [(usize, usize); 3] = [(0, 2_000), (20, 20_000), (120, 400_000)];
/// The most lights times states, over all the rounds of one attempt.
const MAX_BOUND_WORK: usize = 1 << 20;

struct TooLarge;

/// The fewest steps of any sequence of commands that wins, or None if there is none or the search is too large.
///
/// It ignores the slots and any limit on steps. The search is too large if it queues over 400,000 robots, which
/// take under 100 MiB, or if the level has over 128 lights (a lift may count as two) or its lights times its states
/// are over 2^20. No limit depends on the clock, so the answer is the same on every machine.
pub fn shortest_walk(level: &Level) -> Option<u64> {
    let table = Table::new(level);
    let affordable_rounds = MAX_BOUND_WORK / (table.lights * table.states().len());
    if table.words() > WORDS || affordable_rounds == 0 {
        return None;
    }
    let mut bound = Bound::new(&table);
    ATTEMPTS.into_iter().find_map(|(rounds, max_robots)| {
        bound.improve(rounds.min(affordable_rounds - 1));
        search(&table, &bound, max_robots).ok()
    })?
}

fn search(table: &Table, bound: &Bound, max_robots: usize) -> Result<Option<u64>, TooLarge> {
    let start: Robot<WORDS> = table.robot();
    let mut fewest_steps = FxHashMap::from_iter([((start.state, start.bits), 0)]);
    // The robots by their steps plus their bound, with the prices of their dark lights. Among equals the newest goes
    // first, as it is likely to be nearest to a win.
    let mut queues = vec![vec![(start, bound.price_of_all())]];
    let (mut total, mut queued) = (0, 0);
    while let Some(queue) = queues.get_mut(total) {
        let Some((robot, price)) = queue.pop() else {
            total += 1;
            continue;
        };
        if robot.steps > fewest_steps[&(robot.state, robot.bits)] {
            continue;
        }
        for &step in &table.steps {
            let mut next = robot;
            if table.step(step, &mut next) {
                return Ok(Some(next.steps));
            }
            // A light never has to go off again.
            if next.dark > robot.dark || next.is_like(&robot) {
                continue;
            }
            let price = if next.dark < robot.dark { price - bound.price_at(robot.state) } else { price };
            let Some(to_win) = bound.to_win(&next, price) else { continue };
            let known = fewest_steps.entry((next.state, next.bits)).or_insert(u64::MAX);
            if next.steps < *known {
                *known = next.steps;
                let its_total = total.max(next.steps as usize + to_win);
                queues.resize_with(queues.len().max(its_total + 1), Vec::new);
                queues[its_total].push((next, price));
                queued += 1;
            }
        }
        if queued > max_robots {
            return Err(TooLarge);
        }
    }
    Ok(None)
}
