//! The options that say which puzzle and which board are meant.

use super::notation::Notation;
use crate::core::{Monitor, Result, invalid, quote, require};
use crate::formats::board::{BoardHints, CellMeaning, Notes};
use crate::formats::graph::{GraphFile, Stream};
use crate::formats::lights_options::{GraphOptions, HoleOption};
use crate::formats::text::MAX_DATA_BYTES;
use crate::formats::{board, text};
use crate::lab::drawing::DrawOptions;
use crate::lights_out::rules::RuleOptions;
use crate::lights_out::{Board, Puzzle, Rules, Size};
use std::path::Path;

/// The rules of a puzzle, with its holes or its graph.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(mut_arg("hole", |hole| hole.conflicts_with("graph")))]
pub struct Setup {
    #[command(flatten)]
    pub rules: RuleOptions,
    #[command(flatten)]
    pub holes: HoleOption,
    #[command(flatten)]
    pub graphs: GraphOptions,
}

/// A puzzle, for a verb that takes a size and no board.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct SizedSetup {
    /// 5x7, or 5 for 5x5; with --hole, a file with the board
    #[arg(required_unless_present = "graph", conflicts_with = "graph")]
    pub size: Option<String>,
    #[command(flatten)]
    pub setup: Setup,
}

/// How to read a board's text.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct BoardOptions {
    /// The board's size; it folds a flat string into rows
    #[arg(long, value_name = "SIZE")]
    pub size: Option<Size>,
    /// The symbol of a light that is on, where the symbols are ambiguous
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    pub on: Option<char>,
}

pub(super) enum Subject {
    One(Notation),
    /// A file with a graph on each line.
    Several(Stream, Rules),
}

impl Subject {
    pub fn one(self) -> Result<Notation> {
        match self {
            Self::One(notation) => Ok(notation),
            Self::Several(stream, _) => Err(invalid!("{} has several graphs, and this takes one", stream.name)),
        }
    }
}

impl SizedSetup {
    pub(super) fn subject(&self, drawing: &DrawOptions, monitor: &Monitor) -> Result<Subject> {
        self.setup.subject(self.size.as_deref(), drawing, monitor)
    }
}

impl Setup {
    pub(super) fn notation(&self, puzzle: Puzzle) -> Notation {
        Notation { puzzle, hole: self.holes.hole, graph6: None }
    }

    /// The graphs, or else the grid that `size` gives: by its sides, or with holes by a file.
    pub(super) fn subject(&self, size: Option<&str>, drawing: &DrawOptions, monitor: &Monitor) -> Result<Subject> {
        if let Some(graphs) = self.read_graphs(drawing, monitor)? {
            require!(size.is_none(), "a graph has its own size, so give none");
            return Ok(graphs);
        }
        let size = size.ok_or_else(|| invalid!("give a size, as in 5x7, or a graph with --graph"))?;
        let path = Path::new(size);
        let puzzle = match (size.parse::<Size>(), self.holes.hole) {
            (Err(error), None) if path.is_file() => return Err(error.with_hint("a file with a board needs --hole")),
            (size, None) => Puzzle::grid(size?, self.rules.rules()?),
            (parsed, hole) => {
                require!(
                    parsed.is_err() || path.exists(),
                    "with --hole, give a file that shows where the holes are, in place of the size {}",
                    quote(size)
                );
                drawing.check_is_not("the board", path)?;
                let hints = BoardHints { hole, cells: CellMeaning::Any, ..BoardHints::default() };
                read(path, hints, board::one_with_holes, monitor)?.puzzle(self.rules.rules()?)
            }
        };
        Ok(Subject::One(self.notation(puzzle)))
    }

