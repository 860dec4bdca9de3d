//! Finds the best choice by classes, allowing more clicks round by round.
//!
//! A round finds every solution with up to some number of clicks. So one that finds none proves a lower bound, and the
//! first that finds any has the minimum. Each round takes about three times the work of the one before, so the early
//! ones cost little. Those also take any solution that beats the best one so far, though it misses their goal.

use super::batches::{BatchSearch, Halt};
use super::class::{Class, ClassCells};
use super::joiner::Joiner;
use super::list::{Lister, ViewList};
use super::symmetry::{Symmetry, ViewMap};
use crate::core::{Job, Stage, StageRole, Stopped, Tally};
use crate::lights_out::minimal::best::Best;
use crate::lights_out::minimal::bracket::Bracket;
use crate::lights_out::minimal::coset::Coset;
use crate::lights_out::minimal::walsh::Walsh;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A choice is a `u128`.
const MAX_DIMENSION: usize = 128;
/// Each set of classes has joins of its own, so their number doubles with each class.
const MAX_CLASSES: usize = 8;
/// A class of higher rank would take days to list.
const MAX_RANK: usize = 48;
const PAIRS_PER_MICROSECOND: f64 = 500.0;
/// What the tables and the rounds of the smallest search take, in microseconds.
const LEAST_COST: f64 = 1000.0;
/// A round allows more clicks than the last by this share of their standard deviation over all solutions.
const STRIDE: f64 = 0.25;
/// A round takes about this many times the work of the one before.
const GROWTH: u64 = 3;
/// A round that takes any better solution rules out few pairs. It may have this many for each microsecond of listing.
const SCORED_PER_MICROSECOND: f64 = 0.25;

/// Settings that affect only the speed, and the point at which the search gives up.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// The most views in all the lists, and the most of them that are saved, as they are no images of others.
    pub most_listed: usize,
    pub most_saved: usize,
    pub pairs_per_part: u64,
    /// The least rank of a sector of a class.
    pub least_sector_bits: usize,
}

impl Tuning {
    /// These lists stay within 1 GiB, with the copies that saving them makes.
    pub const USUAL: Self =
        Self { most_listed: 32 << 20, most_saved: 12 << 20, pairs_per_part: 1 << 30, least_sector_bits: 27 };
}

pub(crate) struct ClassSearch {
    classes: Vec<Class>,
    dimension: usize,
    /// For each class, what each symmetry does to its views.
    maps: Vec<Vec<ViewMap>>,
    pub tuning: Tuning,
}

/// What some parts of a round found.
#[derive(Default, Serialize, Deserialize)]
struct Round {
    /// The choice is in two words, high first, as JSON has no larger numbers.
    best: Option<Best<[u64; 2]>>,
    pairs: u64,
    has_short_lists: bool,
}

impl Tally for Round {
    fn absorb(&mut self, later: Self) {
        self.best = self.best.max(later.best);
        self.pairs += later.pairs;
        self.has_short_lists |= later.has_short_lists;
    }

    fn is_decisive(&self) -> bool {
        self.has_short_lists
    }
}

impl ClassSearch {
    /// The search of a coset with two states, whose cells these classes share out. None if it is over a limit.
    pub fn new(coset: &Coset, classes: &[ClassCells]) -> Option<Self> {
        let dimension = coset.generators.len();
        let columns =
            (dimension <= MAX_DIMENSION && (2..=MAX_CLASSES).contains(&classes.len())).then(|| coset.columns(1))?;
        let classes: Option<Vec<_>> =
            classes.iter().map(|cells| Class::new(cells, &columns, dimension, MAX_RANK)).collect();
        let classes = classes?;
        Some(Self { maps: classes.iter().map(|_| Vec::new()).collect(), classes, dimension, tuning: Tuning::USUAL })
    }

    /// They must be a group.
    pub fn use_symmetries(&mut self, symmetries: &[Symmetry]) {
        let maps = |from| symmetries.iter().map(|symmetry| ViewMap::new(symmetry, &self.classes, from)).collect();
        self.maps = (0..self.classes.len()).map(maps).collect();
    }

    /// The order of the group that it uses.
    pub fn symmetries(&self) -> usize {
        self.maps[0].len().max(1)
    }

    /// About how many microseconds pass before the first round.
    pub fn listing_cost(&self) -> f64 {
        let cost = |class: &Class| {
            let sectors = (class.rank().saturating_sub(self.tuning.least_sector_bits) as f64).exp2();
            Walsh::cost(class.rank(), class.columns.len()) / sectors.min(self.symmetries() as f64)
        };
        LEAST_COST + self.classes.iter().map(cost).sum::<f64>()
    }

    /// About how many microseconds a random board takes. The best of its 2^d solutions has a view in each of the k
    /// classes that only one view in 2^(d / k) matches, and it takes d / rank classes to fix a choice.
    pub fn cost(&self) -> f64 {
        let dimension = self.dimension as f64;
        let pairs = (dimension - dimension.powi(2) / self.total_rank() as f64).exp2();
        self.listing_cost() + pairs / PAIRS_PER_MICROSECOND / self.symmetries() as f64
    }

    fn total_rank(&self) -> usize {
        self.classes.iter().map(Class::rank).sum()
    }

