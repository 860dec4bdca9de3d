//! How many solvable boards need each number of clicks: exactly, or from a seeded sample.
//!
//! Each solvable board has 2^nullity solutions, so counting press patterns counts boards. The
//! fewest clicks depend only on how many cells are pressed in each region.

use super::gf2::bits::odd_overlap;
use super::minimal::walsh::Walsh;
use super::regions::{MAX_REGIONS, Regions, clicks_at};
use super::spread::Spread;
use super::{Puzzle, Solution, minimal};
use crate::core::{Job, Poller, Result, Stage, StageRole, Stop, Tally, failed, limit, require};
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// Limits on the exact count: the cells, and the *cases*, which give a number of presses to each region.
const MAX_EXACT_CELLS: u64 = 2_500;
const MAX_EXACT_CASES: f64 = 4e6;
/// A step is the weight of one case plus one quiet pattern.
const MAX_EXACT_STEPS: f64 = 1e9;
/// The cost of the big-integer arithmetic for one case, in steps.
const STEPS_PER_CASE: u64 = 64;
const STEPS_BETWEEN_POLLS: u64 = 1 << 24;
/// Every sample is a full search for a minimal solution, which may take this many microseconds.
const MOST_SAMPLE_COST: f64 = 1e6;
/// Up to this nullity, no search takes longer, and a sample draws only how many cells are pressed in each region.
const MAX_REGIONAL_NULLITY: usize = 32;
/// Up to this nullity, one enumeration that is prepared for all the samples is quicker than a survey of each.
const MAX_ENUMERATED_NULLITY: usize = 24;
const DEFAULT_SAMPLES: u64 = 10_000;
const MAX_SAMPLES: u64 = 1_000_000_000;
/// This is halved for every three dimensions of the kernel, so that a part stays short.
const SAMPLES_PER_PART: u64 = 1 << 8;
/// The first sample may run this long past a time limit, so that all but huge boards get some result.
const GRACE: Duration = Duration::from_secs(2);

/// With two states, the regions of a puzzle whose cases are few enough to count.
fn countable_regions(puzzle: &Puzzle) -> Result<Option<Regions>> {
    puzzle.check_board_limits()?;
    if puzzle.cells() > MAX_EXACT_CELLS || puzzle.rank()?.nullity() > MAX_EXACT_CASES.log2() as usize {
        return Ok(None);
    }
    let never = &Stop::never();
    let are_few = |regions: &Regions| {
        let cases: f64 = regions.sizes[1..].iter().map(|&cells| f64::from(cells + 1)).product();
        cases <= MAX_EXACT_CASES && cases * f64::from(1 << regions.dimension) <= MAX_EXACT_STEPS
    };
    Ok(Regions::of(&*puzzle.basis(never)?, never).filter(are_few))
}

/// Whether the exact distribution can be computed when there is no time limit.
pub(crate) fn is_countable(puzzle: &Puzzle) -> Result<bool> {
    Ok(Spread::is_in_reach(puzzle)? || countable_regions(puzzle)?.is_some())
}

/// With two states, the number of boards for 0, 1, 2, ... clicks. None where there are too many cases, or if `stop`
/// comes first.
pub(crate) fn exact(puzzle: &Puzzle, stop: &Stop) -> Result<Option<Vec<BigUint>>> {
    let Some(regions) = countable_regions(puzzle)? else { return Ok(None) };
    let ways: Vec<Vec<BigUint>> = regions.sizes.iter().map(|&cells| binomials(cells as usize)).collect();
    let poller = Poller::every(STEPS_BETWEEN_POLLS, stop);
    let mut cases = Cases { counts: vec![BigUint::ZERO; puzzle.cells() as usize + 1], poller };
    if cases.tally(&regions.columns[1..], &ways[1..], &1u8.into(), &vec![0; 1 << regions.dimension]).is_none() {
        return Ok(None);
    }
    let mut live = cases.counts;
    live.truncate(live.iter().rposition(|count| *count != BigUint::ZERO).map_or(0, |last| last + 1));
    // The presses in no quiet pattern add to every solution alike.
    let mut counts = vec![BigUint::ZERO; live.len() + ways[0].len() - 1];
    for (clicks, patterns) in live.iter().enumerate() {
        let boards = patterns >> regions.dimension;
        counts[clicks..].iter_mut().zip(&ways[0]).for_each(|(count, dead)| *count += &boards * dead);
    }
    Ok(Some(counts))
}

fn binomials(n: usize) -> Vec<BigUint> {
    (0..n).fold(vec![BigUint::from(1u8)], |mut row, k| {
        row.push(&row[k] * (n - k) / (k + 1));
        row
    })
}

/// Counts the press patterns on the regions by the minimum weight of their coset.
struct Cases<'a> {
    counts: Vec<BigUint>,
    poller: Poller<'a>,
}

