//! The most clicks that any solvable board needs: the covering radius of the quiet patterns.
//!
//! Only the balance of each region matters. The cells in no pattern are all pressed. For the rest,
//! the task is to choose balances whose best score, their *peak*, is as low as it can be; the worst
//! case is then dead + (live - peak) / 2. Every bound here is in exact integers.

mod descent;
mod tower;

use super::board::Board;
use super::minimal::clicks_at;
use super::regions::{MAX_DIMENSION, Regions};
use super::size::Size;
use super::system::Upright;
use crate::control::Stop;
use crate::error::Result;
use std::ops::{Add, Sub};
use std::time::Duration;

/// The time limit of commands and sweeps that are given none.
pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
/// Above this nullity no witness is sought, as each trial is a full search for a minimal solution.
const MAX_WITNESS_NULLITY: usize = 32;

/// A proved bracket for the worst case of one size.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct WorstCase {
    /// Some solvable board needs at least this many clicks.
    pub lower: u64,
    /// No solvable board needs more.
    pub upper: u64,
    /// A board that needs exactly `lower` clicks. Without one, `lower` rests on a counting argument.
    pub witness: Option<Board>,
}

/// Balances for every region, and their exact peak.
struct Candidate {
    balances: Vec<i32>,
    peak: i32,
}

/// Brackets the worst case, until it is exact, nothing more can be tried, or `stop` says so.
///
/// ```
/// use lightlab::Stop;
/// use lightlab::lights_out::worst_case;
///
/// let worst = worst_case("5x5".parse()?, &Stop::never())?;
/// assert_eq!((worst.lower, worst.upper), (15, 15));
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn worst_case(size: Size, stop: &Stop) -> Result<WorstCase> {
    size.check_holdable()?;
    let upright = Upright::new(size);
    let system = &upright.system;
    let nullity = system.quiet_tops.len();
    if nullity > MAX_DIMENSION {
        let live = system.live_cells().count() as i32;
        let clicks = |peak| clicks_at(size.cells(), peak - (size.cells() as i32 - live));
        return Ok(WorstCase {
            lower: clicks(peak_by_counting(live, nullity)),
            upper: clicks(live % 2),
            witness: None,
        });
    }
    let regions = Regions::of(system);
    let dead = regions.sizes[0];
    let odd_regions = regions.sizes[1..].iter().filter(|&size| size % 2 == 1).count() as i32;
    // The scores average to zero, and all have the parity of the live cells.
    let mut least_peak = odd_regions % 2;
    let mut best = None;
    if odd_regions == 0 {
        best = Some(Candidate { balances: vec![0; regions.sizes.len()], peak: 0 });
    } else {
        if nullity <= MAX_WITNESS_NULLITY {
            best = descent::lowest_peak(&regions, least_peak, &stop.or_after(stop.time_left().map(|left| left / 2)));
        }
        tower::raise(&regions, &mut least_peak, &mut best, stop);
    }
    let counted = peak_by_counting(odd_regions, nullity);
    let best = best.filter(|best| best.peak <= counted);
    let clicks = |peak| clicks_at(size.cells(), peak - dead);
    let lower = clicks(best.as_ref().map_or(counted, |best| best.peak));
    let witness = best.map(|Candidate { mut balances, .. }| {
        balances[0] = -dead;
        upright.turn(Board::blank(system.size()).after(&regions.presses(&balances)))
    });
    Ok(WorstCase { lower, upper: clicks(least_peak), witness })
}

/// The bound from averaging alone: every dead cell, and half of the others.
pub(crate) fn averaging_bound(size: Size) -> Result<u64> {
    size.check_holdable()?;
    Ok(size.cells() - Upright::new(size).system.live_cells().count().div_ceil(2))
}

/// A peak that some balances stay within. Give `signs` regions a random balance of 1 or -1 and the
/// rest 0. By Hoeffding, a score passes y with probability below exp(-y^2 / 2 signs), which is at
/// most 2^-nullity once y^2 is 1.4 signs nullity. So not all 2^nullity scores can.
fn peak_by_counting(signs: i32, nullity: usize) -> i32 {
    let square = (7 * signs as u64 * nullity as u64).div_ceil(5);
    let root = (square.isqrt() + u64::from(square.isqrt().pow(2) < square)) as i32;
    (root - (root + signs) % 2).clamp(signs % 2, signs)
}

/// The dense Walsh-Hadamard transform, in place.
fn transform<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    for half in (0..values.len().ilog2()).map(|bit| 1 << bit) {
        for block in values.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lights_out::{distribution, nullity};

    #[test]
    fn the_tower_alone_finds_the_last_click_count_of_the_exact_distribution() {
        let mut checked = 0;
        for (row, col) in (Size { rows: 14, cols: 9 }).places() {
            let size = Size { rows: row + 1, cols: col + 1 };
            let Some(counts) = distribution::exact(size).unwrap().filter(|_| nullity(size) > 0) else { continue };
            let system = Upright::new(size).system;
            let regions = Regions::of(&system);
            let live = size.cells() as i32 - regions.sizes[0];
            let (mut least_peak, mut best) = (live % 2, None);
            tower::raise(&regions, &mut least_peak, &mut best, &Stop::never());
            assert_eq!(best.unwrap().peak, least_peak, "{size}");
            assert_eq!(clicks_at(size.cells(), least_peak - regions.sizes[0]), counts.len() as u64 - 1, "{size}");
            assert!(peak_by_counting(live, nullity(size)) >= least_peak, "{size}: counting promises too much");
            checked += 1;
        }
        assert!(checked > 30);
    }
}
