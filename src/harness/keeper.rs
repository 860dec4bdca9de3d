//! Keeps the pieces of one unit's search, and shares its parts with other shards.
//!
//! Each stage is cut into *slices*, many for each shard. Where the search needs no stage's
//! result to go on, the slices are dealt out in advance, and shards need not meet. But no shard can
//! know that 15 blocks must be searched until all of 14 have failed. Such a stage is finished
//! together: each shard claims the first free slices, by locking files, until none is left.

use super::journal::Entry;
use super::key::Key;
use super::lock::Lock;
use super::plan::Duty;
use super::run_dir::claims_dir;
use super::saved::{Reached, Saved, SplitPiece, split_of};
use super::shard::Shard;
use super::spec::Unit;
use super::worker::Worker;
use crate::core::{Assignment, Keeper, Piece, Position, Result, Stage, StageRole, lock};
use crate::formats::files;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Dealt slices must be many, so that uneven ones average out. Claims cost more, and even out by themselves.
const DEALT_PER_SHARD: u64 = 1024;
const CLAIMED_PER_SHARD: u64 = 64;
/// Every shard reads every other's pieces, so this bounds their memory.
const MOST_DEALT: u64 = 1 << 16;
/// A shard takes slices until each of its other threads has this many parts.
const PARTS_PER_THREAD: u64 = 8;
/// A shard looks at what the others have found after this many dealt slices.
const DEALT_AT_ONCE: usize = 8;
/// The wait for another shard's slice doubles from the first of these to the second.
const WAITS: (Duration, Duration) = (Duration::from_millis(2), Duration::from_millis(500));
/// Work that took this long is flushed at once, so that shards on other nodes see it.
const WORTH_A_SYNC: Duration = Duration::from_secs(1);
/// Showing takes a lock that every thread shares.
const SHOW_EVERY: Duration = Duration::from_millis(50);

/// This shard's part in a unit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Share {
    /// All of it, unseen by others.
    Alone,
    /// All of it, but others may claim slices.
    Owner,
    /// Whatever slices the owner has not claimed.
    Helper,
    /// Its slices of a unit that is split among all shards.
    Dealt,
}

pub(super) struct UnitKeeper<'a> {
    worker: &'a Worker<'a>,
    unit: &'a Unit,
    duty: Option<Duty<'a>>,
    share: Share,
    label: String,
    reached: Reached,
    started: Instant,
    seconds_before: f64,
    last_saved: Instant,
    last_shown: Instant,
    /// The pieces that the journal does not have.
    unrecorded: Vec<SplitPiece>,
    /// The split of the current stage, and how many of the store's pieces it has been shown.
    shown: Option<(Key, usize)>,
    unsynced_since: Instant,
    claims: Vec<SliceClaim>,
    wait: Duration,
    /// Whether some part was left to other shards, so that the search's result is not the answer.
    pub has_left_parts: bool,
}

/// The right to search one slice. A dead process loses it with its lock.
struct SliceClaim {
    path: PathBuf,
    _lock: Lock,
}

impl Drop for SliceClaim {
    fn drop(&mut self) {
        // At worst a slice is searched twice.
        let _ = fs::remove_file(&self.path);
    }
}

impl<'a> UnitKeeper<'a> {
    pub fn new(worker: &'a Worker, unit: &'a Unit, duty: Option<Duty<'a>>, share: Share) -> Self {
        let before = lock(&worker.store).reached(unit, worker.runner.shard).cloned().unwrap_or_default();
        let label = worker.runner.spec.label(unit);
        let now = Instant::now();
        Self {
            worker,
            unit,
            duty,
            share,
            seconds_before: before.seconds,
            reached: Reached { position: label.clone(), ..before },
            label,
            started: now,
            last_saved: now,
            last_shown: now,
            unrecorded: Vec::new(),
            shown: None,
            unsynced_since: now,
            claims: Vec::new(),
            wait: WAITS.0,
            has_left_parts: false,
        }
    }

    /// The time spent on the unit, by this process and earlier ones.
    pub fn seconds(&self) -> f64 {
        self.seconds_before + self.started.elapsed().as_secs_f64()
    }

