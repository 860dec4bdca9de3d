//! Notes for the user on the lines that were skipped, and on the choices that were made in reading a board.

use super::rows::TextLine;

/// The most lines that one note names.
const MOST_NAMED: usize = 5;

/// Each remark with the first lines that it is about, and the number of the others.
#[derive(Debug, Default)]
pub(crate) struct Notes(Vec<(&'static str, Vec<usize>, usize)>);

impl Notes {
    pub(super) fn add(&mut self, line: &TextLine, remark: &'static str) {
        match self.0.iter_mut().find(|known| known.0 == remark) {
            Some((_, named, _)) if named.len() < MOST_NAMED => named.push(line.number),
            Some((_, _, others)) => *others += 1,
            None => self.0.push((remark, vec![line.number], 0)),
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(remark, named, others)| {
            let named: Vec<String> = named.iter().map(|number| format!("line {number}")).collect();
            let others = if *others > 0 { format!(" and {others} more") } else { String::new() };
            format!("{}{others}: {remark}", named.join(", "))
        })
    }
}
