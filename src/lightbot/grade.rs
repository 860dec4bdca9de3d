//! Grades people's programs against the optimum.

use super::notation::Letters;
use super::{Ending, Level, Outcome, Pack, Program, play};
use crate::core::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a graded program does on its level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// It switches all the lights on.
    Wins,
    /// It runs, but does not win.
    Fails,
    /// It cannot be read, does not fit its level, or has no level.
    Invalid,
}

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        ["wins", "fails", "invalid"][self as usize]
    }
}

/// How the run of a program ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PlayEnding {
    /// All the lights came on.
    Won,
    /// The program came to its end with a light off.
    Ended,
    /// The limit on steps stopped it.
    OutOfSteps,
    /// It repeats itself without ever winning.
    LoopsForever,
}

impl From<&Outcome> for PlayEnding {
    fn from(outcome: &Outcome) -> Self {
        match outcome.ending {
            Ending::Won => Self::Won,
            Ending::Ended if outcome.out_of_steps => Self::OutOfSteps,
            Ending::Ended => Self::Ended,
            Ending::LoopsForever => Self::LoopsForever,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Grade {
    pub verdict: Mark,
    /// Every block counts, in a procedure that is never called too.
    pub blocks: Option<usize>,
    /// The steps until the run wins, ends or repeats.
    pub steps: Option<u64>,
    pub ending: Option<PlayEnding>,
    /// The lights that are on after those steps.
    pub lights_on: Option<usize>,
    /// The first of those steps that is a move and leaves the robot where it is.
    pub first_blocked_step: Option<u64>,
    /// Why it is invalid.
    pub reason: Option<String>,
}

impl Grade {
    pub fn of(level: &Level, text: &str, letters: &Letters) -> Self {
        let program = match Program::read(text, letters) {
            Ok(program) => program,
            Err(error) => return Self::invalid(error),
        };
        let blocks = Some(program.blocks());
        match play(level, &program) {
            Ok(outcome) => Self {
                verdict: if outcome.solved() { Mark::Wins } else { Mark::Fails },
                blocks,
                steps: Some(outcome.steps),
                ending: Some(PlayEnding::from(&outcome)),
                lights_on: Some(outcome.lit),
                first_blocked_step: outcome.first_blocked_step,
                reason: None,
            },
            Err(error) => Self { blocks, ..Self::invalid(error) },
        }
    }

    pub fn invalid(reason: impl ToString) -> Self {
        Self {
            verdict: Mark::Invalid,
            blocks: None,
            steps: None,
            ending: None,
            lights_on: None,
            first_blocked_step: None,
            reason: Some(reason.to_string()),
        }
    }

    pub fn winning_blocks(&self) -> Option<usize> {
        self.blocks.filter(|_| self.verdict == Mark::Wins)
    }

    /// How many blocks a winner has over the proved optimum.
    pub fn gap(&self, optimum: Option<usize>) -> Option<usize> {
        let (blocks, optimum) = self.winning_blocks().zip(optimum)?;
        Some(blocks.checked_sub(optimum).expect("bug: a program wins with fewer blocks than the search's optimum"))
    }
}

/// The level that a cell names. A spreadsheet may have written `3` as `3.0`.
pub(crate) fn level_named<'a>(pack: &'a Pack, cell: &str) -> Result<&'a Level> {
    let id = cell.trim();
    pack.level(cell).or_else(|_| pack.level(id)).or_else(|error| match id.strip_suffix(".0") {
        Some(whole) => pack.level(whole).map_err(|_| error),
        None => Err(error),
    })
}
