//! Reads a published table: CSV with a header, or an OEIS b-file. Rows stay in the text until they are wanted.

use crate::error::{Error, Result, invalid, require};
use crate::input::number::{self, Number};
use crate::input::text::{is_comment, quote};
use std::borrow::Cow;

/// A published `n` is the side of a square, or else the last key of our table.
pub(super) const INDEX: &str = "n";
/// These open a row, and not a comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];
const DELIMITERS: [char; 5] = [',', ';', '\t', '|', ' '];

pub(super) struct Published<'a> {
    text: &'a str,
    pub names: Vec<String>,
    delimiter: char,
    is_b_file: bool,
    /// Where the rows begin.
    start: usize,
    /// What was skipped above them.
    pub notes: Vec<String>,
}

pub(super) type Cells<'a> = Vec<Cow<'a, str>>;

/// The lines that hold anything, each with its offset.
fn content(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let lines = text[start..]
        .split_inclusive('\n')
        .scan(start, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    let is_failed_cell = |line: &str| SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    lines.filter(move |(_, line)| (!is_comment(line) || is_failed_cell(line)) && line.contains(char::is_alphanumeric))
}

fn without_remark(text: &str) -> &str {
    let start = ["#", "//"].into_iter().filter_map(|mark| text.find(mark)).min();
    text[..start.unwrap_or(text.len())].trim_end()
}

impl<'a> Published<'a> {
    /// `keys` are the names by which a header is known.
    pub fn read(text: &'a str, keys: &[&str]) -> Result<Self> {
        // The header, or a b-file's first pair, tells the delimiter.
        let opening = |(start, line): (usize, &str)| {
            let by = |delimiter| {
                let is_b_file = is_pair(&split(without_remark(line), delimiter));
                let names: Vec<String> = split(line, delimiter).iter().map(|name| name.to_lowercase()).collect();
                let is_header = names.len() > 1
                    && names.iter().any(|name| name == INDEX || keys.contains(&name.as_str()))
                    && !names.iter().any(|name| name.contains(&DELIMITERS[..4]));
                let (names, start) =
                    if is_b_file { (vec![INDEX.into(), "value".into()], start) } else { (names, start + line.len()) };
                (is_b_file || is_header).then(|| Self { text, names, delimiter, is_b_file, start, notes: Vec::new() })
            };
            DELIMITERS.into_iter().find_map(by).map(|published| (start, published))
        };
        let (first, mut published) = content(text, 0).find_map(opening).ok_or_else(|| {
            let keys = keys.join(", ");
            invalid!(
                "the published table is not a b-file of `n value` lines, and has no header with the column n or {keys}"
            )
        })?;
        let mut skipped = content(&text[..first], 0);
        for (offset, line) in skipped.by_ref().take(5) {
            published.notes.push(format!(
                "published line {} is skipped as a title: {}",
                published.line_at(offset),
                quote(line.trim())
            ));
        }
        published
            .notes
            .extend(Some(skipped.count()).filter(|&more| more > 0).map(|more| format!("so are {more} more lines")));
        let is_like_a_row = |line: &str| {
            let mut words = line.split(DELIMITERS).filter(|word| !word.is_empty());
            words.next().and_then(Number::parse).is_some()
                && words.next().is_some_and(|value| {
                    value.trim_start_matches(['-', '+', '<', '>', '=', '~']).starts_with(|c: char| c.is_ascii_digit())
                })
        };
        match content(&text[..first], 0).find(|(_, line)| is_like_a_row(line) && line.contains(published.delimiter)) {
            Some((offset, _)) => Err(published
                .at(offset, invalid!("it is like a row, but does not fit those below; mend it, or put # before it"))),
            None => Ok(published),
        }
    }

    /// The offset of each row.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        content(self.text, self.start).map(|(offset, _)| offset)
    }

    /// A cell for each name.
    pub fn cells(&self, offset: usize) -> Result<Cells<'a>> {
        let line = self.text[offset..].lines().next().unwrap_or_default();
        // Under a header, `#` may belong to a cell, so only one after a blank starts a remark.
        let is_remark = |at: &usize| self.delimiter == ' ' || !line[*at..].contains([self.delimiter, '"']);
        let line = if self.is_b_file {
            without_remark(line)
        } else {
            &line[..line.find(" #").filter(is_remark).unwrap_or(line.len())]
        };
        let (mut cells, expected) = (split(line, self.delimiter), self.names.len());
        let has_two = cells.len() > 1 || self.delimiter != ' ' && line.contains(self.delimiter);
        require!(
            cells.len() <= expected && has_two,
            "published line {} has {} cells, where {expected} are expected",
            self.line_at(offset),
            cells.len()
        );
        cells.resize(expected, "".into());
        Ok(cells)
    }

    /// Refuses `1,000` where `;` splits the cells, as such files mostly have a decimal comma.
    pub fn check_is_clear(&self, cell: &str) -> Result<()> {
        let is_doubtful = self.delimiter == ';' && cell.matches(',').count() == 1 && number::is_grouped(cell);
        require!(
            !is_doubtful,
            "the comma in {} may split thousands or start a fraction; write it without",
            quote(cell)
        );
        Ok(())
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    pub fn at(&self, offset: usize, error: Error) -> Error {
        error.at(format!("published line {}", self.line_at(offset)))
    }
}

/// Whether cells are an index and a value, which may be missing, but is no word of a title.
fn is_pair(cells: &[Cow<str>]) -> bool {
    let [index, value] = cells else { return false };
    let is_missing = ["nan", "na", "n/a", "inf"].iter().any(|word| value.eq_ignore_ascii_case(word)) || value == "?";
    !index.contains(' ') && Number::parse(index).is_some() && (Number::parse(value).is_some() || is_missing)
}

/// The cells of a line, without their quotes and without empty ones at the end. A `csv::Reader` for each line would
/// cost far more than the line.
fn split(line: &str, delimiter: char) -> Cells<'_> {
    let (mut is_quoted, mut is_fresh) = (false, true);
    let is_break = |c: char| {
        let is_break = !is_quoted && (c == delimiter || delimiter == ' ' && c == '\t');
        // A quote opens only where a cell begins, or where it is doubled.
        let toggles = c == '"' && (is_quoted || is_fresh);
        is_quoted ^= toggles;
        is_fresh = is_break || toggles || is_fresh && c == ' ';
        is_break
    };
    let cells = line.split(is_break).map(str::trim).filter(|cell| delimiter != ' ' || !cell.is_empty());
    let mut cells: Cells = cells.map(unquoted).collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

fn unquoted(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => inner.trim().replace("\"\"", "\"").into(),
        None => cell.into(),
    }
}
