//! Groups the cells that lie in exactly the same quiet patterns.
//!
//! A cell's *column* has one bit per basis pattern. Adding the patterns chosen by `s` toggles the
//! cells whose column has odd overlap with `s`, so the cells of a region always toggle together.
//! A region's *balance* is its unpressed cells minus its pressed ones.

use super::board::Board;
use super::gf2::bits;
use super::size::Size;
use super::system::{Row, TopRowSystem};
use crate::control::Stop;
use rustc_hash::FxHashMap;
use std::ops::{BitXor, Shl};

/// The most patterns that one column holds.
const MAX_DIMENSION: usize = 64;
/// With more, a search would outgrow 1 GiB. Only boards of millions of cells have so many.
pub(crate) const MAX_REGIONS: usize = 3_000_000;
/// So many cells take a moment, and are grouped even when time is up.
pub(super) const QUICK_CELLS: u64 = 1 << 22;

pub(crate) struct Regions {
    size: Size,
    tops: Vec<Row>,
    /// The distinct columns. The first is 0: the cells in no pattern, of which there may be none.
    pub columns: Vec<u64>,
    pub sizes: Vec<i32>,
    numbers: FxHashMap<u64, u32>,
}

impl Regions {
    /// The regions of the quiet patterns with these independent top rows. None if they are over a limit, or if
    /// time runs out on a large board.
    pub fn new(size: Size, tops: &[Row], stop: &Stop) -> Option<Self> {
        let tops = (tops.len() <= MAX_DIMENSION).then(|| tops.to_vec())?;
        let (mut columns, mut sizes, mut numbers) = (vec![0], vec![0], FxHashMap::from_iter([(0, 0)]));
        let (mut rows, mut seen) = (Columns::<u64>::new(size, &tops), 0);
        for _ in 0..size.rows {
            for &column in rows.next_row() {
                let region = *numbers.entry(column).or_insert_with(|| {
                    columns.push(column);
                    sizes.push(0);
                    sizes.len() as u32 - 1
                });
                sizes[region as usize] += 1;
            }
            seen += size.cols as u64;
            if sizes.len() > MAX_REGIONS || seen > QUICK_CELLS && stop.requested() {
                return None;
            }
        }
        Some(Self { size, tops, columns, sizes, numbers })
    }

    /// The regions of all the quiet patterns of a system.
    pub fn of(system: &TopRowSystem, stop: &Stop) -> Option<Self> {
        Self::new(system.size(), &system.quiet_tops, stop)
    }

    pub fn dimension(&self) -> usize {
        self.tops.len()
    }

    pub fn balances(&self, presses: &Board) -> Vec<i32> {
        let (mut balances, mut rows) = (self.sizes.clone(), Columns::<u64>::new(self.size, &self.tops));
        for row in 0..self.size.rows {
            let columns = rows.next_row();
            bits::ones(presses.row(row)).for_each(|col| balances[self.numbers[&columns[col]] as usize] -= 2);
        }
        balances
    }

    /// Presses with these balances.
    pub fn presses(&self, balances: &[i32]) -> Board {
        let (mut presses, mut current) = (Board::blank(self.size), self.sizes.clone());
        let mut rows = Columns::<u64>::new(self.size, &self.tops);
        for row in 0..self.size.rows {
            for (col, column) in rows.next_row().iter().enumerate() {
                let region = self.numbers[column] as usize;
                if current[region] > balances[region] {
                    current[region] -= 2;
                    presses.toggle(row, col);
                }
            }
        }
        presses
    }

    /// The top row of the sum of the chosen patterns.
    pub fn top(&self, choice: u64) -> Row {
        sum_of_chosen(self.size, &self.tops, choice.into())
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
