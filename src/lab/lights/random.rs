//! `lights random`

use super::notation::WrittenBoard;
use super::setup::SizedSetup;
use crate::core::{Monitor, Result};
use crate::lab::request::Request;
use serde::Serialize;
use std::fmt::{self, Display};

/// Draw a solvable board, uniformly at random
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Example:\n  lightlab lights random 5 --seed 7 > board.txt")]
pub struct RandomRequest {
    /// The same seed gives the same board
    #[arg(long, default_value_t)]
    pub seed: u64,
    #[command(flatten)]
    pub puzzle: SizedSetup,
}

#[derive(Debug, Clone, Serialize)]
pub struct RandomAnswer {
    pub seed: u64,
    pub board: WrittenBoard,
}

impl Request for RandomRequest {
    type Answer = RandomAnswer;

    fn compute(&self, monitor: &Monitor) -> Result<RandomAnswer> {
        let notation = self.puzzle.subject(&Default::default(), monitor)?.one()?;
        Ok(RandomAnswer { seed: self.seed, board: notation.written(notation.puzzle.random_solvable(self.seed)?) })
    }
}

impl Display for RandomAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.board.fmt(f)
    }
}
