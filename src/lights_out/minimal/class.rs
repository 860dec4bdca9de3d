//! Splits the cells into four classes, by the parity of row and column.
//!
//! Over GF(2), the square of the toggle matrix links only cells two steps apart. So on a board with
//! odd sides, each class of a quiet pattern is quiet by itself, on a board of half the size. The kernel restricted to
//! one class then has a rank of only about half the nullity. The search is correct whether or not that holds, as it
//! computes the rank on each class.

use super::walsh::Walsh;
use crate::core::Stop;
use crate::lights_out::Board;
use crate::lights_out::basis::{ColumnChase, QUICK_CELLS};
use crate::lights_out::gf2::bits;
use crate::lights_out::gf2::span::Span;
use crate::lights_out::regions::{MAX_REGIONS, ceiling};
use crate::lights_out::system::TopRowSystem;
use rustc_hash::FxHashMap;

/// The most patterns that one column of the board holds, and the most dimensions that a class can be listed in.
const MAX_NULLITY: usize = 128;
const MAX_DIMENSION: usize = 48;
/// The largest dimension in which the best score is quick to find.
const QUICK_DIMENSION: usize = 28;

/// The cells of one class and their presses, as a problem of their own.
pub(super) struct Class {
    /// A basis of the span of this class's columns. The score of the class depends only on the inner products of a
    /// choice with these, which form the choice's *view*.
    pub basis: Vec<u128>,
    /// The column of each region in that basis, starting with column 0.
    pub columns: Vec<u64>,
    pub balances: Vec<i32>,
}

impl Class {
    /// The four parity classes. None if they are over a limit, or if time runs out on a large board.
    pub fn all(system: &TopRowSystem, presses: &Board, stop: &Stop) -> Option<[Self; 4]> {
        let size = system.size;
        let tops = &system.quiet_tops;
        let mut rows = (tops.len() <= MAX_NULLITY).then(|| ColumnChase::<u128>::new(size, tops))?;
        let mut balances = [(); 4].map(|()| FxHashMap::from_iter([(0, 0)]));
        for row in 0..size.rows {
            for (col, &column) in rows.next_row().iter().enumerate() {
                let balance = balances[row % 2 * 2 + col % 2].entry(column).or_insert(0);
                *balance += if bits::get(presses.row(row), col) { -1 } else { 1 };
            }
            let regions: usize = balances.iter().map(FxHashMap::len).sum();
            if regions > MAX_REGIONS || (row * size.cols) as u64 > QUICK_CELLS && stop.requested() {
                return None;
            }
        }
        let classes = balances.map(|balances| Self::new(Vec::from_iter(balances)));
        classes.iter().all(|class| class.dimension() <= MAX_DIMENSION).then_some(classes)
    }

    fn new(mut regions: Vec<(u128, i32)>) -> Self {
        regions.sort_unstable();
        let mut span = Span::default();
        let (columns, balances) =
            regions.iter().map(|&(column, balance)| (span.insert(column) as u64, balance)).unzip();
        Self { basis: span.basis, columns, balances }
    }

    pub fn dimension(&self) -> usize {
        self.basis.len()
    }

    /// A score that no view beats, found quickly.
    pub fn ceiling(&self) -> i32 {
        let best = || Walsh::new(&self.columns, self.dimension()).best_score(&self.balances, &Stop::never()).ok();
        (self.dimension() <= QUICK_DIMENSION).then(best).flatten().unwrap_or(ceiling(&self.balances))
    }
}
