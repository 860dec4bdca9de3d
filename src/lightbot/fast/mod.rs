//! The fast search. It knows every rule, as it sees a level only through its [table](super::table).
//!
//! It has two methods, and picks one for each level. They differ in what they decide first:
//!
//! - [`bottom_up`] lists the procedures before it runs anything. A procedure is then a table, and hundreds of programs
//!   run side by side. That is by far the quicker way where every block always runs, and there are few kinds of block.
//! - [`lazy`] decides a block only when the run needs it. That is the quicker way where a block has many forms that
//!   most runs do not tell apart, as with colours and counts. It also is under a tight limit on steps.

mod bottom_up;
mod lazy;
#[cfg(test)]
mod tests;

use super::search::{SizeGoal, SizeSearch, Wanted};
use super::table::{Distances, Table};
use super::{Level, Light, Rules, shortest_walk};
use bottom_up::BottomUpSearch;
use lazy::{CompiledLevel, LazySearch};
use std::sync::OnceLock;

/// What the searches of one level share, whatever their size. Each method's share is made when it first runs.
pub(super) struct FastSearches<'a> {
    level: &'a Level,
    pub table: Table,
    /// Under a limit on steps, by how much it exceeds the shortest walk. It is 0 if that is longer or is not known.
    spare_steps: Option<u64>,
    tables: OnceLock<bottom_up::Tables<'a>>,
    distances: OnceLock<Distances>,
}

impl<'a> FastSearches<'a> {
    pub fn new(level: &'a Level) -> Self {
        let spare_steps = |most: u64| shortest_walk(level).map_or(0, |walk| most.saturating_sub(walk));
        Self {
            level,
            table: Table::new(level),
            spare_steps: level.rules().max_steps.map(spare_steps),
            tables: OnceLock::new(),
            distances: OnceLock::new(),
        }
    }

    pub fn of_size(&self, goal: SizeGoal) -> Box<dyn SizeSearch + '_> {
        if self.suits_bottom_up(goal) { Box::new(self.bottom_up(goal)) } else { Box::new(self.lazy(goal)) }
    }

    fn suits_bottom_up(&self, goal: SizeGoal) -> bool {
        // Every field is named, so that a new one does not compile until it is decided which method knows it.
        let Rules { light: Light::Toggle | Light::Set, max_drop: _, max_steps: _, colours: _, repeats } =
            self.level.rules();
        // Without a colour, no optimal program has a break. Nor does one have a repeat with the count 1.
        let has_plain_blocks = self.table.colours.is_empty() && repeats < 2;
        // On Code Hour, the methods take equally long with about this many steps to spare. Either would be right.
        let is_tight = self.spare_steps.is_some_and(|spare| spare <= goal.blocks.saturating_sub(8) as u64 / 2);
        // Its rules hold only up to the optimum, and its tables need every state.
        has_plain_blocks && goal.wanted != Wanted::Irreducible && self.table.is_complete() && !is_tight
    }

    fn bottom_up(&self, goal: SizeGoal) -> BottomUpSearch<'_> {
        BottomUpSearch::new(self.tables.get_or_init(|| bottom_up::Tables::new(self.level, &self.table)), goal)
    }

    fn lazy(&self, goal: SizeGoal) -> LazySearch<'_> {
        let Self { level, ref table, .. } = *self;
        let limit = level.rules().max_steps.map(|most| (self.distances.get_or_init(|| Distances::new(table)), most));
        LazySearch::new(CompiledLevel { level, table, limit }, goal)
    }
}
