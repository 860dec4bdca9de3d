//! The two engines. They share no search code, so each can check the other.

use super::fast::FastSearch;
use super::general::{CompiledLevel, GeneralSearch};
use super::level::Level;
use super::naming::namings;
use super::reference::ReferenceSearch;
use super::rules::{Light, Rules};
use super::search::{Findings, SizeGoal, SizeSearch, Wanted};
use super::slots::CLASSIC_PROCEDURES;
use super::table::Table;
use crate::core::{Error, Result, Stop, Stopped, by_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::sync::OnceLock;

/// Which search to run. Each knows every rule.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The tuned search.
    #[default]
    Fast,
    /// The short search, written to be audited. It gives the second opinion.
    Reference,
}

impl Engine {
    /// What stored specs call the second search that knows every rule, which is the reference search.
    pub(crate) const EARLIER_NAME: &str = "general";

    pub(crate) fn name(self) -> &'static str {
        ["fast", "reference"][self as usize]
    }

    pub(crate) fn is_earlier_name(name: &str) -> bool {
        name.trim().eq_ignore_ascii_case(Self::EARLIER_NAME)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if Self::is_earlier_name(name) {
            return Ok(Self::Reference);
        }
        by_name("engine", name, &[Self::Fast, Self::Reference].map(|engine| (engine.name(), engine)))
    }
}

/// The searches of one level, size by size.
pub(super) struct LevelSearches<'a> {
    level: &'a Level,
    pub engine: Engine,
    /// It is made when the general search first runs, and serves every size.
    compiled: OnceLock<CompiledLevel<'a>>,
    /// It is made when the reference search first runs, and serves every size.
    table: OnceLock<Table>,
}

impl<'a> LevelSearches<'a> {
    pub fn new(level: &'a Level, engine: Engine) -> Self {
        Self { level, engine, compiled: OnceLock::new(), table: OnceLock::new() }
    }

    pub fn of_size(&self, goal: SizeGoal) -> Box<dyn SizeSearch + '_> {
        let level = self.level;
        let compiled = || self.compiled.get_or_init(|| CompiledLevel::new(level));
        let general = |min_procedures| GeneralSearch::new(compiled(), goal, min_procedures);
        match self.engine {
            // The other searches hold only up to the optimum.
            _ if goal.wanted == Wanted::Irreducible => Box::new(general(0)),
            Engine::Reference => {
                Box::new(ReferenceSearch::new(level, self.table.get_or_init(|| Table::new(level)), goal))
            }
            Engine::Fast if !fast_search_knows(level) => Box::new(general(0)),
            Engine::Fast if level.all_slots().are_classic() => Box::new(FastSearch::new(level, goal)),
            Engine::Fast => {
                let fast = FastSearch::new(&with_two_largest_procedures(level), goal);
                let has_third = level.all_slots().of_procedures().len() >= CLASSIC_PROCEDURES;
                Box::new(CombinedSearch { level, fast, general: has_third.then(|| general(CLASSIC_PROCEDURES)) })
            }
        }
    }
}

/// Whether [`FastSearch`] knows the level's map and rules.
fn fast_search_knows(level: &Level) -> bool {
    // Every field is named, so that a new one does not compile until it is decided whether that search knows it.
    let Level { id: _, map, start: _, slots: _, commands: _, rules } = level;
    let Rules { light: Light::Toggle | Light::Set, max_drop: _, max_steps, colours: _, repeats } = rules;
    // On a map without paint, no optimal program has a coloured block or a break.
    map.is_classic() && max_steps.is_none() && *repeats == 0
}

/// A program of two procedures that fits any two of the level's also fits these.
fn with_two_largest_procedures(level: &Level) -> Level {
    let slots = level.all_slots();
    let limits: Vec<usize> = [slots[0]].into_iter().chain(slots.of_procedures()).take(CLASSIC_PROCEDURES).collect();
    level.with_slots(&limits).expect("they are some of the level's own")
}

/// The fast search takes the programs of up to two procedures, and the general one the rest.
struct CombinedSearch<'a> {
    level: &'a Level,
    fast: FastSearch,
    general: Option<GeneralSearch<'a>>,
}

impl SizeSearch for CombinedSearch<'_> {
    fn parts(&self) -> u64 {
        self.fast.parts().saturating_add(self.general.as_ref().map_or(0, SizeSearch::parts))
    }

    fn split(&self) -> String {
        self.fast.split()
    }

    fn search(&self, part: u64, stop: &Stop) -> std::result::Result<Findings, Stopped> {
        if let Some((general, part)) = self.general.as_ref().zip(part.checked_sub(self.fast.parts())) {
            return general.search(part, stop);
        }
        let found = self.fast.search(part, stop)?;
        let programs = found.programs.iter().flat_map(|program| namings(program, self.level.all_slots())).collect();
        Ok(Findings { programs, ..found })
    }
}
