//! The alphabet of the fast search, and the one spelling it keeps for each run of turns.

/// A block, with calls named by role: main may call both procedures, and outer may call inner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Forward,
    Jump,
    Left,
    Right,
    Light,
    Inner,
    Outer,
}

/// For each slot of a procedure, the symbols to try there.
pub(super) type Choices = Vec<Vec<Symbol>>;

impl Symbol {
    const ALL: [Self; 7] = [Self::Forward, Self::Jump, Self::Left, Self::Right, Self::Light, Self::Inner, Self::Outer];

    pub fn is_turn(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// The turns and `X`s since the last move or call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Run {
    Empty,
    Light,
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
/// shortest half turns only `LL` is kept. `X` commutes with turns, so it is kept first in its run.
/// Only main spells its `X`s here, and main runs once, so its `XX` either wins at the first `X` or
/// does nothing.
pub(super) struct Grammar([[Option<Run>; 7]; 8]);

impl Grammar {
    /// With one turn command missing, the other must also make its turn, in three blocks.
    pub fn new(both_turns: bool) -> Self {
        use Run::*;
        let after = |run, symbol| match (run, symbol) {
            (Empty, Symbol::Light) => Some(Light),
            (Empty | Light, Symbol::Left) => Some(Left1),
            (Empty | Light, Symbol::Right) => Some(Right1),
            (Left1, Symbol::Left) => Some(Left2),
            (Left2, Symbol::Left) if !both_turns => Some(Left3),
            (Right1, Symbol::Right) if !both_turns => Some(Right2),
            (Right2, Symbol::Right) => Some(Right3),
            (_, Symbol::Left | Symbol::Right | Symbol::Light) => None,
            _ => Some(Empty),
        };
        Self(
            [Empty, Light, Left1, Left2, Left3, Right1, Right2, Right3]
                .map(|run| Symbol::ALL.map(|symbol| after(run, symbol))),
        )
    }

    #[inline]
    pub fn after(&self, run: Run, symbol: Symbol) -> Option<Run> {
        self.0[run as usize][symbol as usize]
    }
}
