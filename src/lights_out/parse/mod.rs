//! Reads boards as people type them. Where a text could mean two boards, it says so.

mod batch;
mod content;
mod notes;
mod respell;
mod rows;
mod symbols;

pub(crate) use notes::Notes;

use super::board::Board;
use super::size::Size;
use crate::error::{Error, Result, invalid, require};
use crate::input::text::normalise;
use content::Words;
use respell::respell;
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
        one(&normalise(text), Hints::default(), &mut Notes::default())
    }
}

/// Reads a text that holds one board.
pub(crate) fn one(text: &str, hints: Hints, notes: &mut Notes) -> Result<Board> {
    let text = respell(text)?;
    let lines = content::lines(&text, hints, Words::AreATitle, notes)?;
    let board = read(&lines, hints, notes).map_err(|error| match many(&text, hints, &mut Notes::default()) {
        Ok(boards) if boards.iter().all(|(_, board)| board.size().rows > 1) => {
            invalid!("{error}; --batch would read the text as boards, {} in all", boards.len())
        }
        _ => error,
    })?;
    if hints.size.is_none() && !rows::opens_with_size(&lines, hints.on) {
        batch::check_is_not_one(&lines, board.size(), notes)?;
    }
    Ok(board)
}

/// Reads many boards, each with the number of its first line.
pub(crate) fn many(text: &str, hints: Hints, notes: &mut Notes) -> Result<Vec<(usize, Board)>> {
    let text = respell(text)?;
    let lines = content::lines(&text, hints, Words::SplitBoards, notes)?;
    let boards = batch::split(&lines, hints, notes)?.into_iter().zip(1..).map(|(lines, number)| {
        Ok((lines[0].number, read(lines, hints, notes).map_err(|error| error.at(format!("board {number}")))?))
    });
    boards.collect()
}

/// Reads a board that may have a size line above it.
fn read(lines: &[Line], hints: Hints, notes: &mut Notes) -> Result<Board> {
    let (first, rest) = lines.split_first().ok_or_else(|| invalid!("there is no board"))?;
    let Some(stated) = rows::stated_size(first) else { return read_grid(lines, hints, notes) };
    let as_sized = |notes: &mut Notes| {
        let size = stated.clone()?;
        require!(
            hints.size.is_none_or(|given| given == size),
            "line {} gives the size {size}, which --size contradicts",
            first.number
        );
        read_grid(rest, Hints { size: Some(size), ..hints }, notes)
            .map_err(|error| error.at(format!("line {} is taken as the size {size}", first.number)))
    };
    // `10` and `1 0` are also rows, and `10 01` is a board. Only `1` above one cell reads both ways.
    match (first.could_be_cells(hints.on), first.whole_number()) {
        (true, Some(_)) => read_grid(lines, hints, notes).or_else(|error| as_sized(notes).map_err(|_| error)),
        (true, None) if rest.is_empty() || first.cells().count() == 2 => {
            as_sized(notes).or_else(|_| read_grid(lines, hints, notes))
        }
        _ => as_sized(notes),
    }
}

fn read_grid(lines: &[Line], hints: Hints, notes: &mut Notes) -> Result<Board> {
    let rows = rows::split(lines)?;
    require!(!rows.is_empty(), "there is no board");
    let decimals = rows::are_decimals(&rows);
    let on = symbols::lit_symbol(&rows, decimals, hints.on)?;
    if !decimals {
        rows.iter().try_for_each(rows::check_fields)?;
    }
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
    if let Some(row) = rows::first_uneven(&rows).filter(|_| board.count() == size.cells()) {
        notes.add(row, "a blank is taken as a gap between cells; if it is a light that is off, write . there");
    }
    let is_in_doubt = lines.len() > 1 && !lines[0].text.contains('/') || lines[0].text.contains('|');
    if hints.size.is_none() && size.cols == 1 && size.rows > lines.len() && is_in_doubt {
        notes.add(
            &lines[0],
            "each cell is taken as a row of its own; within a row, put only blanks or commas between cells",
        );
    }
    Ok(board)
}
