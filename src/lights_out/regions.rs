//! Groups the cells that lie in exactly the same quiet patterns.
//!
//! A cell's *column* has one bit per basis pattern. Adding the patterns chosen by `s` toggles the
//! cells whose column has odd overlap with `s`, so the cells of a region always toggle together.
//! A region's *balance* is its unpressed cells minus its pressed ones.

use super::Board;
use super::gf2::bits;
use super::quiet::Basis;
use super::size::Size;
use super::system::{Row, chase_down};
use crate::core::Stop;
use rustc_hash::FxHashMap;
use std::ops::{BitXor, Shl};

/// The most patterns that one column holds.
const MAX_DIMENSION: usize = 64;
/// With more, a search would outgrow 1 GiB. Only boards of millions of cells have so many.
pub(crate) const MAX_REGIONS: usize = 3_000_000;
/// So many cells take a moment, and are grouped even when time is up.
pub(super) const QUICK_CELLS: u64 = 1 << 22;

/// Up to 64 independent quiet patterns.
pub(crate) enum Patterns {
    /// On the plain grid, their top rows.
    Tops(Vec<Row>),
    /// The column of every place, in row order.
    Columns(Vec<u64>),
}

impl Patterns {
    /// Visits the columns of one row after another, until `visit` gives None.
    fn by_rows(&self, size: Size, mut visit: impl FnMut(usize, &[u64]) -> Option<()>) -> Option<()> {
        match self {
            Self::Tops(tops) => {
                let mut rows = Columns::<u64>::new(size, tops);
                (0..size.rows).try_for_each(|row| visit(row, rows.next_row()))
            }
            Self::Columns(all) => all.chunks(size.cols).enumerate().try_for_each(|(row, columns)| visit(row, columns)),
        }
    }
}

pub(crate) struct Regions {
    size: Size,
    holes: Option<Board>,
    patterns: Patterns,
    dimension: usize,
    /// The distinct columns. The first is 0: the cells in no pattern, of which there may be none.
    pub columns: Vec<u64>,
    pub sizes: Vec<i32>,
    numbers: FxHashMap<u64, u32>,
}

impl Regions {
    /// The regions of some patterns of a basis. None if they are over a limit, or if time runs out on a large board.
    pub fn new(basis: &dyn Basis, chosen: &[usize], stop: &Stop) -> Option<Self> {
        let size = basis.size();
        let holes = basis.holes().cloned();
        let dimension = chosen.len();
        let patterns = (dimension <= MAX_DIMENSION).then(|| basis.chosen(chosen))?;
        let mut columns = vec![0];
        let mut sizes = vec![0];
        let mut numbers = FxHashMap::from_iter([(0, 0)]);
        patterns.by_rows(size, |row, of_row| {
            for &column in of_row {
                let region = *numbers.entry(column).or_insert_with(|| {
                    columns.push(column);
                    sizes.push(0);
                    sizes.len() as u32 - 1
                });
                sizes[region as usize] += 1;
            }
            let is_late = ((row + 1) * size.cols) as u64 > QUICK_CELLS && stop.requested();
            (sizes.len() <= MAX_REGIONS && !is_late).then_some(())
        })?;
        // A hole has column 0, but is no cell.
        sizes[0] -= (size.cells() - basis.cells()) as i32;
        Some(Self { size, holes, patterns, dimension, columns, sizes, numbers })
    }

    /// The regions of all the quiet patterns.
    pub fn of(basis: &dyn Basis, stop: &Stop) -> Option<Self> {
        Self::new(basis, &Vec::from_iter(0..basis.nullity()), stop)
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    pub fn balances(&self, presses: &Board) -> Vec<i32> {
        let mut balances = self.sizes.clone();
        self.patterns.by_rows(self.size, |row, columns| {
            bits::ones(presses.row(row)).for_each(|col| balances[self.numbers[&columns[col]] as usize] -= 2);
            Some(())
        });
        balances
    }

    /// Presses with these balances.
    pub fn presses(&self, balances: &[i32]) -> Board {
        let mut presses = Board::blank(self.size);
        let mut current = self.sizes.clone();
        self.patterns.by_rows(self.size, |row, columns| {
            for (col, column) in columns.iter().enumerate() {
                let region = self.numbers[column] as usize;
                if current[region] > balances[region] && self.holes.as_ref().is_none_or(|holes| !holes.get(row, col)) {
                    current[region] -= 2;
                    presses.toggle(row, col);
                }
            }
            Some(())
        });
        presses
    }

    /// The sum of the chosen patterns.
    pub fn pattern(&self, choice: u64) -> Board {
        match &self.patterns {
            Patterns::Tops(tops) => {
                chase_down(&Board::blank(self.size), &sum_of_chosen(self.size, tops, choice.into())).0
            }
            Patterns::Columns(all) => Board::of_digits(
                self.size,
                all.iter().map(|&column| bits::odd_overlap(column, choice).into()).collect(),
            ),
        }
    }
}

/// The sum of the top rows whose bits are set in `choice`.
pub(super) fn sum_of_chosen(size: Size, tops: &[Row], choice: u128) -> Row {
    let mut top = bits::zeros(size.cols);
    bits::ones(&[choice as u64, (choice >> 64) as u64]).for_each(|index| bits::add(&mut top, &tops[index]));
    top
}

/// Chases all the patterns at once, one in each bit. It keeps two rows, with a zero beyond either edge.
pub(super) struct Columns<Word> {
    given: Vec<Word>,
    next: Vec<Word>,
}

impl<Word: Copy + From<u8> + BitXor<Output = Word> + Shl<usize, Output = Word>> Columns<Word> {
    pub fn new(size: Size, tops: &[Row]) -> Self {
        let given = vec![Word::from(0); size.cols + 2];
        let mut next = given.clone();
        for (index, top) in tops.iter().enumerate() {
            bits::ones(top).for_each(|col| next[col + 1] = next[col + 1] ^ Word::from(1) << index);
        }
        Self { given, next }
    }

    pub fn next_row(&mut self) -> &[Word] {
        std::mem::swap(&mut self.given, &mut self.next);
        let below = self.next[1..].iter_mut().zip(self.given.windows(3));
        below.for_each(|(cell, above)| *cell = *cell ^ above[0] ^ above[1] ^ above[2]);
        &self.given[1..self.given.len() - 1]
    }
}