impl Cases<'_> {
    /// Tries every number of presses in each of the regions that are left, given by their columns and the binomials of
    /// their sizes. `patterns` press patterns lead here, and `clicks` has their weight so far under each choice of
    /// quiet patterns. Returns None on a stop.
    fn tally(&mut self, columns: &[u64], ways: &[Vec<BigUint>], patterns: &BigUint, clicks: &[usize]) -> Option<()> {
        let Some((column, later_columns)) = columns.split_first() else {
            self.counts[clicks.iter().copied().min().unwrap_or(0)] += patterns;
            return self.poller.count(clicks.len() as u64 + STEPS_PER_CASE).ok();
        };
        let cells = ways[0].len() - 1;
        ways[0].iter().enumerate().try_for_each(|(pressed, count)| {
            let added = |choice: u64| if odd_overlap(choice, *column) { cells - pressed } else { pressed };
            let clicks: Vec<usize> = clicks.iter().zip(0..).map(|(so_far, choice)| so_far + added(choice)).collect();
            self.tally(later_columns, &ways[1..], &(patterns * count), &clicks)
        })
    }
}

/// How many boards to draw where an exact count is out of reach, and from which seed.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Sampling {
    pub samples: u64,
    pub seed: u64,
    /// Whether the user asked for a sample, so that even a small size gets one.
    pub forced: bool,
}

impl Sampling {
    pub fn new(samples: Option<u64>, seed: u64) -> Result<Self> {
        require!(
            samples.is_none_or(|samples| (1..=MAX_SAMPLES).contains(&samples)),
            "samples must be from 1 to {MAX_SAMPLES}"
        );
        Ok(Self { samples: samples.unwrap_or(DEFAULT_SAMPLES), seed, forced: samples.is_some() })
    }
}

/// How many of the boards drawn needed each number of clicks.
type Histogram = BTreeMap<u64, u64>;

impl Tally for Histogram {
    fn absorb(&mut self, later: Self) {
        later.into_iter().for_each(|(clicks, hits)| *self.entry(clicks).or_default() += hits);
    }
}

/// How a distribution was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// Every solvable board is counted.
    Exact,
    /// The boards are a seeded random sample of the solvable ones.
    Sampled,
}

/// How many solvable boards need each number of clicks. The counts are in decimal, as they may be huge.
#[derive(Debug, Clone)]
pub struct Distribution {
    pub(crate) method: Method,
    pub(crate) out_of: BigUint,
    pub(crate) bars: Vec<Bar>,
}

impl Distribution {
    /// Whether every solvable board is counted, and not a sample.
    pub fn is_exact(&self) -> bool {
        self.method == Method::Exact
    }

    /// The number of solvable boards, or of samples.
    pub fn out_of(&self) -> String {
        self.out_of.to_string()
    }

    /// Each number of clicks, with the number of boards that need it.
    pub fn boards(&self) -> impl Iterator<Item = (u64, String)> + '_ {
        self.bars.iter().map(|bar| (bar.clicks, bar.boards.to_string()))
    }

    fn of_counts(counts: Vec<BigUint>) -> Self {
        let out_of: BigUint = counts.iter().sum();
        // The counts may be far beyond an f64.
        let mantissa_and_exponent = |count: &BigUint| {
            let dropped = count.bits().saturating_sub(63);
            (u64::try_from(count >> dropped).expect("63 bits are left") as f64, dropped)
        };
        let (whole, whole_exponent) = mantissa_and_exponent(&out_of);
        let bar = |(boards, clicks): (BigUint, u64)| {
            let (part, exponent) = mantissa_and_exponent(&boards);
            let share = part / whole * 0.5f64.powi((whole_exponent - exponent) as i32);
            Bar { clicks, boards, share, low: share, high: share }
        };
        Self { method: Method::Exact, bars: counts.into_iter().zip(0..).map(bar).collect(), out_of }
    }
}

