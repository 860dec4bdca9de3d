//! How many solvable boards need each number of clicks: exactly, or from a seeded sample.
//!
//! Each solvable board has 2^nullity solutions, so counting press patterns counts boards. The
//! fewest clicks depend only on how many cells are pressed in each region.

use super::minimal::clicks_at;
use super::minimal::walsh::Walsh;
use super::regions::Regions;
use super::size::Size;
use super::system::Upright;
use crate::control::{Stop, Stopped};
use crate::error::{Result, require};
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// Limits on the exact count: the cells, and the ways to share presses among the regions.
const MAX_EXACT_CELLS: u64 = 2_500;
const MAX_EXACT_CASES: f64 = 4e6;
/// Every sample is a full search for a minimal solution.
const MAX_SAMPLED_NULLITY: usize = 32;

/// The number of boards for 0, 1, 2, ... clicks, or `None` where there are too many cases.
pub(crate) fn exact(size: Size) -> Result<Option<Vec<BigUint>>> {
    size.check_holdable()?;
    if size.cells() > MAX_EXACT_CELLS || super::nullity(size) > MAX_EXACT_CASES.log2() as usize {
        return Ok(None);
    }
    let regions = regions_of(size);
    if regions.sizes[1..].iter().map(|&cells| f64::from(cells + 1)).product::<f64>() > MAX_EXACT_CASES {
        return Ok(None);
    }
    let ways: Vec<Vec<BigUint>> = regions.sizes.iter().map(|&cells| binomials(cells as usize)).collect();
    let mut live = vec![BigUint::ZERO; size.cells() as usize + 1];
    tally(&regions.columns[1..], &ways[1..], &BigUint::from(1u8), &vec![0; 1 << regions.dimension()], &mut live);
    live.truncate(live.iter().rposition(|count| *count != BigUint::ZERO).map_or(0, |last| last + 1));
    // The presses in no quiet pattern add to every solution alike.
    let mut counts = vec![BigUint::ZERO; live.len() + ways[0].len() - 1];
    for (clicks, patterns) in live.iter().enumerate() {
        let boards = patterns >> regions.dimension();
        counts[clicks..].iter_mut().zip(&ways[0]).for_each(|(count, dead)| *count += &boards * dead);
    }
    Ok(Some(counts))
}

fn regions_of(size: Size) -> Regions {
    let system = Upright::new(size).system;
    Regions::new(system.size(), system.quiet_tops)
}

fn binomials(n: usize) -> Vec<BigUint> {
    (0..n).fold(vec![BigUint::from(1u8)], |mut row, k| {
        row.push(&row[k] * (n - k) / (k + 1));
        row
    })
}

/// `clicks` holds the presses so far under each sum of quiet patterns.
fn tally(columns: &[u64], ways: &[Vec<BigUint>], patterns: &BigUint, clicks: &[usize], counts: &mut [BigUint]) {
    let Some((column, later_columns)) = columns.split_first() else {
        counts[clicks.iter().copied().min().unwrap_or(0)] += patterns;
        return;
    };
    let cells = ways[0].len() - 1;
    for (pressed, count) in ways[0].iter().enumerate() {
        let added = |choice: u64| if (choice & column).count_ones() % 2 == 1 { cells - pressed } else { pressed };
        let clicks: Vec<usize> = clicks.iter().zip(0..).map(|(so_far, choice)| so_far + added(choice)).collect();
        tally(later_columns, &ways[1..], &(patterns * count), &clicks, counts);
    }
}

/// How many sampled boards needed each number of clicks.
pub(crate) type Histogram = BTreeMap<u64, u64>;

/// Draws solvable boards uniformly, and minimises each exactly.
pub(crate) struct Sampler {
    cells: u64,
    regions: Regions,
    walsh: Walsh,
}

impl Sampler {
    pub fn check(size: Size) -> Result<()> {
        size.check_holdable()?;
        let nullity = super::nullity(size);
        require!(
            nullity <= MAX_SAMPLED_NULLITY,
            "{size} has nullity {nullity}, and sampling is limited to {MAX_SAMPLED_NULLITY}"
        );
        Ok(())
    }

    pub fn new(size: Size) -> Result<Self> {
        Self::check(size)?;
        let regions = regions_of(size);
        Ok(Self { cells: size.cells(), walsh: Walsh::new(&regions), regions })
    }

    /// Adds the samples with these numbers. Each has a random stream of its own, so any split gives the same total.
    pub fn add(
        &self,
        histogram: &mut Histogram,
        seed: u64,
        samples: Range<u64>,
        stop: &Stop,
    ) -> std::result::Result<(), Stopped> {
        let sample = |number| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(number);
            let mut pressed = |cells: i32| {
                (0..cells)
                    .step_by(64)
                    .map(|done| (random.random::<u64>() >> (64 - (cells - done).min(64))).count_ones() as i32)
                    .sum::<i32>()
            };
            let balances: Vec<i32> = self.regions.sizes.iter().map(|&cells| cells - 2 * pressed(cells)).collect();
            Ok(clicks_at(self.cells, self.walsh.best_score(&balances, stop)?))
        };
        let clicks: Vec<u64> = samples.into_par_iter().map(sample).collect::<std::result::Result<_, _>>()?;
        clicks.into_iter().for_each(|clicks| *histogram.entry(clicks).or_default() += 1);
        Ok(())
    }
}

/// The 95% Wilson interval for a share.
pub(crate) fn wilson_interval(hits: u64, samples: u64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let (hits, samples) = (hits as f64, samples as f64);
    let centre = hits + Z * Z / 2.0;
    let reach = Z * (hits * (samples - hits) / samples + Z * Z / 4.0).sqrt();
    (((centre - reach) / (samples + Z * Z)).max(0.0), ((centre + reach) / (samples + Z * Z)).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lights_out::explore;

    #[test]
    fn exact_counts_match_the_layers_of_a_spread_from_all_off() {
        for (row, col) in (Size { rows: 20, cols: 20 }).places().filter(|(row, col)| (row + 1) * (col + 1) <= 20) {
            let size = Size { rows: row + 1, cols: col + 1 };
            let layers: Vec<BigUint> = explore::spread(size).unwrap().iter().map(|layer| layer.len().into()).collect();
            assert_eq!(exact(size).unwrap().unwrap(), layers, "{size}");
        }
    }

    #[test]
    fn a_sample_brackets_the_exact_shares_however_it_is_split() {
        let size = Size { rows: 5, cols: 5 };
        let (sampler, mut whole, mut split) = (Sampler::new(size).unwrap(), Histogram::new(), Histogram::new());
        sampler.add(&mut whole, 7, 0..4000, &Stop::never()).unwrap();
        [0..1, 1..4000].into_iter().for_each(|samples| sampler.add(&mut split, 7, samples, &Stop::never()).unwrap());
        assert_eq!(whole, split);
        let exact = exact(size).unwrap().unwrap();
        let covered = whole.iter().filter(|&(&clicks, &hits)| {
            let (low, high) = wilson_interval(hits, 4000);
            (low..=high).contains(&(f64::from(u32::try_from(&exact[clicks as usize]).unwrap()) / f64::from(1 << 23)))
        });
        assert!(covered.count() + 2 >= whole.len() && whole.len() >= 10, "{whole:?}");
    }
}
