//! Enumerates the skeletons of one procedure.

use super::symbol::{Grammar, Slot, Symbol, TurnRun};
use smallvec::SmallVec;

/// Visits each word with one of `choices` in each slot that calls inner at least `fewest_calls` times, in the order of
/// the choices. The visitor also gets the run that the word ends in.
pub(super) fn for_each<E>(
    grammar: &Grammar,
    choices: &[Slot],
    fewest_calls: usize,
    visit: impl FnMut(&[Symbol], TurnRun) -> Result<(), E>,
) -> Result<(), E> {
    WordLister { grammar, choices, word: SmallVec::new(), visit }.extend(TurnRun::Empty, fewest_calls)
}

pub(super) fn inner_calls(word: &[Symbol]) -> usize {
    word.iter().filter(|&&symbol| symbol == Symbol::Inner).count()
}

struct WordLister<'a, F> {
    grammar: &'a Grammar,
    choices: &'a [Slot],
    word: SmallVec<[Symbol; 16]>,
    visit: F,
}

impl<E, F: FnMut(&[Symbol], TurnRun) -> Result<(), E>> WordLister<'_, F> {
    fn extend(&mut self, run: TurnRun, calls_owed: usize) -> Result<(), E> {
        if calls_owed > self.choices.len() - self.word.len() {
            return Ok(());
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
        Ok(())
    }
}
