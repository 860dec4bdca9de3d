use super::{BITS, rows};
use crate::cli::console::Console;
use crate::error::Result;
use crate::lights_out::{Size, random_solvable};
use serde_json::json;

/// Draw a solvable board, uniformly at random
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights random 5 --seed 7 > board.txt")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    /// The same seed gives the same board
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let board = random_solvable(self.size, self.seed)?;
        if json {
            console.json(json!({ "seed": self.seed, "board": rows(&board) }));
        } else {
            console.lines(board.lines(BITS));
        }
        Ok(())
    }
}
