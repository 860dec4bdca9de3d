//! What all the parts of a search share.

use super::grammar::Grammar;
use crate::lightbot::Level;
use crate::lightbot::search::SizeGoal;
use crate::lightbot::table::{Distances, Robot, Table};

/// One level at one size.
pub(super) struct Task<'a> {
    pub level: CompiledLevel<'a>,
    pub goal: SizeGoal,
    pub grammar: Grammar,
    /// An opening is not made longer once it leaves only this many blocks. So no opening is a whole program.
    pub open_blocks: usize,
}

/// What the searches of every size share.
#[derive(Clone, Copy)]
pub(in crate::lightbot::fast) struct CompiledLevel<'a> {
    pub level: &'a Level,
    pub table: &'a Table,
    /// The limit on steps, if there is one, with the distances that tell early that it will be missed.
    pub limit: Option<(&'a Distances, u64)>,
}

impl CompiledLevel<'_> {
    /// Whether the limit on steps still allows a win.
    #[inline]
    pub(super) fn is_in_time<const WORDS: usize>(&self, robot: &Robot<WORDS>) -> bool {
        self.limit.is_none_or(|(distances, most)| robot.steps + distances.to_win(robot) <= most)
    }
}
