//! Tells from a table's header which kind it is of, and which columns it has.

use super::kind::Kind;
use super::migrate::GainedColumns;
use super::row::{Column, Type};
use crate::formats::cells::unguard;
use std::io::Read;
use std::path::Path;

/// A foreign file may be one endless line.
const MAX_HEADER_BYTES: u64 = 4 << 20;

pub(super) struct Layout {
    pub kind: &'static Kind,
    /// Today's, also where the file lacks some of them.
    pub columns: Vec<Column>,
    /// Those that the file lacks, as an earlier release wrote it.
    pub lacking: Option<GainedColumns>,
}

impl Layout {
    /// The layout of the table in a file. None if no kind has its header.
    pub fn of_file(path: &Path) -> csv::Result<Option<Self>> {
        Self::read(std::fs::File::open(path)?)
    }

    pub fn read(table: impl Read) -> csv::Result<Option<Self>> {
        let mut reader = csv::Reader::from_reader(table.take(MAX_HEADER_BYTES));
        let header = Vec::from_iter(reader.byte_headers()?.iter().map(|name| String::from_utf8_lossy(name).into()));
        let as_earlier = |kind| {
            let lacking = GainedColumns::of(kind)?;
            Some(Self { kind, columns: columns_in(kind, &lacking.header(&header)?)?, lacking: Some(lacking) })
        };
        let as_today = |kind| Some(Self { kind, columns: columns_in(kind, &header)?, lacking: None });
        Ok(Kind::all().iter().find_map(|kind| as_today(kind).or_else(|| as_earlier(kind))))
    }
}

/// The columns that a header names, if a table of this kind can have it.
fn columns_in(kind: &Kind, header: &[String]) -> Option<Vec<Column>> {
    let mut columns = kind.columns_with(|key| header.iter().any(|name| name == key));
    let (own, carried) = header.split_at_checked(columns.len())?;
    let fits = columns.iter().map(|column| &*column.name).eq(own.iter().map(|name| name.trim_end()));
    columns.extend(carried.iter().map(|name| Column { name: unguard(name).into(), holds: Type::Any }));
    (fits && (carried.is_empty() || kind.carries_columns)).then_some(columns)
}
