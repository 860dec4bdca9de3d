//! `lights-worst`: the most clicks that any solvable board needs, or a bracket for it.

use super::boards::Listed;
use super::{Built, Kind};
use crate::error::Result;
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::lights_out::worst::DEFAULT_TIME_LIMIT;
use crate::lights_out::worst_case;
use crate::table::{self, Schema, or_blank};
use serde_json::{Value, json};
use std::path::Path;

pub(super) const KIND: Kind = Kind {
    name: "lights-worst",
    keys: &["rows", "cols", "min_nullity", "max_nullity"],
    default_time_limit: Some(DEFAULT_TIME_LIMIT),
    build,
};

struct Worst(Vec<Listed>);

fn build(fields: &mut Fields, _: &Path) -> Built {
    Ok(Box::new(Worst(Listed::read_all(fields)?)))
}

impl Experiment for Worst {
    fn schema(&self) -> &'static Schema {
        &table::WORST
    }

    fn inputs(&self) -> Value {
        json!(self.0)
    }

    fn units(&self) -> Vec<Unit> {
        // From nullity 10, most sizes run to the time limit.
        self.0
            .iter()
            .map(|listed| listed.unit(listed.size().cells() / 5 + 6u64.pow(listed.nullity.min(10) as u32)))
            .collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let Listed { rows, cols, nullity } = self.0[unit];
        let worst = worst_case(self.0[unit].size(), &work.stop)?;
        let witness = or_blank(worst.witness.map(|board| board.lines(['.', '*']).collect::<Vec<_>>().join("/")));
        work.output.rows.push(&[
            &rows,
            &cols,
            &nullity,
            &worst.lower,
            &worst.upper,
            &(worst.lower == worst.upper),
            &witness,
        ]);
        Ok(())
    }
}
