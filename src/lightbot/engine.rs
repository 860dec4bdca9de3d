//! Chooses the search that serves a level. The searches share no rule of the game, so each can check the others.

use super::fast::FastSearches;
use super::level::Level;
use super::naming::namings;
use super::reference::ReferenceSearch;
use super::rules::{Light, Rules};
use super::search::{Findings, SizeGoal, SizeSearch, Wanted};
use super::slots::CLASSIC_PROCEDURES;
use crate::core::{Error, Result, Stop, Stopped, by_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::sync::OnceLock;

/// Which search to run. Where it does not know a level's rules, the general search runs in its place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The tuned search. It knows no lifts, teleports, paint, repeats or limit on steps, and leaves programs of over
    /// two procedures to the general one.
    #[default]
    Fast,
    /// The short search, written to be audited. It knows only the classic game.
    Reference,
    /// The search that knows every rule.
    General,
}

impl Engine {
    pub(crate) fn name(self) -> &'static str {
        ["fast", "reference", "general"][self as usize]
    }

    /// The search that runs on the level when this one is asked for.
    pub(crate) fn on(self, level: &Level) -> Self {
        // Every field is named, so that a new one does not compile until it is decided which searches know it.
        let Level { id: _, map, start: _, slots: _, commands: _, rules } = level;
        let Rules { light: Light::Toggle | Light::Set, max_drop: _, max_steps, colours: _, repeats } = rules;
        let knows_it = match self {
            // On a map without paint, no optimal program has a coloured block or a break.
            Self::Fast => map.is_classic() && max_steps.is_none() && *repeats == 0,
            Self::Reference => level.is_classic(),
            Self::General => true,
        };
        if knows_it { self } else { Self::General }
    }

    /// Whether the general search both helps this one to find a lower bound, and is the one that a deep check runs.
    pub(crate) fn checks_itself(self, level: &Level) -> bool {
        Self::Reference.on(level) == Self::General && self.needs_general(level)
    }

    /// Whether the general search does some of the work.
    fn needs_general(self, level: &Level) -> bool {
        self.on(level) == Self::General || level.all_slots().of_procedures().len() >= CLASSIC_PROCEDURES
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name("engine", name, &[Self::Fast, Self::Reference, Self::General].map(|engine| (engine.name(), engine)))
    }
}

/// The searches of one level, size by size.
pub(super) struct LevelSearches<'a> {
    level: &'a Level,
    pub engine: Engine,
    /// It is made when the general search first runs, and serves every size.
    compiled: OnceLock<FastSearches<'a>>,
}

impl<'a> LevelSearches<'a> {
    pub fn new(level: &'a Level, engine: Engine) -> Self {
        Self { level, engine: engine.on(level), compiled: OnceLock::new() }
    }

    pub fn of_size(&self, goal: SizeGoal) -> Box<dyn SizeSearch + '_> {
        let level = self.level;
        match self.engine {
            Engine::Reference if goal.wanted != Wanted::Irreducible => Box::new(ReferenceSearch::new(level, goal)),
            _ => self.compiled.get_or_init(|| FastSearches::new(level)).of_size(goal),
        }
    }
}
