//! `lights-rank`: rank, nullity and solvable fraction for every size.

use super::boards::Grid;
use super::{Built, Kind};
use crate::error::{Result, require};
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::lights_out::rank::table::RankTable;
use crate::lights_out::rank::{gcd_cost, square_nullities};
use crate::lights_out::{Size, nullity, torus_nullity};
use crate::table::{self, Rows, Schema};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

pub(super) const KIND: Kind =
    Kind { name: "lights-rank", keys: &["rows", "cols", "torus"], default_time_limit: None, build };

const MAX_ROWS: usize = 10_000_000_000;
/// A unit ends at whichever comes first: these rows, this many microseconds, or this share of the sweep.
const UNIT_ROWS: usize = 1 << 16;
const UNIT_COST: u64 = 5_000_000;
const FEWEST_UNITS: usize = 64;
/// The rows that one thread formats at a time.
const PIECE_ROWS: usize = 1 << 12;

struct Rank {
    grid: Grid,
    torus: bool,
    /// The rows of the table in each unit, and their cost.
    units: Vec<(Range<usize>, u64)>,
    table: OnceLock<RankTable>,
}

fn build(fields: &mut Fields, _: &Path) -> Built {
    let (grid, torus) = (Grid::read(fields)?, fields.optional("torus")?.unwrap_or(false));
    require!(grid.count() <= MAX_ROWS, "the sweep has {} rows, over the limit of {MAX_ROWS}", grid.count());
    let most_rows = (grid.count() / FEWEST_UNITS).clamp(1, UNIT_ROWS);
    let mut units = Vec::new();
    let mut start = 0;
    while start < grid.count() {
        let last = grid.size((start + most_rows).min(grid.count()) - 1);
        let side = last.rows.max(*grid.cols_of(last.rows).end());
        // Nanoseconds a row. In a table of rectangles, few rows need a GCD of their own.
        let each = match (torus, &grid.cols) {
            (true, _) => 8000 * gcd_cost(side),
            (false, None) => 1000 * gcd_cost(side),
            (false, Some(_)) => 50 + 4000 * gcd_cost(side) / grid.width() as u64,
        };
        let rows =
            most_rows.min((UNIT_COST * 1000 / each).max(1) as usize).max(grid.count() >> 20).min(grid.count() - start);
        units.push((start..start + rows, 1 + rows as u64 * each / 1000));
        start += rows;
    }
    Ok(Box::new(Rank { grid, torus, units, table: OnceLock::new() }))
}

impl Rank {
    fn nullities(&self, indices: Range<usize>) -> Vec<usize> {
        let (first, last) = (self.grid.size(indices.start), self.grid.size(indices.end - 1));
        let one_by_one = |nullity: fn(Size) -> usize| {
            indices.clone().into_par_iter().map(|index| nullity(self.grid.size(index))).collect()
        };
        let cols = match &self.grid.cols {
            _ if self.torus => return one_by_one(torus_nullity),
            None => return square_nullities(first.rows..=last.rows),
            // A table pays only where rows share columns' divisors.
            Some(_) if self.grid.width() < 4 => return one_by_one(nullity),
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

impl Experiment for Rank {
    fn schema(&self) -> &'static Schema {
        if self.torus { &table::TORUS_RANK } else { &table::RANK }
    }

    fn inputs(&self) -> Value {
        json!([self.grid, self.torus])
    }

    fn units(&self) -> Vec<Unit> {
        let label = |rows: &Range<usize>| format!("{} to {}", self.grid.size(rows.start), self.grid.size(rows.end - 1));
        self.units.iter().map(|(rows, cost)| Unit { label: label(rows), cost: *cost }).collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let indices = self.units[unit].0.clone();
        let format = |(piece, nullities): (usize, &[usize])| {
            let (mut rows, mut digits) = (Rows::default(), itoa::Buffer::new());
            for (&nullity, index) in nullities.iter().zip(indices.start + piece * PIECE_ROWS..) {
                let size = self.grid.size(index);
                let numbers = [size.rows as u64, size.cols as u64, size.cells() - nullity as u64, nullity as u64];
                rows.push_plain(&numbers, &["1/2^", digits.format(nullity), if self.torus { ",true" } else { "" }]);
            }
            rows
        };
        let pieces: Vec<Rows> =
            self.nullities(indices.clone()).par_chunks(PIECE_ROWS).enumerate().map(format).collect();
        pieces.iter().for_each(|piece| work.output.rows.append(piece));
        Ok(())
    }
}
