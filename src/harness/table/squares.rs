//! A `lights-singular` table lists only the squares that add quiet patterns. This writes out those that follow.

use super::Table;
use crate::core::{Result, require};
use crate::formats::cells::parse_row;
use crate::formats::files::cannot;
use crate::formats::{files, range};
use crate::harness::row::{Row, header};
use crate::lights_out::rank::singular::{FIRST_SINGULAR, FirstAppearance, every_square};
use crate::lights_out::size::MAX_SIDE;

/// Each square takes 8 bytes of memory, and a line of a scratch file.
const MOST_WRITTEN_OUT: usize = 10_000_000;

impl Table {
    /// Any other table is left as it is, and so is one that is too long, or starts too late to know what its squares
    /// inherit.
    pub fn with_every_square(self) -> Result<Self> {
        if self.kind.title != FirstAppearance::TITLE {
            return Ok(self);
        }
        let mut listed: Vec<FirstAppearance> = Vec::new();
        self.for_each(|record| {
            listed.push(parse_row(record).map_err(|error| self.at_line(record, error))?);
            let is_sound = |row: &FirstAppearance| row.side <= MAX_SIDE && row.new_nullity <= row.side;
            require!(listed.last().is_some_and(is_sound), "{} has a row that no square gives", self.place.display());
            Ok(())
        })?;
        let before_gap = self.coverage().and_then(|coverage| coverage.rows_before_gap);
        let known = &listed[..before_gap.map_or(listed.len(), |rows| listed.len().min(rows as usize))];
        let asked = self.parsed.as_ref().and_then(|parsed| parsed.text_of("rows"));
        let asked = asked.and_then(|sides| range::parse(&sides, 1..=MAX_SIDE).ok());
        let first_known = known.first().map(|row| if row.side == FIRST_SINGULAR { 1 } else { row.side });
        let last_known = known.last().map(|row| row.side);
        let first = asked.as_ref().map(|sides| *sides.start()).or(first_known);
        let last = asked.filter(|_| before_gap.is_none()).map(|sides| *sides.end()).or(last_known);
        let (Some(first @ ..=FIRST_SINGULAR), Some(last @ ..=MOST_WRITTEN_OUT)) = (first, last) else {
            return Ok(Self { lacks_inherited_squares: true, ..self });
        };
        let later = listed.iter().filter(|row| row.side > last).cloned();
        let (file, ()) = files::scratch(|out, path| {
            writeln!(out, "{}", header(&self.columns)).map_err(cannot("write", path))?;
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
            let written = every_square(known, first..=last).chain(later).try_for_each(|row| writer.serialize(row));
            written.map_err(Into::into).and_then(|()| writer.flush()).map_err(cannot("write", path))
        })?;
        Ok(Self { written_out: Some(file), ..self })
    }
}
