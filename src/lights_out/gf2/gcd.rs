//! Polynomial GCDs, by the division steps of Bernstein and Yang (2019).
//!
//! A step clears the lowest bit of g with f, which is odd, divides g by x, and keeps as f whichever
//! has the lower nominal degree. That leaves the GCD alone. The next n steps depend only on the
//! lowest n bits, so they are found on a few words and applied to the rest as one 2 x 2 matrix.

use super::clmul::WordMatrix;
use super::poly::Poly;
use super::{bits, clmul};
use std::hint::select_unpredictable;

/// Two batches of this many steps nearly always multiply to a matrix of one-word entries.
const BATCH_STEPS: usize = 60;
/// From this many words, halving the problem beats applying one word matrix after another.
const HALVING_WORDS: usize = 1500;
/// The halving stops at this many words.
const LEAF_WORDS: usize = 96;

type PolyMatrix = [[Poly; 2]; 2];
/// Two polynomials, interleaved word by word.
type Interleaved = Vec<[u64; 2]>;

/// The degree of gcd(f, g). They must not both be zero.
pub(crate) fn degree(f: &Poly, g: &Poly) -> usize {
    let zeros = [f, g].into_iter().filter_map(|poly| bits::first_one(poly.words())).min();
    zeros.unwrap_or(0) + odd_part(f, g).degree().unwrap_or(0)
}

/// gcd(f, g), without its factors x.
pub(crate) fn odd_part(f: &Poly, g: &Poly) -> Poly {
    odd_part_with(f, g, HALVING_WORDS, LEAF_WORDS)
}

fn odd_part_with(f: &Poly, g: &Poly, halving_words: usize, leaf_words: usize) -> Poly {
    let mut pair = [f, g].map(|poly| poly.over_x_to(bits::first_one(poly.words()).unwrap_or(0)));
    if pair[0].degree().is_none() {
        pair.reverse();
    }
    let mut delta = pair[0].degree().unwrap_or(0) as i64 - pair[1].degree().unwrap_or(0) as i64;
    loop {
        let words = pair[0].words().len().max(pair[1].words().len());
        if words < halving_words || pair[1].degree().is_none() {
            break;
        }
        pair = advanced(&jump(words, &mut delta, &pair, leaf_words), &pair, words);
    }
    let mut column = interleave(&pair);
    while column.iter().any(|words| words[1] != 0) {
        let (matrix, steps) = next_steps(&mut delta, &column, usize::MAX);
        apply(&matrix, &mut column, steps);
    }
    let [common, _] = separate(&column);
    common
}

/// The matrix of the next 64 * `words` steps.
fn jump(words: usize, delta: &mut i64, pair: &[Poly; 2], leaf_words: usize) -> PolyMatrix {
    let pair = pair.each_ref().map(|poly| poly.low_words(words));
    if words > leaf_words {
        let first = jump(words / 2, delta, &pair, leaf_words);
        let second = jump(words - words / 2, delta, &advanced(&first, &pair, words / 2), leaf_words);
        return second.map(|[a, b]| [0, 1].map(|col| &a * &first[0][col] + &(&b * &first[1][col])));
    }
    let mut column = interleave(&pair);
    let mut product: [Interleaved; 2] = [vec![[1, 0]], vec![[0, 1]]];
    let mut left = 64 * words;
    while left > 0 {
        let (matrix, steps) = next_steps(delta, &column, left);
        apply(&matrix, &mut column, steps);
        product.iter_mut().for_each(|column| apply(&matrix, column, 0));
        left -= steps;
        column.truncate(left.div_ceil(64));
    }
    let [[u, q], [v, r]] = product.each_ref().map(|column| separate(column));
    [[u, v], [q, r]]
}

/// The pair after the 64 * `words` steps of `matrix`.
fn advanced(matrix: &PolyMatrix, [f, g]: &[Poly; 2], words: usize) -> [Poly; 2] {
    matrix.each_ref().map(|[a, b]| (a * f + &(b * g)).over_x_to(64 * words))
}

fn apply(matrix: &WordMatrix, column: &mut Interleaved, shift: usize) {
    column.push([0; 2]);
    clmul::transform(matrix, column, shift);
    while column.last() == Some(&[0; 2]) {
        column.pop();
    }
}

