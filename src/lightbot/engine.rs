//! The two engines. They share no search code, so each can check the other.

use super::fast::FastSearches;
use super::level::Level;
use super::reference::ReferenceSearch;
use super::search::{SizeGoal, SizeSearch, Wanted};
use crate::core::{Error, Result, by_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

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
    /// It has the table, which both engines read.
    fast: FastSearches<'a>,
}

impl<'a> LevelSearches<'a> {
    pub fn new(level: &'a Level, engine: Engine) -> Self {
        Self { level, engine, fast: FastSearches::new(level) }
    }

    pub fn of_size(&self, goal: SizeGoal) -> Box<dyn SizeSearch + '_> {
        // The rules of the reference search hold only up to the optimum.
        if self.engine == Engine::Reference && goal.wanted != Wanted::Irreducible {
            Box::new(ReferenceSearch::new(self.level, &self.fast.table, goal))
        } else {
            self.fast.of_size(goal)
        }
    }
}
