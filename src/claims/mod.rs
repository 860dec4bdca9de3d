//! The ledger of published claims. A check measures something without seeing what was claimed, and
//! the verdict comes from comparing the two.

mod lightbot;
mod lights_out;
mod traits;

use crate::control::Stop;
use crate::error::{Result, invalid, require};
use crate::files::shell_word;
use crate::input::fields::Fields;
use crate::input::text::{display_name, quote, suggestion};
use crate::sources::Sources;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::path::Path;

pub(crate) const BUILT_IN_LEDGER: &str = include_str!("../../data/claims.toml");
/// Stands between a claim's evidence and the command that checks it again.
pub(crate) const RECHECK: &str = " Recheck: ";
const FORMAT: u32 = 1;
const KEYS: [&str; 3] = ["format", "sources", "claim"];

pub(crate) struct Ledger {
    pub claims: Vec<Claim>,
    /// The flag that names this ledger, if it is not the built-in one.
    flag: String,
    optima: lightbot::Optima,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    pub id: String,
    pub source: String,
    pub claim: String,
    /// What the checks would measure if the claim were true, joined by `; `.
    pub claimed: String,
    #[serde(default)]
    lightbot: Vec<lightbot::Check>,
    #[serde(default)]
    lights_out: Vec<lights_out::Check>,
}

enum Value {
    Known(String),
    /// A number that is proved only to lie within bounds.
    Between(u64, Option<u64>),
    /// The search ran out of time.
    Unknown,
}

struct Measurement {
    value: Value,
    evidence: String,
}

impl Measurement {
    fn known(value: impl ToString, evidence: impl Into<String>) -> Self {
        Self { value: Value::Known(value.to_string()), evidence: evidence.into() }
    }

    fn either(holds: bool, [yes, no]: [&str; 2], evidence: impl Into<String>) -> Self {
        Self::known(if holds { yes } else { no }, evidence)
    }

    fn text(&self) -> String {
        match &self.value {
            Value::Known(value) => value.clone(),
            Value::Between(0, Some(high)) => format!("at most {high}"),
            Value::Between(low, Some(high)) => format!("{low} to {high}"),
            Value::Between(low, None) => format!("at least {low}"),
            Value::Unknown => "unknown".into(),
        }
    }

    /// `None` where the measurement cannot tell.
    fn bears_out(&self, claimed: &str) -> Option<bool> {
        match &self.value {
            Value::Known(value) => Some(value == claimed),
            Value::Between(low, high) => {
                claimed.parse().ok().filter(|number| !(*low..=high.unwrap_or(u64::MAX)).contains(number)).map(|_| false)
            }
            Value::Unknown => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Confirmed,
    Refuted,
    Undecided,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub(crate) struct Ruling {
    pub measured: String,
    pub verdict: Verdict,
    pub evidence: String,
}

impl Ledger {
    /// The ledger in a file, or the built-in one.
    pub fn load(name: Option<&Path>, sources: &mut Sources) -> Result<Self> {
        let Some(name) = name else {
            return Self::parse(&sources.built_in("claims", BUILT_IN_LEDGER), String::new());
        };
        let path = sources.path(name);
        let flag = format!("--ledger {} ", shell_word(&path));
        Self::parse(&sources.file(name)?, flag).map_err(|error| error.at(display_name(&path)))
    }

    fn parse(text: &str, flag: String) -> Result<Self> {
        let mut fields = Fields::parse(text, &KEYS)?;
        fields.check_format(FORMAT)?;
        fields.allow_only(&KEYS)?;
        let sources: BTreeMap<String, String> = fields.optional("sources")?.unwrap_or_default();
        let mut seen = HashSet::new();
        let read = |(table, number): (toml::Table, usize)| {
            let mut claim: Claim =
                table.try_into().map_err(|error| invalid!("claim number {number}: {}", error.message()))?;
            let (id, checks) = (quote(&claim.id), claim.lightbot.len() + claim.lights_out.len());
            require!(claim.id.starts_with(char::is_alphanumeric), "claim {id}: an id starts with a letter or a digit");
            require!(seen.insert(claim.id.clone()), "two claims have the id {id}");
            require!(
                claim.claimed.split("; ").count() == checks,
                "claim {id}: `claimed` needs one value for each of its {checks} checks, joined by `; `"
            );
            claim.source = sources.get(&claim.source).cloned().unwrap_or(claim.source);
            Ok(claim)
        };
        let claims =
            fields.required::<Vec<toml::Table>>("claim")?.into_iter().zip(1..).map(read).collect::<Result<_>>()?;
        Ok(Self { claims, flag, optima: lightbot::Optima::default() })
    }

    pub fn find(&self, id: &str) -> Result<&Claim> {
        let found = self.claims.iter().find(|claim| claim.id == id);
        found.ok_or_else(|| {
            invalid!(
                "no claim has the id {}; {}",
                quote(id),
                suggestion(id, self.claims.iter().map(|claim| claim.id.as_str()))
            )
        })
    }

    pub fn decide(&self, claim: &Claim, stop: &Stop) -> Result<Ruling> {
        let of_lightbot = claim.lightbot.iter().map(|check| check.measure(&self.optima, stop));
        let measurements = of_lightbot.chain(claim.lights_out.iter().map(|check| check.measure(stop)));
        let measurements: Vec<Measurement> =
            measurements.collect::<Result<_>>().map_err(|error| error.at(format!("claim {}", quote(&claim.id))))?;
        let parts: Vec<_> = measurements
            .iter()
            .zip(claim.claimed.split("; "))
            .map(|(measured, claimed)| measured.bears_out(claimed))
            .collect();
        let verdict = match (parts.contains(&Some(false)), parts.contains(&None)) {
            (true, _) => Verdict::Refuted,
            (false, true) => Verdict::Undecided,
            (false, false) => Verdict::Confirmed,
        };
        let evidence: Vec<&str> = measurements.iter().map(|measured| measured.evidence.as_str()).collect();
        Ok(Ruling {
            measured: measurements.iter().map(Measurement::text).collect::<Vec<_>>().join("; "),
            verdict,
            evidence: format!("{}{RECHECK}lightlab claims {}{}", evidence.join(" "), self.flag, shell_word(&claim.id)),
        })
    }
}
