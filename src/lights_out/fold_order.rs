//! Chooses a basis in which the columns merge quickly as their bits are dropped one by one.
//!
//! Any basis gives the same answers. A good one leaves fewer distinct columns at each depth, which
//! means less work and tighter bounds.

/// Choosing each direction sorts the columns, which would take seconds with more of them.
const MAX_COLUMNS: usize = 1 << 17;

#[derive(Debug)]
pub(crate) struct FoldOrder {
    /// Each direction is zero at the leading bits of the earlier ones.
    directions: Vec<u64>,
}

impl FoldOrder {
    /// Greedily drops the direction that merges the most columns, judged on about `pairs` pairs.
    /// The columns must span `dimension` bits. With no pairs, the basis is kept as it is.
    pub fn new(columns: &[u64], dimension: usize, pairs: usize) -> Self {
        if pairs == 0 || columns.len() > MAX_COLUMNS {
            return Self { directions: (0..dimension).map(|bit| 1 << bit).collect() };
        }
        let mut counters = Vec::new();
        Self::by(columns, dimension, |columns| {
            let mut distinct = columns.to_vec();
            distinct.sort_unstable();
            distinct.dedup();
            commonest_difference(&distinct, pairs, &mut counters)
        })
    }

    /// Drops whichever direction `choose` names, given what is left of each column. It must lie in their span.
    pub fn by(columns: &[u64], dimension: usize, mut choose: impl FnMut(&[u64]) -> u64) -> Self {
        let mut columns = columns.to_vec();
        let mut next_direction = || {
            let direction = choose(&columns);
            columns.iter_mut().for_each(|column| *column = drop_direction(*column, direction).0);
            direction
        };
        Self { directions: (0..dimension).map(|_| next_direction()).collect() }
    }

    /// A column in the new basis. Bit 0 is dropped first.
    pub fn coordinates(&self, mut column: u64) -> u64 {
        self.directions.iter().enumerate().fold(0, |coordinates, (bit, &direction)| {
            let (rest, present) = drop_direction(column, direction);
            column = rest;
            coordinates | u64::from(present) << bit
        })
    }

    /// The choice of patterns that acts on columns as `choice` acts on their coordinates.
    pub fn original_choice(&self, choice: u64) -> u64 {
        self.directions.iter().enumerate().rev().fold(0, |original, (bit, direction)| {
            let wanted = (choice >> bit ^ u64::from((original & direction).count_ones())) & 1;
            original | wanted << direction.ilog2()
        })
    }
}

fn drop_direction(column: u64, direction: u64) -> (u64, bool) {
    let present = column >> direction.ilog2() & 1 == 1;
    (if present { column ^ direction } else { column }, present)
}

/// The most frequent sum of two columns in a sample of pairs. It counts by hash, as a collision costs only speed.
fn commonest_difference(columns: &[u64], pairs: usize, counters: &mut Vec<u16>) -> u64 {
    let anchors = (pairs / columns.len()).clamp(1, columns.len());
    let slots = (4 * anchors * columns.len()).next_power_of_two().min(1 << 22);
    counters.clear();
    counters.resize(slots, 0);
    let mut best = (0, 0);
    for &anchor in columns.iter().step_by(columns.len() / anchors) {
        for difference in columns.iter().map(|column| column ^ anchor).filter(|&difference| difference != 0) {
            let counter =
                &mut counters[(difference.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - slots.ilog2())) as usize];
            *counter = counter.saturating_add(1);
            if *counter > best.0 {
                best = (*counter, difference);
            }
        }
    }
    best.1
}
