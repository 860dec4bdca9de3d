//! Chasing the lights as people do it: chase, look the bottom row up, click the top row, chase again.

use super::explore::{Numbering, solvable_by_algebra};
use super::gf2::bits;
use super::system::{BitRow, TopRowSystem, chase_down};
use super::{Board, Puzzle, Size};
use crate::core::{Result, limit};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The lookup is a system as wide as the board, whichever side is longer.
const MAX_WIDTH: usize = 8192;
/// Up to this nullity, the lookup gives the top row with the fewest clicks.
const MAX_LISTED_NULLITY: usize = 12;

/// The lookup from bottom rows to top rows for one size.
pub(crate) struct Lookup {
    system: TopRowSystem,
    /// The top row of every quiet pattern, or only the zero row where there are too many.
    quiet_tops: Vec<BitRow>,
}

/// The two chases of one board.
pub(crate) struct Chase {
    pub first_presses: Board,
    pub bottom: BitRow,
    /// The top-row clicks and the chase that follows them, or `None` for an unsolvable board.
    pub second_presses: Option<Board>,
}

impl Lookup {
    pub fn new(size: Size) -> Result<Self> {
        size.check_board_limits()?;
        limit!(size.cols <= MAX_WIDTH, "chasing is limited to {MAX_WIDTH} columns; `lights solve` takes wider boards");
        let system = TopRowSystem::new(size);
        let basis = if system.quiet_tops.len() <= MAX_LISTED_NULLITY { &system.quiet_tops[..] } else { &[] };
        Ok(Self { quiet_tops: span(size.cols, basis), system })
    }

    /// The top row that clears a bottom row: the one with the fewest clicks, furthest to the right.
    pub fn top_for(&self, bottom: &[u64]) -> Option<BitRow> {
        let any = self.system.top_for(bottom)?;
        let tops = self.quiet_tops.iter().map(|quiet| quiet.iter().zip(&any).map(|(a, b)| a ^ b).collect::<BitRow>());
        tops.min_by_key(|top| (bits::count(top), reading_order(top)))
    }

    /// The log2 of the number of bottom rows that solvable boards can leave.
    pub fn rank(&self) -> usize {
        self.system.pivots.len()
    }

    /// Every lit bottom row that a solvable board can leave, with its top row.
    pub fn table(&self) -> Vec<(BitRow, BitRow)> {
        let basis: Vec<BitRow> = self.system.pivots.iter().map(|pivot| pivot.1.clone()).collect();
        let bottoms = span(self.system.size.cols, &basis).into_iter().sorted_by_key(|bottom| reading_order(bottom));
        bottoms.skip(1).filter_map(|bottom| self.top_for(&bottom).map(|top| (bottom, top))).collect()
    }

    /// The pivot columns, each with the top row to click if that column is lit in the bottom row.
    pub fn rule(&self) -> impl Iterator<Item = (usize, BitRow)> + '_ {
        self.system.pivots.iter().filter_map(|(col, bottom, _)| Some((*col, self.top_for(bottom)?)))
    }

    pub fn chase(&self, board: &Board) -> Chase {
        let (first_presses, bottom) = chase_down(board, &bits::zeros(board.size().cols));
        let second_presses = self.top_for(&bottom).map(|top| self.system.pattern(&top));
        Chase { first_presses, bottom, second_presses }
    }
}

/// A key that sorts rows as their strings of 0s and 1s sort.
fn reading_order(row: &[u64]) -> Vec<u64> {
    row.iter().map(|word| word.reverse_bits()).collect()
}

/// Every sum of some of the rows.
fn span(width: usize, basis: &[BitRow]) -> Vec<BitRow> {
    basis.iter().fold(vec![bits::zeros(width)], |mut sums, row| {
        sums.extend_from_within(..);
        let half = sums.len() / 2;
        sums[half..].iter_mut().for_each(|sum| bits::add(sum, row));
        sums
    })
}

