//! The alphabet of the fast search, and the canonical form of each run of turns.

use smallvec::SmallVec;
use std::array::from_fn;
use strum::VariantArray;

/// A block, with calls named by role: main may call both procedures, and outer may call inner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub(super) enum Symbol {
    Forward,
    Jump,
    Left,
    Right,
    /// The block `X`.
    Toggle,
    Inner,
    Outer,
}

/// The symbols to try in one slot.
pub(super) type Slot = SmallVec<[Symbol; 8]>;

/// The slots of a procedure.
pub(super) type Choices = Vec<Slot>;

impl Symbol {
    pub fn is_turn(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// The turns and toggles since the last move or call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub(super) enum TurnRun {
    Empty,
    Toggle,
    Left1,
    Left2,
    Left3,
    Right1,
    Right2,
    Right3,
}

/// Which symbol may follow which run.
///
/// A run of turns that is not a shortest way to its net turn can be shortened. Of the two
/// shortest half turns only `LL` is kept. A toggle commutes with turns, so it is kept first in its run.
/// Only main contains toggles here, and main runs once, so its `XX` either wins at the first toggle or
/// does nothing.
pub(super) struct Grammar([[Option<TurnRun>; Symbol::VARIANTS.len()]; TurnRun::VARIANTS.len()]);

impl Grammar {
    /// With one turn command missing, the other must also make its turn, in three blocks.
    pub fn new(both_turns: bool) -> Self {
        use TurnRun::*;
        let after = |run, symbol| match (run, symbol) {
            (Empty, Symbol::Toggle) => Some(Toggle),
            (Empty | Toggle, Symbol::Left) => Some(Left1),
            (Empty | Toggle, Symbol::Right) => Some(Right1),
            (Left1, Symbol::Left) => Some(Left2),
            (Left2, Symbol::Left) if !both_turns => Some(Left3),
            (Right1, Symbol::Right) if !both_turns => Some(Right2),
            (Right2, Symbol::Right) => Some(Right3),
            (_, Symbol::Left | Symbol::Right | Symbol::Toggle) => None,
            _ => Some(Empty),
        };
        Self(from_fn(|run| from_fn(|symbol| after(TurnRun::VARIANTS[run], Symbol::VARIANTS[symbol]))))
    }

    #[inline]
    pub fn after(&self, run: TurnRun, symbol: Symbol) -> Option<TurnRun> {
        self.0[run as usize][symbol as usize]
    }
}
