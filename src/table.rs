//! The tables that runs write and reports read. A table's header identifies its kind and version.

use std::borrow::Cow;
use std::fmt::Display;

/// The name of the finished table in a run directory.
pub(crate) const TABLE_FILE: &str = "table.csv";

/// The type of a column. Numbers that may outgrow 63 bits are text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Integer,
    Real,
    Flag,
    Text,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Schema {
    pub title: &'static str,
    pub columns: &'static [(&'static str, Type)],
    /// How many leading columns identify a row.
    pub keys: usize,
    /// The column that a published sequence is held against.
    pub value: &'static str,
}

use Type::{Flag, Integer, Real, Text};

pub(crate) const RANK: Schema = Schema {
    title: "Lights Out rank",
    columns: &[
        ("rows", Integer),
        ("cols", Integer),
        ("rank", Integer),
        ("nullity", Integer),
        ("solvable_fraction", Text),
    ],
    keys: 2,
    value: "nullity",
};

pub(crate) const TORUS_RANK: Schema = Schema {
    title: "Lights Out rank on a torus",
    columns: &[
        ("rows", Integer),
        ("cols", Integer),
        ("rank", Integer),
        ("nullity", Integer),
        ("solvable_fraction", Text),
        ("torus", Flag),
    ],
    keys: 2,
    value: "nullity",
};

pub(crate) const SINGULAR: Schema = Schema {
    title: "Squares with new quiet patterns",
    columns: &[("side", Integer), ("nullity", Integer), ("new_nullity", Integer), ("primitive", Flag)],
    keys: 1,
    value: "nullity",
};

pub(crate) const ALL_ON: Schema = Schema {
    title: "Fewest clicks for the all-on board",
    columns: &[
        ("rows", Integer),
        ("cols", Integer),
        ("nullity", Integer),
        ("clicks", Integer),
        ("lower_bound", Integer),
        ("proved_minimal", Flag),
        ("top_row", Text),
    ],
    keys: 2,
    value: "clicks",
};

pub(crate) const WORST: Schema = Schema {
    title: "Most clicks that a solvable board needs",
    columns: &[
        ("rows", Integer),
        ("cols", Integer),
        ("nullity", Integer),
        ("lower", Integer),
        ("upper", Integer),
        ("exact", Flag),
        ("witness", Text),
    ],
    keys: 2,
    value: "lower",
};

pub(crate) const CLICKS: Schema = Schema {
    title: "Solvable boards by fewest clicks",
    columns: &[
        ("rows", Integer),
        ("cols", Integer),
        ("clicks", Integer),
        ("method", Text),
        ("boards", Text),
        ("out_of", Text),
        ("share", Real),
        ("share_low", Real),
        ("share_high", Real),
    ],
    keys: 3,
    value: "boards",
};

pub(crate) const OPTIMUM: Schema = Schema {
    title: "Fewest Lightbot blocks",
    columns: &[
        ("pack", Text),
        ("level", Text),
        ("slots", Text),
        ("max_passes", Integer),
        ("status", Text),
        ("blocks", Integer),
        ("lower_bound", Integer),
        ("program", Text),
        ("steps", Integer),
        ("passes", Integer),
        ("pose_cycle", Integer),
        ("optimal_programs", Integer),
        ("commands", Text),
        ("start_row", Integer),
        ("start_col", Integer),
        ("start_facing", Text),
        ("map", Text),
    ],
    keys: 2,
    value: "blocks",
};

pub(crate) const CENSUS: Schema = Schema {
    title: "Census of Lightbot programs",
    columns: &[
        ("pack", Text),
        ("level", Text),
        ("blocks", Integer),
        ("program_space", Text),
        ("candidates", Integer),
        ("solutions", Integer),
        ("exhausted", Flag),
    ],
    keys: 3,
    value: "solutions",
};

pub(crate) const DEEP: Schema = Schema {
    title: "Lower bounds proved again by the reference search",
    columns: &[
        ("pack", Text),
        ("level", Text),
        ("lower_bound", Integer),
        ("reference_lower_bound", Integer),
        ("reference_candidates", Integer),
        ("outcome", Text),
    ],
    keys: 2,
    value: "reference_lower_bound",
};

pub(crate) const CLAIMS: Schema = Schema {
    title: "Published claims",
    columns: &[
        ("id", Text),
        ("source", Text),
        ("claim", Text),
        ("claimed", Text),
        ("measured", Text),
        ("verdict", Text),
        ("evidence", Text),
    ],
    keys: 1,
    value: "measured",
};

impl Schema {
    /// The schema with this header line.
    pub fn of(header: &str) -> Option<&'static Self> {
        let all = [&RANK, &TORUS_RANK, &SINGULAR, &ALL_ON, &WORST, &CLICKS, &OPTIMUM, &CENSUS, &DEEP, &CLAIMS];
        all.into_iter().find(|schema| schema.header() == header.trim_start_matches('\u{feff}').trim_end())
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.columns.iter().map(|column| column.0)
    }

    pub fn header(&self) -> String {
        self.names().collect::<Vec<_>>().join(",")
    }
}

/// A spreadsheet would run a cell that starts with one of these, or swallow the apostrophe.
const ACTIVE_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if text.starts_with(ACTIVE_STARTS) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(ACTIVE_STARTS)).unwrap_or(text)
}

/// Rows of CSV, built in memory.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub bytes: Vec<u8>,
    pub count: u64,
}

impl Rows {
    pub fn push(&mut self, cells: &[&dyn Display]) {
        let mut writer = csv::Writer::from_writer(&mut self.bytes);
        let written = writer.write_record(cells.iter().map(|cell| guard(&cell.to_string()).into_owned()));
        written.and_then(|()| Ok(writer.flush()?)).expect("writing to memory cannot fail");
        self.count += 1;
    }

    /// The fast way, for the rows of a large sweep: numbers, then text that needs no quoting.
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
}

/// A cell that is empty without a value.
pub(crate) fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
