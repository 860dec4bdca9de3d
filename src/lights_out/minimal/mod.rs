//! Solutions with the fewest clicks. A board's solutions are any one of them plus each quiet pattern.

mod fold;
pub(crate) mod gray;
mod lanes;
pub(crate) mod walsh;

use super::board::Board;
use super::regions::Regions;
use super::system::{TopRowSystem, Upright};
use crate::control::{Job, Stop};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use walsh::Walsh;

/// The largest nullity searched in full when no time limit is set. It takes minutes.
pub(crate) const ROUTINE_NULLITY: usize = 44;
/// The largest nullity attempted under a time limit.
const ATTEMPTED_NULLITY: usize = 56;
/// Beyond reach, descend through subspaces of this dimension, for a bounded amount of work.
const DESCENT_DIMENSION: usize = 20;
const DESCENT_CELL_VISITS: u64 = 20_000_000;
const DESCENT_ROUNDS: u64 = 200;

/// What [`solve`] found.
#[derive(Debug, Clone)]
pub enum Answer {
    /// The board can be cleared.
    Solvable(Solution),
    /// This quiet pattern covers an odd number of the lights, which no press can change.
    Unsolvable(Board),
}

impl Answer {
    /// The solution, if the board has one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solvable(solution) => Some(solution),
            Self::Unsolvable(_) => None,
        }
    }
}

/// The best solution found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solution {
    /// The cells to press.
    pub presses: Board,
    /// No solution has fewer clicks than this.
    pub lower_bound: u64,
}

impl Solution {
    /// The number of presses.
    pub fn clicks(&self) -> u64 {
        self.presses.count()
    }

    /// Whether it is proved that no solution has fewer clicks.
    pub fn proved_minimal(&self) -> bool {
        self.clicks() == self.lower_bound
    }
}

/// Turns every light off in as few clicks as can be found. A solvable board has
/// 2^[`nullity`](super::nullity) solutions.
///
/// ```
/// use lightlab::Stop;
/// use lightlab::lights_out::{Answer, Board, solve};
///
/// let board = Board::all_on("5x5".parse()?)?;
/// let Answer::Solvable(solution) = solve(&board, &Stop::never()) else { panic!() };
/// assert_eq!(solution.clicks(), 15);
/// assert!(solution.proved_minimal());
/// assert_eq!(board.after(&solution.presses).count(), 0);
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn solve(board: &Board, stop: &Stop) -> Answer {
    solve_in(board, &mut Job::new(stop, &mut ()))
}

/// The largest nullity on which the full search is tried.
pub(crate) fn reach(has_time_limit: bool) -> usize {
    if has_time_limit { ATTEMPTED_NULLITY } else { ROUTINE_NULLITY }
}

pub(crate) fn solve_in(board: &Board, job: &mut Job) -> Answer {
    let upright = Upright::new(board.size());
    let system = &upright.system;
    let mut presses = match system.solve(&upright.turn(board.clone())) {
        Ok(presses) => presses,
        Err(quiet) => return Answer::Unsolvable(upright.turn(quiet)),
    };
    let nullity = system.quiet_tops.len();
    let regions = (nullity > 0).then(|| Regions::of(system, job.stop)).flatten();
    let balanced = regions.as_ref().map(|regions| (regions, regions.balances(&presses)));
    let in_reach = balanced.as_ref().filter(|_| nullity <= reach(job.stop.time_left().is_some()));
    let proved = nullity == 0
        || in_reach.is_some_and(|(regions, balances)| improve(system, regions, balances, &mut presses, job));
    let lower_bound = if proved {
        presses.count()
    } else {
        let forced = match balanced {
            Some((_, balances)) => forced_clicks(system.size().cells(), &balances),
            None => presses.count() - presses.overlap(&system.live_cells()),
        };
        drop(regions);
        descend(system, &mut presses, job.stop);
        // A click toggles at most five lights.
        forced.max(board.count().div_ceil(5))
    };
    let presses = upright.turn(presses);
    assert_eq!(board.after(&presses).count(), 0, "bug: a solution does not clear its board");
    Answer::Solvable(Solution { presses, lower_bound })
}

