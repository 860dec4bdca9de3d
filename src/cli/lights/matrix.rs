use super::setup::{SizedSetup, with_question};
use crate::cli::console::Console;
use crate::core::{Result, limit};
use crate::lights_out::Shape;
use serde_json::json;

/// The matrix of this many cells takes 100 MB to print.
const MAX_CELLS: u64 = 10_000;

/// Print the toggle matrix: row i is what pressing cell i toggles, with cells in row order
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights matrix 3")]
pub(super) struct Args {
    #[command(flatten)]
    sized: SizedSetup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let puzzle = self.sized.subject(None, console)?.one()?;
        limit!(
            puzzle.size().cells() <= MAX_CELLS,
            "the matrix of {puzzle} is too large to print; the limit is {MAX_CELLS} cells"
        );
        let cells = Vec::from_iter(puzzle.each_cell());
        let spell = |row: Vec<u8>| String::from_iter(cells.iter().map(|&cell| char::from(b'0' + row[cell])));
        let lines = cells.iter().map(|&press| spell(puzzle.matrix_row(press)));
        if json {
            let answer = json!({ "torus": puzzle.rules().shape == Shape::Torus, "matrix": lines.collect::<Vec<_>>() });
            console.json(with_question(&puzzle, answer));
        } else {
            console.lines(lines);
        }
        Ok(())
    }
}
