//! `lights-all-on`: the fewest clicks that clear the all-on board.

use super::sizes::{BY_NULLITY, COLS, Listed, ROWS};
use crate::control::Job;
use crate::error::{Result, failed};
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Pace, Prices, Question, Setting};
use crate::input::fields::Fields;
use crate::lights_out::Board;
use crate::lights_out::minimal::{CLASS_REACH, WALSH_REACH, has_classes, solve_in};
use crate::table::{Row, Rows, Standing};
use serde::{Deserialize, Serialize};

inventory::submit!(Kind::of::<AllOn>());

/// The microseconds spent on a board whose nullity is out of reach.
const DESCENT_COST: u64 = 1_000_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct AllOnRow {
    pub rows: usize,
    pub cols: usize,
    nullity: usize,
    clicks: u64,
    lower_bound: u64,
    proved_minimal: bool,
    /// It fixes the other presses, by chasing.
    pub top_row: String,
}

impl Row for AllOnRow {
    const TITLE: &'static str = "Fewest clicks for the all-on board";
    const KEYS: usize = 2;
    const VALUE: &'static str = "clicks";
    const CERTAIN: &'static [&'static str] = &["nullity"];

    fn standing(&self) -> Standing {
        if self.proved_minimal { Standing::Proved } else { Standing::Between(self.lower_bound, Some(self.clicks)) }
    }
}

#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct AllOn {
    listed: Listed,
    #[serde(skip)]
    prices: Prices,
}

impl Question for AllOn {
    type Row = AllOnRow;
    const KIND: &'static str = "lights-all-on";
    const SETTINGS: &'static [Setting] = &[ROWS, COLS];
    const CHOOSERS: &'static [&'static str] = BY_NULLITY;
    const PACE: Pace = Pace::Divisible;
    const PRICES: Prices = Prices::Second;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        Ok(Listed::read_all(fields)?.into_iter().map(|listed| Self { listed, prices: context.prices }).collect())
    }

    fn label(&self) -> String {
        self.listed.size().to_string()
    }

    fn cost(&self, has_time_limit: bool) -> u64 {
        let (size, nullity) = (self.listed.size(), self.listed.nullity);
        let (reach, cost) = if self.prices >= Prices::Second && has_classes(size, nullity) {
            (CLASS_REACH, size.cells() + (1 << (nullity / 2).min(50)) / 300)
        } else {
            (WALSH_REACH, self.listed.solving_cost())
        };
        if nullity <= reach[usize::from(has_time_limit)] { cost } else { DESCENT_COST }
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let Listed { rows, cols, nullity } = self.listed;
        let found = solve_in(&Board::all_on(self.listed.size())?, job);
        let solution = found
            .solution()
            .ok_or_else(|| failed!("bug: every all-on board is solvable (Sutner), but this one was found not to be"))?;
        let row = AllOnRow {
            rows,
            cols,
            nullity,
            clicks: solution.clicks(),
            lower_bound: solution.lower_bound,
            proved_minimal: solution.proved_minimal(),
            top_row: solution.presses.lines(['.', '*']).next().unwrap_or_default(),
        };
        Ok(Rows::of([row]).into())
    }

    fn owns(&self, row: &AllOnRow) -> bool {
        self.listed.is(row.rows, row.cols)
    }
}
