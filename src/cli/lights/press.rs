use super::setup::{Setup, Subject};
use super::{BITS, Reading};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::error::{Result, invalid, require};
use crate::input::text::{counted, display_name, quote};
use crate::lights_out::{Board, Puzzle};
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
    /// Cells to press, counted from 1; on a graph, a vertex is one number
    #[arg(value_name = "ROW,COL", required_unless_present = "presses")]
    cells: Vec<String>,
    /// A grid of the cells to press, written like a board
    #[arg(long, value_name = "FILE")]
    presses: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    drawing: BoardDrawing,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        self.setup.check_one_is_piped(&self.file)?;
        self.drawing.check_is_not("the board", &self.file)?;
        let graph = self.setup.graphs(Some(&self.drawing), console)?.map(Subject::one).transpose()?;
        let (puzzle, before) = self.setup.board(&self.file, &self.reading, graph.clone(), console)?;
        let mut times = vec![0; puzzle.size().cells() as usize];
        if let Some(path) = &self.presses {
            self.drawing.check_is_not("the presses", path)?;
            let reading = Reading { size: graph.is_none().then_some(puzzle.size()), on: None };
            let presses = self.setup.board(path, &reading, graph, console)?.1;
            puzzle.check_fits(&presses).map_err(|error| error.at(display_name(path)))?;
            times = presses.digits();
        }
        for cell in &self.cells {
            let times = &mut times[parse_cell(cell, &puzzle)?];
            *times = (*times + 1) % puzzle.states();
        }
        let presses = Board::of_digits(puzzle.size(), times);
        let board = puzzle.after(&before, &presses)?;
        if json {
            console.json(json!({ "board": self.setup.rows(&puzzle, &board), "lit": board.count() }));
        } else {
            console.lines(self.setup.lines(&puzzle, &board, BITS));
        }
        let title = format!("{puzzle}: {}", counted(presses.sum(), "click"));
        let panels = [("Before".into(), before, presses), ("After".into(), board, Board::blank(puzzle.size()))];
        self.drawing.draw(&title, &puzzle, panels.into_iter(), console)
    }
}

/// Its place in row order.
fn parse_cell(text: &str, puzzle: &Puzzle) -> Result<usize> {
    let (size, sides) = (puzzle.size(), text.split_once(',').or(puzzle.is_graph().then_some(("1", text))));
    let numbers = sides.and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    let (row, col) = numbers.ok_or_else(|| invalid!("{} is not a cell; write ROW,COL, as in 2,3", quote(text)))?;
    require!(
        (1..=size.rows).contains(&row) && (1..=size.cols).contains(&col),
        "the cell {row},{col} is outside the {size} board; rows and columns count from 1"
    );
    let place = (row - 1) * size.cols + col - 1;
    require!(puzzle.has_cell(place), "{row},{col} is a hole, so it cannot be pressed");
    Ok(place)
}
