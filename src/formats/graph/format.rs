//! The names and file extensions of the graph formats.

use super::nauty;
use crate::core::{Error, Result, by_name};
use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

/// A file format for graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// nauty's graph6, sparse6 or digraph6, with a graph on each line. Each line shows which of the three it is.
    Graph6,
    /// DIMACS: `p edge VERTICES EDGES`, and then a line such as `e 1 2` for each edge.
    Dimacs,
    /// A list or a CSV table with an edge on each line.
    Edges,
    /// A line with the numbers of vertices and edges, and then an edge on each line.
    CountedEdges,
    /// A vertex and then its neighbours on each line.
    AdjacencyList,
    /// A square matrix of 0 and 1, with or without labels.
    Matrix,
    /// An adjacency matrix in the Matrix Market format.
    MatrixMarket,
    /// GraphML, which is XML.
    GraphMl,
    /// GML, the Graph Modelling Language.
    Gml,
    /// Graphviz's DOT.
    Dot,
    /// A Pajek network.
    Pajek,
    /// Node-link JSON, as networkx and D3 write it.
    NodeLink,
}

impl Format {
    /// Each format with its name and its extensions.
    pub(crate) const ALL: [(Self, &str, &[&str]); 12] = [
        (Self::Graph6, "graph6", &["g6", "s6", "d6"]),
        (Self::Dimacs, "dimacs", &["dimacs", "col", "clq"]),
        (Self::Edges, "edges", &["edges", "edgelist"]),
        (Self::CountedEdges, "counted-edges", &[]),
        (Self::AdjacencyList, "adjacency-list", &["adjlist"]),
        (Self::Matrix, "matrix", &[]),
        (Self::MatrixMarket, "matrix-market", &["mtx"]),
        (Self::GraphMl, "graphml", &["graphml"]),
        (Self::Gml, "gml", &["gml"]),
        (Self::Dot, "dot", &["dot", "gv"]),
        (Self::Pajek, "pajek", &["net"]),
        (Self::NodeLink, "node-link", &[]),
    ];
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL.iter().find(|known| known.0 == *self).expect("every format is listed").1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name("format", text, &Self::ALL.map(|(format, name, _)| (name, format)))
    }
}

/// What the user says about a file, beyond its text.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct GraphHints {
    pub format: Option<Format>,
    /// Whether the lines of a list are arcs, which a list cannot say itself.
    pub is_directed: bool,
}

impl GraphHints {
    /// Where the user names no format, the extension of the file may.
    pub fn for_file(self, path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let known = Format::ALL.iter().find(|(_, _, own)| own.iter().any(|own| extension.eq_ignore_ascii_case(own)));
        Self { format: self.format.or(known.map(|known| known.0)), ..self }
    }

    /// Whether a text, or the start of one, has a graph on each line.
    pub fn mean_graph6(self, text: &[u8]) -> bool {
        !self.is_directed && self.format.map_or_else(|| nauty::has_signature(text), |format| format == Format::Graph6)
    }
}
