//! Enumerates the skeletons of one procedure, each with its effect on every pose.

use super::Flow;
use super::symbol::{Choices, Grammar, Run, Symbol};
use super::world::{Steps, Stride, World};

/// The effect of a word, as three tables to pass through.
///
/// Most words are looked up at only a few poses. So a full table is built only for the head, which
/// many words share, and the last two symbols keep their own.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a>([&'a [Stride]; 3]);

impl Walk<'_> {
    #[inline]
    pub fn from(&self, pose: usize) -> Stride {
        self.0[0][pose].through(self.0[1]).through(self.0[2])
    }
}

pub(super) struct Words<'a> {
    rules: Rules<'a>,
    /// One table per symbol of the head.
    heads: Vec<Vec<Stride>>,
}

struct Rules<'a> {
    grammar: &'a Grammar,
    choices: Choices,
    fewest_calls: usize,
}

impl<'a> Words<'a> {
    /// The words with one of `choices` in each slot that call inner at least `fewest_calls` times.
    pub fn new(world: &'a World, choices: Choices, fewest_calls: usize) -> Self {
        let heads = vec![Vec::new(); choices.len().saturating_sub(2)];
        Self { rules: Rules { grammar: &world.grammar, choices, fewest_calls }, heads }
    }

    pub fn for_each(
        &mut self,
        steps: &Steps,
        inner: &[Stride],
        visit: &mut impl FnMut(&[Symbol], Walk) -> Flow,
    ) -> Flow {
        let [forward, jump, left, right, stay] = steps.each_ref().map(Vec::as_slice);
        let mut descent =
            Descent { rules: &self.rules, tables: [forward, jump, left, right, stay, inner], word: Vec::new(), visit };
        descent.extend(Run::Empty, self.rules.fewest_calls, Walk([stay; 3]), &mut self.heads)
    }
}

struct Descent<'a, Visit> {
    rules: &'a Rules<'a>,
    tables: [&'a [Stride]; 6],
    word: Vec<Symbol>,
    visit: &'a mut Visit,
}

impl<Visit: FnMut(&[Symbol], Walk) -> Flow> Descent<'_, Visit> {
    fn extend(&mut self, run: Run, calls_owed: usize, walk: Walk, heads: &mut [Vec<Stride>]) -> Flow {
        let Some(choices) = self.rules.choices.get(self.word.len()) else {
            return (self.visit)(&self.word, walk);
        };
        let left_after = self.rules.choices.len() - self.word.len() - 1;
        for &symbol in choices {
            let calls_owed = calls_owed.saturating_sub(usize::from(symbol == Symbol::Inner));
            let Some(run) = self.rules.grammar.after(run, symbol).filter(|_| calls_owed <= left_after) else {
                continue;
            };
            let table = self.tables[symbol as usize];
            let Walk(mut tables) = walk;
            self.word.push(symbol);
            if let [head, deeper @ ..] = heads {
                head.clear();
                head.extend(tables[0].iter().map(|stride| stride.through(table)));
                tables[0] = head;
                self.extend(run, calls_owed, Walk(tables), deeper)?;
            } else {
                tables[2 - left_after] = table;
                self.extend(run, calls_owed, Walk(tables), &mut [])?;
            }
            self.word.pop();
        }
        Flow::Continue(())
    }
}
