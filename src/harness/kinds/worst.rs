//! `lights-worst`: the most clicks that any solvable board needs, or a bracket for it.

use super::puzzles::{BOARD, BY_NULLITY, HOLE, Listed, NO_SELF, OF_GRAPHS, PATTERN, SHAPE, STATES, spell};
use super::sizes::{COLS, ROWS};
use crate::core::{Job, Result, unless_stopped};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Pace, Question, Setting, TimeLimit};
use crate::harness::row::Row;
use crate::harness::standing::{Standing, Uncertain};
use crate::lights_out::WorstCase;
use crate::lights_out::spread::Spread;
use crate::lights_out::worst::DEFAULT_TIME_LIMIT;
use serde::{Deserialize, Serialize};

inventory::submit!(Kind::of::<Worst>());
inventory::submit!(Kind::on_graphs::<Worst>(
    "lights-worst on graphs",
    "Most clicks that a solvable board needs on each graph",
    OF_GRAPHS
));

#[derive(Serialize, Deserialize)]
pub(crate) struct WorstRow {
    rows: usize,
    cols: usize,
    nullity: usize,
    lower: u64,
    upper: u64,
    exact: bool,
    witness: Option<String>,
}

impl Row for WorstRow {
    const TITLE: &'static str = "Most clicks that a solvable board needs";
    const KEYS: usize = 2;
    const VALUE: &'static str = "lower";
    const UNCERTAIN: &'static [Uncertain<Self>] =
        &[Uncertain::bound("lower", Self::most), Uncertain::bound("upper", Self::most)];
    const PROOF: &'static str = "exact";
}

impl WorstRow {
    fn most(&self) -> Standing {
        Standing::proved_or(self.exact, Standing::Between(self.lower, Some(self.upper)))
    }
}

#[derive(Serialize)]
pub(crate) struct Worst(Listed);

impl Question for Worst {
    type Row = WorstRow;
    const KIND: &'static str = "lights-worst";
    const SETTINGS: &'static [Setting] = &[SHAPE, PATTERN, NO_SELF, STATES, BOARD, HOLE, ROWS, COLS];
    const CHOOSERS: &'static [&'static str] = BY_NULLITY;
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Default(DEFAULT_TIME_LIMIT);

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let checked = |listed: Listed| Spread::check_serves(&listed.puzzle()).map(|()| Self(listed));
        Listed::read_all(fields, context)?.into_iter().map(checked).collect()
    }

    fn label(&self) -> String {
        self.0.label()
    }

    /// From nullity 10, most sizes run to the time limit.
    fn cost(&self, _: bool) -> u64 {
        self.0.puzzle().cells() / 5 + 6u64.pow(self.0.nullity.min(10) as u32)
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let Listed { rows, cols, nullity, .. } = self.0;
        let puzzle = self.0.puzzle();
        // Only a puzzle with two states has a long elimination, and none of its boards needs more clicks than the rank.
        let by_rank = WorstCase { lower: 0, upper: puzzle.cells() - nullity as u64, witness: None };
        let WorstCase { lower, upper, witness } = unless_stopped(puzzle.worst_case_in(job))?.unwrap_or(by_rank);
        let witness = witness.map(|board| spell(&puzzle, &board, usize::MAX));
        Ok(Rows::of([WorstRow { rows, cols, nullity, lower, upper, exact: lower == upper, witness }]).into())
    }

    fn owns(&self, row: &WorstRow) -> bool {
        self.0.is(row.rows, row.cols)
    }
}