/// The matrix of up to `most` steps, and how many it takes.
fn next_steps(delta: &mut i64, column: &[[u64; 2]], most: usize) -> (WordMatrix, usize) {
    let word = |index: usize| column.get(index).copied().unwrap_or_default();
    let first_steps = most.min(BATCH_STEPS);
    let first = batch(delta, word(0), first_steps);
    let mut lowest = [word(0), word(1), [0; 2]];
    clmul::transform(&first, &mut lowest, first_steps);

    let mut later_delta = *delta;
    let second_steps = (most - first_steps).min(BATCH_STEPS);
    let second = batch(&mut later_delta, lowest[0], second_steps);
    let mut both = [[first[0][0], first[1][0]], [0; 2], [first[0][1], first[1][1]], [0; 2]];
    clmul::transform(&second, &mut both, 0);
    let [[u, q], [0, 0], [v, r], [0, 0]] = both else { return (first, first_steps) };
    *delta = later_delta;
    ([[u, v], [q, r]], first_steps + second_steps)
}

/// Takes `left` steps on the lowest words, skipping each run of zeros in g at once.
#[inline]
fn batch(delta: &mut i64, [mut f, mut g]: [u64; 2], mut left: usize) -> WordMatrix {
    let (mut u, mut v, mut q, mut r) = (1u64, 0, 0, 1);
    let mut excess = *delta;
    loop {
        let zeros = g.trailing_zeros() as usize;
        if zeros >= left {
            *delta = excess + left as i64;
            return [[u << left, v << left], [q, r]];
        }
        (g, u, v, left) = (g >> zeros, u << zeros, v << zeros, left - zeros);
        excess += zeros as i64;
        let swap = excess > 0;
        (f, g) = (select_unpredictable(swap, g, f), g ^ f);
        (u, q) = (select_unpredictable(swap, q, u), q ^ u);
        (v, r) = (select_unpredictable(swap, r, v), r ^ v);
        excess = -excess.abs();
    }
}

fn interleave(pair: &[Poly; 2]) -> Interleaved {
    let words = pair[0].words().len().max(pair[1].words().len());
    (0..words).map(|index| pair.each_ref().map(|poly| poly.words().get(index).copied().unwrap_or(0))).collect()
}

fn separate(column: &[[u64; 2]]) -> [Poly; 2] {
    [0, 1].map(|side| Poly::new(column.iter().map(|words| words[side]).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    fn euclid(mut f: Poly, mut g: Poly) -> Poly {
        while let Some(g_degree) = g.degree() {
            while let Some(lead) = f.degree().and_then(|f_degree| f_degree.checked_sub(g_degree)) {
                let aligned = (0..lead % 64).fold(g.clone(), |poly, _| poly.times_x());
                f = f + &Poly::new([&vec![0; lead / 64], aligned.words()].concat());
            }
            (f, g) = (g, f);
        }
        f
    }

    #[test]
    fn both_methods_agree_with_euclid_on_dense_sparse_and_lopsided_pairs() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        for case in 0..300 {
            let mut poly = |most: usize| {
                let length = random.random_range(1..=most);
                let mut word = || match case % 3 {
                    0 => u64::from(random.random_bool(0.3)) << random.random_range(0..64),
                    _ => random.random(),
                };
                Poly::new((1..length).map(|_| word()).chain([1]).collect())
            };
            let most = if case % 50 == 1 { 150 } else { 12 };
            let common = poly(most / 2);
            let f = &poly(most) * &common;
            let g = &poly(if case % 5 == 0 { 1 } else { most }) * &common;
            let expected = euclid(f.clone(), g.clone());
            assert!(expected.degree() >= common.degree(), "case {case}: a product lost its factor");
            assert_eq!([degree(&f, &g), degree(&g, &f)], [expected.degree().unwrap(); 2], "case {case}");
            let odd = expected.over_x_to(bits::first_one(expected.words()).unwrap());
            assert_eq!([odd_part(&f, &g), odd_part_with(&f, &g, 3, 2)], [odd.clone(), odd], "case {case}");
        }
    }
}
