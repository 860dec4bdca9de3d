//! Finds the optimal programs of levels, and keeps them so that several claims can share one search.

use super::traits::Traits;
use crate::core::{Error, Result, Stop, lock};
use crate::lightbot::{Level, Options, Solution, solve};
use serde_json::json;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Each finished search by its level and limit on passes.
pub(super) type SolutionCache = Mutex<HashMap<String, Arc<Solution>>>;

pub(super) struct CachedSolver<'a> {
    pub cache: &'a SolutionCache,
    pub stop: &'a Stop,
}

impl CachedSolver<'_> {
    pub fn solve(&self, level: &Level, max_passes: Option<usize>) -> Arc<Solution> {
        let key = json!([level, max_passes]).to_string();
        let known = lock(self.cache).get(&key).cloned();
        let options = Options { max_passes, all: true, ..Options::default() };
        let solution = known.unwrap_or_else(|| Arc::new(solve(level, &options, self.stop)));
        if solution.optimal_programs.is_some() {
            lock(self.cache).insert(key, Arc::clone(&solution));
        }
        solution
    }

    /// Every optimal program with its traits, or [`Error::Stopped`] if the search ran out of time.
    pub fn programs(&self, level: &Level, max_passes: Option<usize>) -> Result<Vec<Traits>> {
        match &self.solve(level, max_passes).optimal_programs {
            Some(programs) => programs.iter().map(|program| Traits::of(level, program)).collect(),
            None => Err(Error::Stopped("stopped".to_owned().into())),
        }
    }
}
