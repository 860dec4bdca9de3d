//! The alphabet of the search, and the canonical form of each run of turns.

use smallvec::SmallVec;

/// A block, with calls named by role. A procedure may call only those that come before it here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Forward,
    Jump,
    Left,
    Right,
    /// The block `X`.
    Toggle,
    Inner1,
    Inner2,
    Inner3,
    Outer,
}

/// The symbols that take a step, in the order of `Command::STEPS`.
pub(super) const STEPS: [Symbol; 5] = [Symbol::Forward, Symbol::Jump, Symbol::Left, Symbol::Right, Symbol::Toggle];
pub(super) const INNERS: [Symbol; 3] = [Symbol::Inner1, Symbol::Inner2, Symbol::Inner3];
/// How many symbols can stand in outer.
pub(super) const IN_OUTER: usize = Symbol::Outer as usize;

/// The symbols to try in one slot.
pub(super) type Slot = SmallVec<[Symbol; 16]>;

/// The slots of a procedure.
pub(super) type Choices = Vec<Slot>;

impl Symbol {
    #[inline]
    pub fn is_turn(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The procedure that it calls: 0 to 2 for an inner, and 3 for outer.
    #[inline]
    pub fn callee(self) -> Option<usize> {
        (self as usize).checked_sub(STEPS.len())
    }
}

/// The like turns or toggles that a word ends in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ending {
    pub symbol: Symbol,
    pub length: u8,
}

impl Ending {
    /// That of an empty word, and of one that ends in a move or a call.
    pub const NONE: Self = Self { symbol: Symbol::Toggle, length: 0 };
}

/// Which symbol may follow which ending.
///
/// A run of turns that is not a shortest way to its net turn can be shortened. Of the two shortest half turns only `LL`
/// is kept. A toggle commutes with turns on every tile, so it is kept first in its run, where it comes soonest.
pub(super) struct Grammar {
    /// The most of each step that may stand in a row.
    longest: [u8; STEPS.len()],
}

impl Grammar {
    /// With one turn command missing, the other must also make its turn, in three blocks.
    pub fn new(has_both_turns: bool, most_toggles: u8) -> Self {
        let [lefts, rights] = if has_both_turns { [2, 1] } else { [3, 3] };
        Self { longest: [0, 0, lefts, rights, most_toggles] }
    }

    #[inline]
    pub fn after(&self, ending: Ending, symbol: Symbol) -> Option<Ending> {
        if !symbol.is_turn() && symbol != Symbol::Toggle {
            Some(Ending::NONE)
        } else if symbol == ending.symbol {
            (ending.length < self.longest[symbol as usize]).then_some(Ending { symbol, length: ending.length + 1 })
        } else {
            (!ending.symbol.is_turn()).then_some(Ending { symbol, length: 1 })
        }
    }
}
