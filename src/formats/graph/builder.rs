//! Collects the vertices that a file names and the edges between them, and then puts the vertices in order.

use crate::core::{Result, invalid, limit, quote, require};
use crate::lights_out::Graph;
use crate::lights_out::graph::{MAX_ARCS, MAX_VERTICES};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// A vertex by the order in which the file first names it.
pub(super) type Vertex = u32;

/// The deepest that elements, lists or subgraphs may lie within each other.
pub(super) const MAX_NESTING: usize = 128;
pub(super) const WEIGHTS_NOTE: &str = "the edges have weights, which are left out";

#[derive(Default)]
pub(super) struct GraphBuilder {
    /// Each id with the line that first names it, and whether it has been declared.
    ids: IndexMap<String, (usize, bool), FxBuildHasher>,
    /// In the order of their declarations, each with its label if that is not its id.
    declared: Vec<(Vertex, Option<String>)>,
    arcs: Vec<(Vertex, Vertex)>,
    /// Whether [`Self::in_declared_order`] has to note that weights are left out.
    pub has_weights: bool,
}

impl GraphBuilder {
    pub fn vertex(&mut self, id: &str, line: usize) -> Result<Vertex> {
        if let Some(known) = self.ids.get_index_of(id) {
            return Ok(known as Vertex);
        }
        limit!(self.ids.len() < MAX_VERTICES, "line {line}: the graph is over the limit of {MAX_VERTICES} vertices");
        Ok(self.ids.insert_full(id.into(), (line, false)).0 as Vertex)
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.contains_key(id)
    }

    pub fn has_edges(&self) -> bool {
        !self.arcs.is_empty()
    }

    /// Adds a vertex of a format that lists each vertex once, and refuses a second listing.
    pub fn declare(&mut self, id: &str, label: Option<String>, line: usize) -> Result<Vertex> {
        let vertex = self.vertex(id, line)?;
        let was_declared = std::mem::replace(&mut self.ids[vertex as usize].1, true);
        require!(!was_declared, "line {line}: the vertex {} is listed for the second time", quote(id));
        self.declared.push((vertex, label));
        Ok(vertex)
    }

    pub fn join(&mut self, tail: Vertex, head: Vertex, is_directed: bool) -> Result<()> {
        limit!(self.arcs.len() < MAX_ARCS, "the graph is over the limit of {} edges", MAX_ARCS / 2);
        self.arcs.extend(arcs_of(tail, head, is_directed));
        Ok(())
    }

    pub fn join_ids(&mut self, [tail, head]: [&str; 2], is_directed: bool, line: usize) -> Result<()> {
        let (tail, head) = (self.vertex(tail, line)?, self.vertex(head, line)?);
        self.join(tail, head, is_directed)
    }

    /// Makes every arc an edge, for a format that may say only at its end that it is undirected.
    pub fn add_reverse_arcs(&mut self) -> Result<()> {
        (0..self.arcs.len()).try_for_each(|index| self.join(self.arcs[index].1, self.arcs[index].0, true))
    }

    pub fn check_all_are_declared(&self) -> Result<()> {
        self.ids.iter().find(|(_, (_, is_declared))| !is_declared).map_or(Ok(()), |(id, (line, _))| {
            Err(invalid!("line {line}: an edge ends at {}, which the file does not list as a vertex", quote(id)))
        })
    }

