//! The kinds of experiment with their types erased, as the rest of the harness sees them.

use super::question::{Answer, Context, Gaps, Pace, Prices, Question, Related, Setting, TimeLimit};
use super::row::{Column, Row, Type, columns_of};
use super::standing::{ColumnRole, Standing};
use crate::core::{Job, Result};
use crate::formats::cells::{Rows, parse_row, unguard};
use crate::formats::fields::Fields;
use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::Path;

/// Starts the name of a column that has a grid's value as it is given, where the row's own column does not.
pub(crate) const AS_GIVEN: &str = "grid_";

/// Starts the name of a user's own column that one of ours has too.
const USERS_OWN: &str = "user_";
/// A foreign file may be one endless line.
const MAX_HEADER_BYTES: u64 = 4 << 20;

/// Ends the name of the kind that a spec is of if it has the key `graph`.
pub(super) const ON_GRAPHS: &str = " on graphs";

/// The name of the kind that grades programs.
pub(super) const GRADING: &str = "bot-grade";

/// The spec key that a column is for, if it is for any.
pub(crate) fn key_of(column: &str) -> &str {
    column.strip_prefix(AS_GIVEN).unwrap_or(column)
}

pub(crate) struct Kind {
    pub name: &'static str,
    pub settings: &'static [Setting],
    pub choosers: &'static [&'static str],
    pub pace: Pace,
    pub time_limit: TimeLimit,
    pub prices: Prices,
    pub title: &'static str,
    pub keys: usize,
    pub value: &'static str,
    pub proof: &'static str,
    pub spelt_numbers: &'static [&'static str],
    pub columns: fn() -> Vec<Column>,
    carries_columns: bool,
    /// None for a column that is exact in every row.
    pub role: fn(&str) -> Option<ColumnRole>,
    pub standing: fn(&StringRecord, &str) -> Result<Standing>,
    pub(super) read: fn(&mut Fields, &mut Context) -> Result<Questions>,
}

type Questions = Vec<Box<dyn Asked>>;

inventory::collect!(Kind);

impl Kind {
    pub const fn of<Q: Question>() -> Self {
        Self {
            name: Q::KIND,
            settings: Q::SETTINGS,
            choosers: Q::CHOOSERS,
            pace: Q::PACE,
            time_limit: Q::TIME_LIMIT,
            prices: Q::PRICES,
            title: Q::Row::TITLE,
            keys: Q::Row::KEYS,
            value: Q::Row::VALUE,
            proof: Q::Row::PROOF,
            spelt_numbers: Q::Row::SPELT_NUMBERS,
            columns: columns_of::<Q::Row>,
            carries_columns: Q::CARRIES_COLUMNS,
            role: |column| Q::Row::UNCERTAIN.iter().find(|one| one.column == column).map(|one| one.role),
            standing: |record, column| Ok(parse_row::<Q::Row>(record)?.standing(column)),
            read: |fields, context| Ok(Q::read(fields, context)?.into_iter().map(|one| Box::new(one) as _).collect()),
        }
    }

    /// The same questions of the graphs in a file. Where a size has its rows and columns, a graph has its number and
    /// its vertices.
    pub const fn on_graphs<Q: Question>(name: &'static str, title: &'static str, settings: &'static [Setting]) -> Self {
        let columns = || {
            let mut columns = columns_of::<Q::Row>();
            (columns[0].name, columns[1].name) = ("number".into(), "vertices".into());
            columns
        };
        Self { name, title, settings, columns, ..Self::of::<Q>() }
    }

    pub fn is_on_graphs(&self) -> bool {
        self.name.ends_with(ON_GRAPHS)
    }

    pub fn is_grading(&self) -> bool {
        self.name == GRADING
    }

