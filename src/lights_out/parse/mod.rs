//! Reads boards as people type them. Where a text could mean two boards, it says so.

mod rows;
mod symbols;

use super::board::Board;
use super::size::Size;
use crate::error::{Error, Result, invalid, require};
use crate::input::text::{is_comment, normalise};
use rows::Line;
use std::str::FromStr;

/// What the user says about a text, beyond the text itself.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Hints {
    pub size: Option<Size>,
    /// The symbol of a light that is on.
    pub on: Option<char>,
}

impl FromStr for Board {
    type Err = Error;

    /// Reads rows of 0 and 1, `*` and `.`, or `x` and `-`, in any of the layouts that `lights solve` takes.
    fn from_str(text: &str) -> Result<Self> {
        one(&normalise(text), Hints::default())
    }
}

/// Reads a text that holds one board. Blank lines mean nothing.
pub(crate) fn one(text: &str, hints: Hints) -> Result<Board> {
    let lines = content(text, hints).filter(|line| !line.is_blank());
    let lines: Vec<Line> =
        lines.skip_while(|line| symbols::is_prose(line.text, hints.on)).take(rows::MAX_ROWS + 2).collect();
    read(&lines, hints)
}

/// Reads many boards, one a line or split by blank lines, each with the number of its first line.
pub(crate) fn many(text: &str, hints: Hints) -> Result<Vec<(usize, Board)>> {
    let lines: Vec<Line> = content(text, hints).take(rows::MAX_ROWS + 1).collect();
    require!(lines.len() <= rows::MAX_ROWS, "a batch is limited to {} lines", rows::MAX_ROWS);
    let blocks = lines.split(|line| line.is_blank() || symbols::is_prose(line.text, hints.on));
    let blocks: Vec<&[Line]> = blocks.filter(|block| !block.is_empty()).collect();
    require!(!blocks.is_empty(), "there is no board");
    let mut boards = Vec::new();
    for block in &blocks {
        let whole_lines = block.iter().all(|line| rows::holds_a_board(line, hints.size));
        let one_a_line = whole_lines || blocks.len() == 1 && hints.size.is_none() && !rows::is_one_board(block);
        for lines in block.chunks(if one_a_line { 1 } else { block.len() }) {
            let board = read(lines, hints).map_err(|error| error.at(format!("board {}", boards.len() + 1)))?;
            boards.push((lines[0].number, board));
        }
    }
    Ok(boards)
}

/// The lines that are not comments. `#` may also be a light, so such a line must hold something else too.
fn content(text: &str, hints: Hints) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).map(|(text, number)| Line { text, number });
    let has_hash_rows = lines.clone().all(|line| {
        is_comment(line.text)
            || symbols::is_prose(line.text, hints.on)
            || rows::stated_size(&line).is_some()
            || !line.text.contains('1')
    });
    let hash_is_light = has_hash_rows || hints.on == Some('#');
    let is_row = move |text: &str| {
        // A spreadsheet's error, such as `#N/A`, has no blank after the `#`.
        let is_failed_cell =
            text.trim_start().chars().nth(1).is_some_and(char::is_uppercase) && symbols::is_spoilt_row(text, hints.on);
        is_failed_cell || hash_is_light && symbols::could_be_row(text, hints.on)
    };
    lines.filter(move |line| !is_comment(line.text) || is_row(line.text))
}

fn read(lines: &[Line], hints: Hints) -> Result<Board> {
    let (first, rest) = lines.split_first().ok_or_else(|| invalid!("there is no board"))?;
    let Some(stated) = rows::stated_size(first) else { return read_grid(lines, hints) };
    let as_sized = stated.and_then(|size| {
        require!(
            hints.size.is_none_or(|given| given == size),
            "line {} gives the size {size}, which --size contradicts",
            first.number
        );
        read_grid(rest, Hints { size: Some(size), ..hints })
    });
    // `1 0` is also a row, and `10 01` a board. No text reads both ways.
    let could_be_cells =
        first.cells().all(|cell| matches!(cell, '0' | '1')) && (rest.is_empty() || first.cells().count() == 2);
    if as_sized.is_err() && could_be_cells { read_grid(lines, hints) } else { as_sized }
}

fn read_grid(lines: &[Line], hints: Hints) -> Result<Board> {
    let rows = rows::split(lines)?;
    require!(!rows.is_empty(), "there is no board");
    let decimals = rows::are_decimals(&rows);
    let on = symbols::lit_symbol(&rows, decimals, hints.on)?;
    let width = |row: &Line| row.values(decimals).count();
    let size = match hints.size {
        Some(size) if rows.len() == 1 => {
            require!(
                width(&rows[0]) as u64 == size.cells(),
                "line {} has {} cells, but a {size} board has {}",
                rows[0].number,
                width(&rows[0]),
                size.cells()
            );
            size
        }
        stated => {
            let (cols, measure) =
                stated.map_or((width(&rows[0]), "row 1 has"), |size| (size.cols, "the stated size has"));
            for (index, row) in rows.iter().enumerate() {
                require!(
                    width(row) == cols,
                    "row {} (line {}) has {} cells, but {measure} {cols}",
                    index + 1,
                    row.number,
                    width(row)
                );
            }
            let size = Size::new(rows.len(), cols)?;
            require!(
                stated.is_none_or(|stated| stated == size),
                "the board has {} rows, but the stated size has {}",
                size.rows,
                stated.map_or(0, Size::rows)
            );
            size
        }
    };
    let mut board = Board::all_off(size)?;
    let cells = size.places().zip(rows.iter().flat_map(|row| row.values(decimals)));
    cells.filter(|&(_, symbol)| Some(symbol) == on).for_each(|((row, col), _)| board.toggle(row, col));
    Ok(board)
}
