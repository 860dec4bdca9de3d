//! `lights press`

use super::notation::WrittenBoard;
use super::setup::{BoardInput, BoardOptions, Setup, Subject, read_board};
use crate::core::{Monitor, Result, counted, invalid, printable, quote, require, suggestion};
use crate::formats::board::{BoardHints, CellMeaning};
use crate::lab::drawing::{DrawOptions, Illustration};
use crate::lab::request::Request;
use crate::lights_out::{Board, Puzzle};
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt::{self, Display};

/// Apply presses to a board, and print the result
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Examples:
  echo 101/110/011 | lightlab lights press - 2,2
  lightlab lights press board.txt --presses presses.txt")]
pub struct PressRequest {
    /// A file with the board, or - for standard input
    #[arg(value_name = "FILE")]
    pub board: BoardInput,
    /// Cells to press, counted from 1; on a graph, a vertex's place in the board is one number
    #[arg(value_name = "ROW,COL", required_unless_present_any = ["presses", "vertex"])]
    pub cells: Vec<String>,
    /// A vertex to press, by its label in the graph's file; may be repeated
    #[arg(long, value_name = "LABEL", requires = "graph", allow_hyphen_values = true)]
    pub vertex: Vec<String>,
    /// A grid of how often to press each cell, written like a board
    #[arg(long, value_name = "FILE")]
    pub presses: Option<BoardInput>,
    #[command(flatten)]
    pub reading: BoardOptions,
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    pub drawing: DrawOptions,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PressAnswer {
    /// The board after the presses.
    pub board: WrittenBoard,
    /// How many of its lights are on.
    pub lit: u64,
    #[serde(skip)]
    before: Board,
    #[serde(skip)]
    presses: Board,
}

impl Request for PressRequest {
    type Answer = PressAnswer;

    fn compute(&self, monitor: &Monitor) -> Result<PressAnswer> {
        self.setup.check_board_file(&self.board, &self.drawing)?;
        let graph = self.setup.read_graphs(&self.drawing, monitor)?.map(Subject::one).transpose()?;
        let (notation, before) = self.setup.board(&self.board, self.reading, graph, monitor)?;
        let puzzle = &notation.puzzle;
        let mut times = vec![0; puzzle.size().cells() as usize];
        if let Some(input) = &self.presses {
            self.drawing.check_is_not("the presses", input.file())?;
            let hints = self.setup.hints(BoardOptions::default(), Some(&notation))?;
            let hints = BoardHints { cells: CellMeaning::Counts(puzzle.states()), ..hints };
            let presses = read_board(input, hints, monitor)?.board;
            puzzle.check_fits(&presses).map_err(|error| error.at(input.display_name()))?;
            times = presses.digits();
        }
        let cells = self.cells.iter().map(|cell| parse_cell(cell, puzzle, monitor));
        for place in cells.chain(self.vertex.iter().map(|label| vertex_named(label, puzzle))) {
            let times = &mut times[place?];
            *times = (*times + 1) % puzzle.states();
        }
        let presses = Board::of_digits(puzzle.size(), times);
        let after = puzzle.after(&before, &presses)?;
        Ok(PressAnswer { lit: after.count(), board: notation.written(after), before, presses })
    }

    fn illustration(answer: &PressAnswer) -> Option<Illustration<'_>> {
        let PressAnswer { board: WrittenBoard { board: after, notation }, before, presses, .. } = answer;
        let title = format!("{}: {}", notation.puzzle, counted(presses.sum(), "click"));
        let panels = [("Before", before, presses), ("After", after, &Board::blank(after.size()))];
        let panels = panels.map(|(caption, lights, presses)| (caption.into(), lights.clone(), presses.clone()));
        Some(Illustration::of_boards(title, &notation.puzzle, panels))
    }

    fn finish(&self, answer: &PressAnswer, monitor: &Monitor) -> Result<()> {
        self.drawing.draw(|| Self::illustration(answer), monitor)
    }
}

impl Display for PressAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.board.fmt(f)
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
fn parse_cell(text: &str, puzzle: &Puzzle, monitor: &Monitor) -> Result<usize> {
    let size = puzzle.size();
    let sides = text.split_once(',').or(puzzle.is_graph().then_some(("1", text)));
    let numbers = sides.and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    let Some((row, col)) = numbers else {
        require!(puzzle.is_graph(), "{} is not a cell; write ROW,COL, as in 2,3", quote(text));
        return vertex_named(text, puzzle);
    };
    if puzzle.labels().is_some() && vertex_named(text, puzzle).is_ok_and(|vertex| vertex + 1 != col) {
        monitor.warn([format!(
            "note: {text} is taken as a place in the board, counted from 1; --vertex {text} presses the vertex \
             with that label"
        )]);
    }
    require!(
        (1..=size.rows).contains(&row) && (1..=size.cols).contains(&col),
        "the cell {row},{col} is outside the {size} board; rows and columns count from 1"
    );
    let place = (row - 1) * size.cols + col - 1;
    require!(puzzle.has_cell(place), "{row},{col} is a hole, so it cannot be pressed");
    Ok(place)
}
