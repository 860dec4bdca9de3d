//! `claims`: decides each claim of a ledger.

use super::{Built, Kind};
use crate::claims::Ledger;
use crate::error::Result;
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::table::{self, Schema};
use serde_json::{Value, json};
use std::path::Path;

pub(super) const KIND: Kind = Kind { name: "claims", keys: &["ledger"], default_time_limit: None, build };

fn build(fields: &mut Fields, base: &Path) -> Built {
    Ok(Box::new(Ledger::load(fields.optional_text("ledger")?.map(|path| base.join(path)).as_deref())?))
}

impl Experiment for Ledger {
    fn schema(&self) -> &'static Schema {
        &table::CLAIMS
    }

    fn inputs(&self) -> Value {
        json!(self.claims)
    }

    fn units(&self) -> Vec<Unit> {
        self.claims.iter().map(|claim| Unit { label: format!("claim {}", claim.id), cost: 100_000 }).collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let claim = &self.claims[unit];
        let ruling = self.decide(claim, &work.stop)?;
        work.output.rows.push(&[
            &claim.id,
            &claim.source,
            &claim.claim,
            &claim.claimed,
            &ruling.measured,
            &ruling.verdict,
            &ruling.evidence,
        ]);
        Ok(())
    }
}
