//! What all the parts of a search share.

use super::grammar::Grammar;
use crate::lightbot::Level;
use crate::lightbot::search::SizeGoal;
use crate::lightbot::table::{Distances, Robot, Table};

/// One level at one size.
pub(super) struct Task<'a> {
    pub level: &'a CompiledLevel<'a>,
    pub goal: SizeGoal,
    pub grammar: Grammar,
    /// An opening is not made longer once it leaves only this many blocks. So no opening is a whole program.
    pub open_blocks: usize,
}

/// What the searches of every size share.
pub(in crate::lightbot) struct CompiledLevel<'a> {
    pub(super) level: &'a Level,
    pub(super) table: Table,
    /// Only under a limit on steps, with that limit.
    distances: Option<(Distances, u64)>,
}

impl<'a> CompiledLevel<'a> {
    pub fn new(level: &'a Level) -> Self {
        let table = Table::new(level);
        Self { level, distances: level.rules().max_steps.map(|most| (Distances::new(&table), most)), table }
    }

    /// Whether the limit on steps still allows a win.
    #[inline]
    pub(super) fn is_in_time<const WORDS: usize>(&self, robot: &Robot<WORDS>) -> bool {
        self.distances.as_ref().is_none_or(|(distances, most)| robot.steps + distances.to_win(robot) <= *most)
    }
}
