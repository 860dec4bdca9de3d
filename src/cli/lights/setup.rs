//! The flags that say which puzzle is meant, and how answers spell it.

use super::graphs::{Graphs, listed};
use super::{BITS, Reading};
use crate::cli::console::Console;
use crate::cli::drawing::BoardDrawing;
use crate::core::{Result, invalid, printable, quote, require};
use crate::formats::board::{Cells, Hints};
use crate::formats::graph::{Format, GraphFile};
use crate::formats::{board, graph, text};
use crate::lights_out::{Board, Pattern, Puzzle, Rules, Shape};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "The puzzle")]
pub(super) struct Setup {
    /// grid, cylinder (the left edge joins the right) or torus [default: grid]
    #[arg(long)]
    shape: Option<Shape>,
    /// The same as --shape torus
    #[arg(long, conflicts_with = "shape")]
    torus: bool,
    /// The neighbours that a press changes: plus, x, king or knight [default: plus]
    #[arg(long)]
    pattern: Option<Pattern>,
    /// A press leaves its own cell alone
    #[arg(long)]
    no_self: bool,
    /// From 2 to 10; a press adds 1 modulo K, and boards are written in digits
    #[arg(long, value_name = "K", default_value_t = 2)]
    states: u64,
    /// The symbol of a place without a cell; give a file with the board in place of a size
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true, conflicts_with = "graph")]
    hole: Option<char>,
    /// A file with a graph, in any format of --graph-format; - for standard input
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// graph6, dimacs, edges, counted-edges, adjacency-list, matrix, matrix-market, graphml, gml, dot, pajek or
    /// node-link [default: by the file's extension or signature]
    #[arg(long, value_name = "FORMAT", requires = "graph")]
    graph_format: Option<Format>,
    /// Read a list of edges or of neighbours as arcs, from the vertex that is pressed to the one that changes
    #[arg(long, requires = "graph")]
    directed: bool,
}

/// The same, for a verb that takes a size and no board.
#[derive(clap::Args)]
pub(super) struct SizedSetup {
    /// 5x7, or 5 for 5x5; with --hole, a file with the board
    #[arg(required_unless_present = "graph", conflicts_with = "graph")]
    pub size: Option<String>,
    #[command(flatten)]
    pub setup: Setup,
}

pub(super) enum Subject {
    /// With its line, if it comes from a file that has a graph on each.
    One(Puzzle, Option<String>),
    Several(Graphs),
}

impl Subject {
    pub fn one(self) -> Result<Puzzle> {
        match self {
            Self::One(puzzle, _) => Ok(puzzle),
            Self::Several(graphs) => Err(invalid!("{} has several graphs, and this takes one", graphs.name())),
        }
    }
}

/// The whole JSON of an answer. A format that may have several graphs gives a list, also where the file has one.
pub(super) fn in_json(puzzle: &Puzzle, graph6: Option<&str>, answer: Value) -> Result<Value> {
    Ok(match graph6 {
        Some(graph6) => json!({ "graphs": [listed(1, graph6, puzzle, answer)?] }),
        None => with_question(puzzle, answer),
    })
}

impl SizedSetup {
    pub fn subject(&self, drawing: Option<&BoardDrawing>, console: &mut Console) -> Result<Subject> {
        self.setup.subject(self.size.as_deref(), drawing, console)
    }
}

impl Setup {
    pub fn rules(&self) -> Result<Rules> {
        let shape = if self.torus { Shape::Torus } else { self.shape.unwrap_or_default() };
        let rules =
            Rules { shape, pattern: self.pattern.unwrap_or_default(), no_self: self.no_self, ..Rules::default() };
        rules.with_states(self.states).map_err(|error| error.at("--states"))
    }

    pub fn has_holes(&self) -> bool {
        self.hole.is_some()
    }

    /// The graphs, or else the grid that `size` gives: by its sides, or with holes by a file.
    pub fn subject(
        &self,
        size: Option<&str>,
        drawing: Option<&BoardDrawing>,
        console: &mut Console,
    ) -> Result<Subject> {
        if let Some(graphs) = self.graphs(drawing, console)? {
            require!(size.is_none(), "a graph has its own size, so give none");
            return Ok(graphs);
        }
        let size = size.ok_or_else(|| invalid!("give a size, as in 5x7, or a graph with --graph"))?;
        let path = Path::new(size);
        if self.hole.is_none() {
            let hint =
                |error| if path.is_file() { invalid!("{error}; a file with a board needs --hole") } else { error };
            return Ok(Subject::One(Puzzle::grid(size.parse().map_err(hint)?, self.rules()?), None));
        }
        require!(
            size.parse::<crate::lights_out::Size>().is_err() || path.exists(),
            "with --hole, give a file that shows where the holes are, in place of the size {}",
            quote(size)
        );
        drawing.iter().try_for_each(|drawing| drawing.check_is_not("the board", path))?;
        let hints = Hints { hole: self.hole, cells: Cells::Any, ..Hints::default() };
        Ok(Subject::One(super::read(path, hints, board::one_with_holes, console)?.puzzle(self.rules()?), None))
    }

