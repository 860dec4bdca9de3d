//! The nullity of the toggle matrix, by polynomial GCDs.
//!
//! With the Fibonacci polynomials F over GF(2), the nullity of n x m is the degree of
//! gcd(F_(n+1)(x), F_(m+1)(x+1)) (Sutner). For odd a, F_a is the square of a squarefree R_a, and
//! F_(2^s a) = x^(2^s - 1) R_a^(2^(s+1)). So only the odd parts of n+1 and m+1 need a GCD.

pub(crate) mod dense;
mod fibonacci;
mod numbers;
pub(crate) mod singular;
pub(crate) mod table;

use super::gf2::gcd;
use super::size::Size;
use fibonacci::{AtX, AtXPlusOne, OverY, Ring};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

/// The number of independent quiet patterns. One board in 2^nullity is solvable.
///
/// ```
/// use lightlab::lights_out::nullity;
///
/// assert_eq!(nullity("5x5".parse()?), 2);
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn nullity(size: Size) -> usize {
    lift(size, shared_roots(odd_part(size.rows + 1), odd_part(size.cols + 1)))
}

/// The nullity on a torus. On a side of 1 or 2, a cell that is a neighbour twice is toggled twice.
pub fn torus_nullity(size: Size) -> usize {
    // The nullity of a Kronecker sum is the sum over all pairs of invariant factors.
    let (down, across) = (cycle_factors::<AtX>(size.rows), cycle_factors::<AtXPlusOne>(size.cols));
    let pairs = down.iter().flat_map(|f| across.iter().map(move |g| (f, g)));
    pairs.map(|((f, f_times), (g, g_times))| f_times * g_times * gcd::degree(&f.0, &g.0)).sum()
}

/// The invariant factors of the adjacency matrix of a cycle, each with its multiplicity.
fn cycle_factors<R: Ring>(length: usize) -> Vec<(R, usize)> {
    if length % 2 == 1 {
        let root = fibonacci::root::<R>(length);
        vec![(root.clone().times_argument(), 1), (root, 1)]
    } else {
        vec![(fibonacci::pair::<R>(length / 2).0.times_argument(), 2)]
    }
}

/// The nullity of each square board in a range of sides, with one GCD per odd part.
pub(crate) fn square_nullities(sides: RangeInclusive<usize>) -> Vec<usize> {
    let odd_parts: BTreeSet<usize> = sides.clone().map(|side| odd_part(side + 1)).collect();
    let odd_parts: Vec<usize> = odd_parts.into_iter().collect();
    // Large GCDs cost far more than small ones, so the threads share them out finely.
    let shared: HashMap<usize, usize> =
        odd_parts.par_iter().with_max_len(8).map(|&odd| (odd, shared_roots(odd, odd))).collect();
    sides.map(|side| lift(Size { rows: side, cols: side }, shared[&odd_part(side + 1)])).collect()
}

/// A rough estimate of the microseconds that the nullity of one square takes.
pub(crate) fn gcd_cost(side: usize) -> u64 {
    let side = side as u64;
    1 + side / 500 + (side * side / 20_000_000).min(side * side.isqrt() / 15_000)
}

fn odd_part(number: usize) -> usize {
    number >> number.trailing_zeros()
}

/// The degree of gcd(R_a(x), R_b(x+1)), for odd a and b.
fn shared_roots(a: usize, b: usize) -> usize {
    if a == b {
        // With y = x^2 + x and R(x) = A(y) + x B(y), R(x+1) is R(x) + B(y): half the degree will do.
        let OverY(even, odd) = fibonacci::root(a);
        2 * gcd::degree(&even, &odd)
    } else {
        gcd::degree(&fibonacci::root::<AtX>(a).0, &fibonacci::root::<AtXPlusOne>(b).0)
    }
}

/// The nullity of a board, from the [`shared_roots`] of the odd parts of its sides plus one.
#[inline]
fn lift(size: Size, shared: usize) -> usize {
    let (a, b) = (size.rows + 1, size.cols + 1);
    let (a_twos, b_twos) = (1usize << a.trailing_zeros(), 1usize << b.trailing_zeros());
    // The power of x in one polynomial meets the other's root 1, which it has when 3 divides its index.
    let at_zero = if b % 3 == 0 { (a_twos - 1).min(2 * b_twos) } else { 0 };
    let at_one = if a % 3 == 0 { (b_twos - 1).min(2 * a_twos) } else { 0 };
    2 * a_twos.min(b_twos) * shared + at_zero + at_one
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    #[test]
    fn gcds_agree_with_gaussian_elimination_on_grids_and_tori() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let larger: Vec<_> = (0..40).map(|_| (random.random_range(0..48), random.random_range(0..48))).collect();
        for (row, col) in (Size { rows: 20, cols: 20 }).places().chain(larger) {
            let size = Size { rows: row + 1, cols: col + 1 };
            assert_eq!(Ok(nullity(size)), dense::nullity(size, false), "{size}");
            assert_eq!(Ok(torus_nullity(size)), dense::nullity(size, true), "{size} torus");
        }
    }

    #[test]
    fn the_reductions_agree_with_sutners_formula() {
        let plain = |side: usize| {
            gcd::degree(&fibonacci::pair::<AtX>(side + 1).0.0, &fibonacci::pair::<AtXPlusOne>(side + 1).0.0)
        };
        assert_eq!(square_nullities(1..=1500), (1..=1500).map(plain).collect::<Vec<_>>());
        let halved_recursively = 4 * 131_071 - 1;
        assert_eq!(nullity(Size { rows: halved_recursively, cols: halved_recursively }), plain(halved_recursively));
    }

    #[test]
    fn the_table_agrees_with_one_gcd_per_board() {
        for (rows, cols) in [(1..=140, 1..=300), (2040..=2050, 680..=1030)] {
            let table = table::RankTable::new(cols.clone());
            for row in rows {
                let expected: Vec<_> = cols.clone().map(|col| nullity(Size { rows: row, cols: col })).collect();
                assert_eq!(table.row(row, cols.clone()), expected, "row {row}");
            }
        }
    }

    #[test]
    fn the_new_singular_sizes_give_back_every_nullity() {
        let found: Vec<_> = (1..=1200).filter_map(singular::first_appearance).collect();
        for (side, expected) in (1..=1200usize).zip(square_nullities(1..=1200)) {
            let (odd, twos) = (odd_part(side + 1), 1 << (side + 1).trailing_zeros());
            let inherited: usize =
                found.iter().filter(|first| odd % (first.side + 1) == 0).map(|first| first.new_nullity).sum();
            assert_eq!(twos * inherited + if odd % 3 == 0 { 2 * (twos - 1) } else { 0 }, expected, "side {side}");
        }
        let primitive: Vec<_> = found.iter().filter(|first| first.primitive).map(|first| first.side + 1).collect();
        assert_eq!(primitive, [5, 6, 17, 31, 33, 63, 127, 129, 171, 257, 511, 683]);
    }
}
