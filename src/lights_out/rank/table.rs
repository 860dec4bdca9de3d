//! Nullities of many rectangles with few GCDs.
//!
//! The *order* of a root is the least odd a with that root in R_a. A root x of order a generates a
//! field of degree `field_degree(a)`, and so does x + 1. So only orders of equal degree can share
//! roots, and a board's shared roots are a sum over such pairs among the divisors of its sides.

use super::numbers::{divisors, field_degree, odd_part};
use super::{lift, shared_roots};
use crate::core::lock;
use crate::lights_out::Size;
use itertools::Itertools;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;

pub(crate) struct RankTable {
    /// The orders that divide some column count plus one, by field degree.
    orders: HashMap<usize, Vec<usize>>,
    exact_pairs: Mutex<HashMap<(usize, usize), usize>>,
}

impl RankTable {
    pub fn new(cols: RangeInclusive<usize>) -> Self {
        let (first, last) = (cols.start() + 1, cols.end() + 1);
        let orders = (3..=last).step_by(2).filter(|&order| first.next_multiple_of(order) <= last);
        Self { orders: orders.into_group_map_by(|&order| field_degree(order)), exact_pairs: Mutex::default() }
    }

    /// The nullities of the boards with `rows` rows, for columns within the table's range.
    pub fn row(&self, rows: usize, cols: RangeInclusive<usize>) -> Vec<usize> {
        let (first, last) = (cols.start() + 1, cols.end() + 1);
        let mut shared = vec![0; last + 1 - first];
        for a in divisors(odd_part(rows + 1)) {
            for &b in self.orders.get(&field_degree(a)).into_iter().flatten() {
                let multiples = (first.next_multiple_of(b)..=last).step_by(b);
                let roots = if first.next_multiple_of(b) <= last { self.roots_of_exact_orders(a, b) } else { 0 };
                multiples.filter(|_| roots > 0).for_each(|multiple| shared[multiple - first] += roots);
            }
        }
        cols.zip(shared).map(|(cols, shared)| lift(Size { rows, cols }, shared)).collect()
    }

    /// How many x have order exactly `a` while x + 1 has order exactly `b`.
    fn roots_of_exact_orders(&self, a: usize, b: usize) -> usize {
        let key = (a.min(b), a.max(b));
        if let Some(&roots) = lock(&self.exact_pairs).get(&key) {
            return roots;
        }
        let mut roots = shared_roots(a, b);
        if roots > 0 {
            let with_degrees = |number| divisors(number).into_iter().map(|order| (order, field_degree(order)));
            let of_b = with_degrees(b).collect_vec();
            for (c, degree) in with_degrees(a) {
                let partners = of_b.iter().filter(|&&(d, its_degree)| its_degree == degree && (c, d) != (a, b));
                roots -= partners.map(|&(d, _)| self.roots_of_exact_orders(c, d)).sum::<usize>();
            }
        }
        lock(&self.exact_pairs).insert(key, roots);
        roots
    }
}
