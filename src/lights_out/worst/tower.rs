//! Decides whether any balances keep every score within a given peak: an exact integer program.
//!
//! **The tower.** Write the balances by column, b(0), b(1), ..., and pair those that differ only in
//! bit 0. A choice with bit 0 clear sees only the pairs' *sums* b(2k) + b(2k+1), and one with it set
//! only their *differences*. So the scores stay within the peak exactly when those of the sums do and
//! those of the differences do. Each of these is the same problem with half the unknowns, and halving
//! again and again builds a tower with a single unknown on top, whose one score is itself. The search
//! starts there. On each level it lists the sums that stay within the peak, and for each of them the
//! differences that do. The two give back the balances of the level below.
//!
//! Take three regions of one cell, at columns 1, 2 and 3, and ask for a peak of 1. With b(0) = 0, the
//! sums are (b(1), b(2) + b(3)), and their scores are b(1) plus or minus the second. The sums (1, 0)
//! pass. They force the differences (-1, 2) or (-1, -2), whose scores are 1 and -3. So the balances
//! (0, 1, 1, -1) have a peak of 1.
//!
//! **The cut.** The balance at column 0 is the mean of the scores, and b(c) is the mean of the scores
//! times signs that sum to zero. So b(c) is also minus the mean of (peak - score) times those signs.
//! No (peak - score) is negative, and their mean is the *shortfall* peak - b(0). Hence |b(c)| is at
//! most the shortfall, on every level.
//!
//! **Fewer patterns.** Fix the low bits of the choice one by one. Bit k settles the regions whose
//! highest bit it is, and negates their total if set. So it can make that total at least 0, and at
//! least 1 if they have an odd number of cells. Whatever the balances, some low bits thus give the
//! settled regions a total of at least the number of such *odd bits*. The bits that are *kept* then form a smaller
//! problem of the same kind, with that total for b(0). If that has no solution, then nor has the whole. The search
//! keeps one more bit each time that it finds one.

use super::domain::Domain;
use crate::core::{Job, Stage, StageRole, Stop};
use crate::lights_out::fold_order::FoldOrder;
use crate::lights_out::gf2::bits::odd_overlap;
use crate::lights_out::minimal::walsh::{Walsh, transform};
use crate::lights_out::regions::Regions;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use std::collections::HashSet;
use std::ops::ControlFlow;

/// Beyond this many patterns, the search runs on a subset of them, which still bounds the peak.
pub(super) const MAX_DIMENSION: usize = 10;
/// The most normal forms to remember, which bounds the memory. Forgetting a normal form only repeats work.
const MOST_REMEMBERED: usize = 1 << 18;
const MOST_NUMBERS_SAVED: usize = 1 << 16;
const NODES_BETWEEN_POLLS: u64 = 1 << 12;

/// Balances for every region, and their exact peak.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub balances: Vec<i32>,
    pub peak: i32,
}

/// A stage that runs on one thread, and saves a state of its own.
pub(super) fn undivided(name: &str) -> Stage {
    Stage { name: name.into(), split: String::new(), parts: 0, role: StageRole::Deciding }
}

/// Where the search stands. Every peak below `peak` is refuted.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    peak: i32,
    /// How many patterns the search is on.
    kept: usize,
    /// The mean chosen at each branching so far. Every branch before this path has failed.
    path: Vec<i32>,
    /// The normal forms of the sums that have failed, along the leading path. A form that is still being
    /// followed is not among them, so the path to it can be walked again.
    #[serde(serialize_with = "shortest_first")]
    failed: HashSet<Vec<i32>>,
}

impl Checkpoint {
    fn start(peak: i32, kept: usize) -> Self {
        Self { peak, kept, path: Vec::new(), failed: HashSet::new() }
    }
}

/// Saves as many forms as fit. The short ones save the most work.
fn shortest_first<S: Serializer>(forms: &HashSet<Vec<i32>>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut forms = Vec::from_iter(forms);
    let mut numbers = 0;
    forms.sort_unstable_by_key(|form| form.len());
    serializer.collect_seq(forms.into_iter().take_while(|form| {
        numbers += form.len();
        numbers <= MOST_NUMBERS_SAVED
    }))
}

/// The first peak from `least_peak` that is not refuted, up to one that is `attained` already. If the search shows
/// that it can be attained, it gives the balances too.
pub(super) fn raise(
    regions: &Regions,
    order: &FoldOrder,
    least_peak: i32,
    attained: Option<i32>,
    most_polls: u64,
    job: &mut Job,
) -> (i32, Option<Candidate>) {
    let dimension = regions.dimension;
    let coordinates: Vec<u64> = regions.columns.iter().map(|&column| order.coordinates(column)).collect();
    let stage = undivided("lowering the upper bound");
    let (polls, saved): (_, Option<Checkpoint>) = job.latest(&stage).unwrap_or_default();
    let place = saved.filter(|place| place.peak >= least_peak).unwrap_or(Checkpoint::start(least_peak, 1));
    let mut search = TowerSearch { place, replay: Vec::new(), nodes: 0, polls, most_polls, stage, job };
    let mut found = None;
    while let Checkpoint { peak, kept, .. } = search.place
        && kept <= dimension.min(MAX_DIMENSION)
        && attained.is_none_or(|attained| peak < attained)
        && found.is_none()
        && !search.is_over()
    {
        let mut solution = None;
        search.replay = search.place.path.drain(..).rev().collect();
        let flow = search.enumerate(&domains(regions, &coordinates, kept), true, &mut |_, balances| {
            solution = Some(balances.to_vec());
            TowerFlow::Break(())
        });
        match solution {
            None if flow.is_break() => {}
            // Every score has the parity of the live cells.
            None => search.place = Checkpoint::start(peak + 2, kept),
            Some(_) if kept < dimension => search.place = Checkpoint::start(peak, kept + 1),
            Some(solution) => {
                let balances: Vec<i32> = coordinates.iter().map(|&column| solution[column as usize]).collect();
                let best_score = Walsh::of(regions).best_score(&balances, &Stop::never());
                assert_eq!(best_score, Ok(peak), "bug: the two searches disagree on a peak");
                found = Some(Candidate { balances, peak });
            }
        }
    }
    search.job.reach(&search.stage, search.polls + 1, true, || &search.place);
    (search.place.peak, found)
}

