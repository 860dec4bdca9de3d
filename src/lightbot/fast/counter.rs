//! Counts the candidates of one part, and looks now and then for a request to stop.

use super::{Flow, Halt};
use crate::core::Stop;

const CANDIDATES_BETWEEN_POLLS: u64 = 1 << 16;

pub(super) struct Counter<'a> {
    pub candidates: u64,
    next_poll: u64,
    stop: &'a Stop,
}

impl<'a> Counter<'a> {
    pub fn new(stop: &'a Stop) -> Self {
        Self { candidates: 0, next_poll: CANDIDATES_BETWEEN_POLLS, stop }
    }

    #[inline]
    pub fn add(&mut self, candidates: usize) -> Flow {
        self.candidates += candidates as u64;
        if self.candidates < self.next_poll { Flow::Continue(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Flow {
        self.next_poll = self.candidates + CANDIDATES_BETWEEN_POLLS;
        if self.stop.requested() { Flow::Break(Halt::Stopped) } else { Flow::Continue(()) }
    }
}
