//! The words that main may be, whatever the map, as an automaton built once per part.

use super::layout::Layout;
use super::symbol::{Grammar, Run, Symbol};
use super::world::World;
use std::collections::HashMap;
use std::ops::Range;

/// The blocks that the rest of main must still contain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Owed {
    pub inner_calls: u8,
    pub outer_calls: u8,
    toggles: u8,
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

pub(super) struct Outline {
    pub edges: Vec<Edge>,
    /// The start when outer calls inner never, once, or more, with the number of words from there.
    pub starts: [Option<(State, f64)>; 3],
}

impl Outline {
    pub fn new(world: &World, layout: &Layout, choices: &[Vec<Symbol>]) -> Self {
        let mut builder = Builder { grammar: &world.grammar, choices, edges: Vec::new(), states: HashMap::new() };
        let starts = [0, 1, 2].map(|in_outer| {
            let owed = Owed {
                inner_calls: layout.inner_calls_in_main(world, in_outer) as u8,
                outer_calls: layout.outer_calls_in_main(world) as u8,
                toggles: u8::try_from(layout.toggles_in_main(world)).ok()?,
            };
            builder.state(0, Run::Empty, owed)
        });
        Self { edges: builder.edges, starts }
    }
}

struct Builder<'a> {
    grammar: &'a Grammar,
    choices: &'a [Vec<Symbol>],
    edges: Vec<Edge>,
    states: HashMap<(usize, Run, Owed), Option<(State, f64)>>,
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
        let edges: Vec<Edge> = (self.choices[slot].iter())
            .filter_map(|&symbol| {
                let pay = |debt: u8, with| debt.saturating_sub(u8::from(symbol == with));
                let owed = Owed {
                    inner_calls: pay(owed.inner_calls, Symbol::Inner),
                    outer_calls: pay(owed.outer_calls, Symbol::Outer),
                    toggles: pay(owed.toggles, Symbol::Light),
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
