//! The independent check: Gaussian elimination on the full toggle matrix, packed in bits.

use crate::error::{Result, require};
use crate::lights_out::Size;
use crate::lights_out::gf2::bits;

/// The matrix of a 200 x 200 board takes 200 MB.
const MAX_CELLS: u64 = 40_000;

/// The cells that pressing one cell toggles, numbered in row order.
pub(crate) fn matrix_row(size: Size, (row, col): (usize, usize), torus: bool) -> Vec<u64> {
    let Size { rows, cols } = size;
    let mut toggled = bits::zeros(rows * cols);
    for (down, right) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        let (row, col) = (row as isize + down, col as isize + right);
        let wrapped = (row.rem_euclid(rows as isize), col.rem_euclid(cols as isize));
        if torus || wrapped == (row, col) {
            bits::flip(&mut toggled, wrapped.0 as usize * cols + wrapped.1 as usize);
        }
    }
    toggled
}

pub(crate) fn nullity(size: Size, torus: bool) -> Result<usize> {
    require!(
        size.cells() <= MAX_CELLS,
        "the full matrix of {size} is too large: elimination is limited to {MAX_CELLS} cells"
    );
    let mut pivots: Vec<Option<Vec<u64>>> = vec![None; size.rows * size.cols];
    for place in size.places() {
        let mut row = matrix_row(size, place, torus);
        let mut word = 0;
        while let Some(lead) = bits::first_one(&row[word..]).map(|bit| 64 * word + bit) {
            word = lead / 64;
            let Some(pivot) = &pivots[lead] else {
                pivots[lead] = Some(row);
                break;
            };
            bits::add(&mut row[word..], &pivot[word..]);
        }
    }
    Ok(pivots.iter().filter(|pivot| pivot.is_none()).count())
}
