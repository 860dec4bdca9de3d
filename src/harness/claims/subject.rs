//! The levels that a Lightbot check is about, and their optimal programs.

use super::lightbot::Check;
use super::traits::Traits;
use super::value::{Finding, Measurement, Scale};
use crate::core::{Result, Stop, invalid, lock, quote, require};
use crate::formats::certificate::passes_in_words;
use crate::formats::files::sha256;
use crate::formats::pack::correction::CORRECTIONS;
use crate::lightbot::notation::second_reading;
use crate::lightbot::{Level, Options, Pack, Program, Solution, solve};
use serde::Serialize;
use serde_json::json;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Finds a pack by its name, if one is given, and says whether it is the default one.
pub(super) type Load<'a> = dyn FnMut(Option<&str>) -> Result<(Arc<Pack>, bool)> + 'a;

/// A check, with the pack and the slots that it is made under.
#[derive(Serialize)]
pub(super) struct OnPack {
    #[serde(flatten)]
    check: Check,
    /// In place of each level's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<Vec<usize>>,
    #[serde(skip)]
    pack: Arc<Pack>,
    /// A warning about how its program is written.
    #[serde(skip)]
    doubt: Option<String>,
    /// So that a changed level is a new question. The default pack has none where it is as first released.
    #[serde(skip_serializing_if = "Option::is_none")]
    levels_sha256: Option<String>,
}

impl OnPack {
    pub fn read(mut table: toml::Table, load: &mut Load) -> Result<Self> {
        let unreadable = |error: toml::de::Error| invalid!("`lightbot`: {}", error.message());
        let name: Option<String> = table.remove("pack").map(toml::Value::try_into).transpose().map_err(unreadable)?;
        let slots = table.remove("slots").map(toml::Value::try_into).transpose().map_err(unreadable)?;
        let doubt = table.get("program").and_then(|program| second_reading(program.as_str()?));
        let check = table.try_into().map_err(unreadable)?;
        let (pack, is_default) = load(name.as_deref())?;
        let mut on_pack = Self { check, slots, pack, doubt, levels_sha256: None };
        let is_corrected = |level: &Level| CORRECTIONS.iter().any(|correction| correction.now == *level);
        if !is_default || on_pack.slots.is_none() && on_pack.levels().is_ok_and(|all| all.iter().any(is_corrected)) {
            on_pack.levels_sha256 =
                Some(sha256(json!([on_pack.pack.name(), on_pack.levels()?]).to_string().as_bytes()));
        }
        Ok(on_pack)
    }

    fn levels(&self) -> Result<Vec<Level>> {
        let ids: Vec<&str> = match self.check.subject() {
            Subject::One(id) => vec![id],
            Subject::StartingWith(start) if self.pack.levels().map(Level::id).any(|id| id == start) => vec![start],
            Subject::StartingWith(start) => {
                let ids: Vec<&str> = self.pack.levels().map(Level::id).filter(|id| id.starts_with(start)).collect();
                require!(!ids.is_empty(), "no level's id in {} starts with {}", self.pack.name(), quote(start));
                ids
            }
        };
        let with_slots = |own: &Level| own.with_slots(self.slots.as_deref().unwrap_or(own.slot_limits()));
        ids.into_iter().map(|id| self.pack.level(id).and_then(with_slots)).collect()
    }

    pub fn scale(&self) -> Result<Scale> {
        self.check.scale(&self.levels()?[0], self.slots.is_some())
    }

    /// The evidence opens with the question.
    pub fn measure(&self, optima: &Optima, stop: &Stop) -> Result<Measurement> {
        let levels = self.levels()?;
        let unfinished = || Measurement { finding: Finding::Unknown, evidence: OUT_OF_TIME.into() };
        let Measurement { finding, evidence } =
            self.check.measure(&levels, &Searches { optima, stop })?.unwrap_or_else(unfinished);
        let pack = self.pack.name();
        let rules = match levels.iter().all(|level| level.rules() == levels[0].rules()) {
            true => levels[0].rules().as_suffix(),
            false => ", their own rules".into(),
        };
        let subject = match (&levels[..], &self.slots) {
            ([only], _) => format!("{pack} {}, with {}", only.id(), only.terms()),
            (_, Some(_)) => format!("{} levels of {pack}, with slots {}{rules}", levels.len(), levels[0].all_slots()),
            (_, None) => format!("{} levels of {pack}, with their own slots{rules}", levels.len()),
        };
        let caveat = self.pack.caveat().map(|caveat| format!(" {caveat}")).unwrap_or_default()
            + &self.doubt.as_ref().map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        let evidence = format!("On {subject} and {}: {evidence}{caveat}", passes_in_words(self.check.max_passes()));
        Ok(Measurement { finding, evidence })
    }
}

pub(super) const OUT_OF_TIME: &str = "the search reached its time limit.";

pub(super) enum Subject<'a> {
    One(&'a str),
    /// The level with this id, or else all whose ids start so.
    StartingWith(&'a str),
}

/// Each finished search by its level and limit on passes, so that the claims can share it.
#[derive(Default)]
pub(super) struct Optima(Mutex<HashMap<String, Arc<Solution>>>);

pub(super) struct Searches<'a> {
    optima: &'a Optima,
    stop: &'a Stop,
}

impl Searches<'_> {
    pub fn of(&self, level: &Level, max_passes: Option<usize>) -> Arc<Solution> {
        let key = json!([level, max_passes]).to_string();
        let known = lock(&self.optima.0).get(&key).cloned();
        let options = Options { max_passes, all: true, ..Options::default() };
        let solution = known.unwrap_or_else(|| Arc::new(solve(level, &options, self.stop)));
        if solution.optimal_programs.is_some() {
            lock(&self.optima.0).insert(key, Arc::clone(&solution));
        }
        solution
    }

    /// Every optimal program with its traits, unless the search was stopped.
    pub fn programs(&self, level: &Level, max_passes: Option<usize>) -> Result<Option<Vec<(Program, Traits)>>> {
        let with_traits = |program: &Program| Ok((program.clone(), Traits::of(level, program)?));
        let solution = self.of(level, max_passes);
        solution.optimal_programs.as_ref().map(|programs| programs.iter().map(with_traits).collect()).transpose()
    }
}
