//! The names and file extensions of the graph formats.

use super::nauty;
use crate::core::{Error, Result, by_name};
use std::path::Path;
use std::str::FromStr;

/// A file format for graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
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
    #[strum(to_string = "graphml")]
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
    /// Each format with its extensions.
    pub(crate) const ALL: [(Self, &[&str]); 12] = [
        (Self::Graph6, &["g6", "s6", "d6"]),
        (Self::Dimacs, &["dimacs", "col", "clq"]),
        (Self::Edges, &["edges", "edgelist"]),
        (Self::CountedEdges, &[]),
        (Self::AdjacencyList, &["adjlist"]),
        (Self::Matrix, &[]),
        (Self::MatrixMarket, &["mtx"]),
        (Self::GraphMl, &["graphml"]),
        (Self::Gml, &["gml"]),
        (Self::Dot, &["dot", "gv"]),
        (Self::Pajek, &["net"]),
        (Self::NodeLink, &[]),
    ];
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name("format", text, &Self::ALL.map(|(format, _)| (format.to_string(), format)))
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
        let known = Format::ALL.iter().find(|(_, own)| own.iter().any(|own| extension.eq_ignore_ascii_case(own)));
        Self { format: self.format.or(known.map(|known| known.0)), ..self }
    }

    /// Whether a text, or the start of one, has a graph on each line.
    pub fn mean_graph6(self, text: &[u8]) -> bool {
        !self.is_directed && self.format.map_or_else(|| nauty::has_signature(text), |format| format == Format::Graph6)
    }
}
