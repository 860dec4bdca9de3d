//! A place in a text that keeps count of its line, so that no line is counted from the start again.

use crate::core::{Error, invalid};
use crate::formats::text::line_at;

pub(super) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Cursor<'a> {
    /// At the start of a text whose first line has this number.
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { text, offset: 0, line }
    }

    pub fn line(&self) -> usize {
        self.line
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

    pub fn never_closes(&self, what: &str) -> Error {
        invalid!("line {}: {what} opens here and never closes", self.line)
    }
}
