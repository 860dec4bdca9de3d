//! Turns a finished table back into stored answers, where its journals are gone.

use super::journal::{Draft, Entry, Header};
use super::layout::Layout;
use super::manifest::Manifest;
use super::migrate::{GainedColumns, with_gained_cells};
use super::question::UnitAnswer;
use super::row::TABLE_FILE;
use super::shard::Shard;
use super::spec::{Spec, Unit};
use super::standing::Standing;
use super::store::Store;
use crate::core::{Result, invalid};
use crate::formats::cells::unguard;
use crate::formats::files::{self, sha256};
use csv::StringRecord;
use std::path::{Path, PathBuf};

/// Writes each answer of the table in `dir` that the store lacks to a new journal. `spec` is the table's own. It says
/// why, if it cannot.
pub(super) fn table(
    dir: &Path,
    spec: &Spec,
    recorded: &Manifest,
    store: &Store,
    journal_path: impl FnOnce() -> Result<PathBuf>,
) -> Result<Option<&'static str>> {
    let path = dir.join(TABLE_FILE);
    if spec.units.iter().all(|unit| store.stored(unit).is_some()) {
        return Ok(None);
    }
    if recorded.sha256.get(TABLE_FILE) != Some(&files::sha256_of_file(&path)?) {
        return Ok(Some("it differs from the table that its run wrote"));
    }
    let unreadable = |cause| invalid!("cannot read {}: {cause}", path.display());
    let lacking = Layout::of_file(&path).map_err(unreadable)?.and_then(|layout| layout.lacking);
    let own_columns = lacking.as_ref().map_or(spec.kind.columns.len(), GainedColumns::earlier_count);
    let mut records = csv::Reader::from_path(&path).map_err(unreadable)?.into_records();
    let mut next = records.next().transpose().map_err(unreadable)?;
    let name = journal_path()?;
    let mut journal = Draft::new(spec, &Header::new(spec, Shard::WHOLE, None), &name)?;
    recorded.processes.iter().try_for_each(|process| journal.add(0.0, Entry::Started(process.clone()), &[]))?;
    for unit in &spec.units {
        let mut answer = UnitAnswer::default();
        let mut first = None;
        let mut has_failed = false;
        while let Some(stored) = next.take() {
            let widened = lacking.as_ref().map(|lacking| lacking.record(&stored));
            let record = widened.as_ref().unwrap_or(&stored);
            if !continues(spec, unit, first.as_ref(), record).map_err(|error| error.at(path.display()))? {
                next = Some(stored);
                break;
            }
            answer.rows.push_cells(stored.iter().take(own_columns).map(unguard));
            has_failed |= first.is_none() && (spec.kind.standing)(record, spec.kind.value)? == Standing::Failed;
            first.get_or_insert(stored);
            next = records.next().transpose().map_err(unreadable)?;
        }
        for name in unit.question.extras().files {
            let published = spec.points[unit.point].file_name(&name);
            let is_intact = |text: &String| recorded.sha256.get(&published) == Some(&sha256(text.as_bytes()));
            let text = std::fs::read_to_string(dir.join(&published)).ok().filter(is_intact);
            answer.files.extend(text.map(|text| (name, text)));
        }
        // A table does not say why a check failed, so that unit runs again.
        if store.stored(unit).is_none() && !has_failed {
            answer.rows = with_gained_cells(spec.kind, &unit.question.to_json(), answer.rows)?;
            journal.add_answer(0.0, unit, &answer, recorded.compute_seconds / spec.units.len() as f64)?;
        }
    }
    if next.is_some() {
        return Ok(Some("its rows do not follow its spec"));
    }
    journal.publish().map(|()| None)
}

/// Whether a record belongs to the unit whose rows began with `first`.
fn continues(spec: &Spec, unit: &Unit, first: Option<&StringRecord>, record: &StringRecord) -> Result<bool> {
    let cells = &spec.points[unit.point].cells;
    let is_of_point =
        record.iter().skip(spec.columns.len() - cells.len()).zip(cells).all(|(cell, wanted)| unguard(cell) == wanted);
    // The next point of a grid may ask the same again.
    let starts_again = first.is_some_and(|first| first.iter().zip(record).take(spec.kind.keys).all(|(a, b)| a == b));
    Ok(is_of_point && !starts_again && unit.question.owns(record)?)
}