    /// The graph with the declared vertices first. Their labels are used only if all are different.
    pub fn in_declared_order(mut self, notes: &mut Vec<String>) -> Result<Graph> {
        notes.extend(self.has_weights.then(|| WEIGHTS_NOTE.into()));
        let undeclared = (0..).zip(self.ids.values()).filter(|(_, (_, is_declared))| !is_declared);
        self.declared.extend(undeclared.map(|(vertex, _)| (vertex, None)));
        let (order, labels): (Vec<Vertex>, Vec<_>) = std::mem::take(&mut self.declared).into_iter().unzip();
        let ids = || order.iter().map(|&vertex| self.id(vertex).to_owned());
        let mut labels = Vec::from_iter(labels.into_iter().zip(ids()).map(|(label, id)| label.unwrap_or(id)));
        let mut seen = FxHashSet::default();
        if let Some(label) = labels.iter().find(|&label| !seen.insert(label)) {
            notes.push(format!("two vertices have the label {}, so each is named by its id", quote(label)));
            labels = ids().collect();
        }
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex as usize] = place);
        self.graph(&places, labels)
    }

    /// The graph with its vertices in rising order if all are whole numbers, and otherwise as they come.
    ///
    /// With `merges`, two ways to write a number are one vertex. pandas writes `2.0` in a column that has a gap.
    pub fn in_rising_order(self, merges: bool, notes: &mut Vec<String>) -> Result<Graph> {
        let numbered = (0..).zip(self.ids.keys()).map(|(vertex, id)| Some((whole_number(id)?, vertex)));
        let Some(mut numbered) = numbered.collect::<Option<Vec<(u64, Vertex)>>>() else {
            return self.in_declared_order(notes);
        };
        numbered.sort_unstable();
        if let Some([(below, _), _]) = numbered.array_windows().find(|[(below, _), (above, _)]| above - below > 1) {
            let gap = below + 1;
            notes.push(format!("no line names {gap}, so it is no vertex; one without edges takes a line of its own"));
        }
        let (mut places, mut labels) = (vec![0; numbered.len()], Vec::new());
        for equal in numbered.chunk_by(|a, b| merges && a.0 == b.0) {
            equal.iter().for_each(|&(_, vertex)| places[vertex as usize] = labels.len());
            let number = equal[0].0;
            let first = self.id(equal[0].1);
            labels.push(if merges && first.contains(['.', '+']) { number.to_string() } else { first.into() });
        }
        if let Some([(_, one), (_, other)]) = numbered.array_windows().find(|[a, b]| merges && a.0 == b.0) {
            notes.push(format!("{} and {} are taken as one vertex", quote(self.id(*one)), quote(self.id(*other))));
        }
        self.graph(&places, labels)
    }

    /// The graph of a list of edges. Unless it `is_directed`, each has been joined in one direction only so far.
    pub fn finish_list(mut self, is_directed: bool, notes: &mut Vec<String>) -> Result<Graph> {
        if !is_directed {
            if self.arcs_per_pair() == [1, 2] {
                notes.push("some edges are listed both ways, and count once; if they are arcs, give --directed".into());
            }
            self.add_reverse_arcs()?;
        }
        self.in_rising_order(true, notes)
    }

    /// Which of the numbers 1 and 2 occur as the number of arcs between two different vertices.
    pub fn arcs_per_pair(&self) -> Vec<usize> {
        // Each arc as its two ends in rising order, and then a bit for its direction.
        let packed = |&(tail, head): &(Vertex, Vertex)| {
            u64::from(tail.min(head)) << 33 | u64::from(tail.max(head)) << 1 | u64::from(tail < head)
        };
        let mut listed = Vec::from_iter(self.arcs.iter().filter(|(tail, head)| tail != head).map(packed));
        listed.sort_unstable();
        listed.dedup();
        let occurs = |&count: &usize| listed.chunk_by(|a, b| a >> 1 == b >> 1).any(|arcs| arcs.len() == count);
        [1, 2].into_iter().filter(occurs).collect()
    }

    fn id(&self, vertex: Vertex) -> &str {
        self.ids.get_index(vertex as usize).expect("each vertex has an id").0
    }

    /// `places` has the final number of each vertex.
    fn graph(&self, places: &[usize], labels: Vec<String>) -> Result<Graph> {
        require!(!labels.is_empty(), "the graph has no vertex");
        let arcs = self.arcs.iter().map(|&(tail, head)| (places[tail as usize], places[head as usize]));
        Graph::from_arcs(labels.len(), arcs)?.with_labels(labels)
    }
}

/// An edge that is not directed is an arc each way.
pub(super) fn arcs_of<End: Copy>(tail: End, head: End, is_directed: bool) -> impl Iterator<Item = (End, End)> {
    [(tail, head), (head, tail)].into_iter().take(if is_directed { 1 } else { 2 })
}

/// A whole number as people and numeric libraries write it: `7`, `7.0` or `7.000e+00`.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let as_decimal = || text.parse::<f64>().ok().filter(|value| text.contains(['.', '+']) && value.fract() == 0.0);
    text.parse().ok().or_else(|| as_decimal().filter(|value| (0.0..1e15).contains(value)).map(|value| value as u64))
}

/// A vertex of a format that numbers them from `first`, as an index.
pub(super) fn numbered(word: &str, first: usize, vertices: usize) -> Result<usize> {
    let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
    index.filter(|&index| index < vertices).ok_or_else(|| {
        invalid!("{} is not a vertex from {first} to {}", quote(word), (first + vertices).saturating_sub(1))
    })
}

/// The number of vertices that a file states before it lists any.
pub(super) fn stated_vertices(word: &str) -> Result<usize> {
    let count = word.parse().ok().filter(|count| (1..=MAX_VERTICES).contains(count));
    count.ok_or_else(|| invalid!("a graph has from 1 to {MAX_VERTICES} vertices, not {}", quote(word)))
}
