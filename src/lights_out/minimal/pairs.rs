//! Finds every choice whose score reaches a goal, from its two best classes.
//!
//! A score is the sum of four classes' scores, and the views of any two classes nearly fix the
//! choice. Each class has a list of its views above a cutoff. A view's *excess* is its score minus
//! the cutoff, so one that is not listed has none. The *need* is the goal minus the four cutoffs.
//!
//! Order a choice's four excesses e1 >= e2 >= e3 >= e4, with the lower class first in a tie. If they
//! reach the need, then e1 + 3 e2 does. And if the need is above every single excess, then e2 > 0,
//! so the first two views are both listed. So it is enough to try the pairs of listed views with
//! e1 >= e2 and e1 + 3 e2 >= need.
//!
//! Say each cutoff is 10, the best view scores 16 and the goal is 50. The need is 10, which is above
//! 6. A first view with excess 6 is paired with those from 2 to 6, one with 3 only with 3, and one
//! with 2 with none. For the pair (6, 3), two table lookups may then say that the other views have
//! at most 0 and 0. That makes 9, and the pair is dropped without being scored.

use super::list::ViewList;
use super::split::{Join, Split};
use crate::lights_out::gf2::span::overlaps;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Looking up a second view costs about as much as this many pairs.
const PAIRS_PER_SECOND_VIEW: u64 = 4;

pub(super) struct Pairing<'a> {
    split: &'a Split<'a>,
    pub lists: Vec<ViewList>,
    ceilings: Vec<Ceilings>,
    /// The sum of the cutoffs.
    base: i32,
}

/// Some second views of one join, to pair with every first view that is good enough.
pub(super) struct Part {
    join: usize,
    seconds: Range<usize>,
}

/// An upper bound on the excess of a view, indexed by its low bits. It is rounded up to a byte, to stay in the cache.
struct Ceilings {
    steps: Vec<u8>,
    step: i32,
}

impl Ceilings {
    fn new(list: &ViewList, dimension: usize) -> Self {
        let slots = (2 * list.entries.len()).next_power_of_two().max(1 << 14).min(1 << dimension.min(32));
        let (mut steps, step) = (vec![0; slots], list.best_excess() / i32::from(u8::MAX) + 1);
        // The best view of a slot comes last.
        for entry in list.entries.iter().rev() {
            steps[entry.view as usize & (slots - 1)] = ((entry.score - list.cutoff + step - 1) / step) as u8;
        }
        Self { steps, step }
    }

    #[inline]
    fn of(&self, view: u32) -> i32 {
        i32::from(self.steps[view as usize & (self.steps.len() - 1)]) * self.step
    }
}

impl<'a> Pairing<'a> {
    /// `lists` has one list for each class.
    pub fn new(split: &'a Split, lists: Vec<ViewList>) -> Self {
        let ceilings = lists.iter().zip(split.classes).map(|(list, class)| Ceilings::new(list, class.dimension()));
        Self { ceilings: ceilings.collect(), base: lists.iter().map(|list| list.cutoff).sum(), split, lists }
    }

    /// Every choice from this score up has two listed views.
    pub fn lowest_goal(&self) -> i32 {
        if self.lists.iter().all(|list| list.is_whole) {
            return self.base;
        }
        self.base + self.lists.iter().map(ViewList::best_excess).fold(0, i32::max) + 1
    }

    /// No choice beats the best of every class.
    pub fn ceiling(&self) -> i32 {
        self.base + self.lists.iter().map(ViewList::best_excess).sum::<i32>()
    }

    /// How many first views go with a second one of this excess.
    fn firsts(&self, join: &Join, excess: i32, goal: i32) -> usize {
        let ahead = excess + i32::from(join.first > join.second);
        self.lists[join.first].count_from(ahead.max(goal - self.base - 3 * excess))
    }

