//! One class, as a problem of its own.

use crate::lights_out::gf2::span::{LinearMap, Span};
use crate::lights_out::minimal::way::balances;
use crate::lights_out::modular::packed::Modulus;

/// The cells that a class has in each region of a coset.
pub(crate) struct ClassCells {
    pub regions: Vec<u32>,
    /// The table of its cells in each of those regions.
    pub tables: Vec<u32>,
}

impl ClassCells {
    /// With two states, the same cells after their regions have had these shifts.
    pub fn shifted(&self, shifts: &[u64]) -> Self {
        let mut tables = self.tables.clone();
        for (table, &region) in tables.chunks_exact_mut(2).zip(&self.regions) {
            table.rotate_left(Modulus::new(2).get(shifts, region as usize).into());
        }
        Self { regions: self.regions.clone(), tables }
    }
}

pub(super) struct Class {
    /// The span of its columns. A choice's *view* is its inner products with the basis of that.
    pub span: Span,
    /// Takes a choice to its view.
    viewer: LinearMap,
    /// The column of each region in that basis, starting with column 0.
    pub columns: Vec<u64>,
    pub balances: Vec<i32>,
}

impl Class {
    /// `columns` are those of the whole coset, which has this dimension. None if the rank is above `max_rank`.
    pub fn new(cells: &ClassCells, columns: &[u128], dimension: usize, max_rank: usize) -> Option<Self> {
        let mut span = Span::default();
        let own = cells.regions.iter().map(|&region| span.insert(columns[region as usize]) as u64);
        let columns = Vec::from_iter([0].into_iter().chain(own));
        (span.basis.len() <= max_rank).then(|| {
            let viewer = LinearMap::of_overlaps(&span.basis, dimension);
            Self { span, viewer, columns, balances: [0].into_iter().chain(balances(&cells.tables)).collect() }
        })
    }

    pub fn rank(&self) -> usize {
        self.span.basis.len()
    }

    #[inline]
    pub fn view(&self, choice: u128) -> u64 {
        self.viewer.of(choice) as u64
    }

    /// The variance of its score over all views, if no two regions had the same column.
    pub fn variance(&self) -> u64 {
        self.balances.iter().map(|&balance| u64::from(balance.unsigned_abs()).pow(2)).sum()
    }
}
