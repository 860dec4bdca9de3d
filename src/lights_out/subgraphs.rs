//! Takes a large graph apart where no arc holds it together, as the cost of elimination grows faster than the size.

use super::lists::Lists;
use super::union_find::UnionFind;
use super::{Board, Puzzle};
use std::borrow::Cow;

/// Connected components are bundled until they have this many vertices, as a puzzle has a cost of its own.
const LEAST_VERTICES: usize = 256;

/// Some whole connected components of a puzzle.
pub(super) struct Subgraph<'a> {
    pub puzzle: Cow<'a, Puzzle>,
    /// The number of each of its vertices in the whole graph. None if it is the whole puzzle.
    vertices: Option<Vec<u32>>,
}

impl Puzzle {
    /// Subgraphs that have each cell once. A grid or a small graph is its own only subgraph.
    pub(super) fn subgraphs(&self) -> Vec<Subgraph<'_>> {
        let bundles = if self.is_graph() && self.size().cols > LEAST_VERTICES { self.bundles() } else { Vec::new() };
        if bundles.len() < 2 {
            return vec![Subgraph { puzzle: Cow::Borrowed(self), vertices: None }];
        }
        let mut numbers = vec![0; self.size().cols];
        let subgraph = |vertices: Vec<u32>| {
            vertices.iter().zip(0..).for_each(|(&vertex, number)| numbers[vertex as usize] = number);
            let changes = |&vertex: &u32| {
                let mut changed = Vec::new();
                self.for_each_changed(vertex as usize, |other| changed.push(numbers[other]));
                changed
            };
            let puzzle = Self::wired(vertices.iter().map(changes).collect(), self.rules());
            Subgraph { puzzle: Cow::Owned(puzzle), vertices: Some(vertices) }
        };
        bundles.into_iter().map(subgraph).collect()
    }

    /// The vertices of each large connected component, and those of the small ones in bundles.
    fn bundles(&self) -> Vec<Vec<u32>> {
        let vertices = self.size().cols;
        let mut connected = UnionFind::new(vertices);
        self.each_cell().for_each(|vertex| self.for_each_changed(vertex, |other| connected.unite(vertex, other)));
        let components = Lists::of_arcs(vertices, connected.into_roots().iter().copied().zip(0..));
        let mut bundles = Vec::new();
        let mut small = Vec::new();
        for component in components.iter() {
            if component.len() >= LEAST_VERTICES {
                bundles.push(component.to_vec());
            } else {
                small.extend(component);
                bundles.extend((small.len() >= LEAST_VERTICES).then(|| std::mem::take(&mut small)));
            }
        }
        bundles.extend((!small.is_empty()).then_some(small));
        bundles
    }
}

impl Subgraph<'_> {
    /// Its share of a board of the whole puzzle.
    pub fn share_of<'b>(&self, board: &'b Board) -> Cow<'b, Board> {
        let Some(vertices) = &self.vertices else { return Cow::Borrowed(board) };
        Cow::Owned(self.puzzle.board_of(|vertex| board.digit(0, vertices[vertex] as usize)))
    }
}

/// The board of the whole puzzle that has these boards on its subgraphs, and 0 elsewhere.
pub(super) fn assemble<'a>(whole: &Puzzle, shares: impl IntoIterator<Item = (&'a Subgraph<'a>, Board)>) -> Board {
    let mut digits = Vec::new();
    for (subgraph, board) in shares {
        let Some(vertices) = &subgraph.vertices else { return board };
        digits.resize(whole.size().cols, 0);
        vertices.iter().zip(board.digits()).for_each(|(&vertex, digit)| digits[vertex as usize] = digit);
    }
    Board::of_digits(whole.size(), digits)
}
