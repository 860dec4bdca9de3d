//! Decides whether any balances keep every score within a given peak: an exact integer program.
//!
//! Fixing one bit of the choice splits the scores in two: those of the pairwise sums of the
//! balances, and those of the differences. Each half is the same problem with half the unknowns. So
//! the search enumerates the sums that stay within the peak, and for each the differences that do.
//!
//! The balance at column 0 is the mean of the scores. Their shortfalls from the peak are not
//! negative, so no other balance is larger in magnitude than the mean shortfall.

use super::{Candidate, transform, undivided};
use crate::control::{Job, Stage, Stop};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::gf2::bits::odd_overlap;
use crate::lights_out::minimal::walsh::Walsh;
use crate::lights_out::regions::Regions;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use std::collections::HashSet;
use std::ops::ControlFlow;

/// Beyond this many patterns, the search runs on a subset of them, which still bounds the peak.
const MAX_DIMENSION: usize = 10;
const ORDERING_PAIRS: usize = 1 << 18;
/// Bounds the memory. Forgetting a normal form only repeats work.
const MOST_REMEMBERED: usize = 1 << 18;
const MOST_NUMBERS_SAVED: usize = 1 << 16;
const NODES_BETWEEN_POLLS: u64 = 1 << 12;

/// Where the search stands. Every peak below `peak` is refuted.
#[derive(Serialize, Deserialize)]
struct Place {
    peak: i32,
    /// How many patterns the search is on.
    kept: usize,
    /// The mean chosen at each branching so far. All that comes before this path has failed.
    path: Vec<i32>,
    /// The normal forms of the sums that have failed, along the leading path. A form that is still being
    /// followed is not among them, so the path to it can be walked again.
    #[serde(serialize_with = "shortest_first")]
    failed: HashSet<Vec<i32>>,
}

impl Place {
    fn start(peak: i32, kept: usize) -> Self {
        Self { peak, kept, path: Vec::new(), failed: HashSet::new() }
    }
}

/// Saves as many forms as fit. The short ones spare the most work.
fn shortest_first<S: Serializer>(forms: &HashSet<Vec<i32>>, serializer: S) -> Result<S::Ok, S::Error> {
    let (mut forms, mut numbers) = (Vec::from_iter(forms), 0);
    forms.sort_unstable_by_key(|form| form.len());
    serializer.collect_seq(forms.into_iter().take_while(|form| {
        numbers += form.len();
        numbers <= MOST_NUMBERS_SAVED
    }))
}

/// Raises `least_peak` while it can be refuted, up to a peak that is `attained` already. If it
/// stops at a lower one, it gives the balances that attain that.
pub(super) fn raise(
    regions: &Regions,
    least_peak: &mut i32,
    attained: Option<i32>,
    job: &mut Job,
) -> Option<Candidate> {
    let dimension = regions.dimension();
    let order = FoldOrder::new(&regions.columns, dimension, ORDERING_PAIRS);
    let coordinates: Vec<u64> = regions.columns.iter().map(|&column| order.coordinates(column)).collect();
    let stage = undivided("lowering the upper bound");
    // A few patterns often refute a peak long before all of them would.
    let (polls, place) = job.latest(&stage).unwrap_or((0, Place::start(*least_peak, 1)));
    let mut search = Search { place, way_back: Vec::new(), nodes: 0, polls, stage, job };
    let mut found = None;
    while let Place { peak, kept, .. } = search.place
        && kept <= dimension.min(MAX_DIMENSION)
        && attained.is_none_or(|attained| peak < attained)
        && found.is_none()
        && !search.job.stop.requested()
    {
        let mut sizes = vec![0; 1 << kept];
        (1..coordinates.len())
            .for_each(|region| sizes[(coordinates[region] >> (dimension - kept)) as usize] += regions.sizes[region]);
        let mut domains: Vec<Domain> = sizes.iter().map(|&size| Domain { low: -size, high: size, step: 2 }).collect();
        // All the scores average to zero, so some coset of the kept patterns averages at least that.
        domains[0].low = sizes[0] % 2;
        let mut solution = Vec::new();
        search.way_back = search.place.path.drain(..).rev().collect();
        let flow = search.enumerate(&domains, true, &mut |_, balances| {
            solution = balances.to_vec();
            ControlFlow::Break(Halt::Found)
        });
        match flow {
            ControlFlow::Continue(()) => search.place = Place::start(peak + 2, kept),
            ControlFlow::Break(Halt::Stopped) => {}
            ControlFlow::Break(Halt::Found) if kept < dimension => search.place = Place::start(peak, kept + 1),
            ControlFlow::Break(Halt::Found) => {
                let balances: Vec<i32> = coordinates.iter().map(|&column| solution[column as usize]).collect();
                let best_score = Walsh::of(regions).best_score(&balances, &Stop::never());
                assert_eq!(best_score, Ok(peak), "bug: the two searches disagree on a peak");
                found = Some(Candidate { balances, peak });
            }
        }
    }
    search.job.reach(&search.stage, search.polls + 1, true, || &search.place);
    *least_peak = search.place.peak;
    found
}

