//! The spec keys that choose Lights Out sizes.

use crate::core::{Result, invalid, limit};
use crate::formats::fields::Fields;
use crate::formats::range;
use crate::harness::question::{Prices, Setting};
use crate::harness::row::Type;
use crate::lights_out::Size;
use crate::lights_out::rank::gcd_cost;
use crate::lights_out::size::MAX_SIDE;
use std::ops::RangeInclusive;

/// The most values in either range of a sweep of rectangles.
const MAX_LENGTH: usize = 2_000_000;

pub(super) const ROWS: Setting = Setting::new("rows", Type::Integer);
pub(super) const COLS: Setting = Setting::new("cols", Type::Integer);

/// The `rows` and `cols` of a spec. Without `cols`, the boards are square.
pub(super) struct Sizes {
    pub rows: RangeInclusive<usize>,
    pub cols: Option<RangeInclusive<usize>>,
}

impl Sizes {
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let mut sides = |key| {
            fields
                .optional_text(key)?
                .map(|text| range::parse(&text, 1..=MAX_SIDE))
                .transpose()
                .map_err(|error| error.at(format!("`{key}`")))
        };
        let rows = sides("rows")?.ok_or_else(|| invalid!("the key `rows` is missing"))?;
        let cols = sides("cols")?;
        for (key, sides) in cols.iter().flat_map(|cols| [("rows", &rows), ("cols", cols)]) {
            let (first, last) = (sides.start(), sides.end());
            limit!(
                last - first < MAX_LENGTH,
                "`{key}`: `{first}-{last}` is over the limit of {MAX_LENGTH} values for rectangles; split the sweep"
            );
        }
        Ok(Self { rows, cols })
    }

    pub fn cols_of(&self, rows: usize) -> RangeInclusive<usize> {
        self.cols.clone().unwrap_or(rows..=rows)
    }

    pub fn width(&self) -> usize {
        self.cols_of(1).count()
    }

    pub fn count(&self) -> usize {
        self.rows.clone().count() * self.width()
    }

    /// The size in this row of the table.
    pub fn size(&self, index: usize) -> Size {
        let rows = self.rows.start() + index / self.width();
        Size { rows, cols: self.cols_of(rows).start() + index % self.width() }
    }
}

/// Microseconds to find the nullity of one square.
pub(super) fn square_cost(side: usize, prices: Prices) -> u64 {
    match prices {
        Prices::First => gcd_cost(side),
        Prices::Second | Prices::Third => 1 + side.isqrt() as u64 / 30,
    }
}
