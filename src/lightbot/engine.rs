//! What a search engine owes the driver. The two engines share this contract and nothing else.

use super::program::Program;
use crate::control::{Stop, Stopped};

/// An exhaustive search of the programs of one size, split into parts that run in any order.
///
/// The driver tries sizes from 1 upwards, so an engine may assume that no smaller program wins,
/// and skip any program that it could turn into a smaller winner.
pub(super) trait SizeSearch: Sync {
    /// How many parts there are. It must not depend on the number of threads.
    fn parts(&self) -> u64;

    /// What the numbering of the parts hangs on, beyond their count.
    fn split(&self) -> String {
        String::new()
    }

    /// Searches one part. With `all`, the parts together return every winning program of this
    /// size. Without it, a part may return at its first win.
    fn search(&self, part: u64, all: bool, stop: &Stop) -> Result<Findings, Stopped>;
}

/// The result of one part.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// How many partial or whole programs the engine examined.
    pub candidates: u64,
    /// The winners. Repeats are allowed.
    pub programs: Vec<Program>,
}
