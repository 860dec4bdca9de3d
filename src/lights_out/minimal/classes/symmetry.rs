//! What an automorphism of the board does to views.
//!
//! It takes each solution to an *image* with as many clicks, in which each class has the presses that some class had
//! before. So the list of one class gives those of its images. And a search may take the first view of a solution to be
//! the least of its images, by class and then by view: some image of any solution begins so.

use super::class::Class;
use crate::lights_out::gf2::span::{LinearMap, overlaps, subset_sum};

/// An automorphism, as an affine map on the choices. Bit i of a choice's image is the choice's inner product with
/// `columns[i]`, plus bit i of `offset`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    pub columns: Vec<u128>,
    pub offset: u128,
    /// For each class, the one whose presses it has in the image.
    pub sources: Vec<usize>,
}

/// Takes a view of one class to that of the class `to` in the image.
pub(super) struct ViewMap {
    pub to: usize,
    /// For each bit of the new view, the column of the old class that gives it.
    rows: Vec<u128>,
    linear: LinearMap,
    offset: u64,
}

impl ViewMap {
    pub fn new(symmetry: &Symmetry, classes: &[Class], from: usize) -> Self {
        let to = symmetry.sources.iter().position(|&source| source == from).expect("it permutes the classes");
        let basis = &classes[to].span.basis;
        let row = |&column: &u128| classes[from].span.coordinates(subset_sum(&symmetry.columns, column));
        let rows: Vec<u128> = basis.iter().map(row).collect::<Option<_>>().expect("it takes a class to a class");
        let linear = LinearMap::of_overlaps(&rows, rows.len());
        Self { to, rows, linear, offset: overlaps(basis, symmetry.offset) as u64 }
    }

    #[inline]
    pub fn of(&self, view: u64) -> u64 {
        self.linear.of(view.into()) as u64 ^ self.offset
    }

    /// The column of the old class whose cells the image moves to this column of the new one.
    pub fn source_of(&self, column: u64) -> u128 {
        subset_sum(&self.rows, column.into())
    }
}
