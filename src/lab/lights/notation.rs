//! How an answer writes its puzzle and its boards.

use crate::core::printable;
use crate::lights_out::{Board, Pattern, Puzzle, Rules, Shape};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::Deref;

/// The symbols for 0 and 1.
pub(super) const BITS: [char; 2] = ['0', '1'];
pub(super) const LIGHTS: [char; 2] = ['.', '*'];
pub(super) const PRESSES: [char; 2] = ['.', '+'];

/// A board in JSON is a string of digits for each row.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lines(BITS))
    }
}

/// An answer has a bare `Board` for presses and other marks, and a [`WrittenBoard`] for lights.
impl JsonSchema for Board {
    fn schema_name() -> Cow<'static, str> {
        "Presses".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "string" }, "format": "presses" })
    }
}

/// What a verb finds of one puzzle.
pub trait Finding: Serialize + JsonSchema + Send + Sized + 'static {
    /// The keys of its JSON that are columns of the table for a file of graphs.
    const COLUMNS: &[&str] = &[];

    /// The keys that it adds to the rank of a graph in such a file.
    fn in_list(&self) -> Value {
        json!(self)
    }

    fn write_text(answer: &OnPuzzle<Self>, f: &mut fmt::Formatter) -> fmt::Result;
}

/// A finding with its question. In JSON it stands between the size and the rules of its puzzle.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "{T}")]
pub struct OnPuzzle<T> {
    pub rows: usize,
    pub cols: usize,
    #[serde(flatten)]
    pub found: T,
    #[serde(flatten)]
    #[schemars(with = "Terms")]
    pub(super) notation: Notation,
}

impl<T> OnPuzzle<T> {
    pub(super) fn new(notation: Notation, found: T) -> Self {
        let size = notation.puzzle.size();
        Self { rows: size.rows, cols: size.cols, found, notation }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.notation.puzzle
    }
}

impl<T> Deref for OnPuzzle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.found
    }
}

impl<T: Finding> Display for OnPuzzle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        T::write_text(self, f)
    }
}

/// A puzzle, and how the user's file wrote it.
#[derive(Debug, Clone)]
pub(super) struct Notation {
    pub puzzle: Puzzle,
    /// The symbol of a hole.
    pub hole: Option<char>,
    /// Its line, if it comes from a file that has a graph on each.
    pub graph6: Option<String>,
}

/// The rules of a puzzle, with its vertices or its holes.
#[derive(Serialize, JsonSchema)]
pub(super) struct Terms<'a> {
    /// None for a graph, as is the pattern.
    shape: Option<Shape>,
    pattern: Option<Pattern>,
    no_self: bool,
    states: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertices: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holes: Option<&'a Board>,
}

impl<'a> Terms<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        if puzzle.is_graph() {
            return Self { labels: puzzle.labels(), ..Self::of_graph(puzzle.rules(), puzzle.cells()) };
        }
        let Rules { shape, pattern, no_self, states } = puzzle.rules();
        Self {
            shape: Some(shape),
            pattern: Some(pattern),
            no_self,
            states,
            vertices: None,
            labels: None,
            holes: puzzle.holes(),
        }
    }

    pub fn of_graph(Rules { shape: _, pattern: _, no_self, states }: Rules, vertices: u64) -> Self {
        Self { shape: None, pattern: None, no_self, states, vertices: Some(vertices), labels: None, holes: None }
    }
}

impl Serialize for Notation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Terms::of(&self.puzzle).serialize(serializer)
    }
}

impl Notation {
    /// A string for each row, with the holes marked. With over two states it is in digits, whatever the `symbols`.
    pub fn lines(&self, board: &Board, symbols: [char; 2]) -> impl Iterator<Item = String> {
        let hole = self.hole.unwrap_or(' ');
        let symbols = if self.puzzle.states() > 2 || symbols.contains(&hole) { BITS } else { symbols };
        board.lines(symbols).enumerate().map(move |(row, line)| match self.puzzle.holes() {
            Some(holes) => {
                line.chars().enumerate().map(|(col, cell)| if holes.get(row, col) { hole } else { cell }).collect()
            }
            None => line,
        })
    }

    /// Writes a board under a heading.
    pub fn show(&self, f: &mut fmt::Formatter, heading: &str, board: &Board, symbols: [char; 2]) -> fmt::Result {
        writeln!(f, "{heading}")?;
        self.lines(board, symbols).try_for_each(|line| writeln!(f, "  {line}"))?;
        if self.puzzle.labels().is_some() {
            let named = |(label, digit): (String, u8)| match digit {
                1 => quoted_if_needed(&label),
                _ => format!("{} ({digit})", quoted_if_needed(&label)),
            };
            let names = Vec::from_iter(by_label(&self.puzzle, board).map(named));
            writeln!(f, "  by label: {}", if names.is_empty() { "none".into() } else { names.join(", ") })?;
        }
        Ok(())
    }

    pub fn written(&self, board: Board) -> WrittenBoard {
        WrittenBoard { board, notation: self.clone() }
    }
}

/// A board whose text and JSON mark its holes, so that both read back.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(with = "Vec<String>", extend("format" = "board"))]
pub struct WrittenBoard {
    pub board: Board,
    pub(super) notation: Notation,
}

impl Serialize for WrittenBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.notation.lines(&self.board, BITS))
    }
}

impl Display for WrittenBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.notation.lines(&self.board, BITS).try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// The label and the digit of each vertex that is not 0.
pub(super) fn by_label(graph: &Puzzle, board: &Board) -> impl Iterator<Item = (String, u8)> {
    let digits = board.digits().into_iter().enumerate();
    digits.filter(|&(_, digit)| digit > 0).map(|(vertex, digit)| (graph.label(vertex), digit))
}

/// A label in a list, in quotes where it could be taken for several.
fn quoted_if_needed(label: &str) -> String {
    let is_plain = !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_plain { label.into() } else { format!("\"{}\"", printable(&label.replace('"', "\\\""))) }
}
