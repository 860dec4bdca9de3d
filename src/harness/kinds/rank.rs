//! `lights-rank`: rank, nullity and solvable fraction for every size.

use super::blocks::Block;
use super::sizes::{COLS, ROWS, Sizes, square_cost};
use crate::control::Job;
use crate::error::{Result, require};
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Gaps, Pace, Prices, Question, Related, Setting, TimeLimit};
use crate::input::fields::Fields;
use crate::lights_out::rank::table::RankTable;
use crate::lights_out::rank::{gcd_cost, square_nullities};
use crate::lights_out::{Size, nullity, torus_nullity};
use crate::table::{Row, Rows, Type};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, OnceLock};

inventory::submit!(Kind::of::<Rank>());

const MAX_ROWS: usize = 10_000_000_000;
/// A unit ends at whichever comes first: these rows, this many microseconds, or this share of the sweep.
const UNIT_ROWS: usize = 1 << 16;
const UNIT_COST: u64 = 5_000_000;
const FEWEST_UNITS: usize = 64;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RankRow {
    rows: usize,
    cols: usize,
    rank: u64,
    nullity: usize,
    solvable_fraction: String,
}

impl Row for RankRow {
    const TITLE: &'static str = "Lights Out rank";
    const KEYS: usize = 2;
    const VALUE: &'static str = "nullity";
    const SPELT_NUMBERS: &'static [&'static str] = &["solvable_fraction"];
}

#[derive(Serialize)]
pub(crate) struct Rank {
    block: Block,
    torus: bool,
    #[serde(skip)]
    cost: u64,
    /// Shared by the blocks of a sweep.
    #[serde(skip)]
    table: Arc<OnceLock<RankTable>>,
}

impl Question for Rank {
    type Row = RankRow;
    const KIND: &'static str = "lights-rank";
    const SETTINGS: &'static [Setting] =
        &[Setting { marks_rows: true, ..Setting::new("torus", Type::Flag) }, ROWS, COLS];
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Ignored;
    const PRICES: Prices = Prices::Second;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let (sizes, torus) = (Sizes::read(fields)?, fields.optional("torus")?.unwrap_or(false));
        let count = sizes.count();
        require!(count <= MAX_ROWS, "the sweep has {count} rows, over the limit of {MAX_ROWS}");
        let most_rows = (count / FEWEST_UNITS).clamp(1, UNIT_ROWS);
        let (mut blocks, mut start, table) = (Vec::new(), 0, Arc::default());
        while start < count {
            let last = sizes.size((start + most_rows).min(count) - 1);
            let side = last.rows.max(*sizes.cols_of(last.rows).end());
            // Nanoseconds a row. In a table of rectangles, few rows need a GCD of their own.
            let each = match (torus, &sizes.cols) {
                (true, _) => 8000 * gcd_cost(side),
                (false, None) => 1000 * square_cost(side, context.prices),
                (false, Some(_)) => 50 + 4000 * gcd_cost(side) / sizes.width() as u64,
            };
            let rows = most_rows.min((UNIT_COST * 1000 / each).max(1) as usize).max(count >> 20).min(count - start);
            let (block, cost) = (Block::new(&sizes, start..start + rows), 1 + rows as u64 * each / 1000);
            blocks.push(Self { block, torus, cost, table: Arc::clone(&table) });
            start += rows;
        }
        Ok(blocks)
    }

    fn label(&self) -> String {
        format!("{} to {}", self.block.size(0), self.block.last())
    }

    fn cost(&self, _: bool) -> u64 {
        self.cost
    }

    fn answer(&self, _: &mut Job) -> Result<Answer> {
        Ok(self.rows(0..self.block.count).into())
    }

    fn owns(&self, row: &RankRow) -> bool {
        self.block.index_of(Size { rows: row.rows, cols: row.cols }).is_some()
    }

    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        Some((self.torus.into(), self.block.span()))
    }

    fn reuse(&self, related: Related, gaps: Gaps) -> Result<Option<Answer>> {
        let size_of = |numbers: &mut dyn Iterator<Item = usize>| Size::new(numbers.next()?, numbers.next()?).ok();
        self.block.reuse(related, gaps, size_of, |indices| self.rows(indices))
    }
}

impl Rank {
    /// Writes what a [`RankRow`] would, many times as fast.
    fn rows(&self, indices: Range<usize>) -> Rows {
        let (mut rows, mut digits) = (Rows::default(), itoa::Buffer::new());
        for (nullity, index) in self.nullities(indices.clone()).into_iter().zip(indices) {
            let size = self.block.size(index);
            let numbers = [size.rows as u64, size.cols as u64, size.cells() - nullity as u64, nullity as u64];
            rows.push_plain(&numbers, &["1/2^", digits.format(nullity)]);
        }
        rows
    }

    fn nullities(&self, indices: Range<usize>) -> Vec<usize> {
        let (first, last) = (self.block.size(indices.start), self.block.size(indices.end - 1));
        let one_by_one = |nullity: fn(Size) -> usize| {
            indices.clone().into_par_iter().map(|index| nullity(self.block.size(index))).collect()
        };
        let cols = match &self.block.cols {
            _ if self.torus => return one_by_one(torus_nullity),
            None => return square_nullities(first.rows..=last.rows),
            // A table pays only where rows share columns' divisors.
            Some(cols) if cols.end() - cols.start() < 3 => return one_by_one(nullity),
            Some(cols) => cols,
        };
        let table = self.table.get_or_init(|| RankTable::new(cols.clone()));
        let row = |rows: usize| {
            let start = if rows == first.rows { first.cols } else { *cols.start() };
            table.row(rows, start..=if rows == last.rows { last.cols } else { *cols.end() })
        };
        (first.rows..=last.rows).into_par_iter().flat_map_iter(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_rows_are_those_that_serde_writes() {
        let sizes = Sizes { rows: 3..=20, cols: Some(4..=11) };
        let rank = Rank { block: Block::new(&sizes, 5..100), torus: false, cost: 0, table: Arc::default() };
        let plain = (5..100).map(|index| sizes.size(index)).map(|size| (size, nullity(size))).map(|(size, nullity)| {
            let (rank, solvable_fraction) = (size.cells() - nullity as u64, format!("1/2^{nullity}"));
            RankRow { rows: size.rows, cols: size.cols, rank, nullity, solvable_fraction }
        });
        assert_eq!(rank.rows(0..95).bytes, Rows::of(plain).bytes);
    }
}
