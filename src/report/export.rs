//! Exports a table as Parquet, LaTeX or Markdown. Each function returns its notes for the user.

use super::document::{ReportColumn, ReportTable};
use super::frame::FilteredRows;
use super::{latex, markdown};
use crate::core::Result;
use crate::formats::files::{self, safe_name};
use crate::harness::row::TABLE_FILE;
use crate::harness::table::filter;
use crate::harness::table::selection::{Selection, cannot_export};
use itertools::Itertools;
use std::io::Write;

pub(crate) fn parquet(selection: &Selection, out: impl Write) -> Result<Vec<String>> {
    let Selection { table, tests, .. } = selection;
    let (columns, unproved) = selection.columns_for_data()?;
    let FilteredRows { rows, mut notes, .. } = table.rows(tests)?;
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
    [format!("{}.", table.title())].into_iter().chain(table.partial_notice()).chain(notes).join(" ")
}

/// A table in a paper may lack the column that says what is proved, so each unproved cell is marked.
fn typeset(selection: &Selection) -> Result<(ReportTable, Vec<String>)> {
    let source = selection.table;
    let FilteredRows { rows, mut notes, .. } = source.rows(&selection.tests)?;
    let mut columns = Vec::new();
    let mut has_bounds = false;
    let mut has_samples = false;
    for &place in &selection.shown {
        let name = &source.columns[place].name;
        let column = ReportColumn::marked(source, name, &rows)?;
        if source.role(place).is_some() {
            has_bounds |= rows.map(|record| Ok(source.standing(record, place)?.bracket().is_some()))?.contains(&true);
            let mut cells = column.cells.iter().zip(rows.texts(name)?);
            has_samples |= cells.any(|(marked, plain)| *marked != plain && marked.starts_with('('));
        }
        columns.push(column);
    }
    notes.extend(has_bounds.then(|| "Cells with ≥, ≤ or a range are proved bounds, and not values.".into()));
    notes.extend(has_samples.then(|| "Numbers in brackets come from a sample, or from a check that failed.".into()));
    let place = std::path::absolute(&source.place).map_err(files::cannot("find", &source.place))?;
    let named = if place.ends_with(TABLE_FILE) { files::parent(&place).file_name() } else { place.file_stem() };
    let caption = caption(source, filter::in_words(&selection.tests).into_iter().chain(notes.clone()));
    Ok((ReportTable::new(safe_name(&named.unwrap_or_default().to_string_lossy()), caption, columns), notes))
}
