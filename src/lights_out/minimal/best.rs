//! Finds the best choice of a stage, the same one however the parts are shared out.

use crate::core::{Job, Stage, Tally};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Ordered so that the highest score wins, and then the lowest choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Best<Choice> {
    pub score: i32,
    pub choice: Reverse<Choice>,
}

impl<Choice: Copy + Ord + Serialize + DeserializeOwned + Send> Tally for Option<Best<Choice>> {
    fn absorb(&mut self, later: Self) {
        *self = later.max(*self);
    }
}

/// The best choice that `search` visits, and whether the stage is complete. `search` must visit every choice in its
/// part whose score reaches the floor, which starts at `goal`.
pub(super) fn of_stage<Choice: Copy + Ord + Serialize + DeserializeOwned + Send>(
    stage: &Stage,
    goal: i32,
    job: &mut Job,
    search: impl Fn(u64, &AtomicI32, &mut dyn FnMut(Choice, i32)) + Sync,
) -> (Option<Best<Choice>>, bool) {
    // Threads share their best score to prune by. Ties are never pruned, so the winner is always the same.
    let floor = AtomicI32::new(goal);
    let learn = |known: &Option<Best<Choice>>| {
        floor.fetch_max(known.map_or(goal, |best| best.score), Relaxed);
    };
    job.fold(stage, learn, |part| {
        let mut best = None;
        search(part, &floor, &mut |choice, score| {
            let found = Some(Best { score, choice: Reverse(choice) });
            if found > best {
                best = found;
                learn(&best);
            }
        });
        Ok(best)
    })
}
