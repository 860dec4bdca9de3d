//! What a kind of experiment gives the runner, and what it gets back while a unit runs.

use crate::control::{Position, Stop, Watch};
use crate::error::{Result, failed};
use crate::table::{Rows, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;

/// A table, split into units that each give the same rows wherever and whenever they run.
///
/// Units run one after another, and each uses the whole thread pool.
pub(crate) trait Experiment {
    fn schema(&self) -> &'static Schema;

    /// Everything that decides the rows. A checkpoint with other inputs is refused.
    fn inputs(&self) -> Value;

    /// The units in table order.
    fn units(&self) -> Vec<Unit>;

    /// What the spec selects but the experiment has to leave out, for the user to hear of.
    fn left_out(&self) -> Vec<String> {
        Vec::new()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()>;
}

pub(crate) struct Unit {
    pub label: String,
    /// A rough estimate in microseconds of one core. It balances shards and weights the progress bar.
    pub cost: u64,
}

/// What a unit produces.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub rows: Rows,
    /// Files to publish beside the table, by relative path.
    pub files: BTreeMap<String, String>,
    /// Checks that failed. The table is still written, and the command exits with 1.
    pub failures: Vec<String>,
}

/// Hears of a search's progress, and may ask for its state to save it.
pub(super) type Reporter<'a> = &'a mut (dyn FnMut(Position, &dyn Fn() -> Value) + Send);

pub(crate) struct Work<'a> {
    /// Set by the unit's time limit and by signals. After a signal the unit's output is dropped.
    pub stop: Stop,
    pub output: Output,
    pub(super) saved_state: Option<Value>,
    pub(super) report: Reporter<'a>,
}

impl Work<'_> {
    /// Runs the unit's one long search, from its saved state if an earlier run left one.
    pub fn resume<State: Default + Serialize + DeserializeOwned, T>(
        &mut self,
        search: impl FnOnce(State, &Stop, Watch<State>) -> T,
    ) -> Result<T> {
        let saved = self.saved_state.take().map(serde_json::from_value).transpose();
        let state = saved.map_err(|cause| {
            failed!("the saved search state is unreadable ({cause}); delete the .state file to redo this unit")
        })?;
        let mut watch = |state: &State, position| {
            (self.report)(position, &|| serde_json::to_value(state).expect("states are plain data"))
        };
        Ok(search(state.unwrap_or_default(), &self.stop, &mut watch))
    }
}
