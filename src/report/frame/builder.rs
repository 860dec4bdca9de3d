//! Gathers rows into the typed columns of a frame.

use super::{Frame, unusable};
use crate::core::{Result, failed, invalid};
use crate::harness::row::{self, Type};
use crate::harness::table::Table;
use crate::harness::table::filter::Test;
use polars_core::prelude::*;
use std::process;
use std::sync::OnceLock;

/// The rows that pass a filter.
pub(crate) struct FilteredRows {
    pub rows: Frame,
    /// The line on which each starts.
    pub lines: Vec<u64>,
    /// Notes for the user on the filter and on the file.
    pub notes: Vec<String>,
}

impl Table {
    /// The rows that are proved to pass the tests.
    pub fn rows(&self, tests: &[Test]) -> Result<FilteredRows> {
        let mut builder = FrameBuilder::new(&self.columns);
        let notes = self.for_each_passing(tests, |record| {
            let line = record.position().map_or(0, csv::Position::line);
            builder.push(line, record).map_err(|error| self.at_line(record, error))
        })?;
        builder.finish(notes)
    }
}

enum ColumnBuilder {
    Integers(PrimitiveChunkedBuilder<Int64Type>),
    Flags(BooleanChunkedBuilder),
    /// Reals stay text too, so that each is exported as it was written.
    Texts(Box<StringChunkedBuilder>),
}

pub(super) struct FrameBuilder {
    columns: Vec<ColumnBuilder>,
    lines: Vec<u64>,
}

impl FrameBuilder {
    pub fn new(columns: &[row::Column]) -> Self {
        let builder = |row::Column { name, holds }: &row::Column| match holds {
            Type::Integer => ColumnBuilder::Integers(PrimitiveChunkedBuilder::new(name.into(), 0)),
            Type::Flag => ColumnBuilder::Flags(BooleanChunkedBuilder::new(name.into(), 0)),
            Type::Real | Type::Text | Type::Any => {
                ColumnBuilder::Texts(Box::new(StringChunkedBuilder::new(name.into(), 0)))
            }
        };
        Self { columns: columns.iter().map(builder).collect(), lines: Vec::new() }
    }

    /// An empty cell has no value.
    pub fn push<'a>(&mut self, line: u64, cells: impl IntoIterator<Item = &'a str>) -> Result<()> {
        self.lines.push(line);
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            let cell = Some(cell).filter(|cell| !cell.is_empty());
            match column {
                ColumnBuilder::Integers(numbers) => numbers.append_option(parsed(cell, "a whole number")?),
                ColumnBuilder::Flags(flags) => flags.append_option(parsed(cell, "true or false")?),
                ColumnBuilder::Texts(texts) => texts.append_option(cell),
            }
        }
        Ok(())
    }

    pub fn finish(self, notes: Vec<String>) -> Result<FilteredRows> {
        // polars keeps one pool of threads. A forked process lacks them, and would wait for them for ever.
        static OWNER: OnceLock<u32> = OnceLock::new();
        if *OWNER.get_or_init(process::id) != process::id() {
            return Err(failed!(
                "a forked process cannot plot, export or report once its parent has; start it with the method `spawn`"
            ));
        }
        let finished = |column| match column {
            ColumnBuilder::Integers(numbers) => numbers.finish().into_column(),
            ColumnBuilder::Flags(flags) => flags.finish().into_column(),
            ColumnBuilder::Texts(texts) => texts.finish().into_column(),
        };
        let columns = self.columns.into_iter().map(finished).collect();
        let rows = DataFrame::new(self.lines.len(), columns).map_err(unusable)?;
        Ok(FilteredRows { rows: Frame(rows), lines: self.lines, notes })
    }
}

fn parsed<T: std::str::FromStr>(cell: Option<&str>, what: &str) -> Result<Option<T>> {
    cell.map(|cell| cell.parse().map_err(|_| invalid!("{} is not {what}", crate::core::quote(cell)))).transpose()
}