/// The boards that need one number of clicks.
#[derive(Debug, Clone)]
pub struct Bar {
    /// The fewest clicks that solve each of these boards.
    pub clicks: u64,
    /// How many such boards there are, or how many were drawn.
    pub boards: BigUint,
    /// Their share of all the solvable boards, or of the sample.
    pub share: f64,
    /// The lower end of the 95% Wilson interval for the share. For an exact count, it is the share itself.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

/// Refuses a puzzle that can be neither counted nor sampled.
pub(crate) fn check(puzzle: &Puzzle, sampling: Sampling, stop: &Stop) -> Result<()> {
    puzzle.check_board_limits()?;
    require!(
        puzzle.states() == 2 || !sampling.forced,
        "only boards with two states are sampled, not those of {puzzle}"
    );
    Spread::check_size(puzzle)?;
    limit!(
        !sampling.forced && Spread::is_in_reach(puzzle)? || can_be_sampled(puzzle, stop)? || stop.requested(),
        "{puzzle} has nullity {}, and sampling is limited to boards whose minimum takes about a second",
        puzzle.rank()?.nullity()
    );
    Ok(())
}

fn can_be_sampled(puzzle: &Puzzle, stop: &Stop) -> Result<bool> {
    Ok(puzzle.rank()?.nullity() <= MAX_REGIONAL_NULLITY || puzzle.solving_forecast(stop)? <= MOST_SAMPLE_COST)
}

impl Puzzle {
    /// The exact distribution of the fewest clicks if that is in reach and `samples` is None. Otherwise a seeded
    /// sample, of 10,000 boards by default, which `stop` may cut short. A sample also stands in for an exact count that
    /// `stop` cuts short.
    pub fn click_distribution(&self, samples: Option<u64>, seed: u64, stop: &Stop) -> Result<Distribution> {
        of(self, Sampling::new(samples, seed)?, &mut Job::new(stop, &mut ()))
    }
}

pub(crate) fn of(puzzle: &Puzzle, sampling: Sampling, job: &mut Job) -> Result<Distribution> {
    puzzle.check_board_limits()?;
    puzzle.rank_before(job.stop)?;
    check(puzzle, sampling, job.stop)?;
    if !sampling.forced {
        // The rest of the time is for a sample, in case the count does not finish.
        let stop = &job.stop.or_after_share(0.9);
        if puzzle.states() == 2
            && let Some(counts) = exact(puzzle, stop)?
        {
            return Ok(Distribution::of_counts(counts));
        }
        if let Some(spread) = Spread::if_in_reach(puzzle, stop)? {
            return Ok(Distribution::of_counts(spread.layers.iter().map(|layer| layer.len().into()).collect()));
        }
    }
    let drawn =
        if puzzle.states() == 2 { sample(puzzle, sampling, job)? } else { sample_plainly(puzzle, sampling, job.stop)? };
    let samples: u64 = drawn.values().sum();
    let bar = |(clicks, hits): (u64, u64)| {
        let (low, high) = wilson_interval(hits, samples);
        Bar { clicks, boards: hits.into(), share: hits as f64 / samples as f64, low, high }
    };
    Ok(Distribution { method: Method::Sampled, out_of: samples.into(), bars: drawn.into_iter().map(bar).collect() })
}

/// Draws solvable boards uniformly and minimises each exactly. Each has a random stream of its own,
/// so the result does not depend on threads or on interruptions.
fn sample(puzzle: &Puzzle, Sampling { samples, seed, .. }: Sampling, job: &mut Job) -> Result<Histogram> {
    let nullity = puzzle.rank()?.nullity();
    let basis = (nullity <= MAX_REGIONAL_NULLITY).then(|| puzzle.basis(job.stop)).transpose()?;
    let regions = basis.as_deref().and_then(|basis| Regions::of(basis, job.stop));
    if basis.is_some() && regions.is_none() {
        limit!(job.stop.requested(), "{puzzle} is over the limit of {MAX_REGIONS} regions of cells");
        return Ok(Histogram::new());
    }
    let walsh = regions.as_ref().filter(|_| nullity <= MAX_ENUMERATED_NULLITY).map(Walsh::of);
    let fewest_clicks = |random: &mut ChaCha8Rng, stop: &Stop| -> Result<Option<u64>> {
        let Some((basis, regions)) = basis.as_deref().zip(regions.as_ref()) else {
            let answer = puzzle.solve(&puzzle.random_solvable(random.random())?, &stop.inner())?;
            return Ok(answer.solution().filter(|best| best.proved_minimal()).map(Solution::clicks));
        };
        let mut pressed = |cells: i32| -> i32 {
            let words = (0..cells).step_by(64).map(|done| random.random::<u64>() >> (64 - (cells - done).min(64)));
            words.map(|word| word.count_ones() as i32).sum()
        };
        let balances: Vec<i32> = regions.sizes.iter().map(|&cells| cells - 2 * pressed(cells)).collect();
        Ok(match &walsh {
            Some(walsh) => walsh.best_score(&balances, stop).ok().map(|score| clicks_at(puzzle.cells(), score)),
            None => minimal::proved_minimum(basis, regions.presses(&balances), stop).map(|best| best.count()),
        })
    };
    let draw = |number, stop: &Stop| -> Result<Histogram> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(number);
        // To leave out a board that is hard to prove would bias the sample.
        let unproved = || failed!("the minimum of a random board of {puzzle} could not be proved within the memory");
        Ok(Histogram::from([(fewest_clicks(&mut random, stop)?.ok_or_else(unproved)?, 1)]))
    };
    let each = (SAMPLES_PER_PART >> (nullity.min(MAX_REGIONAL_NULLITY) / 3)).max(1);
    let stop = job.stop;
    let parts = samples.div_ceil(each);
    let stage = Stage { name: format!("{samples} samples"), split: each.to_string(), parts, role: StageRole::Only };
    let draw_part = |part: u64| {
        (part * each..samples.min((part + 1) * each)).try_fold(Histogram::new(), |mut drawn, number| {
            drawn.absorb(draw(number, stop)?);
            Ok(drawn)
        })
    };
    let (drawn, _) = job.try_fold(&stage, draw_part)?;
    Ok(if drawn.is_empty() { draw(0, &Stop::after(GRACE)).unwrap_or_default() } else { drawn })
}

