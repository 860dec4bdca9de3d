//! Passes over a table's rows, and checks that they are whole.

use super::{Table, unreadable};
use crate::core::{Error, Result, counted, invalid, require};
use crate::formats::{files, text};
use crate::harness::manifest::Manifest;
use crate::harness::migrate::GainedColumns;
use crate::harness::row::{TABLE_FILE, Type};
use crate::harness::standing::Standing;
use csv::StringRecord;
use itertools::Itertools;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

impl Table {
    pub fn at_line(&self, record: &StringRecord, error: Error) -> Error {
        error.at(format!("{}: line {}", self.place.display(), record.position().map_or(0, csv::Position::line)))
    }

    pub fn for_each(&self, mut visit: impl FnMut(&StringRecord) -> Result<()>) -> Result<()> {
        self.for_each_while(|record| visit(record).map(|()| true))
    }

    /// Visits the rows for as long as the visitor returns true.
    pub(super) fn for_each_while(&self, mut visit: impl FnMut(&StringRecord) -> Result<bool>) -> Result<()> {
        let reader = csv::ReaderBuilder::new().flexible(true).buffer_capacity(1 << 16).from_path(self.file());
        let mut reader = reader.map_err(|cause| unreadable(&self.place, cause))?;
        let mut record = StringRecord::new();
        let flags = Vec::from_iter(self.columns.iter().positions(|column| column.holds == Type::Flag));
        let width = self.columns.len() - self.lacking.as_ref().map_or(0, GainedColumns::count);
        while reader.read_record(&mut record).map_err(|cause| unreadable(&self.place, cause))? {
            if record.position().is_some_and(|position| position.record() % 4096 == 1) {
                self.stop.check()?;
            }
            if record.len() != width {
                let cells = counted(record.len() as u64, "cell");
                let ragged = invalid!("it has {cells}, where the header has {width}");
                return Err(self.at_line(&record, ragged));
            }
            if let Some(lacking) = &self.lacking {
                record = lacking.record(&record);
            }
            // A spreadsheet saves a flag as TRUE.
            if flags.iter().any(|&flag| record[flag].starts_with(['T', 'F'])) {
                let lowered = |(column, cell): (usize, &str)| {
                    if flags.contains(&column) { cell.to_lowercase() } else { cell.into() }
                };
                let position = record.position().cloned();
                record = record.iter().enumerate().map(lowered).collect();
                record.set_position(position);
            }
            if !visit(&record)? {
                break;
            }
        }
        Ok(())
    }

    /// What is proved of the quantity that a cell is about.
    pub fn standing(&self, record: &StringRecord, column: usize) -> Result<Standing> {
        let standing = self.role(column).map(|_| (self.kind.standing)(record, &self.columns[column].name));
        standing.unwrap_or(Ok(Standing::Proved)).map_err(|error| self.at_line(record, error))
    }

    /// Refuses a torn or ragged table. It returns a warning if the table is not the one that its run wrote.
    pub fn check(&self) -> Result<Option<String>> {
        let written = self.recorded.as_ref().and_then(|recorded| recorded.sha256.get(TABLE_FILE));
        let is_as_written = |hash: &String| files::sha256_of_file(self.file()).is_ok_and(|actual| actual == *hash);
        // Only a table that others may have touched is read line by line.
        if self.snapshot.is_some() || written.is_some_and(is_as_written) {
            return Ok(None);
        }
        let place = self.place.display();
        let mut last = [0];
        File::open(self.file())
            .and_then(|mut file| file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)))
            .map_err(text::cannot_read(&place))?;
        require!(last == *b"\n", "{place} is torn: its last line is cut short; run the spec again");
        let mut count = 0;
        self.for_each(|record| {
            count += 1;
            let mut cells = record.iter().zip(&self.columns);
            match cells.find(|(cell, column)| column.holds == Type::Integer && !is_count(cell)) {
                Some((_, column)) => Err(self.at_line(record, invalid!("`{}` is not a whole number", column.name))),
                None => Ok(()),
            }
        })?;
        let Some(Manifest { rows, .. }) = &self.recorded else { return Ok(None) };
        require!(
            count >= *rows,
            "{place} is torn: it has {count} of the {rows} rows that its run wrote; run the spec again"
        );
        Ok(written.map(|_| format!("Warning: {place} differs from the table that its run wrote.")))
    }
}

/// Whether a cell is empty, or a whole number of up to 63 bits.
fn is_count(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit()) && (cell.len() < 19 || cell.parse::<i64>().is_ok())
}
