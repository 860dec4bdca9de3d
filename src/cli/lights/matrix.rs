use super::BITS;
use crate::cli::console::Console;
use crate::error::{Result, require};
use crate::lights_out::Size;
use crate::lights_out::gf2::bits;
use crate::lights_out::rank::dense::matrix_row;
use serde_json::json;

/// The matrix of this many cells takes 100 MB to print.
const MAX_CELLS: u64 = 10_000;

/// Print the toggle matrix: row i is what pressing cell i toggles, with cells in row order
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab lights matrix 3")]
pub(super) struct Args {
    /// 5x7, or 5 for 5x5
    size: Size,
    /// Join opposite edges
    #[arg(long)]
    torus: bool,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let size = self.size;
        require!(
            size.cells() <= MAX_CELLS,
            "the matrix of {size} is too large to print; the limit is {MAX_CELLS} cells"
        );
        let lines =
            size.places().map(|place| bits::spell(&matrix_row(size, place, self.torus), size.cells() as usize, BITS));
        if json {
            console.json(json!({ "rows": size.rows, "cols": size.cols, "torus": self.torus, "matrix": lines.collect::<Vec<_>>() }));
        } else {
            console.lines(lines);
        }
        Ok(())
    }
}
