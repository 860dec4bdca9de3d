//! Looks for short winning programs, with no proof that they are the shortest.

use super::{Level, Program};
use crate::core::Stop;

/// The heuristic as it runs beside an exact search.
pub(super) struct Companion<'a>(std::marker::PhantomData<&'a Level>);

impl<'a> Companion<'a> {
    pub fn new(_: &'a Level, _max_passes: Option<usize>, _: &Stop) -> Self {
        Self(std::marker::PhantomData)
    }

    /// Searches for a moment, if the heuristic is behind with its share of the time.
    pub fn take_turn(&self, _lower_bound: usize) {}

    /// The shortest winner, once the exact search has been cut short.
    pub fn finish(&self, _lower_bound: usize) -> Option<Program> {
        None
    }
}