    /// The runs of equally good second views that have some first view to pair with, each with the work for each view.
    fn runs(&self, join: &Join, goal: i32) -> impl Iterator<Item = (Range<usize>, u64)> {
        let list = &self.lists[join.second];
        let run_from = |start: usize| {
            let excess = list.entries.get(start)?.score - list.cutoff;
            Some((start..list.count_from(excess), excess))
        };
        let runs = std::iter::successors(run_from(0), move |(run, _)| run_from(run.end));
        let with_firsts = runs.map(move |(run, excess)| (run, self.firsts(join, excess, goal) as u64));
        let work = |firsts| (firsts + PAIRS_PER_SECOND_VIEW) * join.open.len() as u64;
        with_firsts.filter(|run| run.1 > 0).map(move |(run, firsts)| (run, work(firsts)))
    }

    /// About how many pairs a goal takes.
    pub fn work(&self, goal: i32) -> u64 {
        let runs = self.split.joins.iter().flat_map(|join| self.runs(join, goal));
        runs.map(|(run, each)| run.len() as u64 * each).sum()
    }

    pub fn parts(&self, goal: i32, pairs_per_part: u64) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for (index, join) in self.split.joins.iter().enumerate() {
            let mut budget = 0;
            for (mut run, each) in self.runs(join, goal) {
                while !run.is_empty() {
                    if budget < each {
                        parts.push(Part { join: index, seconds: run.start..run.start });
                        budget = pairs_per_part.max(each);
                    }
                    let taken = (budget / each).min(run.len() as u64);
                    budget -= taken * each;
                    run.start += taken as usize;
                    parts.last_mut().expect("only a part has a budget").seconds.end = run.start;
                }
            }
        }
        parts
    }

    /// Visits, once each, the choices of one part that reach `floor`, and some that come close.
    pub fn visit(&self, part: &Part, floor: &AtomicI32, visit: &mut dyn FnMut(u128, i32)) {
        let join = &self.split.joins[part.join];
        let (firsts, seconds) = (&self.lists[join.first], &self.lists[join.second]);
        let [third, fourth] = join.others.map(|class| &self.ceilings[class]);
        let low_bits = |views: u128| [views as u32, (views >> 64) as u32];
        let (mut lifted, mut scratch) = (Vec::new(), Vec::new());
        for second in &seconds.entries[part.seconds.clone()] {
            let excess = second.score - seconds.cutoff;
            let goal = floor.load(Relaxed);
            let count = self.firsts(join, excess, goal);
            lifted.extend(
                firsts.entries[lifted.len().min(count)..count]
                    .iter()
                    .map(|first| (first.score - firsts.cutoff, low_bits(join.lifts[0].other_views.of(first.view)))),
            );
            let second_views = join.lifts[1].other_views.of(second.view);
            let need = goal - self.base - excess;
            for &(open, open_views) in &join.open {
                let shift = low_bits(second_views ^ open_views);
                // The other two come after the second, so neither has a larger excess.
                let may_reach = |&(first_excess, views): &(i32, [u32; 2])| {
                    first_excess
                        + third.of(views[0] ^ shift[0]).min(excess)
                        + fourth.of(views[1] ^ shift[1]).min(excess)
                        >= need
                };
                let mut next = 0;
                while let Some(skipped) = lifted[next..count].iter().position(may_reach) {
                    let first = &firsts.entries[next + skipped];
                    next += skipped + 1;
                    let views = join.lifts[0].other_views.of(first.view) ^ second_views ^ open_views;
                    let Some(rest) = self.score_of_others(join, views, excess, &mut scratch) else { continue };
                    let choice = join.lifts[0].choice.of(first.view) ^ join.lifts[1].choice.of(second.view) ^ open;
                    if overlaps(&self.split.classes[join.second].basis, choice) == u128::from(second.view) {
                        visit(choice, first.score + second.score + rest);
                    }
                }
            }
        }
    }

    /// The score of the other two classes. None if one of them ranks before the second class, as the choice then
    /// belongs to another pair.
    fn score_of_others(&self, join: &Join, views: u128, second_excess: i32, scratch: &mut Vec<u64>) -> Option<i32> {
        let score = |(class, view): (usize, u64)| {
            let score = self.split.scorers[class].score(view, scratch);
            ((score - self.lists[class].cutoff, Reverse(class)) < (second_excess, Reverse(join.second)))
                .then_some(score)
        };
        join.others.into_iter().zip([views as u64, (views >> 64) as u64]).map(score).sum()
    }
}
