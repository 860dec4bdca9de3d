//! Lists the best views of one class.

use super::class::Class;
use super::digits;
use super::symmetry::ViewMap;
use crate::core::{Job, Stage, StageRole, Stopped, Tally};
use crate::lights_out::gf2::bits::odd_overlap;
use crate::lights_out::gf2::span::{LinearMap, Span, overlaps, subset_sum};
use crate::lights_out::minimal::walsh::Walsh;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// More bits would make the sectors too many to go through.
const MOST_SECTOR_BITS: usize = 16;

/// It is packed, as the lists take most of the memory.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct ScoredView {
    pub view: u64,
    pub score: i32,
}

/// Every view whose score is above `cutoff`, best first. A view's *excess* is its score minus the cutoff.
pub(super) struct ViewList {
    pub cutoff: i32,
    pub entries: Vec<ScoredView>,
    /// Whether it holds every view.
    pub is_whole: bool,
}

impl ViewList {
    fn new(mut entries: Vec<ScoredView>, floor: i32, rank: usize) -> Self {
        entries.sort_unstable_by_key(|entry| (Reverse(entry.score), entry.view));
        entries.dedup_by_key(|entry| entry.view);
        entries.shrink_to_fit();
        let is_whole = entries.len() as u64 == 1 << rank;
        Self { cutoff: entries.last().filter(|_| is_whole).map_or(floor, |last| last.score) - 1, is_whole, entries }
    }

    /// The list of the class that a symmetry takes this one to.
    pub fn image(&self, map: &ViewMap, rank: usize) -> Self {
        Self::new(self.entries.iter().map(|entry| entry.image(map)).collect(), self.cutoff + 1, rank)
    }

    /// The excess at an index. Past the end it is 0, which no unlisted view is above.
    #[inline]
    pub fn excess(&self, index: usize) -> i32 {
        self.entries.get(index).map_or(0, |entry| entry.score - self.cutoff)
    }

    /// How many views have at least this excess.
    pub fn count_from(&self, excess: i32) -> usize {
        self.entries.partition_point(|entry| entry.score - self.cutoff >= excess)
    }
}

impl ScoredView {
    fn image(self, map: &ViewMap) -> Self {
        Self { view: map.of(self.view), ..self }
    }
}

/// Goes through the views of a class in *sectors*. A sector has the views that agree on a few cells, which the
/// symmetries of the class take to each other. They then take sectors to sectors, and only the least of each sector's
/// images is searched.
pub(super) struct Lister<'a> {
    class: &'a Class,
    /// The symmetries that keep the class. There may be none.
    maps: Vec<&'a ViewMap>,
    sector_bits: usize,
    sectors: Vec<u64>,
    /// The columns in a basis that starts with those few cells.
    columns: Vec<u64>,
    /// Takes a sector, with a choice of the search in it for the higher bits, to its view.
    to_view: LinearMap,
    walsh: Walsh,
}

impl<'a> Lister<'a> {
    /// A sector keeps at least `least_bits` of the rank.
    pub fn new(class: &'a Class, maps: Vec<&'a ViewMap>, least_bits: usize) -> Self {
        let most_bits = class.rank().saturating_sub(least_bits).min(MOST_SECTOR_BITS);
        // Cells that no symmetry fixes leave the fewest sectors, so the largest orbits come first.
        let orbit = |&column: &u64| Vec::from_iter(maps.iter().map(|map| map.source_of(column)).unique());
        let mut span = Span::default();
        for orbit in class.columns.iter().map(orbit).sorted_by_key(|orbit| Reverse(orbit.len())) {
            let mut wider = span.clone();
            orbit.iter().for_each(|&column| _ = wider.insert(column));
            if orbit.len() > 1 && wider.basis.len() <= most_bits {
                span = wider;
            }
        }
        let fixed = span.basis.clone();
        let columns = Vec::from_iter(class.columns.iter().map(|&column| span.insert(column.into()) as u64));
        let sector_bits = fixed.len();
        let free_columns = Vec::from_iter(columns.iter().map(|column| column >> sector_bits));
        let walsh = Walsh::new(&free_columns, class.rank() - sector_bits);
        let duals = span.duals(class.rank());
        let (of_sector, of_rest) = duals.split_at(sector_bits);
        let of_rest = (0..of_rest.len()).map(|bit| subset_sum(of_rest, walsh.original_choice(1 << bit).into()));
        let to_view = LinearMap::new(&Vec::from_iter(of_sector.iter().copied().chain(of_rest)));
        let is_least = |&sector: &u64| {
            let view = to_view.of(sector.into()) as u64;
            maps.iter().all(|map| overlaps(&fixed, map.of(view).into()) >= u128::from(sector))
        };
        let sectors = (0..1 << sector_bits).filter(is_least).collect();
        Self { class, maps, sector_bits, sectors, columns, to_view, walsh }
    }

    /// Up to about `length` views, of which the search finds and saves at most `most_found`.
    pub fn list(&self, name: String, length: usize, most_found: usize, job: &mut Job) -> Result<ViewList, Stopped> {
        let Self { class, sector_bits, sectors, walsh, .. } = self;
        let capacity = ((length * sectors.len()) >> sector_bits).clamp(1, most_found);
        // The guess aims at twice as many, and the floor then rises, so that the lists come out about equally long.
        let floor = score_reached_by_one_in(class.rank().saturating_sub(length.ilog2() as usize + 1), class);
        let split = format!("{floor} {capacity} {sector_bits} {} {}", sectors.len(), walsh.stage.split);
        let stage = Stage { name, split, parts: sectors.len() as u64 * walsh.stage.parts, role: StageRole::Deciding };
        let search = |part| {
            let sector = sectors[(part / walsh.stage.parts) as usize];
            let in_sector =
                |(&column, &balance): (&u64, &i32)| if odd_overlap(column, sector) { -balance } else { balance };
            let balances = Vec::from_iter(self.columns.iter().zip(&class.balances).map(in_sector));
            let mut found = ViewTally { floor, capacity, entries: Vec::new() };
            let rising = AtomicI32::new(floor);
            walsh.search_part(&balances, part % walsh.stage.parts, &rising, &mut |rest, score| {
                let view = self.to_view.of((rest << sector_bits | sector).into()) as u64;
                found.entries.push(ScoredView { view, score });
                found.trim_if_overfull();
                rising.store(found.floor, Relaxed);
            });
            Ok(found)
        };
        let (mut found, true) = job.fold(&stage, |_| {}, search) else { return Err(Stopped) };
        found.trim();
        if *sector_bits > 0 {
            let images = |entry: &ScoredView| Vec::from_iter(self.maps.iter().map(|map| entry.image(map)));
            found.entries = found.entries.iter().flat_map(images).collect();
        }
        Ok(ViewList::new(found.entries, found.floor, class.rank()))
    }
}

/// A guess at the score that one view in 2^`bits` reaches, which takes the scores to be normal. A bad guess only costs
/// time.
fn score_reached_by_one_in(bits: usize, class: &Class) -> i32 {
    let magnitudes: i32 = class.balances.iter().map(|balance| balance.abs()).sum();
    // A line through the squares of the normal distribution's quantiles.
    let hundredths = (129 * bits as u64).checked_sub(330);
    hundredths.map_or(-magnitudes, |hundredths| (class.variance() * hundredths / 100).isqrt() as i32)
}

/// All the views in some parts that reach `floor`, which rises until they fit in `capacity`.
#[derive(Serialize, Deserialize)]
struct ViewTally {
    floor: i32,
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
