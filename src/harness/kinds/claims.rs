//! `claims`: decides each claim of a ledger.

use crate::core::{Job, Result};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::harness::claims::{Claim, Ledger, Ruling, Verdict, bounds_in};
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Pace, Question, Setting};
use crate::harness::row::{Row, Type};
use crate::harness::standing::{Standing, Uncertain};
use serde::{Deserialize, Serialize, Serializer};
use std::path::Path;
use std::sync::Arc;

inventory::submit!(Kind::of::<Claimed>());

#[derive(Serialize, Deserialize)]
pub(crate) struct ClaimRow {
    pub id: String,
    pub source: String,
    pub claim: String,
    pub claimed: String,
    pub measured: String,
    pub verdict: Verdict,
    pub evidence: String,
}

impl Row for ClaimRow {
    const TITLE: &'static str = "Published claims";
    const KEYS: usize = 1;
    const VALUE: &'static str = "measured";
    const SPELT_NUMBERS: &'static [&'static str] = &["claimed", "measured"];
    const UNCERTAIN: &'static [Uncertain<Self>] = &[Uncertain::value("measured", Self::measurement)];
    const PROOF: &'static str = "verdict";
}

impl ClaimRow {
    /// A bound may refute a claim, and is still no value.
    fn measurement(&self) -> Standing {
        let otherwise = Standing::proved_or(self.verdict != Verdict::Undecided, Standing::Unknown);
        bounds_in(&self.measured).map_or(otherwise, |(low, high)| Standing::Between(low, high))
    }
}

/// One claim of a ledger.
pub(crate) struct Claimed {
    ledger: Arc<Ledger>,
    index: usize,
}

impl Claimed {
    fn claim(&self) -> &Claim {
        &self.ledger.claims[self.index]
    }
}

impl Serialize for Claimed {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.claim().serialize(serializer)
    }
}

impl Question for Claimed {
    type Row = ClaimRow;
    const KIND: &'static str = "claims";
    const SETTINGS: &'static [Setting] = &[Setting::new("ledger", Type::Text)];
    /// Claims share their searches, which side by side would be made twice.
    const PACE: Pace = Pace::InTurn;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let name = fields.optional_text("ledger")?;
        let ledger = Arc::new(Ledger::load(name.as_ref().map(Path::new), &mut context.sources)?);
        context.objection =
            context.objection.take().or(ledger.claims.iter().find_map(|claim| ledger.admit(claim).err()));
        Ok((0..ledger.claims.len()).map(|index| Self { ledger: Arc::clone(&ledger), index }).collect())
    }

    fn label(&self) -> String {
        format!("claim {}", self.claim().id)
    }

    fn cost(&self, _: bool) -> u64 {
        100_000
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let Ruling { measured, verdict, evidence } = self.ledger.decide(self.claim(), job.stop)?;
        let Claim { id, source, claim, claimed, .. } = self.claim();
        let [id, source, claim, claimed] = [id, source, claim, claimed].map(String::clone);
        Ok(Rows::of([ClaimRow { id, source, claim, claimed, measured, verdict, evidence }]).into())
    }

    fn owns(&self, row: &ClaimRow) -> bool {
        row.id == self.claim().id
    }

    /// A bound may refute a claim, and more time may still sharpen the measurement.
    fn is_open(&self, rows: &[ClaimRow]) -> bool {
        rows.iter().any(|row| row.verdict != Verdict::Confirmed)
    }
}
