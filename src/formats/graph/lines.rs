//! Keeps track of line numbers, so that every message about a graph file can name its line.

use crate::core::{Error, invalid, is_comment};
use crate::formats::text::line_at;

/// The lines that are neither blank nor comments, with their numbers.
pub(super) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !is_comment(line))
}

pub(super) fn at_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format!("line {line}"))
}

/// A place in a text that keeps count of its line, so that lines are never counted from the start again.
#[derive(Default)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    pub line: usize,
}

impl<'a> Cursor<'a> {
    /// At the start of a text whose first line has this number.
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { text, offset: 0, line }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Goes to a byte, before or after this one, and returns its line.
    pub fn move_to(&mut self, offset: usize) -> usize {
        let passed = line_at(&self.text.as_bytes()[offset.min(self.offset)..], offset.abs_diff(self.offset)) - 1;
        self.line = if offset >= self.offset { self.line + passed } else { self.line - passed };
        self.offset = offset;
        self.line
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.move_to(self.offset + length);
        taken
    }

    /// Goes on to `rest`, which must be an end of the text.
    pub fn skip_to(&mut self, rest: &str) {
        self.move_to(self.text.len() - rest.len());
    }

    pub fn skip_to_line_end(&mut self) {
        self.skip_to(self.rest().trim_start_matches(|c| c != '\n'));
    }

    pub fn never_closes(&self, what: &str) -> Error {
        invalid!("line {}: {what} opens here and never closes", self.line)
    }
}