    pub fn show(&self, is_finished: bool) {
        self.worker.show(self.duty, &self.reached, is_finished);
    }

    fn saved(&self, pieces: Vec<SplitPiece>) -> Saved {
        Saved::new(self.unit.key, Reached { seconds: self.seconds(), ..self.reached.clone() }, pieces)
    }

    /// Writes the pieces so far, with the current one, to the `.state` file.
    pub fn save_state(&mut self, current: Option<SplitPiece>) -> Result<()> {
        let pieces: Vec<_> = self.unrecorded.iter().cloned().chain(current).collect();
        let outcome = if pieces.is_empty() { Ok(()) } else { self.worker.save_state(self.saved(pieces)) };
        self.last_saved = Instant::now();
        outcome
    }

    /// Moves the pieces so far to the journal, where other shards and later specs find them.
    pub fn record(&mut self) -> Result<()> {
        let pieces = std::mem::take(&mut self.unrecorded);
        self.worker.record(Entry::Saved(self.saved(pieces)), &[])?;
        self.worker.drop_state(self.unit.key);
        Ok(())
    }

    fn is_answered(&self) -> bool {
        lock(&self.worker.store).stored(self.unit).is_some()
    }

    /// Whether a piece that the search has not seen lies in this slice.
    fn is_overtaken(&self, slice: &Range<u64>) -> bool {
        let (store, Some((split, shown))) = (lock(&self.worker.store), self.shown) else { return false };
        let mut news = store.pieces(self.unit).iter().skip(shown).filter(|known| known.split == split);
        news.any(|SplitPiece { piece, .. }| piece.first_part < slice.end && slice.start < piece.next_part)
    }

    fn try_claim(&self, split: Key, slice: u64) -> Result<Option<SliceClaim>> {
        let path = claims_dir(self.worker.runner.dir).join(format!("{}-{split}-{slice}", self.unit.key));
        files::create_dir(files::parent(&path))?;
        Ok(Lock::take(&path)?.map(|lock| SliceClaim { path, _lock: lock }))
    }

    /// The first free slices.
    fn claim(&mut self, stage: &Stage, gaps: &[Range<u64>]) -> Result<Assignment> {
        let split = split_of(stage);
        let mut taken = Vec::new();
        for (number, slice) in slices(gaps, stage.parts, CLAIMED_PER_SHARD * self.worker.runner.shard.of as u64) {
            let Some(claim) = self.try_claim(split, number)? else { continue };
            self.claims.push(claim);
            taken.push(slice);
            if fills_the_threads(&taken) || taken.len() as u64 >= CLAIMED_PER_SHARD {
                break;
            }
        }
        if taken.is_empty() {
            std::thread::sleep(self.wait);
        }
        self.wait = if taken.is_empty() { (2 * self.wait).min(WAITS.1) } else { WAITS.0 };
        // A slice may be free because another shard has just finished it.
        self.worker.refresh()?;
        taken.retain(|slice| !self.is_overtaken(slice));
        Ok(if taken.is_empty() || self.is_answered() { Assignment::AskAgain } else { Assignment::Search(taken) })
    }

    /// The next of this shard's own slices, if any is left.
    fn deal(&mut self, stage: &Stage, gaps: &[Range<u64>]) -> Option<Assignment> {
        let shard = self.worker.runner.shard;
        let mut taken = Vec::new();
        let count = (DEALT_PER_SHARD * shard.of as u64).min(MOST_DEALT);
        let own =
            || slices(gaps, stage.parts, count).filter(|&(number, _)| is_dealt_to(shard, number)).map(|own| own.1);
        for slice in own() {
            taken.push(slice);
            if fills_the_threads(&taken) && taken.len() >= DEALT_AT_ONCE {
                break;
            }
        }
        if stage.role == StageRole::Only {
            let left: u64 = own().map(|slice| slice.end - slice.start).sum();
            self.reached.fraction = (1.0 - left as f64 * shard.of as f64 / stage.parts as f64).max(0.0);
            // What another shard has found may prune this one's search.
            self.worker.check(self.worker.refresh());
        }
        (!taken.is_empty()).then_some(Assignment::Search(taken))
    }
}

