//! `lights-worst`: the most clicks that any solvable board needs, or a bracket for it.

use super::sizes::{BY_NULLITY, COLS, Listed, ROWS};
use crate::control::Job;
use crate::error::Result;
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Pace, Question, Setting, TimeLimit};
use crate::input::fields::Fields;
use crate::lights_out::WorstCase;
use crate::lights_out::worst::{DEFAULT_TIME_LIMIT, worst_case_in};
use crate::table::{Row, Rows, Standing};
use serde::{Deserialize, Serialize};

inventory::submit!(Kind::of::<Worst>());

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
    const CERTAIN: &'static [&'static str] = &["nullity"];

    fn standing(&self) -> Standing {
        if self.exact { Standing::Proved } else { Standing::Between(self.lower, Some(self.upper)) }
    }
}

#[derive(Serialize)]
pub(crate) struct Worst(Listed);

impl Question for Worst {
    type Row = WorstRow;
    const KIND: &'static str = "lights-worst";
    const SETTINGS: &'static [Setting] = &[ROWS, COLS];
    const CHOOSERS: &'static [&'static str] = BY_NULLITY;
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Default(DEFAULT_TIME_LIMIT);

    fn read(fields: &mut Fields, _: &mut Context) -> Result<Vec<Self>> {
        Ok(Listed::read_all(fields)?.into_iter().map(Self).collect())
    }

    fn label(&self) -> String {
        self.0.size().to_string()
    }

    /// From nullity 10, most sizes run to the time limit.
    fn cost(&self, _: bool) -> u64 {
        self.0.size().cells() / 5 + 6u64.pow(self.0.nullity.min(10) as u32)
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let Listed { rows, cols, nullity } = self.0;
        let WorstCase { lower, upper, witness } = worst_case_in(self.0.size(), job)?;
        let witness = witness.map(|board| board.lines(['.', '*']).collect::<Vec<_>>().join("/"));
        Ok(Rows::of([WorstRow { rows, cols, nullity, lower, upper, exact: lower == upper, witness }]).into())
    }

    fn owns(&self, row: &WorstRow) -> bool {
        self.0.is(row.rows, row.cols)
    }
}
