//! The spec keys that choose Lights Out puzzles: the rules, and sizes, a board with holes or a file of graphs.

use super::sizes::{SizeOptions, Sizes};
use crate::core::{RULES, Result, SELECTION, invalid, limit, require};
use crate::formats::board::{BoardHints, CellMeaning, Notes};
use crate::formats::files::sha256;
use crate::formats::graph::nauty;
use crate::formats::lights_options::{GraphOptions, HoleOption};
use crate::formats::text::display_name;
use crate::formats::{board, graph};
use crate::harness::kind::Kind;
use crate::harness::question::Context;
use crate::lights_out::rules::RuleOptions;
use crate::lights_out::{Board, Graph, Puzzle, Rules, Size};
use csv::StringRecord;
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most sizes in a sweep that works on each size by itself.
const MAX_LISTED: usize = 1_000_000;
/// The most cells in them all, where listing them takes an elimination for each.
const MAX_ELIMINATED_CELLS: u64 = 1_000_000_000;

/// The grids of a spec.
#[derive(clap::Args)]
pub(super) struct GridOptions {
    #[command(flatten)]
    rules: RuleOptions,
    #[arg(long, help_heading = RULES)]
    board: Option<PathBuf>,
    #[command(flatten)]
    holes: HoleOption,
    #[command(flatten)]
    sizes: SizeOptions,
}

/// The grids or the graphs of a spec.
#[derive(clap::Args)]
pub(super) struct PuzzleOptions {
    #[command(flatten)]
    graphs: GraphOptions,
    #[command(flatten)]
    grids: GridOptions,
    #[arg(long, help_heading = SELECTION)]
    min_nullity: Option<usize>,
    #[arg(long, help_heading = SELECTION)]
    max_nullity: Option<usize>,
}

/// A kind with [`PuzzleOptions`], for the specs that have no `graph`.
pub(super) fn on_grids(kind: Kind) -> Kind {
    kind.without(&["graph", "graph_format", "directed", "torus"])
}

/// A kind with [`PuzzleOptions`], for the specs that have a `graph`. Where a grid has its rows and columns, a graph
/// has its number in the file and its vertices.
pub(super) fn on_graphs(mut kind: Kind, title: &'static str) -> Kind {
    kind.columns[0].name = "number".into();
    kind.columns[1].name = "vertices".into();
    Kind { is_on_graphs: true, title, ..kind }.without(&["torus", "shape", "pattern", "board", "hole", "rows", "cols"])
}

/// What a puzzle has beside its size, as part of a question.
#[derive(Clone, Serialize)]
pub(super) struct GridRules {
    pub rules: Rules,
    #[serde(serialize_with = "holes_as_text")]
    pub holes: Option<Arc<Board>>,
}

fn holes_as_text<S: Serializer>(holes: &Option<Arc<Board>>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    holes.as_ref().map(ToString::to_string).serialize(serializer)
}

impl GridRules {
    /// With holes there is one size, which their file gives.
    pub fn new(options: GridOptions, context: &mut Context) -> Result<(Self, Sizes)> {
        let GridOptions { rules, board, holes, sizes } = options;
        let rules = rules.rules()?;
        let (name, hole) = match (board, holes.hole) {
            (None, None) => return Ok((Self { rules, holes: None }, Sizes::new(sizes)?)),
            (Some(name), Some(hole)) => (name, hole),
            _ => return Err(invalid!("`board` names a file with holes and `hole` their symbol, so give both")),
        };
        require!(sizes.rows.or(sizes.cols).is_none(), "`board` gives the size; leave `rows` and `cols` out");
        let hints = BoardHints { hole: Some(hole), cells: CellMeaning::Any, ..BoardHints::default() };
        let mut notes = Notes::default();
        let parsed = board::one_with_holes(&context.sources.file(&name)?, hints, &mut notes);
        let parsed = parsed.map_err(|error| error.at(display_name(&name)))?;
        context.sources.note(&name, notes.sentences());
        let Size { rows, cols } = parsed.board.size();
        Ok((Self { rules, holes: parsed.holes.map(Arc::new) }, Sizes { rows: rows..=rows, cols: Some(cols..=cols) }))
    }

    pub fn puzzle(&self, size: Size) -> Puzzle {
        let with_holes = |holes: &Arc<Board>| Puzzle::grid_with_holes(Board::clone(holes), self.rules);
        self.holes.as_ref().map_or(Puzzle::grid(size, self.rules), with_holes)
    }

    pub fn is_classic(&self) -> bool {
        self.rules.is_classic() && self.holes.is_none()
    }

    pub fn has_formula(&self) -> bool {
        self.rules.has_formula() && self.holes.is_none()
    }
}

/// Microseconds for one elimination.
pub(super) fn elimination_cost(size: Size) -> u64 {
    2 + size.cells() * (100 + size.rows.min(size.cols) as u64) / 1000
}

/// A puzzle that is worked on by itself.
#[derive(Clone, Serialize)]
pub(super) struct ListedPuzzle {
    /// Its first two cells in the table. For a graph they are its number in the file, and its vertices.
    pub rows: usize,
    pub cols: usize,
    pub nullity: usize,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "unshared")]
    other: Option<Arc<Other>>,
}

fn unshared<S: Serializer>(other: &Option<Arc<Other>>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    other.as_deref().serialize(serializer)
}