impl Keeper for UnitKeeper<'_> {
    fn news(&mut self, stage: &Stage) -> Vec<Piece> {
        let split = split_of(stage);
        let store = lock(&self.worker.store);
        let pieces = store.pieces(self.unit);
        let shown =
            self.shown.replace((split, pieces.len())).filter(|shown| shown.0 == split).map_or(0, |shown| shown.1);
        pieces.iter().skip(shown).filter(|known| known.split == split).map(|known| known.piece.clone()).collect()
    }

    fn assign(&mut self, stage: &Stage, gaps: &[Range<u64>]) -> Assignment {
        self.unsynced_since = Instant::now();
        self.claims.clear();
        let assignment = match self.share {
            Share::Alone => Some(Assignment::Search(gaps.into())),
            _ if self.is_answered() => None,
            Share::Dealt if stage.role != StageRole::Deciding => self.deal(stage, gaps),
            _ => self.worker.check(self.claim(stage, gaps)),
        };
        self.has_left_parts |= assignment.is_none();
        assignment.unwrap_or(Assignment::Leave)
    }

    fn advance(&mut self, at: Position, piece: &dyn Fn() -> Piece) {
        let is_measured = at.stage.role == StageRole::Only && self.share != Share::Dealt;
        let fraction = if is_measured { at.fraction() } else { self.reached.fraction };
        self.reached = Reached { position: format!("{}, {at}", self.label), fraction, seconds: self.seconds() };
        if self.last_shown.elapsed() >= SHOW_EVERY {
            self.show(false);
            self.last_shown = Instant::now();
        }
        if self.last_saved.elapsed() >= self.worker.runner.checkpoint_every {
            let saved = self.save_state(Some(SplitPiece { split: split_of(at.stage), piece: piece() }));
            self.worker.check(saved);
        }
    }

    fn keep(&mut self, stage: &Stage, piece: &dyn Fn() -> Piece) {
        self.unrecorded.push(SplitPiece { split: split_of(stage), piece: piece() });
        if self.share != Share::Alone {
            self.worker.check(self.record());
            if self.unsynced_since.elapsed() >= WORTH_A_SYNC {
                self.worker.check(self.worker.sync());
                self.unsynced_since = Instant::now();
            }
        }
    }
}

/// The gaps of a stage that is cut into about `count` slices, each with the number of the slice that it lies in.
fn slices(gaps: &[Range<u64>], parts: u64, count: u64) -> impl Iterator<Item = (u64, Range<u64>)> {
    let width = parts.div_ceil(count);
    gaps.iter().flat_map(move |gap| {
        let within = move |number: u64| gap.start.max(number * width)..gap.end.min((number + 1).saturating_mul(width));
        (gap.start / width..gap.end.div_ceil(width)).map(move |number| (number, within(number)))
    })
}

fn fills_the_threads(slices: &[Range<u64>]) -> bool {
    let parts: u64 = slices.iter().map(|slice| slice.end - slice.start).sum();
    parts > PARTS_PER_THREAD * (rayon::current_num_threads() as u64 - 1)
}

/// Steps of the golden ratio round the shards. Plain turns would not do, as the cost of a part follows the
/// digits of its number.
fn is_dealt_to(shard: Shard, slice: u64) -> bool {
    let place = u128::from(slice.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (place * shard.of as u128) >> 64 == shard.number as u128 - 1
}

/// Hands a search the pieces that the shards have left, and lets it search nothing.
pub(super) struct Replay<'a> {
    pub pieces: &'a [SplitPiece],
    pub has_left_parts: bool,
}

impl Keeper for Replay<'_> {
    fn news(&mut self, stage: &Stage) -> Vec<Piece> {
        let split = split_of(stage);
        self.pieces.iter().filter(|known| known.split == split).map(|known| known.piece.clone()).collect()
    }

    fn assign(&mut self, _: &Stage, _: &[Range<u64>]) -> Assignment {
        self.has_left_parts = true;
        Assignment::Leave
    }
}
