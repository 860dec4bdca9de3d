//! Writes stored answers as a table, in the order of the spec.

use super::manifest::Manifest;
use super::question::{Answer, Gaps};
use super::row::TABLE_FILE;
use super::run_dir::Journal;
use super::spec::{Spec, Study, Unit};
use super::store::Store;
use super::{format_1, manifest, run_dir};
use crate::core::Result;
use crate::formats::files::{self, cannot};
use rayon::prelude::*;
use std::path::Path;
use tempfile::NamedTempFile;

/// Answers of up to so many rows are read side by side, so many at a time.
const SMALL_ROWS: u64 = 100;
const UNITS_AT_ONCE: usize = 256;

/// How much of a spec a table holds.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Coverage {
    pub units: usize,
    pub units_done: usize,
    pub rows: u64,
    /// The rows before the first unit that is not answered.
    pub rows_before_gap: Option<u64>,
}

/// Writes the header and every known row, and hands each answer on.
pub(super) fn write(
    spec: &Spec,
    store: &Store,
    mut write: impl FnMut(&[u8]) -> Result<()>,
    mut each: impl FnMut(&Unit, Answer) -> Result<()>,
) -> Result<Coverage> {
    write(spec.header().as_bytes())?;
    let mut coverage = Coverage { units: spec.units.len(), ..Coverage::default() };
    let known = |unit: &Unit| match store.held(unit) {
        Some(held) => store.answer(held),
        None => Ok(store.relatives(unit).answer(unit, Gaps::Skip)?.unwrap_or_default()),
    };
    let is_small = |unit: &Unit| store.held(unit).is_some_and(|held| held.rows <= SMALL_ROWS);
    for batch in spec.units.chunk_by(|a, b| is_small(a) && is_small(b)).flat_map(|run| run.chunks(UNITS_AT_ONCE)) {
        for (unit, answer) in batch.iter().zip(batch.par_iter().map(known).collect::<Result<Vec<_>>>()?) {
            write(&spec.lines(unit, &answer.rows))?;
            coverage.rows += answer.rows.count;
            match store.held(unit) {
                Some(_) => coverage.units_done += 1,
                None => coverage.rows_before_gap = coverage.rows_before_gap.or(Some(coverage.rows)),
            }
            each(unit, answer)?;
        }
    }
    Ok(coverage)
}

/// The journals of a run whose table is still to come.
pub(crate) struct Unfinished<'a> {
    dir: &'a Path,
    journals: Vec<Journal>,
}

/// The rows of such a run so far.
pub(crate) struct Snapshot {
    pub file: NamedTempFile,
    pub coverage: Coverage,
    pub study: Study,
}

/// Whether the directory's table is known to be that of its journals.
pub(super) fn is_published(dir: &Path, journals: &[Journal], recorded: Option<&Manifest>) -> bool {
    let is_recorded = |fingerprint: &String| recorded.is_some_and(|recorded| recorded.fingerprint == *fingerprint);
    dir.join(TABLE_FILE).is_file()
        && journals
            .iter()
            .all(|Journal { header, .. }| header.began_as.iter().chain([&header.fingerprint]).any(is_recorded))
}

impl<'a> Unfinished<'a> {
    pub fn find(dir: &'a Path) -> Result<Option<Self>> {
        let (journals, recorded) = (run_dir::look_at(dir)?, manifest::recorded(dir)?);
        Ok((!journals.is_empty() && !is_published(dir, &journals, recorded.as_ref())).then_some(Self { dir, journals }))
    }

    /// It takes no lock, so the run may go on meanwhile.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let spec = recorded_spec(self.dir, &self.journals)?;
        let store = Store::open(&spec, self.dir, self.journals.iter().map(Journal::place))?;
        let (file, coverage) = files::scratch(|out, path| {
            write(&spec, &store, |bytes| out.write_all(bytes).map_err(cannot("write", path)), |_, _| Ok(()))
        })?;
        Ok(Snapshot { file, coverage, study: spec.study })
    }
}

/// The spec that a directory's journals were started with.
pub(super) fn recorded_spec(dir: &Path, journals: &[Journal]) -> Result<Spec> {
    let study = journals.iter().find_map(|journal| journal.header.study.clone());
    Spec::of(study.ok_or_else(|| format_1::needs_its_spec(dir))?, dir).map_err(|error| error.at(dir.display()))
}