    /// None without `--graph`.
    pub(super) fn read_graphs(&self, drawing: &DrawOptions, monitor: &Monitor) -> Result<Option<Subject>> {
        let rules = self.rules.rules()?;
        let GraphOptions { graph, graph_format, directed } = &self.graphs;
        let Some(path) = graph else {
            require!(graph_format.is_none() && !directed, "`graph_format` and `directed` need a graph");
            return Ok(None);
        };
        require!(self.holes.hole.is_none(), "a graph has no holes");
        Puzzle::check_graph_rules(rules)?;
        drawing.check_is_not("the graph", path)?;
        let mut notes = Vec::new();
        let file = monitor.busy("reading", || GraphFile::open(path, self.graphs.hints(), &mut notes));
        monitor.warn(notes.iter().map(|note| format!("note: {}: {note}", text::display_name(path))));
        Ok(Some(match file? {
            GraphFile::One(graph) => Subject::One(self.notation(Puzzle::graph(&graph, rules)?)),
            GraphFile::Lines(ref stream) if let Some(entry) = stream.only_entry() => {
                let puzzle = entry.puzzle(rules).map_err(|error| error.at(&stream.name))?;
                Subject::One(Notation { puzzle, hole: None, graph6: Some(String::from_utf8_lossy(entry.text).into()) })
            }
            GraphFile::Lines(stream) => {
                require!(drawing.draw.is_none(), "{} has several graphs, and --draw takes one", stream.name);
                Subject::Several(stream, rules)
            }
        }))
    }

    /// How to read the boards of a grid, or of this puzzle.
    pub(super) fn hints(
        &self,
        BoardOptions { size, on }: BoardOptions,
        puzzle: Option<&Notation>,
    ) -> Result<BoardHints> {
        require!(self.graphs.graph.is_none() || size.is_none(), "a graph has its own size, so --size has no use");
        let size = puzzle.map(|known| known.puzzle.size()).or(size);
        Ok(BoardHints { size, on, hole: self.holes.hole, cells: CellMeaning::of(self.rules.rules()?.states) })
    }

    /// The board in a file, with its puzzle.
    pub(super) fn board(
        &self,
        path: &Path,
        options: BoardOptions,
        graph: Option<Notation>,
        monitor: &Monitor,
    ) -> Result<(Notation, Board)> {
        let parsed = read(path, self.hints(options, graph.as_ref())?, board::one_with_holes, monitor)?;
        Ok((graph.unwrap_or(self.notation(parsed.puzzle(self.rules.rules()?))), parsed.board))
    }

    /// Refuses a file of a board that is also the graph's standard input, or the drawing.
    pub(super) fn check_board_file(&self, board: &Path, drawing: &DrawOptions) -> Result<()> {
        let is_piped = |path: &Path| path == Path::new("-");
        require!(
            !(is_piped(board) && self.graphs.graph.as_deref().is_some_and(is_piped)),
            "the board and the graph cannot both come from standard input; put one in a file"
        );
        drawing.check_is_not("the board", board)
    }
}

impl BoardOptions {
    /// A board of the classic game.
    pub(super) fn board(self, path: &Path, monitor: &Monitor) -> Result<Board> {
        read(path, BoardHints { size: self.size, on: self.on, ..BoardHints::default() }, board::one, monitor)
    }
}

pub(super) fn read<T>(
    path: &Path,
    hints: BoardHints,
    parse: fn(&str, BoardHints, &mut Notes) -> Result<T>,
    monitor: &Monitor,
) -> Result<T> {
    let name = text::display_name(path);
    let looks_like_a_board = !path.exists() && name.len() > 1 && name.chars().all(|c| "01/|".contains(c));
    require!(
        !looks_like_a_board,
        "there is no file {name}; to give the board itself, pipe it in: echo '{name}' | lightlab lights solve -"
    );
    let text = text::read(path, MAX_DATA_BYTES)?;
    let mut notes = Notes::default();
    let read = monitor.busy("reading", || parse(&text, hints, &mut notes));
    monitor.warn(notes.sentences().map(|note| format!("note: {name}: {note}")));
    read.map_err(|error| error.at(name))
}
