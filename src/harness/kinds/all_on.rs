//! `lights-all-on`: the fewest clicks that clear the all-on board.

use super::boards::Listed;
use super::{Built, Kind};
use crate::error::{Result, failed};
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::lights_out::minimal::solve_from;
use crate::lights_out::{Answer, Board};
use crate::table::{self, Schema};
use serde_json::{Value, json};
use std::path::Path;

pub(super) const KIND: Kind = Kind {
    name: "lights-all-on",
    keys: &["rows", "cols", "min_nullity", "max_nullity"],
    default_time_limit: None,
    build,
};

struct AllOn(Vec<Listed>);

fn build(fields: &mut Fields, _: &Path) -> Built {
    Ok(Box::new(AllOn(Listed::read_all(fields)?)))
}

impl Experiment for AllOn {
    fn schema(&self) -> &'static Schema {
        &table::ALL_ON
    }

    fn inputs(&self) -> Value {
        json!(self.0)
    }

    fn units(&self) -> Vec<Unit> {
        self.0.iter().map(|listed| listed.unit(listed.solving_cost())).collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let Listed { rows, cols, nullity } = self.0[unit];
        let board = Board::all_on(self.0[unit].size())?;
        let Answer::Solvable(solution) = work.resume(|state, stop, watch| solve_from(&board, state, stop, watch))?
        else {
            return Err(failed!("bug: every all-on board is solvable (Sutner), but this one was found not to be"));
        };
        // The top row fixes the rest, by chasing.
        let top_row = solution.presses.lines(['.', '*']).next().unwrap_or_default();
        work.output.rows.push(&[
            &rows,
            &cols,
            &nullity,
            &solution.clicks(),
            &solution.lower_bound,
            &solution.proved_minimal(),
            &top_row,
        ]);
        Ok(())
    }
}
