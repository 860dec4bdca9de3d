//! What the unwritten blocks of a program must still do, and the most that they can do.

use super::symbol::{IN_OUTER, INNERS, STEPS, Symbol};
use std::array::from_fn;

/// A number of calls for each inner, and then for outer.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Calls(pub [u8; INNERS.len() + 1]);

impl Calls {
    /// One fewer, if the symbol is a call.
    #[inline]
    pub fn after(self, symbol: Symbol) -> Self {
        self.less(Self(from_fn(|callee| u8::from(symbol.callee() == Some(callee)))))
    }

    pub fn after_word(self, word: &[Symbol]) -> Self {
        word.iter().fold(self, |calls, &symbol| calls.after(symbol))
    }

    #[inline]
    pub fn less(self, other: Self) -> Self {
        Self(from_fn(|callee| self.0[callee].saturating_sub(other.0[callee])))
    }

    #[inline]
    pub fn total(self) -> usize {
        self.0.iter().map(|&calls| usize::from(calls)).sum()
    }

    #[inline]
    pub fn of_outer(self) -> usize {
        self.0[INNERS.len()].into()
    }

    #[inline]
    pub fn with_outer(mut self, calls: usize) -> Self {
        self.0[INNERS.len()] = calls as u8;
        self
    }
}

/// Each procedure is owed two calls, and each light is owed a toggle of its own.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Debt {
    pub calls: Calls,
    pub toggles: u32,
}

impl Debt {
    /// What is still owed after a block of main, where each block executes at most `toggles`.
    #[inline]
    pub fn after(self, symbol: Symbol, toggles: &Yields) -> Self {
        Self {
            calls: self.calls.after(symbol),
            toggles: (self.toggles as usize).saturating_sub(toggles.of(symbol)) as u32,
        }
    }

    /// Whether this many blocks of main may pay it.
    #[inline]
    pub fn can_be_paid(self, blocks: usize, toggles: &Yields) -> bool {
        self.calls.total() <= blocks && toggles.of_blocks(blocks, self.calls) >= self.toggles as usize
    }

    /// A debt that is no greater than either.
    #[inline]
    pub fn least(self, other: Self) -> Self {
        Self { calls: self.calls.less(self.calls.less(other.calls)), toggles: self.toggles.min(other.toggles) }
    }
}

/// The most of something, such as steps or toggles, that one block of each kind can yield.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Yields {
    by_symbol: [usize; IN_OUTER + 1],
    /// Of any call, and of any block at all, other than the call to a loop. That has the last slot of main, and no
    /// other.
    of_any_call: usize,
    of_any: usize,
}

impl Yields {
    /// Those of a program that has no procedure yet.
    pub fn new(motion: usize, toggle: usize) -> Self {
        let mut by_symbol = [0; _];
        by_symbol[..STEPS.len()].copy_from_slice(&[motion, motion, motion, motion, toggle]);
        Self { by_symbol, of_any_call: 0, of_any: motion.max(toggle) }
    }

    /// Adds a procedure that returns.
    #[inline]
    pub fn with(mut self, call: Symbol, most: usize) -> Self {
        self.by_symbol[call as usize] = most;
        Self { of_any_call: self.of_any_call.max(most), of_any: self.of_any.max(most), ..self }
    }

    pub fn with_loop(mut self, most: usize) -> Self {
        self.by_symbol[Symbol::Outer as usize] = most;
        self
    }

    #[inline]
    pub fn of(&self, symbol: Symbol) -> usize {
        self.by_symbol[symbol as usize]
    }

    #[inline]
    pub fn of_any_call(&self) -> usize {
        self.of_any_call
    }

    pub fn of_word(&self, word: &[Symbol]) -> usize {
        word.iter().map(|&symbol| self.of(symbol)).sum()
    }

    /// The most that some blocks can yield, if they make these calls.
    #[inline]
    pub fn of_blocks(&self, blocks: usize, calls: Calls) -> usize {
        let owed = calls.0.iter().zip(&self.by_symbol[STEPS.len()..]).map(|(&calls, most)| usize::from(calls) * most);
        owed.sum::<usize>() + blocks.saturating_sub(calls.total()) * self.of_any
    }
}