/// How chasing compares with the minimum, over every solvable board of one size.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Waste {
    pub boards: u64,
    /// Chasing twice takes more clicks than the minimum.
    pub twice_wasteful: u64,
    /// Starting from the table's top row and chasing once takes more than the minimum.
    pub once_wasteful: u64,
    /// Chasing once takes more than chasing twice, or leaves a light on.
    pub once_worse: u64,
}

/// Plays both ways on every solvable board. `table` gives top rows by bottom rows, in place of our own lookup.
pub(crate) fn waste(size: Size, table: Option<&BTreeMap<BitRow, BitRow>>) -> Result<Waste> {
    let puzzle = Puzzle::plain(size);
    let numbering = Numbering::of_all_cells(&puzzle)?;
    limit!(size.cols <= MAX_LISTED_NULLITY, "the tally of wasted clicks is limited to {MAX_LISTED_NULLITY} columns");
    let lookup = Lookup::new(size)?;
    let Size { rows, cols } = size;
    let quiet: Vec<u32> = lookup.quiet_tops.iter().map(|top| numbering.number(&lookup.system.pattern(top))).collect();
    // For each bottom row, the top row that is advised, and the presses that do clear it.
    let tops = |bottom: u64| {
        let own = lookup.top_for(&[bottom]);
        let advised = table.map_or(own.as_ref(), |table| table.get(&vec![bottom])).map_or(0, |top| top[0] as u32);
        (advised, own.map_or(0, |top| numbering.number(&lookup.system.pattern(&top))))
    };
    let tops: Vec<_> = (0..1 << cols).map(tops).collect();
    let full: u32 = (1 << cols) - 1;
    let chase = |board: u32, top: u32| {
        let (mut presses, mut above, mut next) = (0, 0, top);
        for shift in (0..rows).map(|row| row * cols) {
            presses |= next << shift;
            (above, next) = (next, (board >> shift ^ above ^ next ^ next << 1 ^ next >> 1) & full);
        }
        (presses, next)
    };
    let clicks = |(presses, left_on): (u32, u32)| if left_on == 0 { presses.count_ones() } else { u32::MAX };
    let mut waste = Waste::default();
    for board in solvable_by_algebra(&numbering)? {
        let (first, bottom) = chase(board, 0);
        let (advised, second) = tops[bottom as usize];
        let twice = clicks(chase(bottom << ((rows - 1) * cols), advised)).saturating_add(first.count_ones());
        let once = clicks(chase(board, advised));
        let fewest = quiet.iter().map(|pattern| (first ^ second ^ pattern).count_ones()).min().unwrap_or(once);
        waste.boards += 1;
        waste.twice_wasteful += u64::from(twice > fewest);
        waste.once_wasteful += u64::from(once > fewest);
        waste.once_worse += u64::from(once > twice || once == u32::MAX);
    }
    Ok(waste)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Stop;
    use crate::lights_out::{Answer, solve};

    #[test]
    fn the_tally_of_waste_matches_chasing_each_board() {
        for size in [Size { rows: 2, cols: 5 }, Size { rows: 3, cols: 3 }, Size { rows: 3, cols: 2 }] {
            let lookup = Lookup::new(size).unwrap();
            let mut expected = Waste::default();
            let puzzle = Puzzle::plain(size);
            let numbering = Numbering::of_all_cells(&puzzle).unwrap();
            for board in solvable_by_algebra(&numbering).unwrap().map(|number| numbering.board(number)) {
                let Chase { first_presses: mut both, second_presses, .. } = lookup.chase(&board);
                let twice = both.count() + second_presses.as_ref().unwrap().count();
                both ^= &second_presses.unwrap();
                assert_eq!(board.after(&both).count(), 0, "{board}");
                let Answer::Solvable(best) = solve(&board, &Stop::never()) else { panic!("{board}") };
                expected.boards += 1;
                expected.twice_wasteful += u64::from(twice > best.clicks());
                expected.once_wasteful += u64::from(both.count() > best.clicks());
            }
            assert_eq!(waste(size, None).unwrap(), expected, "{size}");
        }
    }
}
