//! Searches main, once the words of the procedures are fixed.
//!
//! Main contains its own toggles. A call is credited with every light that it may toggle, but with no more lights than
//! it can execute toggles.

use super::debt::{Debt, Yields};
use super::orbits::Orbits;
use super::parts::Shape;
use super::placement::Placement;
use super::procedures::{Inners, Outer, Tables};
use super::reach::Reach;
use super::symbol::{Ending, INNERS, Symbol};
use super::variants;
use super::world::{START, Stride, World};
use crate::lightbot::Program;
use crate::lightbot::search::{Counter, Flow, Halt, SizeGoal, Wanted};
use indexmap::IndexSet;

pub(super) struct MainSearch<'a> {
    world: &'a World<'a>,
    goal: SizeGoal,
    /// It is empty where it is not worth its cost.
    reach: Reach,
    orbits: Orbits,
    placement: Placement<'a>,
    main: Vec<Symbol>,
    pub winners: IndexSet<Program>,
}

/// All of a program but main.
struct Given<'a> {
    shape: Shape<'a>,
    inners: &'a Inners<'a>,
    outer: &'a Outer<'a>,
    tables: Tables<'a>,
    toggles: Yields,
    /// The most tracked lights that each block can switch on.
    gains: Yields,
}

/// The first blocks of main.
#[derive(Clone, Copy)]
struct Prefix {
    ending: Ending,
    at: Stride,
    /// At most this many tracked lights are on, all within `at`.
    lit: usize,
    debt: Debt,
}

impl<'a> MainSearch<'a> {
    pub fn new(world: &'a World, goal: SizeGoal) -> Self {
        Self {
            world,
            goal,
            reach: Reach::default(),
            orbits: Orbits::new(world.states()),
            placement: Placement::new(world, goal.max_passes),
            main: Vec::new(),
            winners: IndexSet::new(),
        }
    }

    /// Tries every main for these procedures.
    pub fn search(&mut self, shape: Shape, inners: &Inners, outer: &Outer, counter: &mut Counter) -> Flow {
        let world = self.world;
        let layout = shape.layout;
        let with_outer = |yields: Yields, most: usize| match layout.loops {
            true => yields.with_loop(most),
            false => yields.with(Symbol::Outer, most),
        };
        let outer_toggles =
            if layout.loops { world.lights } else { inners.most_toggles(inners.toggles.of_word(outer.word)) };
        let toggles = with_outer(inners.toggles, outer_toggles);
        let calls = inners.debt.calls.after_word(outer.word).with_outer(layout.outer_calls_in_main());
        let debt = Debt { calls, ..inners.debt };
        counter.add(1)?;
        if !debt.can_be_paid(layout.main, &toggles) {
            return Ok(());
        }
        self.orbits.forget();
        self.reach = Reach::default();
        let tables = inners.tables(false);
        let mut given = Given { shape, inners, outer, tables, toggles, gains: toggles };
        // Tables over every state are worth their cost only where there are many mains to try.
        let mains: f64 = shape.main.iter().skip(calls.total()).map(|symbols| 0.8 * symbols.len() as f64).product();
        let places_of_calls = (layout.main as f64).powi(calls.total().min(2) as i32);
        if mains * places_of_calls > (world.states() * layout.main) as f64 {
            counter.poll_after(world.states() * layout.main)?;
            let outer_table = Vec::from_iter((0..world.states()).map(|state| self.call_outer(&given, state)));
            let inner_gains = INNERS.iter().fold(Yields::new(0, 1), |gains, &call| {
                gains.with(call, toggles.of(call).min(most_lights(tables[call as usize])))
            });
            given.gains = with_outer(inner_gains, outer_toggles.min(most_lights(&outer_table)));
            if given.gains.of_blocks(layout.main, calls) < world.tracked_count() {
                return Ok(());
            }
            self.reach = Reach::new(shape.main, &tables, &outer_table, world.landmarks());
        }
        self.main.clear();
        self.extend(&given, Prefix { ending: Ending::NONE, at: Stride::new(START, 0), lit: 0, debt }, counter)
    }

    /// The effect of calling outer. A loop never returns, so its state means nothing.
    #[inline]
    fn call_outer(&mut self, given: &Given, state: usize) -> Stride {
        let outer = given.outer;
        if given.shape.layout.loops { Stride::new(state, self.orbits.lights(outer, state)) } else { outer.call(state) }
    }

    /// Tries every continuation of the main so far.
    fn extend(&mut self, given: &Given, prefix: Prefix, counter: &mut Counter) -> Flow {
        let world = self.world;
        let [symbols, later @ ..] = &given.shape.main[self.main.len()..] else {
            return self.place_toggles(given, counter);
        };
        let left = later.len();
        let state = prefix.at.state();
        counter.add(symbols.len())?;
        for &symbol in symbols {
            let debt = prefix.debt.after(symbol, &given.toggles);
            let Some(ending) = world.grammar.after(prefix.ending, symbol) else { continue };
            if !debt.can_be_paid(left, &given.toggles) {
                continue;
            }
            let stride = match given.tables.get(symbol as usize) {
                Some(table) => table[state],
                None => self.call_outer(given, state),
            };
            let at = prefix.at.then(stride);
            if !self.reach.may_complete(at, left, world.tracked_lights) || !world.acts(symbol, state, stride) {
                continue;
            }
            let lit = (prefix.lit + given.gains.of(symbol)).min(at.light_count());
            if lit + given.gains.of_blocks(left, debt.calls) >= world.tracked_count() {
                self.main.push(symbol);
                self.extend(given, Prefix { ending, at, lit, debt }, counter)?;
                self.main.pop();
            }
        }
        Ok(())
    }

    #[cold]
    fn place_toggles(&mut self, given: &Given, counter: &mut Counter) -> Flow {
        let layout = given.shape.layout;
        let outer = Some(given.outer.word).filter(|word| !word.is_empty());
        let procedures = Vec::from_iter(given.inners.words().chain(outer));
        for words in self.placement.winners(layout, &self.main, &procedures, counter)? {
            variants::add_to(&mut self.winners, (self.world, self.goal, layout), &words, counter)?;
        }
        if self.goal.wanted == Wanted::One && !self.winners.is_empty() { Err(Halt::Enough) } else { Ok(()) }
    }
}

/// The most lights that one call may toggle.
fn most_lights(table: &[Stride]) -> usize {
    table.iter().map(|stride| stride.light_count()).max().unwrap_or(0)
}