/// The values low, low + step, ..., high. Steps are powers of two.
#[derive(Debug, Clone, Copy)]
struct Domain {
    low: i32,
    high: i32,
    step: i32,
}

impl Domain {
    /// A single value is on every lattice, so it takes a step larger than any range.
    const SINGLE_STEP: i32 = 1 << 28;

    fn single(value: i32) -> Self {
        Self { low: value, high: value, step: Self::SINGLE_STEP }
    }

    fn values(self) -> impl Iterator<Item = i32> {
        (self.low..=self.high).step_by(self.step as usize)
    }

    fn within(self, least: i32, most: i32) -> Option<Self> {
        let round_up = |gap: i32| (gap.max(0) + self.step - 1) & -self.step;
        let (low, high) = (self.low + round_up(least - self.low), self.high - round_up(self.high - most));
        (low <= high).then(|| if low == high { Self::single(low) } else { Self { low, high, ..self } })
    }

    /// Holds every sum of two values, and perhaps more.
    fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high, step: self.step.min(other.step) }
    }

    /// Exactly the differences of two values whose sum is `sum`.
    fn minus_given(self, other: Self, sum: i32) -> Option<Self> {
        let mirrored = Self { low: sum - other.high, high: sum - other.low, ..other };
        let (coarse, fine) = if self.step >= other.step { (self, mirrored) } else { (mirrored, self) };
        let first = coarse.within(fine.low, fine.high).filter(|first| (first.low - fine.low) & (fine.step - 1) == 0)?;
        Some(Self {
            low: 2 * first.low - sum,
            high: 2 * first.high - sum,
            step: (2 * first.step).min(Self::SINGLE_STEP),
        })
    }
}

enum Halt {
    Found,
    Stopped,
}

/// Most of the search is on short lists, which stay off the heap.
type Values<T> = SmallVec<[T; 8]>;
type Flow = ControlFlow<Halt>;
type Visit<'a, Search> = &'a mut dyn FnMut(&mut Search, &[i32]) -> Flow;

struct Search<'a, 'job> {
    place: Place,
    /// What is still to follow of a saved path, last step first.
    way_back: Vec<i32>,
    nodes: u64,
    polls: u64,
    stage: Stage,
    job: &'a mut Job<'job>,
}

/// Adding quiet patterns only permutes the scores, so sums that differ by one lead to the same
/// end. The normal form makes each balance positive that is not yet tied to earlier ones.
fn normal_form(sums: &[i32]) -> Vec<i32> {
    let mut form = sums.to_vec();
    // The choices that leave the columns seen so far alone.
    let mut free: Vec<usize> = (0..sums.len().ilog2()).map(|bit| 1 << bit).collect();
    let flips = |choice: usize, column: usize| odd_overlap(choice as u64, column as u64);
    for column in (1..sums.len()).filter(|&column| sums[column] != 0) {
        let Some(index) = free.iter().position(|&choice| flips(choice, column)) else { continue };
        let choice = free.swap_remove(index);
        free.iter_mut().filter(|other| flips(**other, column)).for_each(|other| *other ^= choice);
        if form[column] < 0 {
            (0..form.len()).filter(|&other| flips(choice, other)).for_each(|other| form[other] = -form[other]);
        }
    }
    form
}

