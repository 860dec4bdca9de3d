//! Enumerates the skeletons of one procedure.

use super::symbol::{Grammar, Run, Slot, Symbol};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// Visits each word with one of `choices` in each slot that calls inner at least `fewest_calls` times, in the order of
/// the choices. The visitor also gets the run that the word ends in.
pub(super) fn for_each<Halt>(
    grammar: &Grammar,
    choices: &[Slot],
    fewest_calls: usize,
    visit: impl FnMut(&[Symbol], Run) -> ControlFlow<Halt>,
) -> ControlFlow<Halt> {
    Descent { grammar, choices, word: SmallVec::new(), visit }.extend(Run::Empty, fewest_calls)
}

pub(super) fn inner_calls(word: &[Symbol]) -> usize {
    word.iter().filter(|&&symbol| symbol == Symbol::Inner).count()
}

struct Descent<'a, Visit> {
    grammar: &'a Grammar,
    choices: &'a [Slot],
    word: SmallVec<[Symbol; 16]>,
    visit: Visit,
}

impl<Halt, Visit: FnMut(&[Symbol], Run) -> ControlFlow<Halt>> Descent<'_, Visit> {
    fn extend(&mut self, run: Run, calls_owed: usize) -> ControlFlow<Halt> {
        if calls_owed > self.choices.len() - self.word.len() {
            return ControlFlow::Continue(());
        }
        let Some(choices) = self.choices.get(self.word.len()) else {
            return (self.visit)(&self.word, run);
        };
        for &symbol in choices {
            if let Some(run) = self.grammar.after(run, symbol) {
                self.word.push(symbol);
                self.extend(run, calls_owed.saturating_sub(usize::from(symbol == Symbol::Inner)))?;
                self.word.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
