use super::setup::{Setup, Subject};
use super::{BITS, Reading};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, counted, invalid, printable, quote, require, suggestion};
use crate::formats::board::{self, Cells, Hints};
use crate::formats::text::display_name;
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
    /// Cells to press, counted from 1; on a graph, a vertex's place in the board is one number
    #[arg(value_name = "ROW,COL", required_unless_present_any = ["presses", "vertex"])]
    cells: Vec<String>,
    /// A vertex to press, by its label in the graph's file; may be repeated
    #[arg(long, value_name = "LABEL", requires = "graph", allow_hyphen_values = true)]
    vertex: Vec<String>,
    /// A grid of how often to press each cell, written like a board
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
        let (puzzle, before) = self.setup.board(&self.file, &self.reading, graph, console)?;
        let mut times = vec![0; puzzle.size().cells() as usize];
        if let Some(path) = &self.presses {
            self.drawing.check_is_not("the presses", path)?;
            let hints = self.setup.hints(&Reading { size: None, on: None }, Some(&puzzle))?;
            let presses =
                super::read(path, Hints { cells: Cells::Counts(puzzle.states()), ..hints }, board::one, console)?;
            puzzle.check_fits(&presses).map_err(|error| error.at(display_name(path)))?;
            times = presses.digits();
        }
        let cells = self.cells.iter().map(|cell| parse_cell(cell, &puzzle, console)).collect::<Vec<_>>();
        for place in cells.into_iter().chain(self.vertex.iter().map(|label| vertex_named(label, &puzzle))) {
            let times = &mut times[place?];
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

fn vertex_named(label: &str, graph: &Puzzle) -> Result<usize> {
    graph.each_cell().find(|&vertex| graph.label(vertex) == label).ok_or_else(|| {
        let labels = Vec::from_iter(graph.each_cell().take(40).map(|vertex| graph.label(vertex)));
        invalid!(
            "no vertex has the label {}; {}",
            quote(label),
            printable(&suggestion(label, labels.iter().map(|one| &**one)))
        )
    })
}

/// Its place in row order. On a graph, any text but a place is a label.
fn parse_cell(text: &str, puzzle: &Puzzle, console: &mut Console) -> Result<usize> {
    let size = puzzle.size();
    let sides = text.split_once(',').or(puzzle.is_graph().then_some(("1", text)));
    let numbers = sides.and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    let Some((row, col)) = numbers else {
        require!(puzzle.is_graph(), "{} is not a cell; write ROW,COL, as in 2,3", quote(text));
        return vertex_named(text, puzzle);
    };
    if puzzle.labels().is_some() && vertex_named(text, puzzle).is_ok_and(|vertex| vertex + 1 != col) {
        console.caveat(format!(
            "note: {text} is taken as a place in the board, counted from 1; --vertex {text} presses the vertex \
             with that label"
        ));
    }
    require!(
        (1..=size.rows).contains(&row) && (1..=size.cols).contains(&col),
        "the cell {row},{col} is outside the {size} board; rows and columns count from 1"
    );
    let place = (row - 1) * size.cols + col - 1;
    require!(puzzle.has_cell(place), "{row},{col} is a hole, so it cannot be pressed");
    Ok(place)
}