    pub fn all() -> Vec<&'static Self> {
        let mut all: Vec<_> = inventory::iter::<Self>().collect();
        all.sort_by_key(|kind| kind.name);
        all
    }

    /// The spec keys of this kind, beside those that every kind has.
    pub fn spec_keys(&self) -> impl Iterator<Item = &'static str> {
        self.settings.iter().map(|setting| setting.key).chain(self.choosers.iter().copied())
    }

    /// The row's own columns, and then those for settings whose names are `shown`.
    pub fn columns_with(&self, shown: impl Fn(&str) -> bool) -> Vec<Column> {
        let mut columns = (self.columns)();
        for &Setting { key, holds, .. } in self.settings {
            let is_taken = columns.iter().any(|column| column.name == key);
            let name = if is_taken { format!("{AS_GIVEN}{key}") } else { key.into() };
            columns.extend(shown(&name).then_some(Column { name, holds }));
        }
        columns
    }

    /// A heading for one of the user's own columns, which no column of this kind can have.
    pub fn carried_name(&self, heading: &str) -> String {
        let is_ours = self.columns_with(|_| true).iter().any(|own| own.name.eq_ignore_ascii_case(heading));
        if is_ours || heading.starts_with(USERS_OWN) { format!("{USERS_OWN}{heading}") } else { heading.into() }
    }

    /// The kind and the columns of the table in a file. None if no kind has its header.
    pub fn of_table(path: &Path) -> csv::Result<Option<(&'static Self, Vec<Column>)>> {
        Self::of_header(std::fs::File::open(path)?)
    }

    pub fn of_header(table: impl std::io::Read) -> csv::Result<Option<(&'static Self, Vec<Column>)>> {
        let mut reader = csv::Reader::from_reader(table.take(MAX_HEADER_BYTES));
        let header = Vec::from_iter(reader.byte_headers()?.iter().map(String::from_utf8_lossy));
        let with_columns = |kind: &'static Self| {
            let mut columns = kind.columns_with(|key| header.iter().any(|name| name == key));
            let (own, carried) = header.split_at_checked(columns.len())?;
            let fits = columns.iter().map(|column| &*column.name).eq(own.iter().map(|name| name.trim_end()));
            columns.extend(carried.iter().map(|name| Column { name: unguard(name).into(), holds: Type::Any }));
            (fits && (carried.is_empty() || kind.carries_columns)).then_some((kind, columns))
        };
        Ok(Self::all().into_iter().find_map(with_columns))
    }
}

/// The hash of a question or a topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(u64, u64);

impl Key {
    pub fn of(value: &impl Serialize) -> Self {
        let hash = Sha256::digest(serde_json::to_vec(value).expect("questions are plain data"));
        let words = hash.as_chunks().0;
        Self(u64::from_be_bytes(words[0]), u64::from_be_bytes(words[1]))
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0, self.1)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Topic {
    pub key: Key,
    pub span: RangeInclusive<u64>,
}

/// A [`Question`] of any kind.
pub(super) trait Asked: Send + Sync {
    fn key(&self) -> Key;
    fn to_json(&self) -> Box<RawValue>;
    fn label(&self) -> String;
    fn cost(&self, has_time_limit: bool) -> u64;
    fn answer(&self, job: &mut Job) -> Result<Answer>;
    fn owns(&self, record: &StringRecord) -> Result<bool>;
    fn is_open(&self, rows: &Rows) -> Result<bool>;
    fn rules(&self) -> Vec<(&'static str, String)>;
    fn carried_cells(&self) -> &[Vec<String>];
    fn files(&self) -> Vec<String>;
    fn topic(&self) -> Option<Topic>;
    fn reuse(&self, related: Related, gaps: Gaps) -> Result<Option<Answer>>;
}

impl<Q: Question> Asked for Q {
    fn key(&self) -> Key {
        Key::of(&(Q::KIND, self))
    }

    fn to_json(&self) -> Box<RawValue> {
        to_raw_value(self).expect("questions are plain data")
    }

    fn label(&self) -> String {
        Q::label(self)
    }

    fn cost(&self, has_time_limit: bool) -> u64 {
        Q::cost(self, has_time_limit)
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        Q::answer(self, job)
    }

    fn owns(&self, record: &StringRecord) -> Result<bool> {
        Ok(Q::owns(self, &parse_row(record)?))
    }

    fn is_open(&self, rows: &Rows) -> Result<bool> {
        Ok(Q::TIME_LIMIT != TimeLimit::Ignored && Q::is_open(self, &rows.parse()?))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        Q::rules(self)
    }

    fn carried_cells(&self) -> &[Vec<String>] {
        Q::carried_cells(self)
    }

    fn files(&self) -> Vec<String> {
        Q::files(self)
    }

    fn topic(&self) -> Option<Topic> {
        Q::topic(self).map(|(topic, span)| Topic { key: Key::of(&(Q::KIND, topic)), span })
    }

    fn reuse(&self, related: Related, gaps: Gaps) -> Result<Option<Answer>> {
        Q::reuse(self, related, gaps)
    }
}
