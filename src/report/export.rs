//! The export formats that the report has writers for.

use super::document::{Column, Table};
use super::frame::Frame;
use super::markup;
use crate::error::Result;
use crate::files;
use crate::reading::selection::{Selection, cannot_export};
use std::io::Write;

// Each returns a note on values that are not proved, as `Selection::write_csv` does.

pub(crate) fn parquet(selection: &Selection, out: impl Write) -> Result<Option<String>> {
    let (frame, note) = frame_of(selection)?;
    frame.write_parquet(caption(selection.table, note.clone()), out).map(|()| note)
}

pub(crate) fn latex(selection: &Selection, out: impl Write) -> Result<Option<String>> {
    typeset(selection, markup::latex, out)
}

pub(crate) fn markdown(selection: &Selection, out: impl Write) -> Result<Option<String>> {
    typeset(selection, markup::markdown, out)
}

fn frame_of(selection: &Selection) -> Result<(Frame, Option<String>)> {
    let (file, note) = files::scratch(|out, _| selection.write_csv(out))?;
    Ok((Frame::read(file.path(), &selection.columns())?, note))
}

/// What the rows are, under which settings, and what they lack.
pub(super) fn caption(table: &crate::reading::Table, note: Option<String>) -> String {
    [format!("{}.", table.title())].into_iter().chain(table.partial_notice()).chain(note).collect::<Vec<_>>().join(" ")
}

fn typeset(selection: &Selection, spell: fn(&Table) -> String, mut out: impl Write) -> Result<Option<String>> {
    let (frame, note) = frame_of(selection)?;
    let column =
        |column: crate::table::Column| Ok(Column::new(&column.name, column.holds.into(), frame.texts(&column.name)?));
    let columns = selection.columns().into_iter().map(column).collect::<Result<_>>()?;
    let table = Table { name: String::new(), caption: caption(selection.table, note.clone()), columns };
    out.write_all(spell(&table).as_bytes()).map(|()| note).map_err(cannot_export)
}