/// Solves one random board after another, for a small puzzle whose [`Spread`] ran out of time. The first few hundred
/// are quick, and are drawn even if no time is left.
fn sample_plainly(puzzle: &Puzzle, Sampling { samples, seed, .. }: Sampling, stop: &Stop) -> Result<Histogram> {
    let mut seeds = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = Histogram::new();
    let grace = Stop::after(GRACE);
    for number in 0..samples {
        let stop = if number < SAMPLES_PER_PART { &grace } else { stop };
        let answer = puzzle.solve(&puzzle.random_solvable(seeds.random())?, stop)?;
        match answer.solution().filter(|best| best.proved_minimal() && !stop.requested()) {
            Some(best) => *drawn.entry(best.clicks()).or_default() += 1,
            None => break,
        }
    }
    Ok(drawn)
}

/// The 95% Wilson interval for a share.
fn wilson_interval(hits: u64, samples: u64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let (hits, samples) = (hits as f64, samples as f64);
    let centre = hits + Z * Z / 2.0;
    let reach = Z * (hits * (samples - hits) / samples + Z * Z / 4.0).sqrt();
    (((centre - reach) / (samples + Z * Z)).max(0.0), ((centre + reach) / (samples + Z * Z)).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Interrupter;
    use crate::lights_out::{Graph, Rules, Size};

    #[test]
    fn exact_counts_match_the_layers_of_a_spread_from_all_off() {
        for (row, col) in (Size { rows: 20, cols: 20 }).places().filter(|(row, col)| (row + 1) * (col + 1) <= 20) {
            let size = Size { rows: row + 1, cols: col + 1 };
            let puzzle = Puzzle::plain(size);
            let spread = Spread::if_in_reach(&puzzle, &Stop::never()).unwrap().unwrap();
            let layers: Vec<BigUint> = spread.layers.iter().map(|layer| layer.len().into()).collect();
            assert_eq!(exact(&puzzle, &Stop::never()).unwrap().unwrap(), layers, "{size}");
        }
    }

    #[test]
    fn a_sample_brackets_the_exact_shares_however_it_is_split() {
        let puzzle = Puzzle::plain(Size { rows: 5, cols: 5 });
        let draw = |job: &mut Job| sample(&puzzle, Sampling::new(Some(4000), 7).unwrap(), job).unwrap();
        let whole = draw(&mut Job::new(&Stop::never(), &mut ()));
        let (split, runs) = Interrupter::persist(3, draw);
        assert!(whole == split && runs > 1);
        let exact = exact(&puzzle, &Stop::never()).unwrap().unwrap();
        let covered = whole.iter().filter(|&(&clicks, &hits)| {
            let (low, high) = wilson_interval(hits, 4000);
            (low..=high).contains(&(f64::from(u32::try_from(&exact[clicks as usize]).unwrap()) / f64::from(1 << 23)))
        });
        assert!(covered.count() + 2 >= whole.len() && whole.len() >= 10, "{whole:?}");
    }

    #[test]
    fn past_the_reach_of_enumeration_a_sample_has_the_exact_mean_of_its_components() {
        // Forty separate edges. A random solvable board lights both ends of half of them, at one click each.
        let graph = Graph::from_edges(80, (0..40).map(|edge| (2 * edge, 2 * edge + 1))).unwrap();
        let puzzle = Puzzle::graph(&graph, Rules::default()).unwrap();
        let draw = |job: &mut Job| of(&puzzle, Sampling::new(Some(400), 7).unwrap(), job).unwrap().bars;
        let counts = |bars: Vec<Bar>| Vec::from_iter(bars.iter().map(|bar| (bar.clicks, bar.share)));
        let (split, runs) = Interrupter::persist(90, draw);
        let whole = counts(draw(&mut Job::new(&Stop::never(), &mut ())));
        let mean: f64 = whole.iter().map(|&(clicks, share)| clicks as f64 * share).sum();
        assert!(whole == counts(split) && runs > 1 && (19.5..20.5).contains(&mean), "{mean}");

        let refusal = Puzzle::plain(Size { rows: 79, cols: 79 }).click_distribution(None, 0, &Stop::never());
        assert!(refusal.unwrap_err().to_string().contains("has nullity 64, and sampling is limited"));
    }
}