    /// None without `--graph`.
    pub fn graphs(&self, drawing: Option<&BoardDrawing>, console: &mut Console) -> Result<Option<Subject>> {
        let rules = self.rules()?;
        let mut notes = Vec::new();
        let Some(path) = &self.graph else { return Ok(None) };
        Puzzle::check_suit_graphs(rules)?;
        drawing.iter().try_for_each(|drawing| drawing.check_is_not("the graph", path))?;
        let hints = graph::Hints { format: self.graph_format, is_directed: self.directed };
        let file = console.busy("reading", || GraphFile::open(path, hints, &mut notes));
        console.caveats(notes.iter().map(|note| format!("note: {}: {note}", text::display_name(path))));
        let subject = match file? {
            GraphFile::One(graph) => Subject::One(Puzzle::graph(&graph, rules)?, None),
            GraphFile::Lines(ref stream) if let Some(entry) = stream.only_entry() => {
                let puzzle = entry.puzzle(rules).map_err(|error| error.at(&stream.name))?;
                Subject::One(puzzle, Some(String::from_utf8_lossy(entry.text).into()))
            }
            GraphFile::Lines(stream) => {
                let is_drawn = drawing.is_some_and(BoardDrawing::is_wanted);
                require!(!is_drawn, "{} has several graphs, and --draw takes one", stream.name);
                Subject::Several(Graphs { stream, rules })
            }
        };
        Ok(Some(subject))
    }

    /// How to read the boards of a grid, or of this graph.
    pub fn hints(&self, reading: &Reading, graph: Option<&Puzzle>) -> Result<Hints> {
        require!(self.graph.is_none() || reading.size.is_none(), "a graph has its own size, so --size has no use");
        let size = graph.map(Puzzle::size).or(reading.size);
        Ok(Hints { size, on: reading.on, hole: self.hole, cells: Cells::of(self.rules()?.states) })
    }

    /// The board in a file, with its puzzle.
    pub fn board(
        &self,
        path: &Path,
        reading: &Reading,
        graph: Option<Puzzle>,
        console: &mut Console,
    ) -> Result<(Puzzle, Board)> {
        let parsed = super::read(path, self.hints(reading, graph.as_ref())?, board::one_with_holes, console)?;
        Ok((graph.unwrap_or(parsed.puzzle(self.rules()?)), parsed.board))
    }

    pub fn check_one_is_piped(&self, board: &Path) -> Result<()> {
        let is_piped = |path: &Path| path == Path::new("-");
        require!(
            !(is_piped(board) && self.graph.as_deref().is_some_and(is_piped)),
            "the board and the graph cannot both come from standard input; put one in a file"
        );
        Ok(())
    }

    /// A string for each row, with the holes marked. With over two states it is in digits, whatever the `symbols`.
    pub fn lines<'a>(
        &self,
        puzzle: &'a Puzzle,
        board: &'a Board,
        symbols: [char; 2],
    ) -> impl Iterator<Item = String> + use<'a> {
        let hole = self.hole.unwrap_or(' ');
        let symbols = if puzzle.states() > 2 || symbols.contains(&hole) { BITS } else { symbols };
        board.lines(symbols).enumerate().map(move |(row, line)| match puzzle.holes() {
            Some(holes) => {
                line.chars().enumerate().map(|(col, cell)| if holes.get(row, col) { hole } else { cell }).collect()
            }
            None => line,
        })
    }

    /// A board in JSON, in a form that reads back.
    pub fn rows(&self, puzzle: &Puzzle, board: &Board) -> Vec<String> {
        self.lines(puzzle, board, BITS).collect()
    }

    /// A board under a heading.
    pub fn show(
        &self,
        heading: impl std::fmt::Display,
        puzzle: &Puzzle,
        board: &Board,
        symbols: [char; 2],
        console: &mut Console,
    ) {
        console.line(heading);
        console.lines(self.lines(puzzle, board, symbols).map(|line| format!("  {line}")));
        if puzzle.labels().is_some() {
            let named = |(label, digit): (String, u8)| match digit {
                1 => shown(&label),
                _ => format!("{} ({digit})", shown(&label)),
            };
            let names = Vec::from_iter(by_label(puzzle, board).map(named));
            console.line(format!("  by label: {}", if names.is_empty() { "none".into() } else { names.join(", ") }));
        }
    }
}

/// The label and the digit of each vertex that is not 0.
pub(super) fn by_label(graph: &Puzzle, board: &Board) -> impl Iterator<Item = (String, u8)> {
    board
        .digits()
        .into_iter()
        .enumerate()
        .filter(|&(_, digit)| digit > 0)
        .map(|(vertex, digit)| (graph.label(vertex), digit))
}

/// A label in a list, in quotes where it could be taken for several.
fn shown(label: &str) -> String {
    let is_plain = !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_plain { label.into() } else { format!("\"{}\"", printable(&label.replace('"', "\\\""))) }
}

/// An answer in JSON, between the size and the rules of its puzzle.
pub(super) fn with_question(puzzle: &Puzzle, answer: Value) -> Value {
    let size = puzzle.size();
    let holes = puzzle.holes().map(super::rows);
    let mut object = json!({ "rows": size.rows, "cols": size.cols });
    extend(&mut object, answer);
    extend(&mut object, json!(puzzle.rules()));
    if puzzle.is_graph() {
        extend(&mut object, json!({ "shape": null, "pattern": null, "vertices": size.cols }));
        extend(&mut object, puzzle.labels().map_or(Value::Null, |labels| json!({ "labels": labels })));
    }
    extend(&mut object, holes.map_or(Value::Null, |holes| json!({ "holes": holes })));
    object
}

pub(super) fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
