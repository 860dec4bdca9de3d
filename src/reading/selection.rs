//! The rows that `--where` keeps, and the columns that `--column` keeps.

use super::Table;
use crate::error::{Error, Result, failed, invalid, require};
use crate::harness::DEFAULT;
use crate::input::text::quote;
use crate::table::{Rows, Type, unguard};
use csv::StringRecord;
use num_bigint::BigUint;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::io::Write;

/// Longer signs first, each with the orderings that pass.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

pub(crate) struct Selection<'a> {
    pub table: &'a Table,
    tests: Vec<Test>,
    /// The columns that were asked for by name.
    pub named: Vec<usize>,
    shown: Vec<usize>,
}

struct Test {
    column: usize,
    passing: &'static [Ordering],
    value: String,
    by_number: bool,
}

impl Test {
    fn parse(text: &str, table: &Table) -> Result<Self> {
        let (name, rest) = text.split_at(text.find(['<', '>', '=', '!']).unwrap_or(text.len()));
        let (passing, value) =
            SIGNS.iter().find_map(|&(sign, passing)| Some((passing, rest.strip_prefix(sign)?))).ok_or_else(|| {
                invalid!("it is not a comparison; write a column, one of = != < <= > >= and a value, as in nullity>=4")
            })?;
        let (column, mut value) = (table.column(name)?, value.trim().to_owned());
        if value == DEFAULT && table.is_setting(column) {
            value.clear();
        }
        let is_ordering = passing.contains(&Less) != passing.contains(&Greater);
        let holds = table.columns[column].holds;
        let by_number = is_ordering || matches!(holds, Type::Integer | Type::Real) && !value.is_empty();
        require!(!by_number || compare_numbers(&value, &value).is_some(), "{} is not a number", quote(&value));
        if holds == Type::Flag {
            value.make_ascii_lowercase();
            require!(["true", "false", ""].contains(&value.as_str()), "{} is neither true nor false", quote(&value));
        }
        Ok(Self { column, passing, value, by_number })
    }

    /// An empty cell is unlike every number, and neither less nor greater.
    fn passes(&self, record: &StringRecord) -> Result<bool> {
        let cell = unguard(&record[self.column]);
        match if self.by_number { compare_numbers(cell, &self.value) } else { Some(cell.cmp(&self.value)) } {
            Some(ordering) => Ok(self.passing.contains(&ordering)),
            None if cell.is_empty() => Ok(self.passing == [Less, Greater]),
            None => Err(invalid!("--where: {} is not a number, so only = and != can test it", quote(cell))),
        }
    }
}

pub(crate) fn cannot_export(cause: std::io::Error) -> Error {
    failed!("cannot write the export: {cause}")
}

fn compare_numbers(a: &str, b: &str) -> Option<Ordering> {
    // Counts of boards and of programs outgrow floating point.
    if a.len().max(b.len()) > 15
        && let (Ok(a), Ok(b)) = (a.parse::<BigUint>(), b.parse::<BigUint>())
    {
        return Some(a.cmp(&b));
    }
    a.parse::<f64>().ok()?.partial_cmp(&b.parse().ok()?)
}

impl<'a> Selection<'a> {
    /// Where columns are named, the keys and the settings stay beside them.
    pub fn new(table: &'a Table, tests: &[String], columns: &[String]) -> Result<Self> {
        let test =
            |text: &String| Test::parse(text, table).map_err(|error| error.at(format!("--where {}", quote(text))));
        let named: Vec<usize> = columns.iter().map(|name| table.column(name)).collect::<Result<_>>()?;
        let is_shown = |&column: &usize| {
            named.is_empty() || named.contains(&column) || column < table.kind.keys || table.is_setting(column)
        };
        let shown = (0..table.columns.len()).filter(is_shown).collect();
        Ok(Self { table, tests: tests.iter().map(test).collect::<Result<_>>()?, named, shown })
    }

    pub fn is_filtered(&self) -> bool {
        !self.tests.is_empty()
    }

    #[cfg(feature = "report")]
    pub fn columns(&self) -> Vec<crate::table::Column> {
        self.shown.iter().map(|&column| self.table.columns[column].clone()).collect()
    }

    pub fn for_each(&self, mut visit: impl FnMut(&StringRecord) -> Result<()>) -> Result<()> {
        self.table.for_each(|record| {
            let passes = self.tests.iter().try_fold(true, |so_far, test| Ok(so_far && test.passes(record)?));
            if passes.map_err(|error| self.table.at_line(record, error))? { visit(record) } else { Ok(()) }
        })
    }

    /// It returns a note if the columns shown hide that some values are not proved.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<Option<String>> {
        let (mut line, mut unproved) = (Rows::default(), 0);
        let mut write = |cells: &mut dyn Iterator<Item = &str>| {
            line.bytes.clear();
            line.push_cells(cells);
            out.write_all(&line.bytes).map_err(cannot_export)
        };
        write(&mut self.shown.iter().map(|&column| self.table.columns[column].name.as_str()))?;
        self.for_each(|record| {
            for &column in &self.named {
                unproved += u64::from(!self.table.is_proved(record, column)?);
            }
            write(&mut self.shown.iter().map(|&column| unguard(&record[column])))
        })?;
        Ok((unproved > 0)
            .then(|| format!("{unproved} of these values are bounds or estimates; the whole table says which.")))
    }
}