impl Search<'_, '_> {
    /// Tries each of the means, from the one on the saved path if that is being followed.
    fn branch(&mut self, means: Domain, mut follow: impl FnMut(&mut Self, i32) -> Flow) -> Flow {
        if means.low == means.high {
            return follow(self, means.low);
        }
        let low = self.way_back.pop().unwrap_or(means.low);
        Domain { low, ..means }.values().try_for_each(|mean| {
            self.place.path.push(mean);
            follow(self, mean)?;
            self.place.path.pop();
            Flow::Continue(())
        })
    }

    /// Offers the place to be saved, and says whether to stop there.
    #[cold]
    fn poll(&mut self) -> bool {
        self.polls += 1;
        self.job.reach(&self.stage, self.polls, false, || &self.place);
        self.job.stop.requested()
    }

    /// Visits every choice of balances from `domains` whose scores stay within the peak.
    ///
    /// Adding a quiet pattern swaps the two halves of the scores. So where nothing is chosen yet,
    /// on the `leading` path, the sums may be taken to have the higher mean.
    fn enumerate(&mut self, domains: &[Domain], leading: bool, visit: Visit<Self>) -> Flow {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.way_back.is_empty() && self.poll() {
            return Flow::Break(Halt::Stopped);
        }
        let Some(means) = domains[0].within(domains[0].low, self.place.peak) else { return Flow::Continue(()) };
        if domains.iter().all(|domain| domain.low == domain.high) {
            let balances: Values<i32> = domains.iter().map(|domain| domain.low).collect();
            let mut scores = balances.clone();
            transform(&mut scores);
            return if scores.iter().all(|&score| score <= self.place.peak) {
                visit(self, &balances)
            } else {
                Flow::Continue(())
            };
        }
        if domains.len() == 1 {
            return self.branch(means, |search, mean| visit(search, &[mean]));
        }
        // The leading path keeps its means open, so that it meets each set of sums in one context only.
        if leading {
            return self.split(means, domains, true, visit);
        }
        self.branch(means, |search, mean| search.split(Domain::single(mean), domains, false, visit))
    }

    fn split(&mut self, means: Domain, domains: &[Domain], leading: bool, visit: Visit<Self>) -> Flow {
        let shortfall = self.place.peak - means.low;
        let narrow = |(column, domain): (usize, &Domain)| match column {
            0 => Some(means),
            1 if leading => domain.within(0, shortfall),
            _ => domain.within(-shortfall, shortfall),
        };
        let Some(narrowed) = domains.iter().enumerate().map(narrow).collect::<Option<Values<_>>>() else {
            return Flow::Continue(());
        };
        let pairs = narrowed.as_chunks::<2>().0;
        let sum_domains: Values<Domain> = pairs.iter().map(|[even, odd]| even.plus(*odd)).collect();
        self.enumerate(&sum_domains, leading, &mut |search, sums| {
            let differences = pairs.iter().zip(sums).map(|([even, odd], &sum)| even.minus_given(*odd, sum));
            let Some(differences) = differences.collect::<Option<Values<_>>>() else { return Flow::Continue(()) };
            let form = leading.then(|| normal_form(sums));
            if form.as_ref().is_some_and(|form| search.place.failed.contains(form)) {
                return Flow::Continue(());
            }
            search.enumerate(&differences, false, &mut |search, differences| {
                let halves: Values<[i32; 2]> = sums
                    .iter()
                    .zip(differences)
                    .map(|(sum, difference)| [(sum + difference) / 2, (sum - difference) / 2])
                    .collect();
                visit(search, halves.as_flattened())
            })?;
            if let Some(form) = form.filter(|_| search.place.failed.len() < MOST_REMEMBERED) {
                search.place.failed.insert(form);
            }
            Flow::Continue(())
        })
    }
}
