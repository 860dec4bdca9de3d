//! Board sizes and their limits.

use crate::core::{Error, Result, invalid, is_digits, limit, quote, require};
use std::fmt::{self, Display};
use std::str::FromStr;

/// The longest side for which a rank is worked out.
pub(crate) const MAX_SIDE: usize = 100_000_000;
/// Limits for boards that are held in memory.
pub(crate) const MAX_BOARD_CELLS: u64 = 50_000_000;
const MAX_BOARD_SIDE: usize = 2_000_000;

/// Rows by columns, both at least 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

impl Size {
    /// A size, if both sides are from 1 to 10^8.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        require!(rows > 0 && cols > 0, "a board needs at least one row and one column, not {rows}x{cols}");
        limit!(rows.max(cols) <= MAX_SIDE, "{rows}x{cols} is over the limit of {MAX_SIDE} for a side");
        Ok(Self { rows, cols })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    pub fn cells(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    /// The row and column of every cell, in row order.
    pub(crate) fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| (row, col)))
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Refuses a size too large to hold as a board.
    pub(crate) fn check_board_limits(self) -> Result<()> {
        limit!(
            self.cells() <= MAX_BOARD_CELLS && self.rows.max(self.cols) <= MAX_BOARD_SIDE,
            "a {self} board is over the limit of {MAX_BOARD_CELLS} cells and {MAX_BOARD_SIDE} a side; \
             only `lights rank` goes further"
        );
        Ok(())
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `5x7`, `5X7`, `5×7`, or `5` for `5x5`.
    fn from_str(text: &str) -> Result<Self> {
        let too_long = |_| invalid!("{} is over the limit of {MAX_SIDE} for a side", quote(text));
        let [rows, cols] = digits_of_sides(text)?.map(|digits| digits.parse().map_err(too_long));
        Self::new(rows?, cols?)
    }
}

pub(super) fn digits_of_sides(text: &str) -> Result<[&str; 2]> {
    let sides = <[&str; 2]>::from(text.split_once(['x', 'X', '×']).unwrap_or((text, text))).map(str::trim);
    require!(
        sides.iter().all(|digits| is_digits(digits)),
        "{} is not a size; write rows x columns as in 5x7, or 5 for 5x5",
        quote(text)
    );
    Ok(sides)
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