/// Any puzzle but the plain grid.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Other {
    Grid(GridRules),
    Graph {
        rules: Rules,
        sha256: String,
        #[serde(skip)]
        puzzle: Puzzle,
    },
}

impl ListedPuzzle {
    /// Those from `min_nullity` to `max_nullity`.
    pub fn all(options: PuzzleOptions, context: &mut Context) -> Result<Vec<Self>> {
        let PuzzleOptions { graphs, grids, min_nullity, max_nullity } = options;
        let mut all = match &graphs.graph {
            Some(file) => {
                Self::graphs(file.name(), graphs.hints().for_file(file.name()), grids.rules.rules()?, context)?
            }
            None => Self::grids(grids, context)?,
        };
        let wanted = min_nullity.unwrap_or(0)..=max_nullity.unwrap_or(usize::MAX);
        all.retain(|listed| wanted.contains(&listed.nullity));
        Ok(all)
    }

    fn new(rows: usize, cols: usize, other: Option<Arc<Other>>) -> Result<Self> {
        let listed = Self { rows, cols, nullity: 0, other };
        Ok(Self { nullity: listed.puzzle().rank()?.nullity(), ..listed })
    }

    fn grids(options: GridOptions, context: &mut Context) -> Result<Vec<Self>> {
        let (layout, sizes) = GridRules::new(options, context)?;
        let count = sizes.count();
        limit!(count <= MAX_LISTED, "the sweep has {count} sizes, over the limit of {MAX_LISTED} for this kind");
        layout.puzzle(sizes.size(count - 1)).check_board_limits()?;
        limit!(
            layout.has_formula()
                || (0..count).map(|index| sizes.size(index).cells()).sum::<u64>() <= MAX_ELIMINATED_CELLS,
            "under these rules a sweep is limited to {MAX_ELIMINATED_CELLS} cells in all; split it"
        );
        let other = (!layout.is_classic()).then(|| Arc::new(Other::Grid(layout)));
        let all = (0..count).into_par_iter().map(|index| sizes.size(index));
        all.map(|size| Self::new(size.rows, size.cols, other.clone())).collect()
    }

    fn graphs(name: &Path, hints: graph::GraphHints, rules: Rules, context: &mut Context) -> Result<Vec<Self>> {
        let text = context.sources.file(name)?;
        let mut notes = Vec::new();
        let listed = |index: usize, graph: Graph| {
            let sha256 = sha256(&serde_json::to_vec(&graph).expect("a graph is plain data"));
            let other = Other::Graph { rules, sha256, puzzle: Puzzle::graph(&graph, rules)? };
            Self::new(index + 1, graph.vertices(), Some(Arc::new(other)))
        };
        let all = if hints.mean_graph6(text.as_bytes()) {
            let entries = nauty::entries(text.as_bytes(), 1, &mut notes);
            let all: Vec<_> =
                entries.par_iter().enumerate().map(|(index, entry)| listed(index, entry.graph()?)).collect();
            all.into_iter().collect()
        } else {
            graph::read(&text, hints).and_then(|reading| {
                // A stored run of an ambiguous file still opens, as it was made from the first reading.
                let ambiguity = reading.ambiguity.map(|error| error.at(display_name(name)));
                context.objection = context.objection.take().or(ambiguity);
                notes = reading.notes;
                Ok(vec![listed(0, reading.graph)?])
            })
        };
        context.sources.note(name, notes);
        all.map_err(|error| error.at(display_name(name)))
    }

    pub fn puzzle(&self) -> Puzzle {
        let size = Size { rows: self.rows, cols: self.cols };
        match self.other.as_deref() {
            None => Puzzle::plain(size),
            Some(Other::Grid(layout)) => layout.puzzle(size),
            Some(Other::Graph { puzzle, .. }) => puzzle.clone(),
        }
    }

    pub fn label(&self) -> String {
        let puzzle = self.puzzle();
        if puzzle.is_graph() { format!("graph {}", self.rows) } else { puzzle.size().to_string() }
    }

    /// Microseconds to find one minimal solution. It is a guess from the nullity, which a graph's structure may beat.
    pub fn solving_cost(&self) -> u64 {
        let puzzle = self.puzzle();
        let enumeration = (1 << self.nullity.min(50)) / 5000;
        let search = match puzzle.states() {
            2 if puzzle.is_plain() => enumeration.min(1000 + (1 << (self.nullity / 2).min(50)) / 500),
            2 => enumeration,
            states => u64::from(states).saturating_pow(self.nullity as u32).min(1 << 44) / 100,
        };
        20 + search + if puzzle.is_plain() { puzzle.cells() / 20 } else { elimination_cost(puzzle.size()) }
    }

    pub fn owns(&self, record: &StringRecord) -> Result<bool> {
        Ok(record.iter().take(2).map(|cell| cell.parse().ok()).eq([Some(self.rows), Some(self.cols)]))
    }
}

/// A board or its presses in one cell: `*` and `.`, or digits where there are over two states.
pub(super) fn as_cell(puzzle: &Puzzle, board: &Board, rows: usize) -> String {
    let symbols = if puzzle.states() == 2 { ['.', '*'] } else { ['0', '1'] };
    board.lines(symbols).take(rows).collect::<Vec<_>>().join("/")
}