    /// Narrows a bracket until it is closed, the job stops, the lists would outgrow the memory, or a round would take
    /// over `most_cost` microseconds.
    pub fn narrow(&self, coset: &Coset, bracket: &mut Bracket, most_cost: f64, job: &mut Job) -> Result<(), Stopped> {
        let cells = coset.tables.iter().copied().map(i64::from).sum::<i64>();
        let step = 1 + u64::from(coset.keeps_parity());
        let deviation = (self.classes.iter().map(Class::variance).sum::<u64>() as f64).sqrt() / 2.0;
        let mut stride = ((STRIDE * deviation) as u64 / step).max(1) * step;
        let score_at = |clicks: u64| (cells - 2 * clicks as i64) as i32;
        let clicks_at = |score: i32| (cells - i64::from(score)).max(0) as u64 / 2;

        // On a random board, the rounds reach down to about the best 2^(2 rank / 3) / 15 views of each class. Longer
        // lists rule out more pairs, and one view in 2^12 takes little longer to list than the best one.
        let rank = self.total_rank() / self.classes.len();
        let longest = (self.tuning.most_listed / self.classes.len()).max(1);
        let mut length = longest.min(1 << (2 * rank / 3).saturating_sub(2).max(rank.saturating_sub(12)));
        let mut joiner = self.joiner(length, job)?;
        let mut pairs = 0;
        loop {
            bracket.lower = bracket.lower.max(clicks_at(joiner.ceiling()));
            if step > 1 {
                bracket.round_to_parity();
            }
            if bracket.is_closed() || (GROWTH * pairs) as f64 > most_cost * PAIRS_PER_MICROSECOND {
                return Ok(());
            }
            // Only a better solution than the best one matters. A last short round would cost as much as a whole one.
            let better = bracket.clicks - step;
            let allowed = bracket.lower + stride - step;
            let allowed = if allowed + stride / 2 >= better { better } else { allowed };
            let is_cheap = (GROWTH * pairs) as f64 <= SCORED_PER_MICROSECOND * self.listing_cost();
            let floor = score_at(if is_cheap { better } else { allowed });
            let name = format!("at most {allowed} clicks");
            let (round, complete) = self.round(&joiner, name, score_at(allowed), floor, GROWTH * pairs, job);
            if round.has_short_lists {
                if length < longest {
                    length = longest.min(8 * length);
                    drop(joiner);
                    joiner = self.joiner(length, job)?;
                } else if stride > step {
                    stride = (stride / 2 / step).max(1) * step;
                } else {
                    return Ok(());
                }
                continue;
            }
            if let Some(Best { score, choice: Reverse([high, low]) }) = round.best {
                let found = Bracket::of(coset, coset.shifts_of_bits(u128::from(high) << 64 | u128::from(low)));
                assert_eq!(found.clicks, clicks_at(score), "bug: the classes scored a solution wrongly");
                bracket.absorb(found);
            }
            if !complete {
                return Err(Stopped);
            }
            bracket.lower = bracket.clicks.min(allowed + step);
            pairs = round.pairs;
        }
    }

    fn joiner(&self, length: usize, job: &mut Job) -> Result<Joiner<'_>, Stopped> {
        let Self { classes, maps, tuning, .. } = self;
        let mut lists: Vec<ViewList> = Vec::new();
        for (index, class) in classes.iter().enumerate() {
            let to_here = |earlier: usize| Some((earlier, maps[earlier].iter().find(|map| map.to == index)?));
            lists.push(match (0..index).find_map(to_here) {
                Some((earlier, map)) => lists[earlier].image(map, class.rank()),
                None => {
                    let own_maps = maps[index].iter().filter(|map| map.to == index).collect();
                    let name = format!("listing class {} of {}", index + 1, classes.len());
                    let most_saved = (tuning.most_saved / classes.len()).max(1);
                    Lister::new(class, own_maps, tuning.least_sector_bits).list(name, length, most_saved, job)?
                }
            });
        }
        Ok(Joiner::new(classes, self.dimension, lists))
    }

    /// What one round finds, and whether it is complete. It is expected to take this many `pairs`.
    fn round(&self, joiner: &Joiner, name: String, goal: i32, floor: i32, pairs: u64, job: &mut Job) -> (Round, bool) {
        let short = || Round { has_short_lists: true, ..Round::default() };
        let is_least_image =
            |class: usize, view: u64| self.maps[class].iter().all(|map| (map.to, map.of(view)) >= (class, view));
        let first_classes =
            Vec::from_iter((0..self.classes.len()).filter(|&class| self.maps[class].iter().all(|map| map.to >= class)));
        // Each part takes every so many first views of one class, which evens out their work.
        let each = (pairs / self.tuning.pairs_per_part) as usize / first_classes.len() + 1;
        let cutoffs = Vec::from_iter(joiner.lists.iter().map(|list| list.cutoff));
        let split = format!("{cutoffs:?} {each} {}", self.symmetries());
        let stage = Stage { name, split, parts: (first_classes.len() * each) as u64, role: StageRole::Deciding };
        let floor = AtomicI32::new(floor);
        let learn = |known: &Round| _ = floor.fetch_max(known.best.map_or(i32::MIN, |best| best.score), Relaxed);
        let stop = job.stop;
        job.fold(&stage, learn, |part| {
            let class = first_classes[part as usize % first_classes.len()];
            let Some(count) = joiner.first_views(class, goal) else { return Ok(short()) };
            let indices = (part as usize / first_classes.len()..count).step_by(each);
            let indices = indices.filter(|&index| is_least_image(class, joiner.lists[class].entries[index].view));
            let mut search = BatchSearch::new(joiner, goal, &floor, stop);
            match search.start(class, &Vec::from_iter(indices)) {
                Err(Halt::Stopped) => Err(Stopped),
                Err(Halt::ShortLists) => Ok(short()),
                Ok(()) => {
                    let in_words = |Best { score, choice: Reverse(choice) }: Best<u128>| Best {
                        score,
                        choice: Reverse([(choice >> 64) as u64, choice as u64]),
                    };
                    Ok(Round { best: search.best.map(in_words), pairs: search.pairs, has_short_lists: false })
                }
            }
        })
    }
}
