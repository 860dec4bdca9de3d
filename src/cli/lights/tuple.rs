use super::{BITS, Reading};
use crate::cli::console::Console;
use crate::core::Result;
use std::path::PathBuf;

/// Print a board as a 0/1 tuple in row order
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 101/110/011 | lightlab lights tuple -")]
pub(super) struct Args {
    /// A file with the board, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let board = self.reading.board(&self.file, console)?;
        let mut cells = String::new();
        board.lines(BITS).for_each(|line| cells.extend(line.chars().flat_map(|cell| [cell, ','])));
        let cells = cells.trim_end_matches(',');
        let size = board.size();
        // Written by hand, as a JSON tree would take 32 bytes a cell.
        if json {
            console.line(format_args!(r#"{{"rows":{},"cols":{},"tuple":[{cells}]}}"#, size.rows, size.cols));
        } else {
            console.line(format_args!("({cells})"));
        }
        Ok(())
    }
}
