//! Groups the cells that lie in exactly the same quiet patterns.
//!
//! A cell's *column* has one bit per basis pattern. Adding the patterns chosen by `s` toggles the
//! cells whose column has odd overlap with `s`, so the cells of a region always toggle together.
//! A region's *balance* is its unpressed cells minus its pressed ones.

use super::board::Board;
use super::gf2::bits;
use super::size::Size;
use super::system::{Row, TopRowSystem};
use std::collections::HashMap;

/// The most patterns that one column holds.
pub(crate) const MAX_DIMENSION: usize = 64;

pub(crate) struct Regions {
    size: Size,
    tops: Vec<Row>,
    /// The distinct columns. The first is 0: the cells in no pattern, of which there may be none.
    pub columns: Vec<u64>,
    pub sizes: Vec<i32>,
    numbers: HashMap<u64, u32>,
}

impl Regions {
    /// The regions of the quiet patterns with these independent top rows.
    pub fn new(size: Size, tops: Vec<Row>) -> Self {
        assert!(tops.len() <= MAX_DIMENSION);
        let (mut columns, mut sizes, mut numbers) = (vec![0], vec![0], HashMap::from([(0, 0)]));
        for_each_column(size, &tops, |_, column| {
            let region = *numbers.entry(column).or_insert_with(|| {
                columns.push(column);
                sizes.push(0);
                sizes.len() as u32 - 1
            });
            sizes[region as usize] += 1;
        });
        Self { size, tops, columns, sizes, numbers }
    }

    /// The regions of all the quiet patterns of a system.
    pub fn of(system: &TopRowSystem) -> Self {
        Self::new(system.size(), system.quiet_tops.clone())
    }

    pub fn dimension(&self) -> usize {
        self.tops.len()
    }

    pub fn balances(&self, presses: &Board) -> Vec<i32> {
        let mut balances = self.sizes.clone();
        for_each_column(self.size, &self.tops, |(row, col), column| {
            if presses.get(row, col) {
                balances[self.numbers[&column] as usize] -= 2;
            }
        });
        balances
    }

    /// Presses with these balances.
    pub fn presses(&self, balances: &[i32]) -> Board {
        let (mut presses, mut current) = (Board::blank(self.size), self.sizes.clone());
        for_each_column(self.size, &self.tops, |(row, col), column| {
            let region = self.numbers[&column] as usize;
            if current[region] > balances[region] {
                current[region] -= 2;
                presses.toggle(row, col);
            }
        });
        presses
    }

    /// The top row of the sum of the chosen patterns.
    pub fn top(&self, choice: u64) -> Row {
        let mut top = bits::zeros(self.size.cols);
        bits::ones(&[choice]).for_each(|index| bits::add(&mut top, &self.tops[index]));
        top
    }
}

/// Chases all the patterns at once, one in each bit, keeping only two rows.
fn for_each_column(size: Size, tops: &[Row], mut visit: impl FnMut((usize, usize), u64)) {
    // A zero on either side stands for the cells beyond the edge.
    let (mut above, mut current) = (vec![0u64; size.cols + 2], vec![0u64; size.cols + 2]);
    for (index, top) in tops.iter().enumerate() {
        bits::ones(top).for_each(|col| current[col + 1] |= 1 << index);
    }
    for row in 0..size.rows {
        for (col, cells) in current.windows(3).enumerate() {
            visit((row, col), cells[1]);
            above[col + 1] ^= cells[0] ^ cells[1] ^ cells[2];
        }
        (above, current) = (current, above);
    }
}
