//! Splits the lines of a board into rows.

use crate::error::{Result, require};
use crate::lights_out::Size;

/// More than any board may have. It bounds the memory that a hostile file can take.
pub(super) const MAX_ROWS: usize = 2_000_001;
const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// A line of the text, or a part of one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
}

pub(super) fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/' | '|' | '"' | '\'') || OPENERS.contains(&c) || CLOSERS.contains(&c)
}

impl<'a> Line<'a> {
    pub fn cells(&self) -> impl Iterator<Item = char> + 'a {
        self.text.chars().filter(|&c| !is_punctuation(c))
    }

    /// The cells in lower case. Of a decimal such as `1.0`, only the first digit counts.
    pub fn values(&self, decimals: bool) -> impl Iterator<Item = char> + 'a {
        self.words()
            .flat_map(move |word| word.chars().take(if decimals { 1 } else { usize::MAX }))
            .map(|c| c.to_ascii_lowercase())
    }

    /// Whether the line is empty, as a spreadsheet's `,,,` is. A lone bracket belongs to a matrix.
    pub fn is_blank(&self) -> bool {
        self.cells().next().is_none() && !self.text.contains(OPENERS) && !self.text.contains(CLOSERS)
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + 'a {
        self.text.split(is_punctuation).filter(|word| !word.is_empty())
    }

    /// The parts between the marks that hold any cell.
    fn pieces(self, marks: &'a [char]) -> impl Iterator<Item = Self> + 'a {
        self.text.split(marks).map(move |text| Self { text, ..self }).filter(|piece| piece.cells().next().is_some())
    }

    fn has_only_single_cells_between(self, marks: &'a [char]) -> bool {
        self.pieces(marks).all(|piece| piece.values(are_decimals(&[piece])).nth(1).is_none())
    }
}

/// The size that a line of two numbers, or one like `5x7`, states.
pub(super) fn stated_size(line: &Line) -> Option<Result<Size>> {
    if line.text.contains(['/', '|']) || line.text.contains(OPENERS) {
        return None;
    }
    let words = line.text.split(|c| is_punctuation(c) || matches!(c, 'x' | 'X' | '×')).filter(|word| !word.is_empty());
    let [rows, cols] = words.take(3).collect::<Vec<_>>()[..] else { return None };
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let crosses = line.text.matches(['x', 'X', '×']).count();
    let size =
        || format!("{rows}x{cols}").parse().map_err(|error: crate::Error| error.at(format!("line {}", line.number)));
    (is_number(rows) && is_number(cols) && crosses <= 1).then(size)
}

/// Whether a line of a batch is a whole board by itself.
pub(super) fn holds_a_board(line: &Line, size: Option<Size>) -> bool {
    let balanced = line.text.matches(OPENERS).count() == line.text.matches(CLOSERS).count();
    let several_rows = balanced && split(&[*line]).is_ok_and(|rows| rows.len() > 1);
    several_rows || size.is_some_and(|size| line.cells().count() as u64 == size.cells())
}

/// Whether lines with no blank between them are clearly one board: after a size line, or in open brackets.
pub(super) fn is_one_board(lines: &[Line]) -> bool {
    let first = &lines[0];
    let cells_below = || lines[1..].iter().flat_map(Line::cells).count() as u64;
    let cannot_be_cells = first.cells().any(|cell| !matches!(cell, '0' | '1'));
    let is_size =
        stated_size(first).is_some_and(|size| cannot_be_cells || size.is_ok_and(|size| size.cells() == cells_below()));
    is_size || first.text.matches(OPENERS).count() > first.text.matches(CLOSERS).count()
}

/// Whether the cells are written `1.0`, `1.` or `1.0e+00`, as numeric libraries print them.
pub(super) fn are_decimals(rows: &[Line]) -> bool {
    let words = || rows.iter().flat_map(Line::words);
    let is_bit = |word: &str| {
        [("0.", 0.0), ("1.", 1.0)].iter().any(|&(start, bit)| word.starts_with(start) && word.parse() == Ok(bit))
    };
    words().all(is_bit) && words().any(|word| word != "1.")
}

pub(super) fn split<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>> {
    let bracketed = lines.iter().any(|line| line.text.contains(OPENERS));
    let all_single = |marks| lines.iter().all(|line| line.has_only_single_cells_between(marks));
    // Between single cells, `;` splits cells unless in brackets, and so does `|` in a table of several lines.
    let marks: &[char] = match (bracketed || !all_single(&[';', '/', '|']), lines.len() == 1 || !all_single(&['|'])) {
        (true, true) => &['/', ']', ')', '}', ';', '|'],
        (true, false) => &['/', ']', ')', '}', ';'],
        (false, true) => &['/', '|'],
        (false, false) => &['/'],
    };
    let mut rows: Vec<Line> = lines.iter().flat_map(|line| line.pieces(marks)).take(MAX_ROWS).collect();
    // One line of packed groups, as in `101 110 011`, lists rows.
    if let [only] = rows[..]
        && !are_decimals(&rows)
        && only.words().all(|word| word.chars().nth(1).is_some())
    {
        rows = only.words().map(|text| Line { text, ..only }).take(MAX_ROWS).collect();
    }
    require!(rows.len() < MAX_ROWS, "the board is over the limit of {} rows", MAX_ROWS - 1);
    if !bracketed {
        check_no_empty_cell(&rows)?;
    }
    Ok(rows)
}

/// A spreadsheet may leave a cell empty, and skipping it would shift the rest of the row.
fn check_no_empty_cell(rows: &[Line]) -> Result<()> {
    let empty_fields = |row: &Line| {
        let fields = row.text.trim_end_matches(is_punctuation).split([',', ';', '\t']);
        let empty = fields.map(|field| field.chars().all(is_punctuation));
        (empty.clone().take_while(|&empty| empty).count(), empty.filter(|&empty| empty).count())
    };
    let indent = rows.first().map_or(0, |row| empty_fields(row).0);
    for (index, row) in rows.iter().enumerate() {
        require!(
            empty_fields(row) == (indent, indent),
            "row {} (line {}) has an empty cell; write 0 for a light that is off",
            index + 1,
            row.number
        );
    }
    Ok(())
}
