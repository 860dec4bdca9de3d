//! Chooses the elimination order, by taking a node with the fewest links each time. Any order gives the same minimum.

use crate::core::{Poller, Stopped};
use crate::lights_out::lists::Lists;
use crate::lights_out::minimal::model::Model;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::Range;

/// The most entries in the table of one node with its scope, and in all the messages. They take up to 600 MiB.
const MOST_IN_TABLE: usize = 1 << 23;
const MOST_ENTRIES: usize = 100 << 20;
/// What a node, a message and a link cost beyond their entries, in steps.
pub(super) const OVERHEAD: u64 = 100;

/// The nodes by their *turn*.
pub(super) struct Order {
    pub nodes: Vec<u32>,
    /// Each in rising order, so that its variables come before its sums.
    pub scopes: Lists,
    /// The turns whose messages a turn takes in. A message goes to the first node of its scope to be eliminated.
    pub children: Lists,
    /// Where each message starts among all their entries, and where the last one ends.
    starts: Vec<u32>,
    pub steps: u64,
}

impl Order {
    /// None if the order is over a limit.
    pub fn new(model: &Model, most_steps: u64, poller: &mut Poller) -> Result<Option<Self>, Stopped> {
        let widest = MOST_IN_TABLE.ilog(model.states) as usize - 1;
        // Each node takes at most `widest` links with it.
        if model.terms() > widest * model.nodes() || (model.nodes() + model.terms()) as u64 * OVERHEAD > most_steps {
            return Ok(None);
        }
        let mut graph = FilledGraph::new(model, widest);
        let mut nodes = Vec::new();
        let mut scopes = Lists::with_capacity(model.nodes(), 0);
        let mut starts = vec![0];
        let mut entries = 0;
        while nodes.len() < model.nodes() {
            let Some((node, scope)) = graph.eliminate_one() else { return Ok(None) };
            entries += model.states.pow(scope.len() as u32);
            if entries > MOST_ENTRIES || (entries * model.states) as u64 > most_steps {
                return Ok(None);
            }
            poller.count(OVERHEAD * scope.len() as u64)?;
            nodes.push(node);
            scopes.push([&scope]);
            starts.push(entries as u32);
        }
        drop(graph);
        let mut turns = vec![0; nodes.len()];
        nodes.iter().zip(0..).for_each(|(&node, turn)| turns[node as usize] = turn);
        let parent = |scope: &[u32]| scope.iter().map(|&node| turns[node as usize]).min();
        let arcs = scopes.iter().zip(0..).filter_map(|(scope, child)| Some((parent(scope)?, child)));
        let order = Self { children: Lists::of_arcs(nodes.len(), arcs), nodes, scopes, starts, steps: 0 };
        let steps = (0..model.nodes()).try_fold(0, |steps, turn| Some(steps + order.steps_of(model, turn)?));
        Ok(steps.filter(|&steps| steps <= most_steps).map(|steps| Self { steps, ..order }))
    }

    pub fn entries(&self) -> usize {
        self.starts[self.nodes.len()] as usize
    }

    pub fn message(&self, turn: usize) -> Range<usize> {
        self.starts[turn] as usize..self.starts[turn + 1] as usize
    }

    /// The work of a turn. None if tracing it backwards would take too much memory.
    fn steps_of(&self, model: &Model, turn: usize) -> Option<u64> {
        let is_sum = |node: &&u32| **node as usize >= model.variables;
        let size = |nodes: usize| (model.states as u64).pow(nodes as u32);
        let nodes = self.scopes[turn].len() + 1;
        let sums = self.scopes[turn].iter().chain([&self.nodes[turn]]).filter(is_sum).count();
        let mut steps = 2 * size(nodes) + 4 * OVERHEAD;
        // Only the sums that an earlier message has can be other than 0 so far.
        let mut reached: SmallVec<[u32; 24]> = SmallVec::new();
        for &child in &self.children[turn] {
            let own = self.scopes[child as usize].iter().filter(is_sum);
            steps += size(nodes) + size(nodes - sums + reached.len() + own.clone().count()) + OVERHEAD;
            own.for_each(|sum| reached.extend((!reached.contains(sum)).then_some(*sum)));
        }
        (self.children[turn].len() as u64 * size(sums + 1) <= 4 * MOST_IN_TABLE as u64).then_some(steps)
    }
}

/// The links among the nodes that are left. Eliminating a node links all of its scope with each other.
struct FilledGraph {
    /// A list keeps the nodes that have gone, so that a node with many links is never searched.
    neighbours: Vec<SmallVec<[u32; 4]>>,
    /// Every link that there has been, with its lower node first.
    links: FxHashSet<[u32; 2]>,
    /// The number of links that each node has left, or [`GONE`].
    degrees: Vec<u32>,
    /// For each small degree, the nodes that have had it. The latest is taken first, which keeps to one neighbourhood.
    by_degree: Vec<Vec<u32>>,
}

const GONE: u32 = u32::MAX;

impl FilledGraph {
    fn new(model: &Model, widest: usize) -> Self {
        let mut graph = Self {
            neighbours: vec![SmallVec::new(); model.nodes()],
            links: FxHashSet::with_capacity_and_hasher(model.terms(), Default::default()),
            degrees: vec![0; model.nodes()],
            by_degree: vec![Vec::new(); widest + 1],
        };
        for sum in model.sums() {
            model.links(sum).for_each(|(variable, _)| graph.link(variable as u32, sum as u32));
        }
        (0..model.nodes() as u32).rev().for_each(|node| graph.offer(node));
        graph
    }

    fn link(&mut self, low: u32, high: u32) {
        if self.links.insert([low, high]) {
            for (node, other) in [(low, high), (high, low)] {
                self.neighbours[node as usize].push(other);
                self.degrees[node as usize] += 1;
            }
        }
    }

    fn offer(&mut self, node: u32) {
        if let Some(nodes) = self.by_degree.get_mut(self.degrees[node as usize] as usize) {
            nodes.push(node);
        }
    }

    /// A node with the fewest links, and its scope. None if all have too many.
    fn eliminate_one(&mut self) -> Option<(u32, SmallVec<[u32; 4]>)> {
        let node = self.by_degree.iter_mut().zip(0..).find_map(|(nodes, degree)| {
            std::iter::from_fn(|| nodes.pop()).find(|&node| self.degrees[node as usize] == degree)
        })?;
        self.degrees[node as usize] = GONE;
        let mut scope = std::mem::take(&mut self.neighbours[node as usize]);
        scope.retain(|other| self.degrees[*other as usize] != GONE);
        scope.sort_unstable();
        for (index, &other) in scope.iter().enumerate() {
            self.degrees[other as usize] -= 1;
            scope[index + 1..].iter().for_each(|&later| self.link(other, later));
        }
        scope.iter().for_each(|&other| self.offer(other));
        Some((node, scope))
    }
}
