//! Graphs, with the labels that their users gave the vertices.

use super::Board;
use super::lists::Lists;
use crate::core::{Result, limit, require};
use std::sync::Arc;

pub(crate) const MAX_VERTICES: usize = 1_000_000;
/// The most arcs in a graph. An undirected edge counts as two.
pub(crate) const MAX_ARCS: usize = 50_000_000;

/// Vertices, numbered from 0, and the others that pressing each one changes.
///
/// Labels change no answer, so two graphs that differ only in them are equal.
///
/// ```
/// use lightlab::lights_out::{Graph, Puzzle, Rules};
///
/// let petersen: Graph = "IheA@GUAo".parse()?;
/// assert_eq!(Puzzle::graph(&petersen, Rules::default())?.rank()?.nullity(), 5);
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone, Eq, serde::Serialize)]
pub struct Graph {
    /// The neighbours of each vertex, in rising order.
    neighbours: Lists,
    /// Whether the lists say for each vertex if it changes itself, as a toggle matrix does.
    has_own_diagonal: bool,
    #[serde(skip)]
    pub(super) labels: Option<Arc<[String]>>,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        let Self { neighbours, has_own_diagonal, labels: _ } = self;
        *neighbours == other.neighbours && *has_own_diagonal == other.has_own_diagonal
    }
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
        let arcs = arcs.into_iter();
        let mut checked = Vec::with_capacity(arcs.size_hint().0.min(MAX_ARCS));
        for (tail, head) in arcs {
            require!(tail.max(head) < vertices, "the edge {tail}, {head} leaves a graph of {vertices} vertices");
            limit!(checked.len() < MAX_ARCS, "the graph is over the limit of {} edges", MAX_ARCS / 2);
            checked.push((tail as u32, head as u32));
        }
        let neighbours = Lists::of_arcs(vertices, checked.iter().copied()).into_sets();
        Ok(Self { neighbours, has_own_diagonal: false, labels: None })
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
        self.neighbours.count()
    }

    /// The same graph with a label for each vertex.
    pub fn with_labels(self, labels: Vec<String>) -> Result<Self> {
        require!(labels.len() == self.vertices(), "there are {} labels for {} vertices", labels.len(), self.vertices());
        Ok(Self { labels: Some(labels.into()), ..self })
    }

    /// The label of each vertex, if the graph or its file has any.
    pub fn labels(&self) -> Option<&[String]> {
        self.labels.as_deref()
    }

    /// What pressing each vertex changes. With `no_self`, only a loop makes a vertex of a graph change itself.
    pub(super) fn changes(&self, no_self: bool) -> Lists {
        let mut changes = Lists::with_capacity(self.vertices(), self.neighbours.total_length() + self.vertices());
        for (list, vertex) in self.neighbours.iter().zip(0..) {
            match (list.binary_search(&vertex), self.has_own_diagonal, no_self) {
                (Ok(place), true, true) => changes.push([&list[..place], &list[place + 1..]]),
                (Err(place), false, false) => changes.push([&list[..place], &[vertex], &list[place..]]),
                _ => changes.push([list]),
            }
        }
        changes
    }
}
