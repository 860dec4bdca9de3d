//! Everything that the journals of a run directory know, by question. Rows stay on disk.

use super::journal::{Answered, Entry, Reader, Record};
use super::key::Key;
use super::kind::Kind;
use super::manifest::Process;
use super::migrate::with_gained_cells;
use super::plan::Duty;
use super::question::{Gaps, UnitAnswer};
use super::run_dir::{Journal, kept_journals, migration_of, state_path};
use super::saved::{Reached, Saved, SplitPiece, read_states};
use super::shard::Shard;
use super::spec::{Spec, Unit};
use crate::core::{Result, failed};
use serde_json::json;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Store {
    /// The spec's, in seconds. It tells which open answers are good enough.
    time_limit: Option<f64>,
    /// Whether the shards' own journals may answer other questions than the spec's, as the kept ones do.
    has_other_units: bool,
    pub logs: Vec<JournalIndex>,
    answers: HashMap<Key, StoredAnswer>,
    topics: HashMap<Key, Vec<(RangeInclusive<u64>, RecordAt)>>,
    pieces: HashMap<Key, Vec<SplitPiece>>,
}

/// What has been read of one journal.
#[derive(Default)]
pub(super) struct JournalIndex {
    path: PathBuf,
    /// None for a journal that is kept from an earlier spec.
    pub shard: Option<Shard>,
    /// The bytes that are whole records.
    pub length: u64,
    /// Each process, with the seconds that it is known to have worked.
    pub processes: Vec<(Process, f64)>,
    /// Whether the last of them did all that the shard had to.
    pub is_finished: bool,
    pub reached: HashMap<Key, Reached>,
}

/// An index into the logs, and where a record starts.
#[derive(Clone, Copy)]
struct RecordAt(usize, u64);

pub(super) struct StoredAnswer {
    /// None for an answer whose rows are all among those of other units.
    place: Option<RecordAt>,
    pub is_open: bool,
    time_limit: Option<f64>,
    pub rows: u64,
    pub seconds: f64,
}

/// Stored answers that a unit may draw on.
pub(super) struct Relatives(Vec<(PathBuf, u64)>);

impl Store {
    pub fn new(spec: &Spec) -> Self {
        let time_limit = spec.time_limit.map(|limit| limit.as_secs_f64());
        Self { time_limit, ..Self::default() }
    }

    /// What earlier specs left in a run directory, and what these journals of its shards hold.
    pub fn open(spec: &Spec, dir: &Path, journals: &[Journal]) -> Result<Self> {
        let has_other_units = migration_of(journals).is_some_and(|migrated| migrated.has_other_units);
        let mut store = Self { has_other_units, ..Self::new(spec) };
        kept_journals(dir)?.iter().try_for_each(|path| store.follow(path, None))?;
        journals.iter().try_for_each(|journal| store.follow(&journal.path, Some(journal.header.shard)))?;
        for unit in spec.units.iter().take_while(|_| has_other_units) {
            if store.stored(unit).is_none()
                && let Some(UnitAnswer { rows, has_gaps: false, .. }) =
                    store.relatives(unit).answer(unit, Gaps::Skip)?
            {
                let answer =
                    StoredAnswer { place: None, is_open: false, time_limit: None, rows: rows.count, seconds: 0.0 };
                store.answers.insert(unit.key, answer);
            }
        }
        Ok(store)
    }

    /// Reads what is new in a journal. One that has no header yet, or has not been migrated, is left for later.
    pub fn follow(&mut self, path: &Path, shard: Option<Shard>) -> Result<()> {
        let known = self.logs.iter().position(|log| log.shard == shard && log.path == path);
        let mut reader = Reader::open(path, known.map_or(0, |log| self.logs[log].length))?;
        let log = known.unwrap_or(self.logs.len());
        if known.is_none() {
            if reader.header()?.is_none_or(|header| header.source.is_none()) {
                return Ok(());
            }
            self.logs.push(JournalIndex { path: path.into(), shard, length: reader.offset, ..JournalIndex::default() });
        }
        while let Some((record, _)) = reader.next()? {
            self.learn(RecordAt(log, self.logs[log].length), record);
            self.logs[log].length = reader.offset;
        }
        for state in if known.is_none() { read_states(&state_path(path)) } else { Vec::new() } {
            self.learn(RecordAt(log, 0), Record { at: state.at, entry: Entry::Saved(state.saved) });
        }
        Ok(())
    }

    fn learn(&mut self, place: RecordAt, Record { at, entry }: Record) {
        let log = &mut self.logs[place.0];
        if let (Some((_, seconds)), false) = (log.processes.last_mut(), matches!(entry, Entry::Started(_))) {
            *seconds = at.max(*seconds);
        }
        match entry {
            Entry::Started(process) => {
                log.processes.push((process, 0.0));
                log.is_finished = false;
            }
            Entry::Ended(is_finished) => log.is_finished = is_finished,
            Entry::Saved(saved) => self.learn_saved(place.0, saved),
            Entry::Answered(answered) => self.learn_answer(place, answered),
        }
    }

