//! Some kinds have gained columns since the second release. They follow the row's earlier ones, and come before those
//! of settings and the user's own.
//!
//! No stored file is changed for that. A row gets the new cells as it is read. A cell that would need a search stays
//! empty, which its kind takes as unknown.

use crate::core::Result;
use crate::formats::cells::{Rows, or_blank, unguard};
use crate::harness::kind::Kind;
use crate::harness::row::Column;
use crate::lightbot::grade::{Grade, Mark, PlayEnding};
use crate::lightbot::notation::Letters;
use crate::lightbot::{Level, shortest_walk};
use csv::StringRecord;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::ops::Range;

/// How a kind's tables differ from those of the first two releases.
struct Change {
    kind: &'static str,
    /// The last of the row's own columns in those releases.
    last_column: &'static str,
    /// The new cells that follow from an earlier row, and from its question if that is at hand.
    new_cells: fn(Cell, Option<&Asked>) -> Cells,
}

/// Gives an earlier row's cell by the name of its column.
type Cell<'a> = &'a dyn Fn(&str) -> String;
type Cells = Vec<(&'static str, String)>;

const CHANGES: [Change; 2] = [
    Change { kind: "bot-optimum", last_column: "map", new_cells: of_optimum },
    Change { kind: "bot-grade", last_column: "reason", new_cells: of_grade },
];

fn of_optimum(cell: Cell, asked: Option<&Asked>) -> Cells {
    let mut cells = vec![("upper_bound", cell("blocks")), ("best_program", cell("program"))];
    cells.extend(asked.map(|asked| ("shortest_walk", or_blank(asked.shortest_walk))));
    // Where the optimal programs were counted, the witness is one with the fewest steps.
    match &*cell("optimal_programs") {
        "" => {}
        "0" => cells.push(("distinct_programs", "0".into())),
        "1" => cells.extend([
            ("fewest_steps", cell("steps")),
            ("most_steps", cell("steps")),
            ("distinct_programs", "1".into()),
        ]),
        _ => cells.push(("fewest_steps", cell("steps"))),
    }
    cells
}

fn of_grade(cell: Cell, asked: Option<&Asked>) -> Cells {
    let mut cells = vec![("upper_bound", cell("optimum"))];
    cells.extend(asked.map(|asked| ("shortest_walk", or_blank(asked.shortest_walk))));
    match asked.filter(|_| cell("verdict") != Mark::Invalid.name()) {
        Some(Asked { level, letters, .. }) => {
            let Grade { ending, lights_on, first_blocked_step, .. } = Grade::of(level, &cell("program"), letters);
            cells.extend([
                ("ending", or_blank(ending)),
                ("lights_on", or_blank(lights_on)),
                ("first_blocked_step", or_blank(first_blocked_step)),
            ]);
        }
        None if cell("verdict") == Mark::Wins.name() => cells.push(("ending", PlayEnding::Won.to_string())),
        None => {}
    }
    cells
}

/// What a stored question tells about its rows.
struct Asked {
    level: Level,
    letters: Letters,
    shortest_walk: Option<u64>,
}

impl Asked {
    /// None for a question that has no level.
    fn read(question: &RawValue) -> Option<Self> {
        #[derive(Deserialize)]
        struct Stored {
            level: Option<Level>,
            task: Option<Box<Stored>>,
            #[serde(default)]
            letters: Vec<(String, char)>,
        }
        let Stored { level, task, letters } = serde_json::from_str(question.get()).ok()?;
        let level = level.or_else(|| task?.level)?;
        let letters = letters.iter().map(|(theirs, ours)| format!("{theirs}={ours}")).join(",").parse().ok()?;
        Some(Self { shortest_walk: shortest_walk(&level), level, letters })
    }
}

/// The columns that a kind has gained.
pub(in crate::harness) struct GainedColumns {
    kind: &'static Kind,
    change: &'static Change,
    /// Where they stand among today's.
    places: Range<usize>,
}

impl GainedColumns {
    pub fn of(kind: &'static Kind) -> Option<Self> {
        let change = CHANGES.iter().find(|change| change.kind == kind.name)?;
        let last = kind.columns.iter().position(|column| column.name == change.last_column)?;
        Some(Self { kind, change, places: last + 1..kind.columns.len() })
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// How many columns of its own a row had before.
    pub fn earlier_count(&self) -> usize {
        self.places.start
    }

    /// The header that a table of an earlier release would have today. None if it is too short to be one.
    pub fn header(&self, earlier: &[String]) -> Option<Vec<String>> {
        let (own, others) = earlier.split_at_checked(self.places.start)?;
        let gained = self.kind.columns[self.places.clone()].iter().map(|column| column.name.clone());
        Some(own.iter().cloned().chain(gained).chain(others.iter().cloned()).collect())
    }

    /// A record of a table of an earlier release, with the cells that follow from it alone.
    pub fn record(&self, earlier: &StringRecord) -> StringRecord {
        self.widen(earlier, None)
    }

    fn widen(&self, earlier: &StringRecord, asked: Option<&Asked>) -> StringRecord {
        let (own, gained) = self.kind.columns.split_at(self.places.start);
        let cell = |name: &str| {
            let place = own.iter().position(|column| column.name == name);
            unguard(place.and_then(|place| earlier.get(place)).unwrap_or_default()).to_owned()
        };
        let known = (self.change.new_cells)(&cell, asked);
        let new_cell =
            |column: &Column| known.iter().find(|(name, _)| *name == column.name).map_or("", |(_, cell)| cell.as_str());
        let cells = earlier.iter().take(own.len()).chain(gained.iter().map(new_cell));
        let mut record: StringRecord = cells.chain(earlier.iter().skip(own.len())).collect();
        record.set_position(earlier.position().cloned());
        record
    }
}

/// The stored rows of a question, with today's columns whichever release wrote them.
pub(in crate::harness) fn with_gained_cells(kind: &'static Kind, question: &RawValue, rows: Rows) -> Result<Rows> {
    let is_earlier = |gained: &GainedColumns| {
        rows.records().next().is_some_and(|first| first.is_ok_and(|first| first.len() == gained.earlier_count()))
    };
    let Some(gained) = GainedColumns::of(kind).filter(is_earlier) else { return Ok(rows) };
    let asked = Asked::read(question);
    let mut widened = Rows::default();
    for record in rows.records() {
        widened.push_cells(gained.widen(&record?, asked.as_ref()).iter().map(unguard));
    }
    Ok(widened)
}

/// The columns that a spec's fingerprint covers. It leaves out the gained ones, so that earlier runs keep theirs.
pub(in crate::harness) fn fingerprinted(kind: &'static Kind, columns: &[Column]) -> Vec<Column> {
    let gained = GainedColumns::of(kind).map_or(0..0, |gained| gained.places);
    [&columns[..gained.start], &columns[gained.end..]].concat()
}
