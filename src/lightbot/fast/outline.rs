//! The words that main may be, whatever the map, as an automaton.

use super::layout::Layout;
use super::symbol::{Grammar, Run, Slot, Symbol};
use super::world::World;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// The blocks that the rest of main must still contain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Owed {
    pub inner_calls: u8,
    pub outer_calls: u8,
    pub toggles: u8,
}

/// The edges that leave one state. It is empty at the end of main.
pub(super) type State = Range<u32>;

#[derive(Debug, Clone)]
pub(super) struct Edge {
    pub symbol: Symbol,
    pub next: State,
    pub owed: Owed,
    /// The blocks after this one.
    pub left: u8,
}

/// The most of something, such as steps or toggles, that each kind of block in main can yield.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Yields {
    pub motion: usize,
    pub toggle: usize,
    pub inner: usize,
    pub outer: usize,
    /// Of any block that main is free to choose.
    pub free: usize,
}

impl Yields {
    pub fn new(layout: &Layout, motion: usize, toggle: usize, inner: usize, outer: usize) -> Self {
        // A loop is called only from the last slot, which is owed to it.
        let free = motion.max(toggle).max(inner).max(if layout.is_pair() { outer } else { 0 });
        Self { motion, toggle, inner, outer, free }
    }

    #[inline]
    pub fn of(&self, symbol: Symbol) -> usize {
        match symbol {
            Symbol::Toggle => self.toggle,
            Symbol::Inner => self.inner,
            Symbol::Outer => self.outer,
            _ => self.motion,
        }
    }

    /// The most that all the blocks after `edge` can yield.
    #[inline]
    pub fn after(&self, edge: &Edge) -> usize {
        let [inner, outer, toggles, left] =
            [edge.owed.inner_calls, edge.owed.outer_calls, edge.owed.toggles, edge.left].map(usize::from);
        inner * self.inner + outer * self.outer + toggles * self.toggle + (left - inner - outer - toggles) * self.free
    }
}

impl Edge {
    /// Whether a part with these `choices` for main takes this edge.
    #[inline]
    pub fn is_among(&self, choices: &[Slot]) -> bool {
        // A part fixes a slot or leaves it alone.
        !matches!(choices[choices.len() - 1 - usize::from(self.left)][..], [fixed] if fixed != self.symbol)
    }
}

pub(super) struct Outline {
    pub edges: Vec<Edge>,
    /// The start when outer calls inner never, once, or more, with the number of words from there.
    starts: [Option<(State, f64)>; 3],
}

/// All that an outline depends on, within one world. Many layouts agree in it.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    blocks: usize,
    loops: bool,
    has_procedures: [bool; 2],
    /// By the calls to inner in outer. `None` is more than any main can pay.
    owed: [Option<Owed>; 3],
}

#[derive(Default)]
pub(super) struct OutlineCache(Mutex<FxHashMap<Key, Arc<Outline>>>);

impl OutlineCache {
    pub fn get(&self, world: &World, layout: &Layout) -> Arc<Outline> {
        let owed = [0, 1, 2].map(|in_outer| {
            Some(Owed {
                inner_calls: layout.inner_calls_in_main(world, in_outer) as u8,
                outer_calls: layout.outer_calls_in_main(world) as u8,
                toggles: u8::try_from(layout.toggles_in_main(world)).ok()?,
            })
        });
        let has_procedures = [layout.inner.is_some(), layout.outer.is_some()];
        let key = Key { blocks: layout.main, loops: layout.loops(), has_procedures, owed };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(key).or_insert_with(|| Arc::new(Outline::new(world, layout, owed))).clone()
    }
}

impl Outline {
    fn new(world: &World, layout: &Layout, owed: [Option<Owed>; 3]) -> Self {
        let [_, _, choices] = &layout.alphabets(world);
        let mut builder = Builder { grammar: &world.grammar, choices, edges: Vec::new(), states: FxHashMap::default() };
        let starts = owed.map(|owed| builder.state(0, Run::Empty, owed?));
        Self { edges: builder.edges, starts }
    }

    /// The start when outer calls inner `in_outer` times, with the number of words from there. More calls in outer
    /// leave main owing fewer, so they allow every word that fewer calls do.
    #[inline]
    pub fn start(&self, in_outer: usize) -> Option<(State, f64)> {
        self.starts[in_outer.min(2)].clone()
    }

    #[inline]
    pub fn edges_from(&self, state: State) -> &[Edge] {
        &self.edges[state.start as usize..state.end as usize]
    }
}

struct Builder<'a> {
    grammar: &'a Grammar,
    choices: &'a [Slot],
    edges: Vec<Edge>,
    states: FxHashMap<(usize, Run, Owed), Option<(State, f64)>>,
}

impl Builder<'_> {
    /// `None` where no word can follow.
    fn state(&mut self, slot: usize, run: Run, owed: Owed) -> Option<(State, f64)> {
        let left = self.choices.len() - slot;
        if usize::from(owed.inner_calls + owed.outer_calls) + usize::from(owed.toggles) > left {
            return None;
        }
        if left == 0 {
            return Some((0..0, 1.0));
        }
        if let Some(known) = self.states.get(&(slot, run, owed)) {
            return known.clone();
        }
        let mut words = 0.0;
        let edges: SmallVec<[Edge; 7]> = (self.choices[slot].iter())
            .filter_map(|&symbol| {
                let pay = |debt: u8, with| debt.saturating_sub(u8::from(symbol == with));
                let owed = Owed {
                    inner_calls: pay(owed.inner_calls, Symbol::Inner),
                    outer_calls: pay(owed.outer_calls, Symbol::Outer),
                    toggles: pay(owed.toggles, Symbol::Toggle),
                };
                let (next, words_after) = self.state(slot + 1, self.grammar.after(run, symbol)?, owed)?;
                words += words_after;
                Some(Edge { symbol, next, owed, left: left as u8 - 1 })
            })
            .collect();
        let first = self.edges.len() as u32;
        let state = (!edges.is_empty()).then(|| (first..first + edges.len() as u32, words));
        self.edges.extend(edges);
        self.states.insert((slot, run, owed), state.clone());
        state
    }
}
