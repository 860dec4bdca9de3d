//! `lights-clicks`: how many solvable boards need each number of clicks.

use super::boards::Listed;
use super::{Built, Kind};
use crate::error::Result;
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::lights_out::distribution::{self, Sampling};
use crate::table::{self, Schema};
use serde_json::{Value, json};
use std::path::Path;

pub(super) const KIND: Kind = Kind {
    name: "lights-clicks",
    keys: &["rows", "cols", "min_nullity", "max_nullity", "samples", "seed"],
    default_time_limit: None,
    build,
};

struct Clicks(Vec<Listed>, Sampling);

fn build(fields: &mut Fields, _: &Path) -> Built {
    let sizes = Listed::read_all(fields)?;
    let sampling = Sampling::new(fields.optional("samples")?, fields.optional("seed")?.unwrap_or(0))?;
    sizes.iter().try_for_each(|listed| distribution::check_size(listed.size()))?;
    Ok(Box::new(Clicks(sizes, sampling)))
}

impl Experiment for Clicks {
    fn schema(&self) -> &'static Schema {
        &table::CLICKS
    }

    fn inputs(&self) -> Value {
        json!([self.0, self.1.samples, self.1.seed, self.1.forced])
    }

    fn units(&self) -> Vec<Unit> {
        self.0.iter().map(|listed| listed.unit(listed.solving_cost().saturating_mul(self.1.samples / 10 + 1))).collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let Listed { rows, cols, .. } = self.0[unit];
        let found =
            work.resume(|state, stop, watch| distribution::of(self.0[unit].size(), self.1, state, stop, watch))??;
        for bar in &found.bars {
            let [share, low, high] = [bar.share, bar.low, bar.high].map(|share| format!("{share:.6e}"));
            work.output.rows.push(&[
                &rows,
                &cols,
                &bar.clicks,
                &found.method(),
                &bar.boards,
                &found.out_of,
                &share,
                &low,
                &high,
            ]);
        }
        Ok(())
    }
}
