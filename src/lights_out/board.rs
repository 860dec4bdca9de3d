//! A grid of digits: the state of each light, or how often to press each cell.

use super::gf2::bits;
use super::rules::MAX_STATES;
use super::size::Size;
use crate::core::{Result, require};
use itertools::Itertools;
use rand::RngCore;
use std::fmt::{self, Display};
use std::ops::BitXorAssign;

/// A grid of digits: the state of each light, or how often to press each cell.
///
/// The methods that change a board are those of the classic game, and panic on a digit above 1. A
/// [`Puzzle`](super::Puzzle) has the corresponding methods for any rules.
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
    /// A bit for each cell that is not 0. Each row starts a new word, and its spare bits are 0.
    words: Vec<u64>,
    /// All the digits in row order, kept only if some digit is above 1.
    high_digits: Option<Vec<u8>>,
}

impl Board {
    /// A board with every light off, if the size is within the limits for a board.
    pub fn all_off(size: Size) -> Result<Self> {
        size.check_board_limits()?;
        Ok(Self::blank(size))
    }

    /// A board with every light on, if the size is within the limits for a board.
    pub fn all_on(size: Size) -> Result<Self> {
        Ok(Self::all_off(size)?.inverted())
    }

    /// A board with every light off, for a size that is known to be within the limits.
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, words: vec![0; size.rows * size.cols.div_ceil(64)], high_digits: None }
    }

    /// A board with these digits, from 0 to 9, in row order.
    pub fn from_digits(size: Size, digits: &[u8]) -> Result<Self> {
        size.check_board_limits()?;
        require!(digits.len() as u64 == size.cells(), "{} digits do not fill a {size} board", digits.len());
        require!(digits.iter().all(|&digit| digit < MAX_STATES), "a cell's digit is at most {}", MAX_STATES - 1);
        Ok(Self::of_digits(size, digits.into()))
    }

    pub(crate) fn of_digits(size: Size, digits: Vec<u8>) -> Self {
        let mut board = Self::blank(size);
        for (word, cells) in board.words.iter_mut().zip(digits.chunks(size.cols).flat_map(|row| row.chunks(64))) {
            *word = cells.iter().rev().fold(0, |word, &digit| word << 1 | u64::from(digit > 0));
        }
        Self { high_digits: digits.iter().any(|&digit| digit > 1).then_some(digits), ..board }
    }

    /// The digits in row order.
    pub fn digits(&self) -> Vec<u8> {
        self.high_digits.clone().unwrap_or_else(|| {
            let mut digits = vec![0; self.size.cells() as usize];
            self.ones().for_each(|(row, col)| digits[row * self.size.cols + col] = 1);
            digits
        })
    }

    pub(crate) fn digit(&self, row: usize, col: usize) -> u8 {
        self.high_digits.as_ref().map_or_else(|| self.get(row, col).into(), |digits| digits[row * self.size.cols + col])
    }

    pub(crate) fn highest_digit(&self) -> u8 {
        self.high_digits.iter().flatten().copied().max().unwrap_or(self.words.iter().any(|&word| word != 0).into())
    }

    /// The sum of the digits: the clicks, if they are presses.
    pub fn sum(&self) -> u64 {
        self.high_digits.as_ref().map_or_else(|| self.count(), |digits| weight(digits))
    }

    fn assert_has_two_states(&self) {
        assert!(self.high_digits.is_none(), "a board with more than two states needs a Puzzle");
    }

    pub(crate) fn random(size: Size, random: &mut impl RngCore) -> Self {
        Self::blank(size).mapped(|_| random.next_u64())
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is on, or in any state but 0. Rows and columns count from 0.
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
        presses.assert_has_two_states();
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
        self.assert_has_two_states();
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
        self.assert_has_two_states();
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

    /// This board if it has that size, and otherwise its transpose, which must have it.
    pub(super) fn turned_to(self, size: Size) -> Self {
        if self.size == size {
            return self;
        }
        self.assert_has_two_states();
        let mut board = Self::blank(size);
        self.ones().for_each(|(row, col)| board.toggle(col, row));
        board
    }

    /// One string per row, with the symbols for off and on, or in digits if some cell is above 1.
    pub(crate) fn lines(&self, symbols: [char; 2]) -> impl Iterator<Item = String> + '_ {
        let cols = self.size.cols;
        (0..self.size.rows).map(move |row| match &self.high_digits {
            None => bits::format(self.row(row), cols, symbols),
            Some(all) => all[row * cols..][..cols].iter().map(|digit| char::from(b'0' + digit)).collect(),
        })
    }
}

/// The sum of some digits: the clicks, if they are presses.
pub(super) fn weight(digits: &[u8]) -> u64 {
    digits.iter().copied().map(u64::from).sum()
}

impl BitXorAssign<&Self> for Board {
    fn bitxor_assign(&mut self, other: &Self) {
        assert_eq!(self.size, other.size, "only boards of one size can be added");
        self.assert_has_two_states();
        other.assert_has_two_states();
        bits::add(&mut self.words, &other.words);
    }
}

impl Display for Board {
    /// Rows of digits, split by `/`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.lines(['0', '1']).format("/"))
    }
}
