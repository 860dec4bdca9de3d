//! The shapes of program that a pruning rule is likeliest to lose.

use crate::board::Case;
use lightlab::lightbot::{Block, Command, Program, play};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// One procedure calls the other, and goes on when it returns.
    Nested,
    /// A procedure has one call to it, so only a slot limit keeps it apart.
    CalledOnce,
    /// One procedure ends by calling the other, which loops.
    Chain,
    MutualRecursion,
    DoubleToggle,
    LightToggledThrice,
    /// Three like turns in a row, as the opposite turn is not on offer.
    TripleTurn,
    P2WithoutP1,
    /// A program without a loop wins before it has run to its end.
    EarlyWin,
}

impl Shape {
    pub const ALL: [Self; 9] = [
        Self::Nested,
        Self::CalledOnce,
        Self::Chain,
        Self::MutualRecursion,
        Self::DoubleToggle,
        Self::LightToggledThrice,
        Self::TripleTurn,
        Self::P2WithoutP1,
        Self::EarlyWin,
    ];

    /// Whether an optimal program for the case has this shape.
    pub fn is_in(self, program: &Program, case: &Case) -> bool {
        let procedures = program.procedures();
        let calls = |blocks: &[Block], callee| blocks.iter().filter(|block| block.callee() == Some(callee)).count();
        let ends_in =
            |caller: usize, callee| procedures[caller].last().and_then(|block| block.callee()) == Some(callee);
        let either_way = |holds: &dyn Fn(usize, usize) -> bool| holds(1, 2) || holds(2, 1);
        let contains = |letters| program.to_string().contains(letters);
        let outcome = play(&case.level, program).expect("the program fits the level");
        let steps = outcome.steps as usize;
        // Ample for `steps` primitives and one more: an optimal program makes few calls between two.
        let walk = || case.board.walk(program, 4 * (steps + 1));
        match self {
            Self::Nested => either_way(&|a, b| procedures[a].split_last().is_some_and(|(_, rest)| calls(rest, b) > 0)),
            Self::CalledOnce => (1..=2).any(|callee| calls(&procedures.concat(), callee) == 1),
            Self::Chain => either_way(&|a, b| ends_in(a, b) && ends_in(b, b)),
            Self::MutualRecursion => ends_in(1, 2) && ends_in(2, 1),
            Self::DoubleToggle => contains("XX"),
            Self::LightToggledThrice => {
                let walk = walk();
                let toggles = |light| walk[..steps].iter().filter(|&&step| step == (Command::Light, light)).count();
                case.board.lights.iter().any(|&light| toggles(light) >= 3)
            }
            Self::TripleTurn => contains("LLL") || contains("RRR"),
            Self::P2WithoutP1 => case.level.slots()[1] == 0 && !procedures[2].is_empty(),
            Self::EarlyWin => outcome.passes == 0 && walk().len() > steps,
        }
    }
}
