//! What studies ask of the winning programs that a search has found.

use super::interpreter::replay;
use super::{Level, Program, Solution};
use crate::core::Result;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

impl Solution {
    /// The optimal program, or else the shortest winner that was found before a limit stopped the search.
    pub fn shortest_winner(&self) -> Option<&Program> {
        self.verdict.program().or(self.best_program.as_ref())
    }
}

/// How the optimal programs of a level differ. Nothing is known if the search did not list them all.
#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Variety {
    /// The fewest steps that any of them takes to win.
    pub fewest_steps: Option<u64>,
    /// The most steps that any of them takes to win.
    pub most_steps: Option<u64>,
    /// Their number, if those that differ only in the names of their procedures count once.
    pub distinct_programs: Option<usize>,
}

impl Variety {
    pub(crate) fn of(level: &Level, programs: Option<&[Program]>) -> Result<Self> {
        let Some(programs) = programs else { return Ok(Self::default()) };
        let steps: Vec<u64> = programs.iter().map(|one| replay(level, one).map(|run| run.steps)).try_collect()?;
        Ok(Self {
            fewest_steps: steps.iter().copied().min(),
            most_steps: steps.iter().copied().max(),
            distinct_programs: Some(BTreeSet::from_iter(programs.iter().map(Program::canonical)).len()),
        })
    }
}

/// How many of the programs have each size. A size that none has is left out.
pub(crate) fn count_by_blocks(programs: &[Program]) -> BTreeMap<usize, usize> {
    programs.iter().map(Program::blocks).counts().into_iter().collect()
}
