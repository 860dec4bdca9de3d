//! Finds the optimal programs of levels, and keeps them so that several claims can share one search.

use super::traits::Traits;
use crate::core::{Result, Stop, lock};
use crate::lightbot::{Level, Options, Program, Solution, solve};
use serde_json::json;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Each finished search by its level and limit on passes.
#[derive(Default)]
pub(super) struct SolutionCache(Mutex<HashMap<String, Arc<Solution>>>);

pub(super) struct CachedSolver<'a> {
    pub cache: &'a SolutionCache,
    pub stop: &'a Stop,
}

impl CachedSolver<'_> {
    pub fn solve(&self, level: &Level, max_passes: Option<usize>) -> Arc<Solution> {
        let key = json!([level, max_passes]).to_string();
        let known = lock(&self.cache.0).get(&key).cloned();
        let options = Options { max_passes, all: true, ..Options::default() };
        let solution = known.unwrap_or_else(|| Arc::new(solve(level, &options, self.stop)));
        if solution.optimal_programs.is_some() {
            lock(&self.cache.0).insert(key, Arc::clone(&solution));
        }
        solution
    }

    /// Every optimal program with its traits, unless the search was stopped.
    pub fn programs(&self, level: &Level, max_passes: Option<usize>) -> Result<Option<Vec<(Program, Traits)>>> {
        let with_traits = |program: &Program| Ok((program.clone(), Traits::of(level, program)?));
        let solution = self.solve(level, max_passes);
        solution.optimal_programs.as_ref().map(|programs| programs.iter().map(with_traits).collect()).transpose()
    }
}
