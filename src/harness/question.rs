//! One unit of work, and its answer.

use crate::core::{Error, Job, Result};
use crate::formats::cells::Rows;
use crate::formats::sources::Sources;
use csv::StringRecord;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// One unit of work. It serialises all that decides its rows and nothing else, as its answer is stored under the hash
/// of that. A simple kind needs only the first four methods.
pub(crate) trait Question: ToJson + Send + Sync + 'static {
    fn label(&self) -> String;

    /// A rough estimate in microseconds of one core. It balances shards and weights the progress bar.
    fn cost(&self, has_time_limit: bool) -> u64;

    /// It must give the same rows wherever and whenever it runs to its end.
    fn answer(&self, job: &mut Job) -> Result<UnitAnswer>;

    /// Whether a row of a finished table may be part of the answer.
    fn owns(&self, record: &StringRecord) -> Result<bool>;

    /// Whether more time might give other rows. `has_bounds` says that the main value of some row is not proved.
    fn is_open(&self, _: &Rows, has_bounds: bool) -> Result<bool> {
        Ok(has_bounds)
    }

    fn extras(&self) -> Extras<'_> {
        Extras::default()
    }

    /// What the question has in common with those whose answers it can [reuse](Self::reuse), and its span among them.
    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        None
    }

    /// An answer made from those to related questions.
    fn reuse(&self, _: Related, _: Gaps) -> Result<Option<UnitAnswer>> {
        Ok(None)
    }
}

/// Serialises a value whose type is not known.
pub(crate) trait ToJson {
    fn to_json(&self) -> Box<RawValue>;
}

impl<T: Serialize> ToJson for T {
    fn to_json(&self) -> Box<RawValue> {
        to_raw_value(self).expect("questions are plain data")
    }
}

/// What a question adds to a run beside its rows.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    /// The rules that it holds under, each with its cell. Its pack may give them as well as its spec.
    pub rules: Vec<(String, String)>,
    /// For each row, its cells in [the user's own columns](Context::carried_columns). They change no answer.
    pub carried_cells: &'a [Vec<String>],
    /// The names of the files in the answer.
    pub files: Vec<String>,
}

/// What a kind draws on as it makes the questions of a spec, and what it reports back.
#[derive(Default)]
pub(crate) struct Context {
    pub sources: Sources,
    /// The key `engine` as it is written, at the point of the grid that is being asked.
    pub engine_name: Option<String>,
    /// The headings of the user's own columns, which follow those of the table.
    pub carried_columns: Vec<String>,
    /// Why the spec may not be run. A stored run of it still opens.
    pub objection: Option<Error>,
}

#[derive(Debug, Default)]
pub(crate) struct UnitAnswer {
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

impl UnitAnswer {
    pub fn of<R: Serialize>(rows: impl IntoIterator<Item = R>) -> Self {
        Rows::of(rows).into()
    }
}

impl From<Rows> for UnitAnswer {
    fn from(rows: Rows) -> Self {
        Self { rows, ..Self::default() }
    }
}

/// Earlier questions on the same topic, with their answers. None of those is open.
pub(crate) type Related<'a> = &'a mut dyn Iterator<Item = Result<(Value, UnitAnswer)>>;

/// What to do about the rows that no related answer has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gaps {
    Fill,
    Skip,
}
