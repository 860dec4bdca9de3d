//! Graphs, and the formats that people have them in.

mod lists;
pub(crate) mod nauty;
mod table;

use super::board::Board;
use super::parse::{self, Hints, Notes};
use crate::error::{Error, Result, invalid, require};
use crate::input::text::{by_name, normalise};
use std::str::FromStr;

const MAX_VERTICES: usize = 1_000_000;
/// In all the lists of neighbours.
const MAX_ARCS: usize = 50_000_000;

/// Vertices, numbered from 0, and the others that pressing each one changes.
///
/// ```
/// use lightlab::lights_out::{Graph, Puzzle, Rules};
///
/// let petersen: Graph = "IheA@GUAo".parse()?;
/// assert_eq!(Puzzle::graph(&petersen, Rules::default())?.rank()?.nullity(), 5);
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Graph {
    /// Each in rising order.
    neighbours: Vec<Vec<u32>>,
    /// Whether the lists say for each vertex if it changes itself, as a toggle matrix does.
    has_own_diagonal: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// With sparse6 and digraph6, which its lines tell apart.
    Graph6,
    Dimacs,
    Edges,
    /// The same, after a line with the numbers of vertices and edges.
    CountedEdges,
    Matrix,
}

impl Graph {
    /// An undirected graph. An edge that is given twice counts once.
    pub fn from_edges(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        Self::from_arcs(vertices, edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
    }

    /// A directed graph, in which a press changes the heads of the arcs that leave its vertex.
    pub fn from_arcs(vertices: usize, arcs: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        require!(
            (1..=MAX_VERTICES).contains(&vertices),
            "a graph has from 1 to {MAX_VERTICES} vertices, not {vertices}"
        );
        let mut neighbours = vec![Vec::new(); vertices];
        for (count, (tail, head)) in arcs.into_iter().enumerate() {
            require!(tail.max(head) < vertices, "the edge {tail}, {head} leaves a graph of {vertices} vertices");
            require!(count < MAX_ARCS, "the graph is over the limit of {} edges", MAX_ARCS / 2);
            neighbours[tail].push(head as u32);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Ok(Self { neighbours, has_own_diagonal: false })
    }

    /// A square toggle matrix, whose row i has the vertices that pressing vertex i changes. Its diagonal is kept.
    pub fn from_matrix(matrix: &Board) -> Result<Self> {
        let size = matrix.size();
        require!(size.rows == size.cols, "a matrix has a row and a column for each vertex, but this one is {size}");
        require!(matrix.highest_digit() <= 1, "a matrix holds only 0 and 1");
        Ok(Self { has_own_diagonal: true, ..Self::from_arcs(size.rows, matrix.ones())? })
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    /// What pressing each vertex changes. With `no_self`, only a loop makes a vertex of a graph change itself.
    pub(super) fn changes(&self, no_self: bool) -> Vec<Vec<u32>> {
        let mut changes = self.neighbours.clone();
        for (list, vertex) in changes.iter_mut().zip(0..) {
            match (list.binary_search(&vertex), self.has_own_diagonal, no_self) {
                (Ok(place), true, true) => drop(list.remove(place)),
                (Err(place), false, false) => list.insert(place, vertex),
                _ => {}
            }
        }
        changes
    }

    /// Reads a text with one graph. Where it had to choose a reading, it says so in `notes`.
    pub(crate) fn read(text: &str, format: Option<Format>, notes: &mut Vec<String>) -> Result<Self> {
        match format.map_or_else(|| Format::of(text, notes), Ok)? {
            Format::Graph6 => match nauty::entries(text.as_bytes(), 1, notes)[..] {
                [] => Err(invalid!("there is no graph")),
                [entry] => entry.graph(),
                [_, second, ..] => Err(invalid!("line {} starts another graph, where one is wanted", second.line)),
            },
            Format::Dimacs => lists::dimacs(text, notes),
            Format::Edges => lists::edges(text, notes),
            Format::CountedEdges => lists::counted_edges(text, notes),
            Format::Matrix => Self::read_matrix(text, notes),
        }
    }

    fn read_matrix(text: &str, notes: &mut Vec<String>) -> Result<Self> {
        let mut remarks = Notes::default();
        let matrix = parse::one(text, Hints::default(), &mut remarks).map_err(|error| error.at("as a matrix"))?;
        let mut graph = Self::from_matrix(&matrix)?;
        notes.extend(remarks.sentences());
        graph.has_own_diagonal = (0..graph.vertices()).any(|vertex| matrix.get(vertex, vertex));
        if !graph.has_own_diagonal {
            notes.push(
                "the diagonal is all 0, so this is taken as an adjacency matrix: a press changes its own vertex too, \
                 unless you give --no-self"
                    .into(),
            );
        }
        Ok(graph)
    }
}

impl Format {
    const NAMES: [(&str, Self); 5] = [
        ("graph6", Self::Graph6),
        ("dimacs", Self::Dimacs),
        ("edges", Self::Edges),
        ("counted-edges", Self::CountedEdges),
        ("matrix", Self::Matrix),
    ];

    fn of(text: &str, notes: &mut Vec<String>) -> Result<Self> {
        Ok(if nauty::is_likely(text.as_bytes()) {
            Self::Graph6
        } else if lists::is_dimacs(text) {
            Self::Dimacs
        } else if table::Table::find(text).is_some() {
            Self::Edges
        } else if lists::is_matrix(text) {
            Self::Matrix
        } else if lists::may_be_a_weighted_matrix(text) {
            return Err(invalid!(
                "a matrix holds only 0 and 1; if these are three weighted edges, give --graph-format edges"
            ));
        } else if lists::counted_edges(text, &mut Vec::new()).is_ok() {
            notes.push(
                "the first line is taken as the numbers of vertices and edges; if it is an edge, give --graph-format edges"
                    .into(),
            );
            Self::CountedEdges
        } else {
            Self::Edges
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name("format", text, &Self::NAMES)
    }
}

impl FromStr for Graph {
    type Err = Error;

    /// Reads graph6, sparse6, digraph6, DIMACS, a list of edges or a 0/1 matrix, as `--graph` does.
    fn from_str(text: &str) -> Result<Self> {
        Self::read(&normalise(text), None, &mut Vec::new())
    }
}
