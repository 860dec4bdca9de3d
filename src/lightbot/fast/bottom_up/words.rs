//! Enumerates the words of one procedure.

use super::symbol::{Ending, Grammar, Slot, Symbol};
use smallvec::SmallVec;

/// Visits each word with one of `choices` in each slot that has at least `fewest_calls` calls, in the order of the
/// choices.
pub(super) fn for_each<E>(
    grammar: &Grammar,
    choices: &[Slot],
    fewest_calls: usize,
    visit: impl FnMut(&[Symbol], Ending) -> Result<(), E>,
) -> Result<(), E> {
    WordLister { grammar, choices, word: SmallVec::new(), visit }.extend(Ending::NONE, fewest_calls)
}

pub(super) fn calls(word: &[Symbol]) -> usize {
    word.iter().filter(|symbol| symbol.callee().is_some()).count()
}

struct WordLister<'a, F> {
    grammar: &'a Grammar,
    choices: &'a [Slot],
    word: SmallVec<[Symbol; 16]>,
    visit: F,
}

impl<E, F: FnMut(&[Symbol], Ending) -> Result<(), E>> WordLister<'_, F> {
    fn extend(&mut self, ending: Ending, calls_owed: usize) -> Result<(), E> {
        if calls_owed > self.choices.len() - self.word.len() {
            return Ok(());
        }
        let Some(choices) = self.choices.get(self.word.len()) else {
            return (self.visit)(&self.word, ending);
        };
        for &symbol in choices {
            if let Some(ending) = self.grammar.after(ending, symbol) {
                self.word.push(symbol);
                self.extend(ending, calls_owed.saturating_sub(usize::from(symbol.callee().is_some())))?;
                self.word.pop();
            }
        }
        Ok(())
    }
}
