use super::{BITS, Reading, rows};
use crate::cli::console::Console;
use crate::error::{Result, invalid, require};
use crate::input::text::quote;
use crate::lights_out::Size;
use serde_json::json;
use std::path::PathBuf;

/// Apply presses to a board, and print the result
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo 101/110/011 | lightlab lights press - 2,2\n  lightlab lights press board.txt --presses presses.txt"
)]
pub(super) struct Args {
    /// A file with the board, or - for standard input
    file: PathBuf,
    /// Cells to press, counted from 1
    #[arg(value_name = "ROW,COL", required_unless_present = "presses")]
    cells: Vec<String>,
    /// A grid of the cells to press, written like a board
    #[arg(long, value_name = "FILE")]
    presses: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let mut board = self.reading.board(&self.file, console)?;
        let size = board.size();
        if let Some(path) = &self.presses {
            board = board.after(&Reading { size: Some(size), on: None }.board(path, console)?);
        }
        for cell in &self.cells {
            let (row, col) = parse_cell(cell, size)?;
            board.press(row, col);
        }
        if json {
            console.json(json!({ "board": rows(&board), "lit": board.count() }));
        } else {
            console.lines(board.lines(BITS));
        }
        Ok(())
    }
}

fn parse_cell(text: &str, size: Size) -> Result<(usize, usize)> {
    let numbers =
        text.split_once(',').and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    let (row, col) = numbers.ok_or_else(|| invalid!("{} is not a cell; write ROW,COL, as in 2,3", quote(text)))?;
    require!(
        (1..=size.rows).contains(&row) && (1..=size.cols).contains(&col),
        "the cell {row},{col} is outside the {size} board; rows and columns count from 1"
    );
    Ok((row - 1, col - 1))
}
