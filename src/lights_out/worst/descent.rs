//! Looks for balances with a low peak. Floating point only guides the search: each peak is computed exactly.

use super::tower::{Candidate, undivided};
use crate::core::{Job, Stage, Stop};
use crate::lights_out::basis::Basis;
use crate::lights_out::minimal::walsh::transform;
use crate::lights_out::minimal::{forecast, proved_minimum};
use crate::lights_out::regions::Regions;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// Up to this nullity, every score is kept in memory and guides a tabu search.
const MAX_TABU_NULLITY: usize = 20;
const MOVES_PER_START: usize = 400;
/// Long starts find lower peaks than as many moves in short ones: 32 against 36 on 19 x 19.
const MOVES_PER_LONG_START: usize = 20_000;
const LONG_STARTS: u64 = 16;
/// The log2 of the steps of all the short starts with tabu search.
const TABU_WORK_BITS: usize = 30;
/// The microseconds for all the starts with random draws alone. Each is a full search for a minimal solution, and none
/// is made if one would take longer.
pub(super) const DRAWS_COST: f64 = 15e6;
const MOST_STARTS: u64 = 64;

/// A seeded series of random starts.
pub(super) struct PeakDescent<'a> {
    basis: &'a dyn Basis,
    regions: &'a Regions,
    short_starts: u64,
    long_starts: u64,
    stage: Stage,
    starts_done: u64,
    state: DescentState,
}

/// The state after the finished starts, from which the series resumes.
#[derive(Default, Serialize, Deserialize)]
struct DescentState {
    random_words_used: u64,
    best: Option<Candidate>,
}

impl<'a> PeakDescent<'a> {
    /// Starts or resumes the series. None if a single start would take too long.
    pub fn resume(basis: &'a dyn Basis, regions: &'a Regions, job: &mut Job) -> Option<Self> {
        let dimension = regions.dimension;
        let stage = undivided("looking for a hard board");
        let starts = match dimension {
            ..=MAX_TABU_NULLITY => (1 << (TABU_WORK_BITS - dimension)) / MOVES_PER_START as u64,
            _ => {
                let presses = regions.presses(&drawn(regions, &mut ChaCha8Rng::seed_from_u64(0)));
                Some((DRAWS_COST / forecast(basis, &presses, job.stop)) as u64).filter(|&starts| starts > 0)?
            }
        };
        let (starts_done, state) = job.latest(&stage).unwrap_or_default();
        let short_starts = starts.clamp(1, MOST_STARTS);
        Some(Self { basis, regions, short_starts, long_starts: 0, stage, starts_done, state })
    }

    /// Adds long starts to the series, where tabu search is possible.
    pub fn lengthen(&mut self) {
        self.long_starts = if self.regions.dimension <= MAX_TABU_NULLITY { LONG_STARTS } else { 0 };
    }

    /// The exact peak of these balances. None if it is not proved before `stop`.
    fn peak(&self, balances: &[i32], stop: &Stop) -> Option<i32> {
        let best = proved_minimum(self.basis, self.regions.presses(balances), stop)?;
        Some(self.regions.balances(&best)[1..].iter().sum())
    }

    /// The best balances found. It ends early on reaching `least_peak`.
    pub fn lowest_peak(&mut self, least_peak: i32, stop: &Stop, job: &mut Job) -> Option<Candidate> {
        let uses_tabu = self.regions.dimension <= MAX_TABU_NULLITY;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        random.set_word_pos(self.state.random_words_used.into());
        let mut best = self.state.best.clone();
        while self.starts_done < self.short_starts + self.long_starts
            && best.as_ref().is_none_or(|best| best.peak > least_peak)
        {
            let mut balances = drawn(self.regions, &mut random);
            if uses_tabu {
                let moves = if self.starts_done < self.short_starts { MOVES_PER_START } else { MOVES_PER_LONG_START };
                balances = descend(self.regions, balances, moves, &mut random, stop);
            }
            // At this size the check is quick, so the result of the tabu search is kept even when time is up.
            let check_stop = if uses_tabu { &Stop::never() } else { stop };
            let Some(peak) = self.peak(&balances, check_stop) else { break };
            if best.as_ref().is_none_or(|best| peak < best.peak) {
                best = Some(Candidate { balances, peak });
            }
            // A start that may have been cut short is made again on resuming.
            if stop.requested() {
                break;
            }
            self.starts_done += 1;
            self.state = DescentState { random_words_used: random.get_word_pos() as u64, best: best.clone() };
            job.reach(&self.stage, self.starts_done, false, || &self.state);
        }
        job.reach(&self.stage, self.starts_done, true, || &self.state);
        best
    }
}

/// Random balances that are as close to 0 as can be.
fn drawn(regions: &Regions, random: &mut ChaCha8Rng) -> Vec<i32> {
    let mut balances = Vec::from_iter(regions.sizes.iter().map(|size| size % 2 * if random.random() { 1 } else { -1 }));
    balances[0] = 0;
    balances
}

/// Tabu search on the sum of base^score, a smooth stand-in for the peak. One transform of the
/// terms gives the effect of every possible move.
fn descend(regions: &Regions, mut balances: Vec<i32>, moves: usize, random: &mut ChaCha8Rng, stop: &Stop) -> Vec<i32> {
    let mut scores = vec![0; 1 << regions.dimension];
    regions.columns.iter().zip(&balances).for_each(|(&column, &balance)| scores[column as usize] = balance);
    transform(&mut scores);
    let decay: f32 = random.random_range(0.25..0.55);
    let powers: Vec<f32> = std::iter::successors(Some(1.0), |power| Some(power * decay)).take(64).collect();
    let mut slopes = vec![0.0; scores.len()];
    let mut free_from = vec![0; balances.len()];
    let mut best = (i32::MAX, balances.clone());
    for step in 0..moves {
        let peak = scores.iter().copied().max().unwrap_or(0);
        if peak < best.0 {
            best = (peak, balances.clone());
        }
        let term = |score: i32| powers[(((peak - score) / 2) as usize).min(powers.len() - 1)];
        slopes.iter_mut().zip(&scores).for_each(|(slope, &score)| *slope = term(score));
        transform(&mut slopes);
        let movable = (1..balances.len()).filter(|&region| free_from[region] <= step);
        let changes = movable.flat_map(|region| [(region, -2), (region, 2)]);
        let allowed = changes.filter(|&(region, change)| (balances[region] + change).abs() <= regions.sizes[region]);
        let cost = |&(region, change): &(usize, i32)| change as f32 * slopes[regions.columns[region] as usize];
        let cheapest = allowed.min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let Some((region, change)) = cheapest.filter(|_| !stop.requested()) else { break };
        balances[region] += change;
        free_from[region] = step + 2 + random.random_range(0..=balances.len().isqrt());
        let column = regions.columns[region] as u32;
        let sign = |choice: u32| 1 - 2 * ((choice & column).count_ones() % 2) as i32;
        scores.iter_mut().zip(0u32..).for_each(|(score, choice)| *score += change * sign(choice));
    }
    best.1
}
