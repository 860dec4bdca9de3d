//! A grid of bits: the lights that are on, or the cells to press.

use super::gf2::bits;
use super::size::Size;
use crate::error::Result;
use rand::RngCore;
use std::fmt::{self, Display};
use std::ops::BitXorAssign;

/// A grid of bits: the lights that are on, or the cells to press.
///
/// ```
/// use lightlab::lights_out::Board;
///
/// let mut board: Board = "101/110/011".parse()?;
/// board.press(1, 1);
/// assert_eq!(board.to_string(), "111/001/001");
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Each row starts a new word, and its spare bits are 0.
    words: Vec<u64>,
}

impl Board {
    /// A board with every light off, if the size is within the limits for a board.
    pub fn all_off(size: Size) -> Result<Self> {
        size.check_holdable()?;
        Ok(Self::blank(size))
    }

    /// A board with every light on, if the size is within the limits for a board.
    pub fn all_on(size: Size) -> Result<Self> {
        Ok(Self::all_off(size)?.inverted())
    }

    /// For sizes that are known to be within the limits.
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, words: vec![0; size.rows * size.cols.div_ceil(64)] }
    }

    pub(crate) fn random(size: Size, random: &mut impl RngCore) -> Self {
        Self::blank(size).mapped(|_| random.next_u64())
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is on. Rows and columns count from 0.
    ///
    /// # Panics
    /// If the cell is outside the board.
    pub fn get(&self, row: usize, col: usize) -> bool {
        assert!(col < self.size.cols, "column {col} is outside a {} board", self.size);
        bits::get(self.row(row), col)
    }

    /// Toggles one cell alone.
    ///
    /// # Panics
    /// If the cell is outside the board.
    pub fn toggle(&mut self, row: usize, col: usize) {
        assert!(col < self.size.cols, "column {col} is outside a {} board", self.size);
        bits::flip(self.row_mut(row), col);
    }

    /// Toggles a cell and its orthogonal neighbours.
    ///
    /// # Panics
    /// If the cell is outside the board.
    pub fn press(&mut self, row: usize, col: usize) {
        self.toggle(row, col);
        for (row, col) in [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)] {
            if row < self.size.rows && col < self.size.cols {
                self.toggle(row, col);
            }
        }
    }

    /// The board after every cell that is on in `presses` has been pressed.
    ///
    /// # Panics
    /// If the sizes differ.
    pub fn after(&self, presses: &Self) -> Self {
        assert_eq!(self.size, presses.size, "presses must match the board");
        let mut board = self.clone();
        (0..self.size.rows).for_each(|row| board.press_row(row, presses.row(row)));
        board
    }

    /// How many cells are on.
    pub fn count(&self) -> u64 {
        bits::count(&self.words)
    }

    /// The board with every cell toggled. Clearing it is the same as lighting all of `self`.
    pub fn inverted(&self) -> Self {
        self.clone().mapped(|word| !word)
    }

    fn mapped(mut self, mut change: impl FnMut(u64) -> u64) -> Self {
        for row in self.words.chunks_mut(self.size.cols.div_ceil(64)) {
            row.iter_mut().for_each(|word| *word = change(*word));
            bits::clear_from(row, self.size.cols);
        }
        self
    }

    pub(crate) fn press_row(&mut self, row: usize, presses: &[u64]) {
        let Size { rows, cols } = self.size;
        bits::add_neighbours(self.row_mut(row), presses, cols);
        for row in [row.wrapping_sub(1), row, row + 1].into_iter().filter(|&row| row < rows) {
            bits::add(self.row_mut(row), presses);
        }
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        let stride = self.size.cols.div_ceil(64);
        &self.words[row * stride..][..stride]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.size.cols.div_ceil(64);
        &mut self.words[row * stride..][..stride]
    }

    /// The cells that are on, in row order.
    pub(crate) fn ones(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.size.rows).flat_map(|row| bits::ones(self.row(row)).map(move |col| (row, col)))
    }

    /// How many cells are on in both boards.
    pub(crate) fn overlap(&self, other: &Self) -> u64 {
        self.words.iter().zip(&other.words).map(|(a, b)| u64::from((a & b).count_ones())).sum()
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut board = Self::blank(self.size.transposed());
        self.ones().for_each(|(row, col)| board.toggle(col, row));
        board
    }

    /// One string per row, with the symbols for off and on.
    pub(crate) fn lines(&self, symbols: [char; 2]) -> impl Iterator<Item = String> + '_ {
        (0..self.size.rows).map(move |row| bits::spell(self.row(row), self.size.cols, symbols))
    }
}

impl BitXorAssign<&Self> for Board {
    fn bitxor_assign(&mut self, other: &Self) {
        assert_eq!(self.size, other.size, "only boards of one size can be added");
        bits::add(&mut self.words, &other.words);
    }
}

impl Display for Board {
    /// Rows of 0 and 1, split by `/`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(['0', '1'])
            .enumerate()
            .try_for_each(|(row, line)| write!(f, "{}{line}", if row > 0 { "/" } else { "" }))
    }
}
