//! Solves boards without the full matrix.
//!
//! Once the top row of presses is chosen, each later row is forced: it must clear the lights above
//! it. What is left in the bottom row is linear in the top row, so one width x width system decides.

use super::gf2::bits;
use super::{Board, Size};

/// A row of bits, as wide as the board.
pub(crate) type BitRow = Vec<u64>;

/// Presses `top` and chases the lights down. Returns all the presses, and the bottom row left on.
pub(crate) fn chase_down(board: &Board, top: &[u64]) -> (Board, BitRow) {
    let mut lights = board.clone();
    let mut presses = Board::blank(board.size());
    let mut next = top.to_vec();
    for row in 0..board.size().rows {
        presses.row_mut(row).copy_from_slice(&next);
        lights.press_row(row, &next);
        next.copy_from_slice(lights.row(row));
    }
    (presses, next)
}

/// The sum of the quiet patterns whose top rows are selected by the bits of `choice`.
pub(super) fn chosen_pattern(size: Size, tops: &[BitRow], choice: u64) -> Board {
    let mut top = bits::zeros(size.cols);
    bits::ones(&[choice]).for_each(|index| bits::add(&mut top, &tops[index]));
    chase_down(&Board::blank(size), &top).0
}

/// The map from top rows to bottom rows for one size, in reduced echelon form.
pub(crate) struct TopRowSystem {
    pub size: Size,
    /// Each pivot's column, its bottom row and the top row that produces it, in order of column. No other pivot's
    /// bottom row is lit in that column.
    pub pivots: Vec<(usize, BitRow, BitRow)>,
    /// A basis of the kernel: the top rows of quiet patterns. They are ordered by the column of their last press.
    pub quiet_tops: Vec<BitRow>,
}

impl TopRowSystem {
    pub fn new(size: Size) -> Self {
        let width = size.cols;
        let unit = |col| {
            let mut top = bits::zeros(width);
            bits::flip(&mut top, col);
            top
        };
        let mut system = Self { size, pivots: Vec::new(), quiet_tops: Vec::new() };
        let mut previous = bits::zeros(width);
        let mut bottom = chase_down(&Board::blank(size), &unit(0)).1;
        for col in 0..width {
            system.insert(bottom.clone(), unit(col));
            // Chasing commutes with adding a row's neighbours, so each column follows from the last two.
            bits::add_neighbours(&mut previous, &bottom, width);
            (previous, bottom) = (bottom, previous);
        }
        system.pivots.sort_unstable_by_key(|pivot| pivot.0);
        system
    }

    /// The system that chases along the longer side, and so is the smaller one. Its size may be the transposed one.
    pub fn upright(size: Size) -> Self {
        Self::new(if size.cols > size.rows { size.transposed() } else { size })
    }

    fn insert(&mut self, mut bottom: BitRow, mut top: BitRow) {
        self.reduce(&mut bottom, &mut top);
        let Some(lead) = bits::first_one(&bottom) else { return self.quiet_tops.push(top) };
        for (_, other_bottom, other_top) in self.pivots.iter_mut().filter(|pivot| bits::get(&pivot.1, lead)) {
            bits::add(other_bottom, &bottom);
            bits::add(other_top, &top);
        }
        self.pivots.push((lead, bottom, top));
    }

    fn reduce(&self, bottom: &mut [u64], top: &mut [u64]) {
        for (lead, pivot_bottom, pivot_top) in &self.pivots {
            if bits::get(bottom, *lead) {
                bits::add(bottom, pivot_bottom);
                bits::add(top, pivot_top);
            }
        }
    }

    /// A top row that clears this bottom row once chased, if there is one.
    pub fn top_for(&self, bottom: &[u64]) -> Option<BitRow> {
        let mut rest = bottom.to_vec();
        let mut top = bits::zeros(self.size.cols);
        self.reduce(&mut rest, &mut top);
        bits::first_one(&rest).is_none().then_some(top)
    }

    /// Presses that clear the board, or else a quiet pattern that covers an odd number of its lights.
    pub fn solve(&self, board: &Board) -> Result<Board, Board> {
        let bottom = chase_down(board, &bits::zeros(self.size.cols)).1;
        let obstruction = || self.quiet_patterns().find(|quiet| quiet.overlap(board) % 2 == 1);
        let top = self.top_for(&bottom).ok_or_else(|| obstruction().expect("the toggle matrix is symmetric"))?;
        Ok(chase_down(board, &top).0)
    }

    /// A basis of the quiet patterns. They are built one at a time, as together they may be large.
    pub fn quiet_patterns(&self) -> impl Iterator<Item = Board> + '_ {
        self.quiet_tops.iter().map(|top| self.pattern(top))
    }

    /// The presses that follow from a top row on the all-off board.
    pub fn pattern(&self, top: &[u64]) -> Board {
        chase_down(&Board::blank(self.size), top).0
    }

    /// The *live* cells, which lie in some quiet pattern, found from one chase and not one for each pattern.
    ///
    /// Let T replace each cell of a row by the sum of its two neighbours. T takes quiet patterns to quiet patterns, and
    /// its powers generate the kernel from the first pattern of the basis. Row i of a pattern, counted from 1, is
    /// F_i(T + 1) times its top row, and F_(rows+1)(T + 1) clears every quiet top row. As gcd(F_i, F_j) = F_gcd(i,j),
    /// row i is live where row gcd(i, rows + 1) is.
    pub fn live_cells(&self) -> Board {
        let Size { rows, cols } = self.size;
        let mut live = Board::blank(self.size);
        let Some(first) = self.quiet_patterns().next() else { return live };
        for row in 0..rows {
            let alike = num_integer::gcd(row + 1, rows + 1) - 1;
            if alike < row {
                let known = live.row(alike).to_vec();
                live.row_mut(row).copy_from_slice(&known);
                continue;
            }
            let mut cells = first.row(row).to_vec();
            for _ in &self.quiet_tops {
                live.row_mut(row).iter_mut().zip(&cells).for_each(|(live, cells)| *live |= cells);
                let before = std::mem::replace(&mut cells, bits::zeros(cols));
                bits::add_neighbours(&mut cells, &before, cols);
            }
        }
        live
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_live_cells_are_those_of_every_pattern_together() {
        let small = Size { rows: 50, cols: 50 }.places().map(|(row, col)| (row + 1, col + 1));
        for (rows, cols) in small.chain([(119, 119), (191, 191), (254, 84), (359, 143)]) {
            let system = TopRowSystem::new(Size { rows, cols });
            let mut plain = BTreeSet::new();
            system.quiet_patterns().for_each(|quiet| plain.extend(quiet.ones()));
            assert!(system.live_cells().ones().eq(plain), "{rows}x{cols}");
        }
    }
}
