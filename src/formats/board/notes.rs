//! Notes for the user on the lines that were skipped, and on the choices that were made in reading a board.

use super::rows::TextLine;
use indexmap::IndexMap;
use itertools::Itertools;

/// The most lines that one note names.
const MOST_NAMED: usize = 5;

/// Each remark with the first lines that it is about, and the number of the others.
#[derive(Debug, Default)]
pub(crate) struct Notes(IndexMap<&'static str, (Vec<usize>, usize)>);

impl Notes {
    pub(super) fn add(&mut self, line: &TextLine, remark: &'static str) {
        let (named, others) = self.0.entry(remark).or_default();
        if named.len() < MOST_NAMED { named.push(line.number) } else { *others += 1 }
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(remark, (named, others))| {
            let named = named.iter().map(|number| format!("line {number}")).join(", ");
            let others = if *others > 0 { format!(" and {others} more") } else { String::new() };
            format!("{named}{others}: {remark}")
        })
    }
}
