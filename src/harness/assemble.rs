//! Writes stored answers as a table, in the order of the spec.

use super::migrate::RunView;
use super::question::UnitAnswer;
use super::spec::{Spec, SpecSource, Unit};
use super::store::Store;
use crate::core::Result;
use crate::formats::files::{self, cannot};
use rayon::prelude::*;
use std::path::Path;
use tempfile::NamedTempFile;

/// Small answers are read in parallel, in batches.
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
    mut each: impl FnMut(&Unit, UnitAnswer) -> Result<()>,
) -> Result<Coverage> {
    write(spec.header().as_bytes())?;
    let mut coverage = Coverage { units: spec.units.len(), ..Coverage::default() };
    let is_small = |unit: &Unit| store.stored(unit).is_some_and(|stored| stored.rows <= SMALL_ROWS);
    for batch in spec.units.chunk_by(|a, b| is_small(a) && is_small(b)).flat_map(|run| run.chunks(UNITS_AT_ONCE)) {
        for (unit, answer) in
            batch.iter().zip(batch.par_iter().map(|unit| store.answer(unit)).collect::<Result<Vec<_>>>()?)
        {
            write(&spec.lines(unit, &answer.rows))?;
            coverage.rows += answer.rows.count;
            match store.stored(unit) {
                Some(_) => coverage.units_done += 1,
                None => coverage.rows_before_gap = coverage.rows_before_gap.or(Some(coverage.rows)),
            }
            each(unit, answer)?;
        }
    }
    Ok(coverage)
}

/// The journals of a run whose table is still to come.
pub(crate) struct Unfinished<'a>(RunView<'a>);

/// The rows of such a run so far.
pub(crate) struct Snapshot {
    pub file: NamedTempFile,
    pub coverage: Coverage,
    pub source: SpecSource,
}

impl<'a> Unfinished<'a> {
    pub fn find(dir: &'a Path) -> Result<Option<Self>> {
        let view = RunView::open(dir)?;
        Ok((!view.journals.is_empty() && !view.is_published()).then_some(Self(view)))
    }

    /// It takes no lock, so the run may go on meanwhile.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let spec = self.0.spec()?;
        let store = Store::open(&spec, self.0.dir, &self.0.journals)?;
        let (file, coverage) = files::scratch(|out, path| {
            write(&spec, &store, |bytes| out.write_all(bytes).map_err(cannot("write", path)), |_, _| Ok(()))
        })?;
        Ok(Snapshot { file, coverage, source: spec.source })
    }
}
