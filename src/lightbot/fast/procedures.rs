//! What a call of each procedure does, from any pose.

use super::symbol::Symbol;
use super::world::{Steps, Stride};

/// The skeleton of inner. Many outers call each one, so it has a table. An absent inner is empty.
pub(super) struct Inner<'a> {
    pub word: Vec<Symbol>,
    steps: &'a Steps,
    /// The table of each prefix of the word, as the next word mostly starts the same.
    prefixes: Vec<Vec<Stride>>,
}

impl<'a> Inner<'a> {
    pub fn new(steps: &'a Steps, length: usize) -> Self {
        Self { word: Vec::new(), steps, prefixes: vec![steps[Symbol::Toggle as usize].clone(); length + 1] }
    }

    pub fn set(&mut self, word: &[Symbol]) {
        let shared = self.word.iter().zip(word).take_while(|(old, new)| old == new).count();
        for (slot, &motion) in word.iter().enumerate().skip(shared) {
            let [.., before, after] = &mut self.prefixes[..slot + 2] else { unreachable!("there are two or more") };
            let step = &self.steps[motion as usize][..];
            after.iter_mut().zip(before).for_each(|(after, before)| *after = before.through(step));
        }
        word.clone_into(&mut self.word);
    }

    #[inline]
    pub fn table(&self) -> &[Stride] {
        &self.prefixes[self.word.len()]
    }
}

/// The skeleton of outer. It is called at few poses, so it is walked symbol by symbol. An absent outer is empty.
pub(super) struct Outer<'a> {
    pub word: &'a [Symbol],
    tables: [&'a [Stride]; 6],
}

impl<'a> Outer<'a> {
    pub fn new(word: &'a [Symbol], steps: &'a Steps, inner: &'a Inner) -> Self {
        Self { word, tables: tables_by_symbol(steps, inner) }
    }

    #[inline]
    pub fn call(&self, pose: usize) -> Stride {
        let entered = self.tables[Symbol::Toggle as usize][pose];
        self.word.iter().fold(entered, |at, &symbol| at.through(self.tables[symbol as usize]))
    }
}

pub(super) fn tables_by_symbol<'a>(steps: &'a Steps, inner: &'a Inner) -> [&'a [Stride]; 6] {
    let [forward, jump, left, right, toggle] = steps;
    [forward, jump, left, right, toggle, inner.table()]
}
