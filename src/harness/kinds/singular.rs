//! `lights-singular`: the nullity of every square, stored as the few sizes that add to it.

use super::blocks::Block;
use super::sizes::{Sizes, square_cost};
use crate::core::{Job, Result};
use crate::formats::cells::Rows;
use crate::formats::fields::Fields;
use crate::harness::kind::Kind;
use crate::harness::question::{Answer, Context, Gaps, Pace, Prices, Question, Related, Setting, TimeLimit};
use crate::harness::row::Row;
use crate::lights_out::Size;
use crate::lights_out::rank::singular::{FirstAppearance, first_appearance};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use std::ops::{Range, RangeInclusive};

inventory::submit!(Kind::of::<Singular>());

const MOST_SIDES: u64 = 1000;
/// In microseconds.
const UNIT_COST: u64 = 10_000_000;

impl Row for FirstAppearance {
    const TITLE: &'static str = "Squares with new quiet patterns";
    const KEYS: usize = 1;
    const VALUE: &'static str = "nullity";
}

#[derive(Serialize)]
pub(crate) struct Singular {
    block: Block,
    #[serde(skip)]
    prices: Prices,
}

impl Question for Singular {
    type Row = FirstAppearance;
    const KIND: &'static str = "lights-singular";
    const SETTINGS: &'static [Setting] = &[];
    const CHOOSERS: &'static [&'static str] = &["rows"];
    const PACE: Pace = Pace::SideBySide;
    const TIME_LIMIT: TimeLimit = TimeLimit::Ignored;
    const PRICES: Prices = Prices::Second;

    fn read(fields: &mut Fields, context: &mut Context) -> Result<Vec<Self>> {
        let sizes = Sizes::read(fields)?;
        let prices = context.prices;
        let from = |start: usize| {
            let sides = || (UNIT_COST / square_cost(sizes.size(start).rows, prices)).clamp(2, MOST_SIDES) as usize;
            (start < sizes.count()).then(|| start..sizes.count().min(start + sides()))
        };
        let ranges = std::iter::successors(from(0), |indices| from(indices.end));
        Ok(ranges.map(|indices| Self { block: Block::new(&sizes, indices), prices }).collect())
    }

    fn label(&self) -> String {
        format!("squares {} to {}", self.block.size(0).rows, self.block.last().rows)
    }

    /// Only even sides take a GCD.
    fn cost(&self, _: bool) -> u64 {
        1 + self.block.count as u64 * square_cost(self.block.last().rows, self.prices) / 2
    }

    fn answer(&self, _: &mut Job) -> Result<Answer> {
        Ok(self.rows(0..self.block.count).into())
    }

    fn owns(&self, row: &FirstAppearance) -> bool {
        self.block.index_of(Size { rows: row.side, cols: row.side }).is_some()
    }

    fn topic(&self) -> Option<(Value, RangeInclusive<u64>)> {
        Some((Value::Null, self.block.span()))
    }

    fn reuse(&self, related: Related, gaps: Gaps) -> Result<Option<Answer>> {
        let size_of =
            |numbers: &mut dyn Iterator<Item = usize>| numbers.next().map(|side| Size { rows: side, cols: side });
        self.block.reuse(related, gaps, size_of, |indices| Ok(self.rows(indices)))
    }
}

impl Singular {
    fn rows(&self, indices: Range<usize>) -> Rows {
        let found = indices.into_par_iter().filter_map(|index| first_appearance(self.block.size(index).rows));
        Rows::of(found.collect::<Vec<_>>())
    }
}
