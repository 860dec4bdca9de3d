//! Solutions with the fewest clicks: words of minimum weight in a coset of the quiet patterns.
//!
//! A board's solutions are any one of them, plus any *choice* of the quiet patterns in a basis. A cell's
//! *column* says which of those it lies in, and the cells with one column form a *region*. A
//! region's *balance* is its unpressed cells minus its pressed ones. A choice negates the balances
//! whose columns have odd overlap with it, and its *score* is then their sum. The clicks are
//! (cells - score) / 2, so the task is to find the highest score.
//!
//! The 2 x 3 board has the quiet patterns A and B, and here is one solution of some board:
//!
//! ```text
//!   A      B     solution      region           column   balance    none    A    B   A+B
//! + + +  . + .    + . +        top corners      A          -2        -2    +2   -2   +2
//! . + .  + + +    + . .        middle cells     A, B       +2        +2    -2   -2   +2
//!                              bottom corners   B           0         0     0    0    0
//!                                                          score      0     0   -4    4
//! ```
//!
//! Adding both patterns scores 4, which leaves (6 - 4) / 2 = 1 click. There are two exact searches.
//!
//! - `walsh` serves every size. It goes through the 2^nullity scores by branch and bound.
//! - Where both sides are odd, about 2^(nullity / 2) steps will do. `class` splits the cells into four parity classes,
//!   `list` finds the best scores of each class alone, `pairs` joins them two by two, and `rounds`
//!   drives that.
//!
//! With more than two states, `residues` takes the place of both.

mod best;
mod class;
mod digits;
mod fold;
pub(crate) mod gray;
mod lanes;
mod list;
mod pairs;
pub(crate) mod residues;
mod rounds;
mod scorer;
mod split;
#[cfg(test)]
mod tests;
pub(crate) mod walsh;

use super::basis::Basis;
use super::regions::{Regions, ceiling, clicks_at};
use super::system::{TopRowSystem, chosen_pattern};
use super::{Board, Size};
use crate::core::{Job, Stop};
use class::Class;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rounds::{Rounds, Tuning};
use split::Split;
use walsh::Walsh;

/// The largest nullity that each search attempts: first without a time limit, where it needs minutes, then with one.
pub(crate) const WALSH_REACH: [usize; 2] = [44, 56];
pub(crate) const CLASS_REACH: [usize; 2] = [72, 88];
/// Below this nullity, classes save no time.
const CLASSES_FROM: usize = 24;
/// From this nullity, a time limit may pass before the classes give any solution.
const SLOW_LISTS_FROM: usize = 50;
/// Where no exact search finishes, random subspaces of this dimension are searched, for a bounded amount of work.
const DESCENT_DIMENSION: usize = 20;
const DESCENT_CELL_VISITS: u64 = 20_000_000;
const DESCENT_ROUNDS: u64 = 200;

/// Whether a size is searched by parity classes.
pub(crate) fn has_classes(size: Size, nullity: usize) -> bool {
    size.rows % 2 == 1 && size.cols % 2 == 1 && nullity >= CLASSES_FROM
}

pub(super) fn with_classes(basis: &dyn Basis) -> Option<&TopRowSystem> {
    basis.as_plain().filter(|system| has_classes(system.size, basis.nullity()))
}

/// Makes `presses` the best solution of their board that can be found, and returns a lower bound on its clicks.
pub(super) fn minimise(basis: &dyn Basis, presses: &mut Board, job: &mut Job) -> u64 {
    let nullity = basis.nullity();
    if nullity == 0 {
        return presses.count();
    }
    let has_time_limit = usize::from(job.stop.time_left().is_some());
    let mut lower_bound = 0;
    if let Some(system) = with_classes(basis) {
        lower_bound = by_classes(system, presses, nullity <= CLASS_REACH[has_time_limit], job);
    }
    if lower_bound < presses.count() {
        lower_bound = lower_bound.max(by_walsh(basis, presses, nullity <= WALSH_REACH[has_time_limit], job));
    }
    if lower_bound < presses.count() {
        descend(basis, presses, job.stop);
    }
    lower_bound
}

fn by_classes(system: &TopRowSystem, presses: &mut Board, is_in_reach: bool, job: &mut Job) -> u64 {
    let size = system.size;
    let tops = &system.quiet_tops;
    let Some(classes) = Class::all(system, presses, job.stop) else { return 0 };
    // No choice beats the best view of every class.
    let quick_bound = || clicks_at(size.cells(), classes.iter().map(Class::ceiling).sum());
    let Some(split) = is_in_reach.then(|| Split::new(&classes, tops.len())).flatten() else { return quick_bound() };
    let mut descended = presses.clone();
    if tops.len() >= SLOW_LISTS_FROM && job.stop.time_left().is_some() {
        descend(system, &mut descended, job.stop);
    }
    let rounds = Rounds::run(&split, size.cells(), Tuning::USUAL, job);
    *presses ^= &chosen_pattern(size, tops, rounds.best_choice());
    if descended.count() < presses.count() {
        *presses = descended;
    }
    let lower_bound = clicks_at(size.cells(), rounds.ceiling);
    if lower_bound < presses.count() { lower_bound.max(quick_bound()) } else { lower_bound }
}

fn by_walsh(basis: &dyn Basis, presses: &mut Board, is_in_reach: bool, job: &mut Job) -> u64 {
    let Some(regions) = Regions::of(basis, job.stop) else {
        return basis.live_cells(job.stop).map_or(0, |live| presses.count() - presses.overlap(&live));
    };
    let balances = regions.balances(presses);
    if is_in_reach && !job.stop.requested() && improve(&regions, &balances, presses, job) {
        return presses.count();
    }
    clicks_at(basis.cells(), ceiling(&balances))
}

/// Adds the best sum of the regions' patterns that the search finds, and says whether it finished.
fn improve(regions: &Regions, balances: &[i32], presses: &mut Board, job: &mut Job) -> bool {
    let (choice, complete) = Walsh::of(regions).best_choice(balances, job);
    *presses ^= &regions.pattern(choice);
    complete
}

/// Minimises exactly over one random subspace after another. It proves nothing.
fn descend(basis: &dyn Basis, presses: &mut Board, stop: &Stop) {
    for chosen in subspaces(basis, DESCENT_DIMENSION, stop) {
        let Some(regions) = Regions::new(basis, &chosen, stop) else { return };
        improve(&regions, &regions.balances(presses), presses, &mut Job::new(stop, &mut ()));
    }
}

/// Seeded choices of up to `dimension` of the patterns, for a bounded amount of work.
fn subspaces<'a>(basis: &dyn Basis, dimension: usize, stop: &'a Stop) -> impl Iterator<Item = Vec<usize>> + use<'a> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut patterns = Vec::from_iter(0..basis.nullity());
    let rounds = 0..(DESCENT_CELL_VISITS / basis.size().cells()).clamp(1, DESCENT_ROUNDS);
    rounds.take_while(|_| !stop.requested()).map(move |_| {
        patterns.shuffle(&mut random);
        patterns[..patterns.len().min(dimension)].to_vec()
    })
}
