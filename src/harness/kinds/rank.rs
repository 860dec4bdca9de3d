//! `lights-rank`: rank, nullity and solvable fraction for every size.

use super::blocks::Block;
use super::puzzles::{
    BOARD, BY_NULLITY, HOLE, Layout, Listed, NO_SELF, OF_GRAPHS, PATTERN, SHAPE, STATES, elimination_cost,
};
use super::sizes::{COLS, ROWS, square_cost};
use crate::core::{Job, Result, limit};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Gaps, Pace, Prices, Question, Related, Setting, TimeLimit};
use crate::harness::row::{Row, Type};
use crate::lights_out::rank::table::RankTable;
use crate::lights_out::rank::{gcd_cost, nullity_on, square_nullities};
use crate::lights_out::{Puzzle, Shape, Size};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, OnceLock};

inventory::submit!(Kind::of::<Rank>());
inventory::submit!(Kind::on_graphs::<RankOfGraph>("lights-rank on graphs", "Lights Out rank of each graph", OF_GRAPHS));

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

impl RankRow {
    fn of(rows: usize, cols: usize, puzzle: &Puzzle) -> Result<Self> {
        let rank = puzzle.rank()?;
        Ok(Self { rows, cols, rank: rank.rank(), nullity: rank.nullity(), solvable_fraction: rank.solvable_fraction() })
    }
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
    /// Only where `torus` does not say it all.
    #[serde(skip_serializing_if = "is_grid_or_torus")]
    layout: Layout,
    #[serde(skip)]
    cost: u64,
    /// Shared by the blocks of a sweep.
    #[serde(skip)]
    table: Arc<OnceLock<RankTable>>,
}

fn is_grid_or_torus(layout: &Layout) -> bool {
    layout.has_formula() && layout.rules.shape != Shape::Cylinder
}

impl Question for Rank {
    type Row = RankRow;
    const KIND: &'static str = "lights-rank";
    const SETTINGS: &'static [Setting] =
        &[Setting::rule("torus", Type::Flag), SHAPE, PATTERN, NO_SELF, STATES, BOARD, HOLE, ROWS, COLS];
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Ignored;
    const PRICES: Prices = Prices::Second;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let (layout, sizes) = Layout::read(fields, context)?;
        let count = sizes.count();
        let shape = layout.rules.shape;
        if !layout.has_formula() {
            layout.puzzle(sizes.size(count - 1)).check_holdable()?;
        }
        limit!(count <= MAX_ROWS, "the sweep has {count} rows, over the limit of {MAX_ROWS}");
        let most_rows = (count / FEWEST_UNITS).clamp(1, UNIT_ROWS);
        let mut blocks = Vec::new();
        let mut start = 0;
        let table = Arc::default();
        while start < count {
            let last = sizes.size((start + most_rows).min(count) - 1);
            let widest = Size { rows: last.rows, cols: *sizes.cols_of(last.rows).end() };
            let side = widest.rows.max(widest.cols);
            // Nanoseconds a row. In a table of rectangles, few rows need a GCD of their own.
            let each = match (shape != Shape::Grid, &sizes.cols) {
                _ if !layout.has_formula() => 1000 * elimination_cost(widest),
                (true, _) => 8000 * gcd_cost(side),
                (false, None) => 1000 * square_cost(side, context.prices),
                (false, Some(_)) => 50 + 4000 * gcd_cost(side) / sizes.width() as u64,
            };
            let rows = most_rows.min((UNIT_COST * 1000 / each).max(1) as usize).max(count >> 20).min(count - start);
            let block = Block::new(&sizes, start..start + rows);
            let cost = 1 + rows as u64 * each / 1000;
            blocks.push(Self {
                block,
                torus: shape == Shape::Torus,
                layout: layout.clone(),
                cost,
                table: Arc::clone(&table),
            });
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
        Ok(self.rows(0..self.block.count)?.into())
    }

    fn owns(&self, row: &RankRow) -> bool {
        self.block.index_of(Size { rows: row.rows, cols: row.cols }).is_some()
    }

    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        Some((if is_grid_or_torus(&self.layout) { self.torus.into() } else { json!(self.layout) }, self.block.span()))
    }

    fn reuse(&self, related: Related, gaps: Gaps) -> Result<Option<Answer>> {
        let size_of = |numbers: &mut dyn Iterator<Item = usize>| Size::new(numbers.next()?, numbers.next()?).ok();
        self.block.reuse(related, gaps, size_of, |indices| self.rows(indices))
    }
}

impl Rank {
    fn rows(&self, indices: Range<usize>) -> Result<Rows> {
        if self.layout.has_formula() {
            return Ok(self.rows_by_formula(indices));
        }
        let row = |size: Size| RankRow::of(size.rows, size.cols, &self.layout.puzzle(size));
        indices.into_par_iter().map(|index| row(self.block.size(index))).collect::<Result<Vec<_>>>().map(Rows::of)
    }

    /// Writes what a [`RankRow`] would, many times as fast.
    fn rows_by_formula(&self, indices: Range<usize>) -> Rows {
        let mut rows = Rows::default();
        let mut digits = itoa::Buffer::new();
        for (nullity, index) in self.nullities(indices.clone()).into_iter().zip(indices) {
            let size = self.block.size(index);
            let numbers = [size.rows as u64, size.cols as u64, size.cells() - nullity as u64, nullity as u64];
            rows.push_plain(&numbers, &["1/2^", digits.format(nullity)]);
        }
        rows
    }

    fn nullities(&self, indices: Range<usize>) -> Vec<usize> {
        let first = self.block.size(indices.start);
        let last = self.block.size(indices.end - 1);
        let shape = self.layout.rules.shape;
        let one_by_one =
            || indices.clone().into_par_iter().map(|index| nullity_on(shape, self.block.size(index))).collect();
        let cols = match &self.block.cols {
            _ if shape != Shape::Grid => return one_by_one(),
            None => return square_nullities(first.rows..=last.rows),
            // A table pays only where rows share columns' divisors.
            Some(cols) if cols.end() - cols.start() < 3 => return one_by_one(),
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

#[derive(Serialize)]
struct RankOfGraph(Listed);

impl Question for RankOfGraph {
    type Row = RankRow;
    const KIND: &'static str = Rank::KIND;
    const SETTINGS: &'static [Setting] = OF_GRAPHS;
    const CHOOSERS: &'static [&'static str] = BY_NULLITY;
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Ignored;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        Ok(Listed::read_all(fields, context)?.into_iter().map(Self).collect())
    }

    fn label(&self) -> String {
        self.0.label()
    }

    fn cost(&self, _: bool) -> u64 {
        elimination_cost(self.0.puzzle().size())
    }

    fn answer(&self, _: &mut Job) -> Result<Answer> {
        Ok(Rows::of([RankRow::of(self.0.rows, self.0.cols, &self.0.puzzle())?]).into())
    }

    fn owns(&self, row: &RankRow) -> bool {
        self.0.is(row.rows, row.cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::kinds::sizes::Sizes;
    use crate::lights_out::Rules;

    #[test]
    fn the_fast_rows_are_those_that_serde_writes() {
        let sizes = Sizes { rows: 3..=20, cols: Some(4..=11) };
        let layout = Layout { rules: Rules::default(), holes: None };
        let rank = Rank { block: Block::new(&sizes, 5..100), torus: false, layout, cost: 0, table: Arc::default() };
        let row = |size: Size| RankRow::of(size.rows, size.cols, &Puzzle::plain(size)).unwrap();
        assert_eq!(rank.rows_by_formula(0..95).bytes, Rows::of((5..100).map(|index| row(sizes.size(index)))).bytes);
    }
}
