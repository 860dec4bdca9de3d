//! The lists of all the classes, with the tables that every thread of a round shares.

use super::ceilings::{Bitmaps, Ceilings};
use super::class::Class;
use super::join::Join;
use super::list::ViewList;
use super::scorer::Scorer;
use std::sync::OnceLock;

/// The log2 of the most slots in the first table that a view is looked up in, and in the second.
const FIRST_TABLE_BITS: usize = 22;
const SECOND_TABLE_BITS: usize = 24;

pub(super) struct Joiner<'a> {
    pub classes: &'a [Class],
    dimension: usize,
    pub lists: Vec<ViewList>,
    pub scorers: Vec<Scorer>,
    pub bitmaps: Vec<Bitmaps>,
    /// For each class, by the low bits of a view and by a hash of it.
    pub ceilings: Vec<[Ceilings; 2]>,
    /// For each set of settled classes and each new one.
    joins: Vec<OnceLock<Join>>,
}

pub(super) fn hash(view: u64) -> u64 {
    view.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32
}

impl<'a> Joiner<'a> {
    pub fn new(classes: &'a [Class], dimension: usize, lists: Vec<ViewList>) -> Self {
        let ceilings = |(list, class): (&ViewList, &Class)| {
            let length = list.entries.len();
            let bits = (length.max(1).ilog2() as usize + 3).max(12);
            [
                Ceilings::new(list, length, bits.min(FIRST_TABLE_BITS).min(class.rank()), |view| view),
                Ceilings::new(list, length, bits.min(SECOND_TABLE_BITS), hash),
            ]
        };
        Self {
            ceilings: lists.iter().zip(classes).map(ceilings).collect(),
            bitmaps: lists.iter().map(Bitmaps::new).collect(),
            scorers: classes.iter().map(Scorer::new).collect(),
            joins: (0..classes.len() << classes.len()).map(|_| OnceLock::new()).collect(),
            classes,
            dimension,
            lists,
        }
    }

    pub fn join(&self, settled: usize, new: usize) -> &Join {
        self.joins[settled * self.classes.len() + new]
            .get_or_init(|| Join::new(self.classes, settled, new, self.dimension))
    }

    /// No choice beats the best of every class.
    pub fn ceiling(&self) -> i32 {
        self.lists.iter().map(|list| list.cutoff + list.excess(0)).sum()
    }

    pub fn need(&self, goal: i32) -> i32 {
        goal - self.lists.iter().map(|list| list.cutoff).sum::<i32>()
    }

    /// How many views of a class may be the first of a choice that reaches a goal. None if an unlisted one may.
    pub fn first_views(&self, class: usize, goal: i32) -> Option<usize> {
        let caps = Vec::from_iter(self.lists.iter().map(|list| list.excess(0)).enumerate());
        let least = least_excess(class, &caps, self.need(goal));
        (least > 0 || self.lists[class].is_whole).then(|| self.lists[class].count_from(least))
    }
}

/// The least excess that a class can have, if it is the best of some classes that meet a need together. `caps` has
/// each of those with the most that it can give. The result is above the class's own cap if they cannot.
pub(super) fn least_excess(class: usize, caps: &[(usize, i32)], need: i32) -> i32 {
    let mut excess = need.div_euclid(caps.len() as i32);
    loop {
        let (mut missing, mut rising) = (need, 0);
        for &(other, cap) in caps {
            let most = excess - i32::from(other < class);
            let is_rising = most < cap || other == class;
            missing -= if is_rising { most } else { cap };
            rising += u32::from(is_rising);
        }
        if missing <= 0 {
            return excess;
        }
        excess += (missing as u32).div_ceil(rising) as i32;
    }
}
