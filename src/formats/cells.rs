//! Writes the rows of our own tables as CSV text, and reads them back.

use crate::core::{Result, invalid};
use csv::StringRecord;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::borrow::Cow;
use std::fmt::Display;

/// A spreadsheet would take a cell that starts with one of these for a formula, or drop the apostrophe.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
fn guard(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// A cell as it is written to the file, guarded and quoted. A `csv::Writer` for each row would cost more than the row.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    let text = guard(text);
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")).into() } else { text }
}

/// Reads a row from the leading cells of a record.
pub(crate) fn parse_row<Row: DeserializeOwned>(record: &StringRecord) -> Result<Row> {
    let unguarded = record.as_slice().contains('\'').then(|| record.iter().map(unguard).collect::<StringRecord>());
    unguarded.as_ref().unwrap_or(record).deserialize(None).map_err(|cause| match cause.kind() {
        csv::ErrorKind::Deserialize { err, .. } => invalid!("{err}"),
        _ => invalid!("{cause}"),
    })
}

/// Rows of CSV, built in memory.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub bytes: Vec<u8>,
    pub count: u64,
}

impl Rows {
    pub fn of<Row: Serialize>(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut written = Self::default();
        for row in rows {
            let Ok(Value::Object(fields)) = serde_json::to_value(row) else { panic!("a row is a plain struct") };
            written.push_cells(fields.into_iter().map(|(_, value)| match value {
                Value::String(text) => text,
                Value::Null => String::new(),
                other => other.to_string(),
            }));
        }
        written
    }

    pub fn parse<Row: DeserializeOwned>(&self) -> Result<Vec<Row>> {
        self.records().map(|record| parse_row(&record?)).collect()
    }

    pub fn records(&self) -> impl Iterator<Item = Result<StringRecord>> {
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(&self.bytes[..]).into_records();
        records.map(|record| record.map_err(|cause| invalid!("{cause}")))
    }

    pub fn push(&mut self, cells: &[&dyn Display]) {
        self.push_cells(cells.iter().map(ToString::to_string));
    }

    pub fn push_cells(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        for (index, cell) in cells.into_iter().enumerate() {
            self.bytes.extend((index > 0).then_some(b','));
            self.bytes.extend_from_slice(escape(cell.as_ref()).as_bytes());
        }
        self.bytes.push(b'\n');
        self.count += 1;
    }

    /// Adds a row of numbers followed by text that needs no quoting. This is the fast way for a large sweep.
    pub fn push_plain(&mut self, numbers: &[u64], last: &[&str]) {
        let mut digits = itoa::Buffer::new();
        for &number in numbers {
            self.bytes.extend_from_slice(digits.format(number).as_bytes());
            self.bytes.push(b',');
        }
        last.iter().for_each(|piece| self.bytes.extend_from_slice(piece.as_bytes()));
        self.bytes.push(b'\n');
        self.count += 1;
    }

    pub fn append(&mut self, rows: &Self) {
        self.bytes.extend_from_slice(&rows.bytes);
        self.count += rows.count;
    }

    /// The text with the next of `endings` put at the end of each row.
    pub fn ended_with(&self, mut endings: impl Iterator<Item: AsRef<str>>) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.bytes.len());
        let mut in_quotes = false;
        for &byte in &self.bytes {
            in_quotes ^= byte == b'"';
            if byte == b'\n' && !in_quotes {
                endings.next().into_iter().for_each(|ending| text.extend_from_slice(ending.as_ref().as_bytes()));
            }
            text.push(byte);
        }
        text
    }
}

/// The text of a value, or an empty cell if there is none.
pub(crate) fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_written_as_the_csv_crate_writes_them() {
        let symbols = ["", "a", " ", ",", "\"", "\n", "\r", "'", "=", "#", "é"];
        for cell in symbols.iter().flat_map(|first| symbols.map(|second| format!("{first}{second}"))) {
            let mut rows = Rows::default();
            let mut plain = csv::Writer::from_writer(Vec::new());
            rows.push_cells([&cell, &cell]);
            plain.write_record([&*guard(&cell), &*guard(&cell), "end"]).unwrap();
            assert_eq!(rows.ended_with([",end"].iter()), plain.into_inner().unwrap(), "{cell:?}");
        }
    }
}
