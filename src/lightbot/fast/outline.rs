//! The words that main may be, whatever the map, as an automaton.

use super::layout::SizeLayout;
use super::symbol::{Choices, Grammar, Slot, Symbol, TurnRun};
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
pub(super) type OutlineState = Range<u32>;

#[derive(Debug, Clone)]
pub(super) struct OutlineEdge {
    pub symbol: Symbol,
    pub next: OutlineState,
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
    pub fn new(layout: &SizeLayout, motion: usize, toggle: usize, inner: usize, outer: usize) -> Self {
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
    pub fn after(&self, edge: &OutlineEdge) -> usize {
        let [inner, outer, toggles, left] =
            [edge.owed.inner_calls, edge.owed.outer_calls, edge.owed.toggles, edge.left].map(usize::from);
        inner * self.inner + outer * self.outer + toggles * self.toggle + (left - inner - outer - toggles) * self.free
    }
}

impl OutlineEdge {
    /// Whether a part with these `choices` for main takes this edge.
    #[inline]
    pub fn is_among(&self, choices: &[Slot]) -> bool {
        // A part fixes a slot or leaves it alone.
        !matches!(choices[choices.len() - 1 - usize::from(self.left)][..], [fixed] if fixed != self.symbol)
    }
}

pub(super) struct MainOutline {
    pub edges: Vec<OutlineEdge>,
    /// The start when outer calls inner never, once, or more, with the number of words from there.
    starts: [Option<(OutlineState, f64)>; 3],
}

/// All that an outline depends on, within one world: the slots of main, and what it owes when outer calls inner never,
/// once, or more. `None` is more than any main can contain. Many layouts have the same key.
type OutlineKey = (Choices, [Option<Owed>; 3]);

#[derive(Default)]
pub(super) struct OutlineCache(Mutex<FxHashMap<OutlineKey, Arc<MainOutline>>>);

impl OutlineCache {
    pub fn get(&self, world: &World, layout: &SizeLayout) -> Arc<MainOutline> {
        let owed = [0, 1, 2].map(|in_outer| {
            Some(Owed {
                inner_calls: layout.inner_calls_in_main(world, in_outer) as u8,
                outer_calls: layout.outer_calls_in_main(world) as u8,
                toggles: u8::try_from(layout.toggles_in_main(world)).ok()?,
            })
        });
        let [_, _, choices] = layout.alphabets(world);
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((choices, owed)).or_insert_with_key(|key| Arc::new(MainOutline::new(&world.grammar, key))).clone()
    }
}

impl MainOutline {
    fn new(grammar: &Grammar, (choices, owed): &OutlineKey) -> Self {
        let mut builder = OutlineBuilder { grammar, choices, edges: Vec::new(), states: FxHashMap::default() };
        let starts = owed.map(|owed| builder.state(0, TurnRun::Empty, owed?));
        Self { edges: builder.edges, starts }
    }

    /// The start when outer calls inner `in_outer` times, with the number of words from there. More calls in outer
    /// leave main owing fewer, so they allow every word that fewer calls do.
    #[inline]
    pub fn start(&self, in_outer: usize) -> Option<(OutlineState, f64)> {
        self.starts[in_outer.min(2)].clone()
    }

    #[inline]
    pub fn edges_from(&self, state: OutlineState) -> &[OutlineEdge] {
        &self.edges[state.start as usize..state.end as usize]
    }
}

struct OutlineBuilder<'a> {
    grammar: &'a Grammar,
    choices: &'a [Slot],
    edges: Vec<OutlineEdge>,
    states: FxHashMap<(usize, TurnRun, Owed), Option<(OutlineState, f64)>>,
}

impl OutlineBuilder<'_> {
    /// `None` where no word can follow.
    fn state(&mut self, slot: usize, run: TurnRun, owed: Owed) -> Option<(OutlineState, f64)> {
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
        let edges: SmallVec<[OutlineEdge; 7]> = (self.choices[slot].iter())
            .filter_map(|&symbol| {
                let reduced = |count: u8, of| count.saturating_sub(u8::from(symbol == of));
                let owed = Owed {
                    inner_calls: reduced(owed.inner_calls, Symbol::Inner),
                    outer_calls: reduced(owed.outer_calls, Symbol::Outer),
                    toggles: reduced(owed.toggles, Symbol::Toggle),
                };
                let (next, words_after) = self.state(slot + 1, self.grammar.after(run, symbol)?, owed)?;
                words += words_after;
                Some(OutlineEdge { symbol, next, owed, left: left as u8 - 1 })
            })
            .collect();
        let first = self.edges.len() as u32;
        let state = (!edges.is_empty()).then(|| (first..first + edges.len() as u32, words));
        self.edges.extend(edges);
        self.states.insert((slot, run, owed), state.clone());
        state
    }
}