/// Adds the best sum of the regions' patterns that the search finds, and says whether it finished.
fn improve(system: &TopRowSystem, regions: &Regions, balances: &[i32], presses: &mut Board, job: &mut Job) -> bool {
    let (choice, complete) = Walsh::new(regions).best_choice(balances, job);
    *presses ^= &system.pattern(&regions.top(choice));
    complete
}

/// Minimises exactly over one random subspace after another. It proves nothing.
fn descend(system: &TopRowSystem, presses: &mut Board, stop: &Stop) {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut tops = system.quiet_tops.clone();
    for _ in
        (0..(DESCENT_CELL_VISITS / system.size().cells()).clamp(1, DESCENT_ROUNDS)).take_while(|_| !stop.requested())
    {
        tops.shuffle(&mut random);
        let Some(regions) = Regions::new(system.size(), &tops[..tops.len().min(DESCENT_DIMENSION)], stop) else {
            return;
        };
        improve(system, &regions, &regions.balances(presses), presses, &mut Job::new(stop, &mut ()));
    }
}

/// Every solution presses the same cells outside the quiet patterns, and in each region either
/// these presses or the other cells.
fn forced_clicks(cells: u64, balances: &[i32]) -> u64 {
    clicks_at(cells, balances[0] + balances[1..].iter().map(|balance| balance.abs()).sum::<i32>())
}

/// The clicks of a press pattern whose unpressed cells outnumber its pressed ones by `score`.
pub(crate) fn clicks_at(cells: u64, score: i32) -> u64 {
    cells.saturating_add_signed(-i64::from(score)) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lights_out::Size;
    use std::sync::atomic::AtomicI32;

    /// Sizes up to 40 x 40 with a nullity that the Gray code can walk.
    fn singular_sizes() -> impl Iterator<Item = Size> {
        let sizes = Size { rows: 40, cols: 40 }.places().map(|(row, col)| Size { rows: row + 1, cols: col + 1 });
        sizes.filter(|&size| size.rows >= size.cols && (1..=16).contains(&crate::lights_out::nullity(size)))
    }

    #[test]
    fn every_tuning_of_the_search_agrees_with_the_gray_code() {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        // The last size needs the wide lanes.
        for size in singular_sizes().chain([Size { rows: 404, cols: 404 }]) {
            let system = TopRowSystem::new(size);
            let regions = Regions::of(&system, &Stop::never()).unwrap();
            for presses in [Board::random(size, &mut random), Board::blank(size).inverted()] {
                let expected = gray::fewest_clicks(&presses, &system.quiet_patterns().collect::<Vec<_>>());
                let balances = regions.balances(&presses);
                for (pairs, tree_bits) in [(0, 18), (1000, 3), (10, 0)] {
                    let walsh = Walsh::with_tuning(&regions, pairs, tree_bits);
                    let (choice, complete) = walsh.best_choice(&balances, &mut Job::new(&Stop::never(), &mut ()));
                    assert!(complete);
                    let mut best = system.pattern(&regions.top(choice));
                    best ^= &presses;
                    assert_eq!(best.count(), expected, "{size}, {pairs} pairs");
                }
                let tree = fold::Tree::new(regions.columns.clone(), lanes::LANE_BITS, regions.dimension());
                let search = fold::TreeSearch {
                    tree: &tree,
                    balances: &balances,
                    roots: 0..1,
                    floor: &AtomicI32::new(i32::MIN),
                };
                let score = lanes::Kernel::run::<lanes::Portable>(search).unwrap().score;
                assert_eq!(clicks_at(size.cells(), score), expected, "{size}, portable");
                assert!(forced_clicks(size.cells(), &balances) <= expected, "{size}: the lower bound is too high");
            }
        }
    }
}
