//! What a kind of experiment implements: a typed question, and the typed rows that answer it.

use super::row::{Row, Type};
use super::standing::Standing;
use crate::core::{Error, Job, Result};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::formats::sources::Sources;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// One unit of work. It serialises all that decides its rows and nothing else, as that is the key
/// under which its answer is stored.
pub(crate) trait Question: Serialize + Send + Sync + Sized + 'static {
    type Row: Row;

    /// The spec's `kind`.
    const KIND: &'static str;
    /// The spec keys that change the question. A grid may sweep them.
    const SETTINGS: &'static [Setting];
    /// The spec keys that only choose among the questions.
    const CHOOSERS: &'static [&'static str] = &[];
    const PACE: Pace;
    const TIME_LIMIT: TimeLimit = TimeLimit::Optional;
    /// Whether the user's own columns follow those of the table.
    const CARRIES_COLUMNS: bool = false;
    /// The latest prices that differ for this kind.
    const PRICES: Prices = Prices::First;

    /// The questions that the keys of a spec ask, in table order.
    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>>;

    fn label(&self) -> String;

    /// A rough estimate in microseconds of one core. It balances shards and weights the progress bar.
    fn cost(&self, has_time_limit: bool) -> u64;

    /// The same rows, wherever and whenever it runs to its end.
    fn answer(&self, job: &mut Job) -> Result<Answer>;

    /// Whether a row of a finished table may be part of the answer.
    fn owns(&self, row: &Self::Row) -> bool;

    /// Whether more time might give other rows.
    fn is_open(&self, rows: &[Self::Row]) -> bool {
        rows.iter().any(|row| row.standing(Self::Row::VALUE) != Standing::Proved)
    }

    /// The rules that it holds under, which its pack may give as well as its spec, each with its cell.
    fn rules(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// For each row, its cells in [the user's own columns](Context::carried_columns). They change no answer.
    fn carried_cells(&self) -> &[Vec<String>] {
        &[]
    }

    /// The names of the files in the answer.
    fn files(&self) -> Vec<String> {
        Vec::new()
    }

    /// Questions on one topic, with spans that meet, may share their answers.
    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        None
    }

    /// An answer made from those to related questions.
    fn reuse(&self, _: Related, _: Gaps) -> Result<Option<Answer>> {
        Ok(None)
    }
}

/// A spec key that changes the question.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub key: &'static str,
    pub holds: Type,
    /// Whether it is a column wherever it is given and not `false`, and not only in a grid.
    pub marks_rows: bool,
    /// Whether a row's own column of this name would show a grid's value as it is given. None is the default.
    pub shows: fn(Option<&toml::Value>, HasKey) -> bool,
}

pub(crate) type HasKey<'a> = &'a dyn Fn(&str) -> bool;

impl Setting {
    pub const fn new(key: &'static str, holds: Type) -> Self {
        Self { key, holds, marks_rows: false, shows: |value, _| value.is_some() }
    }

    /// A rule of the game, which a row must not be read without.
    pub const fn rule(key: &'static str, holds: Type) -> Self {
        Self { marks_rows: true, ..Self::new(key, holds) }
    }
}

/// How the units of a kind use the cores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// One thread for each.
    SideBySide,
    /// One after another, each with every thread.
    InTurn,
    /// Side by side while they are small. A dear one gets every thread, and other shards share its parts.
    Divisible,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeLimit {
    /// The units are short, and always finish.
    Ignored,
    Optional,
    Default(Duration),
}

/// An edition of the estimates of cost. They cut a sweep into units and share those among shards, so a run keeps the
/// edition that it began with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Prices {
    #[default]
    First,
    /// Squares by their suspects, and minimal solutions by parity classes.
    Second,
    /// The same, and a pack's levels with lifts are no longer left out. Only a run that has some is of this edition.
    Third,
}

impl Prices {
    pub const LATEST: Self = Self::Third;
}

/// What reading a spec draws on, and what it has to tell the user.
pub(crate) struct Context {
    pub sources: Sources,
    pub prices: Prices,
    /// False for a run from before [`Prices::Third`].
    pub takes_lifts: bool,
    /// Whether some level is there only because of that.
    pub has_taken_lifts: bool,
    /// What the spec selects but the experiment has to leave out.
    pub left_out: Vec<String>,
    /// The headings of the user's own columns.
    pub carried_columns: Vec<String>,
    /// Why the spec may not be run. A stored run of it still opens.
    pub objection: Option<Error>,
}

#[derive(Debug, Default)]
pub(crate) struct Answer {
    pub rows: Rows,
    /// Files to publish beside the table, by relative path.
    pub files: BTreeMap<String, String>,
    /// Checks that failed. The table is still written, and the command exits with 1.
    pub failures: Vec<String>,
    /// How many of the rows come from earlier answers.
    pub reused_rows: u64,
    /// Whether [`Gaps::Skip`] left any rows out.
    pub has_gaps: bool,
}

impl From<Rows> for Answer {
    fn from(rows: Rows) -> Self {
        Self { rows, ..Self::default() }
    }
}

/// Earlier questions on the same topic, with their answers. None of those is open.
pub(crate) type Related<'a> = &'a mut dyn Iterator<Item = Result<(Value, Answer)>>;

/// What to do about the rows that no related answer has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gaps {
    Fill,
    Skip,
}
