//! What the driver requires of a search, and how a search counts its work and ends early.

use super::program::Program;
use crate::core::{Stop, Stopped};

/// A search that finds more programs than this does not list or count them.
pub(crate) const MAX_PROGRAMS: usize = 1_000_000;

/// What a search of one size looks for.
#[derive(Clone, Copy)]
pub(super) struct SizeGoal {
    pub blocks: usize,
    /// `usize::MAX` for no limit.
    pub max_passes: usize,
    pub wanted: Wanted,
}

/// Which winners of a size the parts must return between them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Any one. No smaller program wins.
    One,
    /// All of them. No smaller program wins.
    All,
    /// Those that lose if any one block is removed. Smaller programs may win.
    Irreducible,
}

/// An exhaustive search of the programs of one size, split into parts that run in any order.
///
/// The driver tries sizes from 1 upwards, so up to the optimum an engine may assume that no smaller program wins,
/// and skip any program that it could turn into a smaller winner.
pub(super) trait SizeSearch: Sync {
    /// How many parts there are. It must not depend on the number of threads.
    fn parts(&self) -> u64;

    /// What the numbering of the parts depends on, other than their count.
    fn split(&self) -> String {
        String::new()
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped>;
}

/// The result of one part.
pub(super) struct Findings {
    /// How many partial or whole programs the engine examined.
    pub candidates: u64,
    /// The winners. Repeats are allowed.
    pub programs: Vec<Program>,
}

/// Why a part ends before its last candidate.
pub(super) enum Halt {
    /// It has as many winners as are of any use.
    Enough,
    Stopped,
}

/// The result of a step after which the part may end early.
pub(super) type Flow<T = ()> = Result<T, Halt>;

/// Counts the candidates of one part, and checks for a request to stop after every `period` of them.
pub(super) struct Counter<'a> {
    pub candidates: u64,
    pub stop: &'a Stop,
    period: u64,
    next_poll: u64,
}

impl<'a> Counter<'a> {
    pub fn new(period: u64, stop: &'a Stop) -> Self {
        Self { candidates: 0, stop, period, next_poll: period }
    }

    #[inline]
    pub fn add(&mut self, candidates: usize) -> Flow {
        self.candidates += candidates as u64;
        if self.candidates < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Takes note of work that is no candidate, but takes as long as this many.
    #[inline]
    pub fn poll_after(&mut self, work: usize) -> Flow {
        self.next_poll = self.next_poll.saturating_sub(work as u64);
        self.add(0)
    }

    #[cold]
    fn poll(&mut self) -> Flow {
        self.next_poll = self.candidates + self.period;
        if self.stop.requested() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The result of a part that ended with `flow` and found these winners.
    pub fn finish(&self, flow: Flow, programs: Vec<Program>) -> Result<Findings, Stopped> {
        match flow {
            Ok(()) | Err(Halt::Enough) => Ok(Findings { candidates: self.candidates, programs }),
            Err(Halt::Stopped) => Err(Stopped),
        }
    }
}
