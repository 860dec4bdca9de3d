//! How an answer writes its puzzle and its boards.

use crate::core::printable;
use crate::lights_out::{Board, Puzzle};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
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

/// What a verb finds of one puzzle.
pub trait Finding: Serialize + Send + Sized + 'static {
    /// The keys of its JSON that are columns of the table for a file of graphs.
    const COLUMNS: &[&str] = &[];

    /// The keys that it adds to the rank of a graph in such a file.
    fn in_list(&self) -> Value {
        json!(self)
    }

    fn write_text(answer: &OnPuzzle<Self>, f: &mut fmt::Formatter) -> fmt::Result;
}

/// A finding with its question. In JSON it stands between the size and the rules of its puzzle.
#[derive(Debug, Clone, Serialize)]
pub struct OnPuzzle<T> {
    pub rows: usize,
    pub cols: usize,
    #[serde(flatten)]
    pub found: T,
    #[serde(flatten)]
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

/// The rules of the puzzle, with its vertices or its holes.
impl Serialize for Notation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Terms<'a> {
            #[serde(flatten)]
            rules: Value,
            #[serde(skip_serializing_if = "Option::is_none")]
            vertices: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            labels: Option<&'a [String]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            holes: Option<&'a Board>,
        }
        let puzzle = &self.puzzle;
        let mut rules = json!(puzzle.rules());
        if puzzle.is_graph() {
            rules["shape"].take();
            rules["pattern"].take();
        }
        let vertices = puzzle.is_graph().then(|| puzzle.cells());
        Terms { rules, vertices, labels: puzzle.labels(), holes: puzzle.holes() }.serialize(serializer)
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
#[derive(Debug, Clone)]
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