    fn learn_saved(&mut self, log: usize, saved: Saved) {
        if saved.is_usable() && self.answers.get(&saved.key).is_none_or(|stored| stored.is_open) {
            let reached = self.logs[log].reached.entry(saved.key).or_default();
            if saved.reached.seconds >= reached.seconds {
                *reached = saved.reached.clone();
            }
            self.pieces.entry(saved.key).or_default().extend(saved.into_pieces());
        }
    }

    fn learn_answer(&mut self, place: RecordAt, answered: Answered) {
        let Answered { key, topic, is_open, time_limit, seconds, rows, .. } = answered;
        // A search without a limit is not the longest one: the largest boards are tried only under a limit.
        let had_time_enough = time_limit.is_some() == self.time_limit.is_some() && time_limit >= self.time_limit;
        let has_better = |stored: &StoredAnswer| is_open && (!stored.is_open || stored.time_limit > time_limit);
        if is_open && !had_time_enough || self.answers.get(&key).is_some_and(has_better) {
            return;
        }
        if !is_open {
            self.pieces.remove(&key);
            if let Some(topic) = topic.filter(|_| self.has_other_units || self.logs[place.0].shard.is_none()) {
                self.topics.entry(topic.key).or_default().push((topic.span, place));
            }
        }
        self.answers.insert(key, StoredAnswer { place: Some(place), is_open, time_limit, rows, seconds });
    }

    pub fn stored(&self, unit: &Unit) -> Option<&StoredAnswer> {
        self.answers.get(&unit.key)
    }

    /// Whether a unit is answered, or the shard has finished and leaves the rest of it to `merge`.
    pub fn has_done(&self, duty: Duty, shard: Shard) -> bool {
        let may_leave_some = duty.is_split || self.has_other_units;
        self.stored(duty.unit).is_some() || may_leave_some && self.log(shard).is_some_and(|log| log.is_finished)
    }

    /// The time that went into a unit's answer, summed over the shards that shared in it.
    pub fn seconds(&self, unit: &Unit) -> Option<f64> {
        let StoredAnswer { place, seconds, .. } = *self.stored(unit)?;
        let own = place?.0;
        let sharers = self
            .logs
            .iter()
            .enumerate()
            .filter(|&(index, log)| index != own && log.shard.is_some() && self.logs[own].shard.is_some());
        Some(seconds + sharers.filter_map(|(_, log)| log.reached.get(&unit.key)).map(|at| at.seconds).sum::<f64>())
    }

    /// Whether the answer was found under today's spec.
    pub fn is_new(&self, stored: &StoredAnswer) -> bool {
        stored.place.is_some_and(|place| self.logs[place.0].shard.is_some())
    }

    /// All the rows of a unit that are known.
    pub fn answer(&self, unit: &Unit) -> Result<UnitAnswer> {
        match self.stored(unit).and_then(|stored| stored.place) {
            Some(RecordAt(log, offset)) => Ok(read_answer(unit.kind, &self.logs[log].path, offset)?.1),
            None => Ok(self.relatives(unit).answer(unit, Gaps::Skip)?.unwrap_or_default()),
        }
    }

    pub fn relatives(&self, unit: &Unit) -> Relatives {
        let topic = (!self.topics.is_empty()).then(|| unit.topic()).flatten();
        let of_topic = topic.iter().flat_map(|topic| {
            let meets =
                |span: &RangeInclusive<u64>| span.start() <= topic.span.end() && topic.span.start() <= span.end();
            self.topics.get(&topic.key).into_iter().flatten().filter(move |(span, _)| meets(span))
        });
        Relatives(of_topic.map(|&(_, RecordAt(log, offset))| (self.logs[log].path.clone(), offset)).collect())
    }

    /// In the order that they were learnt.
    pub fn pieces(&self, unit: &Unit) -> &[SplitPiece] {
        self.pieces.get(&unit.key).map_or(&[], Vec::as_slice)
    }

    /// How far a shard has got in a unit, under this spec or an earlier one.
    pub fn reached(&self, unit: &Unit, shard: Shard) -> Option<&Reached> {
        let logs = self.logs.iter().filter(|log| log.shard.is_none_or(|own| own == shard));
        logs.filter_map(|log| log.reached.get(&unit.key)).max_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    pub fn log(&self, shard: Shard) -> Option<&JournalIndex> {
        self.logs.iter().find(|log| log.shard == Some(shard))
    }
}

impl Relatives {
    pub fn answer(&self, unit: &Unit, gaps: Gaps) -> Result<Option<UnitAnswer>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let read = |(path, offset): &(PathBuf, u64)| {
            read_answer(unit.kind, path, *offset).map(|(question, answer)| (json!(question), answer))
        };
        unit.question.reuse(&mut self.0.iter().map(read), gaps)
    }
}

fn read_answer(kind: &'static Kind, path: &Path, offset: u64) -> Result<(Box<RawValue>, UnitAnswer)> {
    let mut reader = Reader::open(path, offset)?;
    let found = match reader.next()? {
        Some((Record { entry: Entry::Answered(answered), .. }, _)) => answered.with_rows(reader.into_rows()),
        _ => None,
    };
    let (question, answer) = found.ok_or_else(|| failed!("{} changed while it was being read", path.display()))?;
    let rows = with_gained_cells(kind, &question, answer.rows)?;
    Ok((question, UnitAnswer { rows, ..answer }))
}
