//! Gathers rows into the typed columns of a frame.

use super::{Frame, unusable};
use crate::core::{Result, invalid};
use crate::harness::row::{self, Type};
use polars_core::prelude::*;

/// The rows that pass a filter.
pub(crate) struct Batch {
    pub rows: Frame,
    /// The line on which each starts.
    pub lines: Vec<u64>,
    /// What has to be said of the filter, and of the file.
    pub notes: Vec<String>,
}

enum Cells {
    Integers(PrimitiveChunkedBuilder<Int64Type>),
    Flags(BooleanChunkedBuilder),
    /// Reals stay text too, so that each is exported as it was spelt.
    Texts(Box<StringChunkedBuilder>),
}

pub(super) struct BatchBuilder {
    columns: Vec<Cells>,
    lines: Vec<u64>,
}

impl BatchBuilder {
    pub fn new(columns: &[row::Column]) -> Self {
        let builder = |row::Column { name, holds }: &row::Column| match holds {
            Type::Integer => Cells::Integers(PrimitiveChunkedBuilder::new(name.into(), 0)),
            Type::Flag => Cells::Flags(BooleanChunkedBuilder::new(name.into(), 0)),
            Type::Real | Type::Text | Type::Any => Cells::Texts(Box::new(StringChunkedBuilder::new(name.into(), 0))),
        };
        Self { columns: columns.iter().map(builder).collect(), lines: Vec::new() }
    }

    /// An empty cell has no value.
    pub fn push<'a>(&mut self, line: u64, cells: impl IntoIterator<Item = &'a str>) -> Result<()> {
        self.lines.push(line);
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            let cell = Some(cell).filter(|cell| !cell.is_empty());
            match column {
                Cells::Integers(numbers) => numbers.append_option(parsed(cell, "a whole number")?),
                Cells::Flags(flags) => flags.append_option(parsed(cell, "true or false")?),
                Cells::Texts(texts) => texts.append_option(cell),
            }
        }
        Ok(())
    }

    pub fn finish(self, notes: Vec<String>) -> Result<Batch> {
        let finished = |column| match column {
            Cells::Integers(numbers) => numbers.finish().into_column(),
            Cells::Flags(flags) => flags.finish().into_column(),
            Cells::Texts(texts) => texts.finish().into_column(),
        };
        let rows =
            DataFrame::new(self.lines.len(), self.columns.into_iter().map(finished).collect()).map_err(unusable)?;
        Ok(Batch { rows: Frame(rows), lines: self.lines, notes })
    }
}

fn parsed<T: std::str::FromStr>(cell: Option<&str>, what: &str) -> Result<Option<T>> {
    cell.map(|cell| cell.parse().map_err(|_| invalid!("{} is not {what}", crate::core::quote(cell)))).transpose()
}
