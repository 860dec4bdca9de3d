//! Lists the best views of one class.

use super::class::Class;
use super::digits;
use super::walsh::Walsh;
use crate::core::{Job, Stage, StageRole, Stopped, Tally};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Four lists of this length stay within 1 GiB, with the copies that saving them makes.
pub(super) const MOST_LISTED: usize = 3 << 20;

#[derive(Clone, Copy)]
pub(super) struct ScoredView {
    pub view: u64,
    pub score: i32,
}

/// Every view whose score is above `cutoff`, best first.
pub(super) struct ViewList {
    pub cutoff: i32,
    pub entries: Vec<ScoredView>,
    /// Whether it holds every view.
    pub is_whole: bool,
    /// Whether a greater depth is pointless, as it would add few views or none.
    pub is_final: bool,
}

impl ViewList {
    /// Each step of `depth` lists about eight times as many, up to `most`.
    pub fn new(class: &Class, number: usize, depth: usize, most: usize, job: &mut Job) -> Result<Self, Stopped> {
        let dimension = class.dimension();
        let balances = &class.balances;
        // On a random board, the pairs reach down to about the best 2^(2 dimension / 3) / 15 views.
        let wanted_bits = (2 * dimension / 3).saturating_sub(2).min(most.ilog2() as usize) + 3 * depth;
        let floor = score_reached_by_one_in(dimension.saturating_sub(wanted_bits), balances);
        let capacity = most.min(2 << wanted_bits.min(32));
        let walsh = Walsh::new(&class.columns, dimension);
        let stage = Stage {
            name: format!("listing class {number} of 4"),
            split: format!("{floor} {capacity} {}", walsh.stage.split),
            parts: walsh.stage.parts,
            role: StageRole::Deciding,
        };
        let search = |part| {
            let mut found = ViewTally { floor, capacity, entries: Vec::new() };
            let rising = AtomicI32::new(floor);
            walsh.visit(balances, part, &rising, &mut |view, score| {
                found.entries.push(ScoredView { view, score });
                found.trim_if_overfull();
                rising.store(found.floor, Relaxed);
            });
            Ok(found)
        };
        let (mut found, true) = job.fold(&stage, |_| {}, search) else { return Err(Stopped) };
        found.trim();
        let mut entries = found.entries;
        entries.shrink_to_fit();
        entries.sort_unstable_by_key(|entry| (Reverse(entry.score), entry.view));
        let is_whole = entries.len() as u64 == 1 << dimension;
        Ok(Self {
            cutoff: entries.last().filter(|_| is_whole).map_or(found.floor, |last| last.score) - 1,
            is_final: is_whole || capacity == most && (found.floor > floor || entries.len() > most / 3),
            is_whole,
            entries,
        })
    }

    /// How far the best view is above the cutoff.
    pub fn best_excess(&self) -> i32 {
        self.entries.first().map_or(0, |entry| entry.score - self.cutoff)
    }

    /// How many views have at least this excess.
    pub fn count_from(&self, excess: i32) -> usize {
        self.entries.partition_point(|entry| entry.score - self.cutoff >= excess)
    }
}

/// A guess at the score that one view in 2^`bits` reaches. It takes the scores to be normal, with the balance at column
/// 0 for their mean and the squares of the others for their variance. A bad guess only costs time.
fn score_reached_by_one_in(bits: usize, balances: &[i32]) -> i32 {
    let magnitudes: i32 = balances[1..].iter().map(|balance| balance.abs()).sum();
    let variance: u64 = balances[1..].iter().map(|&balance| u64::from(balance.unsigned_abs()).pow(2)).sum();
    // A line through the squares of the normal distribution's quantiles.
    let hundredths = (129 * bits as u64).checked_sub(330);
    balances[0] + hundredths.map_or(-magnitudes, |hundredths| (variance * hundredths / 100).isqrt() as i32)
}

/// All the views in some parts that reach `floor`, which rises until they fit in `capacity`.
#[derive(Serialize, Deserialize)]
struct ViewTally {
    floor: i32,
    #[serde(rename = "room")]
    capacity: usize,
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    entries: Vec<ScoredView>,
}

impl Default for ViewTally {
    fn default() -> Self {
        Self { floor: i32::MIN, capacity: 0, entries: Vec::new() }
    }
}

impl ViewTally {
    fn trim_if_overfull(&mut self) {
        if self.entries.len() > self.capacity + self.capacity / 4 {
            self.trim();
        }
    }

    /// Equal scores stay or go together, so the last floor does not depend on the order in which views came.
    fn trim(&mut self) {
        if self.entries.len() > self.capacity {
            let first_over = self.entries.select_nth_unstable_by_key(self.capacity, |entry| Reverse(entry.score)).1;
            self.floor = self.floor.max(first_over.score + 1);
        }
        self.entries.retain(|entry| entry.score >= self.floor);
    }
}

impl Tally for ViewTally {
    fn absorb(&mut self, later: Self) {
        self.floor = self.floor.max(later.floor);
        self.capacity = later.capacity;
        self.entries.extend(later.entries);
        self.trim_if_overfull();
    }
}

/// A run keeps several copies of each saved list, so an entry takes only about six characters. The text starts with the
/// lowest score. Then, in order of view, each entry has the difference from the previous view, and its score minus the
/// lowest.
fn to_text<S: Serializer>(entries: &[ScoredView], serializer: S) -> Result<S::Ok, S::Error> {
    let mut entries = entries.to_vec();
    let mut text = String::new();
    let mut last_view = 0;
    entries.sort_unstable_by_key(|entry| entry.view);
    let lowest = entries.iter().map(|entry| entry.score).min().unwrap_or(0);
    digits::push(&mut text, lowest.cast_unsigned().into());
    for ScoredView { view, score } in entries {
        digits::push(&mut text, view - std::mem::replace(&mut last_view, view));
        digits::push(&mut text, score.abs_diff(lowest).into());
    }
    serializer.serialize_str(&text)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ScoredView>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let mut numbers = digits::numbers(&text);
    let mut view = 0u64;
    let lowest = numbers.next().unwrap_or(0) as i32;
    let entry = || {
        view = view.wrapping_add(numbers.next()?);
        Some(ScoredView { view, score: lowest.wrapping_add(numbers.next()? as i32) })
    };
    Ok(std::iter::from_fn(entry).collect())
}
