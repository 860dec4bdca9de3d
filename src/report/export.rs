//! The export formats that the report has writers for.

use super::document::{Column, Table};
use super::frame::Batch;
use super::{latex, markdown};
use crate::core::Result;
use crate::formats::files::{self, safe_name};
use crate::harness::row::TABLE_FILE;
use crate::harness::table::filter;
use crate::harness::table::selection::{Selection, cannot_export};
use std::io::Write;

// Each returns what the reader has to be told.

pub(crate) fn parquet(selection: &Selection, out: impl Write) -> Result<Vec<String>> {
    let Selection { table, tests, .. } = selection;
    let (columns, unproved) = selection.columns_for_data()?;
    let Batch { rows, mut notes, .. } = table.rows(tests)?;
    notes.extend(unproved);
    let caption = caption(table, filter::in_words(tests).into_iter().chain(notes.clone()));
    rows.write_parquet(&Vec::from_iter(columns.iter().map(|&column| table.columns[column].clone())), caption, out)?;
    Ok(notes)
}

pub(crate) fn latex(selection: &Selection, mut out: impl Write) -> Result<Vec<String>> {
    let (table, notes) = typeset(selection)?;
    out.write_all(latex::table(&table).as_bytes()).map_err(cannot_export)?;
    Ok(notes.into_iter().chain(latex::misfit(&table)).collect())
}

pub(crate) fn markdown(selection: &Selection, mut out: impl Write) -> Result<Vec<String>> {
    let (table, notes) = typeset(selection)?;
    out.write_all(markdown::table(&table).as_bytes()).map_err(cannot_export)?;
    Ok(notes)
}

/// What the rows are, under which settings, and what they lack.
pub(super) fn caption(table: &crate::harness::table::Table, notes: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter([format!("{}.", table.title())].into_iter().chain(table.partial_notice()).chain(notes)).join(" ")
}

/// A reader of a paper may have no other column to tell what is proved, so each cell that is not says so itself.
fn typeset(selection: &Selection) -> Result<(Table, Vec<String>)> {
    let source = selection.table;
    let Batch { rows, mut notes, .. } = source.rows(&selection.tests)?;
    let mut columns = Vec::new();
    let mut has_bounds = false;
    let mut has_samples = false;
    for name in selection.shown.iter().map(|&column| &source.columns[column].name) {
        let column = Column::marked(source, name, &rows)?;
        for (marked, _) in column.cells.iter().zip(rows.texts(name)?).filter(|(marked, plain)| *marked != plain) {
            *if marked.starts_with('(') { &mut has_samples } else { &mut has_bounds } = true;
        }
        columns.push(column);
    }
    notes.extend(has_bounds.then(|| "Cells with ≥, ≤ or a range are proved bounds, and not values.".into()));
    notes.extend(has_samples.then(|| "Numbers in brackets come from a sample, or from a check that failed.".into()));
    let place = std::path::absolute(&source.place).map_err(files::cannot("find", &source.place))?;
    let named = if place.ends_with(TABLE_FILE) { files::parent(&place).file_name() } else { place.file_stem() };
    let caption = caption(source, filter::in_words(&selection.tests).into_iter().chain(notes.clone()));
    Ok((Table::new(safe_name(&named.unwrap_or_default().to_string_lossy()), caption, columns), notes))
}
