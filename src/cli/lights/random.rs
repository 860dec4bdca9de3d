use super::BITS;
use super::setup::SizedSetup;
use crate::cli::console::Console;
use crate::core::Result;
use serde_json::json;

/// Draw a solvable board, uniformly at random
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights random 5 --seed 7 > board.txt")]
pub(super) struct Args {
    /// The same seed gives the same board
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let puzzle = self.sized.subject(None, console)?.one()?;
        let setup = &self.sized.setup;
        let board = puzzle.random_solvable(self.seed)?;
        if json {
            console.json(json!({ "seed": self.seed, "board": setup.rows(&puzzle, &board) }));
        } else {
            console.lines(setup.lines(&puzzle, &board, BITS));
        }
        Ok(())
    }
}
