//! Lists the inners, and works out what a call of each procedure does from any state.

use super::debt::{Calls, Debt, Yields};
use super::layout::Layout;
use super::symbol::{Choices, IN_OUTER, INNERS, Symbol};
use super::words;
use super::world::{Steps, Stride, World};
use crate::lightbot::search::{Counter, Flow};

/// A table for each symbol that can stand in outer. That of an absent inner is empty.
pub(super) type Tables<'a> = [&'a [Stride]; IN_OUTER];

/// The words of the inners. Many outers call each one, so it has a table.
pub(super) struct Inners<'a> {
    world: &'a World<'a>,
    /// The toggles that the words leave out.
    left_out: usize,
    each: Vec<Inner>,
    /// What outer and main owe between them, without the calls to outer.
    pub debt: Debt,
    /// The steps that are written in a word or in those that it calls, apart from an `X` that cannot change the state.
    /// The count is exact, so it bounds them both ways.
    pub steps: Yields,
    pub toggles: Yields,
}

struct Inner {
    word: Vec<Symbol>,
    /// The table of each prefix of the word that is not empty, as the next word mostly starts the same.
    prefixes: Vec<Vec<Stride>>,
}

impl<'a> Inners<'a> {
    pub fn new(world: &'a World, layout: &Layout) -> Self {
        let inner =
            |&length| Inner { word: Vec::new(), prefixes: vec![vec![Stride::default(); world.states()]; length] };
        let debt = layout.debt(world);
        Self {
            world,
            left_out: layout.toggles,
            each: layout.inners.iter().map(inner).collect(),
            debt: Debt { calls: debt.calls.with_outer(0), ..debt },
            steps: Yields::new(1, world.writes_toggles.into()),
            toggles: Yields::new(0, 1),
        }
    }

    /// Visits each choice of the inners that leaves at most `later_calls` to outer and main.
    pub fn for_each(
        &mut self,
        choices: &[Choices],
        later_calls: usize,
        counter: &mut Counter,
        visit: &mut dyn FnMut(&Self, &mut Counter) -> Flow,
    ) -> Flow {
        let [slots, later @ ..] = choices else { return visit(self, counter) };
        let inner = self.each.len() - choices.len();
        let Self { world, debt, steps, toggles, .. } = *self;
        let room = later_calls + later.iter().map(Vec::len).sum::<usize>();
        // Of two inners in a row, the shorter comes first, unless the second calls the first.
        let must_call = inner.checked_sub(1).filter(|&before| self.each[before].word.len() > slots.len());
        // Its tables rest on those of the earlier inners, which have changed.
        self.each[inner].word.clear();
        words::for_each(&world.grammar, slots, debt.calls.total().saturating_sub(room), |word, _| {
            let calls: Calls = debt.calls.after_word(word);
            counter.add(1)?;
            if calls.total() > room || must_call.is_some_and(|before| !word.contains(&INNERS[before])) {
                return Ok(());
            }
            self.debt = Debt { calls, ..debt };
            self.steps = steps.with(INNERS[inner], steps.of_word(word));
            self.toggles = toggles.with(INNERS[inner], self.most_toggles(toggles.of_word(word)));
            self.set(inner, word);
            counter.poll_after(world.states())?;
            self.for_each(later, later_calls, counter, visit)
        })?;
        (self.debt, self.steps, self.toggles) = (debt, steps, toggles);
        Ok(())
    }

    /// The most toggles that one call of a procedure executes, given the most that the symbols of its word do. The
    /// count is linear in the share that each procedure has of those that are left out. So it is largest if one has
    /// all.
    #[inline]
    pub fn most_toggles(&self, of_word: usize) -> usize {
        of_word.max(self.left_out)
    }

    fn set(&mut self, inner: usize, word: &[Symbol]) {
        let (earlier, [Inner { word: old, prefixes }, ..]) = self.each.split_at_mut(inner) else { unreachable!() };
        let tables = tables(self.world.steps(self.left_out > 0), earlier);
        let shared = old.iter().zip(word).take_while(|(old, new)| old == new).count();
        for (slot, &symbol) in word.iter().enumerate().skip(shared) {
            let table = tables[symbol as usize];
            match &mut prefixes[..=slot] {
                [.., before, after] => {
                    after.iter_mut().zip(before).for_each(|(after, before)| *after = before.through(table))
                }
                first => first[0].copy_from_slice(table),
            }
        }
        word.clone_into(old);
    }

    pub fn words(&self) -> impl ExactSizeIterator<Item = &[Symbol]> {
        self.each.iter().map(|inner| &inner.word[..])
    }

    /// The tables of the blocks of a procedure that may yet get toggles, or of one that may not, such as main.
    #[inline]
    pub fn tables(&self, may_get_toggles: bool) -> Tables<'_> {
        tables(self.world.steps(may_get_toggles), &self.each)
    }
}

#[inline]
fn tables<'a>([forward, jump, left, right, toggle]: &'a Steps, inners: &'a [Inner]) -> Tables<'a> {
    let call = |inner: usize| inners.get(inner).and_then(|inner| inner.prefixes.last()).map_or(&[][..], |table| table);
    [forward, jump, left, right, toggle, call(0), call(1), call(2)]
}

/// The word of outer. It is called in few states, so it is walked symbol by symbol. An absent outer is empty.
pub(super) struct Outer<'a> {
    pub word: &'a [Symbol],
    tables: Tables<'a>,
}

impl<'a> Outer<'a> {
    pub fn new(word: &'a [Symbol], layout: &Layout, inners: &'a Inners) -> Self {
        Self { word, tables: inners.tables(layout.outer_may_get_toggles()) }
    }

    #[inline]
    pub fn call(&self, state: usize) -> Stride {
        self.word.iter().fold(Stride::new(state, 0), |at, &symbol| at.through(self.tables[symbol as usize]))
    }
}