/// The domains of the balances in the smaller problem on the `kept` highest bits of the regions' coordinates.
fn domains(regions: &Regions, coordinates: &[u64], kept: usize) -> Vec<Domain> {
    let dropped = regions.dimension - kept;
    let mut sizes = vec![0; 1 << kept];
    let mut odd_bits = 0u64;
    for (&column, &size) in coordinates.iter().zip(&regions.sizes).skip(1) {
        sizes[(column >> dropped) as usize] += size;
        odd_bits ^= u64::from(column >> dropped == 0 && size % 2 == 1) << column.ilog2();
    }
    let mut domains: Vec<Domain> = sizes.iter().map(|&size| Domain { low: -size, high: size, step: 2 }).collect();
    domains[0].low = odd_bits.count_ones() as i32;
    domains
}

/// Most of the search is on short lists, which stay off the heap.
type ShortVec<T> = SmallVec<[T; 8]>;
/// The search breaks off at a solution, or when it is stopped.
type TowerFlow = ControlFlow<()>;
type Visitor<'a, S> = &'a mut dyn FnMut(&mut S, &[i32]) -> TowerFlow;

struct TowerSearch<'a, 'job> {
    place: Checkpoint,
    /// The steps of a saved path that are still to be replayed, last step first.
    replay: Vec<i32>,
    nodes: u64,
    polls: u64,
    most_polls: u64,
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

impl TowerSearch<'_, '_> {
    /// Tries each of the means, from the one on the saved path if that is being followed.
    fn branch(&mut self, means: Domain, mut follow: impl FnMut(&mut Self, i32) -> TowerFlow) -> TowerFlow {
        if means.low == means.high {
            return follow(self, means.low);
        }
        let low = self.replay.pop().unwrap_or(means.low);
        (low..=means.high).step_by(means.step as usize).try_for_each(|mean| {
            self.place.path.push(mean);
            follow(self, mean)?;
            self.place.path.pop();
            TowerFlow::Continue(())
        })
    }

    /// Offers the checkpoint to be saved, and says whether to stop there.
    #[cold]
    fn poll(&mut self) -> bool {
        self.polls += 1;
        self.job.reach(&self.stage, self.polls, false, || &self.place);
        self.is_over()
    }

    fn is_over(&self) -> bool {
        self.polls >= self.most_polls || self.job.stop.requested()
    }

    /// Visits every choice of balances from `domains` whose scores stay within the peak.
    ///
    /// Adding a quiet pattern swaps the two halves of the scores. So where nothing is chosen yet,
    /// on the `leading` path, the sums may be taken to have the higher mean.
    fn enumerate(&mut self, domains: &[Domain], leading: bool, visit: Visitor<Self>) -> TowerFlow {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.replay.is_empty() && self.poll() {
            return TowerFlow::Break(());
        }
        let Some(means) = domains[0].within(domains[0].low, self.place.peak) else { return TowerFlow::Continue(()) };
        if domains.iter().all(|domain| domain.low == domain.high) {
            let balances: ShortVec<i32> = domains.iter().map(|domain| domain.low).collect();
            let mut scores = balances.clone();
            transform(&mut scores);
            let is_within_peak = scores.iter().all(|&score| score <= self.place.peak);
            return if is_within_peak { visit(self, &balances) } else { TowerFlow::Continue(()) };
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

    fn split(&mut self, means: Domain, domains: &[Domain], leading: bool, visit: Visitor<Self>) -> TowerFlow {
        let shortfall = self.place.peak - means.low;
        let narrow = |(column, domain): (usize, &Domain)| match column {
            0 => Some(means),
            1 if leading => domain.within(0, shortfall),
            _ => domain.within(-shortfall, shortfall),
        };
        let Some(narrowed) = domains.iter().enumerate().map(narrow).collect::<Option<ShortVec<_>>>() else {
            return TowerFlow::Continue(());
        };
        let pairs = narrowed.as_chunks::<2>().0;
        let sum_domains: ShortVec<Domain> = pairs.iter().map(|[even, odd]| even.plus(*odd)).collect();
        self.enumerate(&sum_domains, leading, &mut |search, sums| {
            let differences = pairs.iter().zip(sums).map(|([even, odd], &sum)| even.minus_given(*odd, sum));
            let Some(differences) = differences.collect::<Option<ShortVec<_>>>() else {
                return TowerFlow::Continue(());
            };
            let form = leading.then(|| normal_form(sums));
            if form.as_ref().is_some_and(|form| search.place.failed.contains(form)) {
                return TowerFlow::Continue(());
            }
            search.enumerate(&differences, false, &mut |search, differences| {
                let halve = |(sum, difference): (&i32, &i32)| [(sum + difference) / 2, (sum - difference) / 2];
                let halves: ShortVec<[i32; 2]> = sums.iter().zip(differences).map(halve).collect();
                visit(search, halves.as_flattened())
            })?;
            if let Some(form) = form.filter(|_| search.place.failed.len() < MOST_REMEMBERED) {
                search.place.failed.insert(form);
            }
            TowerFlow::Continue(())
        })
    }
}
