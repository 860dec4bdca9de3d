//! Fibonacci polynomials over GF(2), in linear time: F_2k = t F_k^2 and F_(2k+1) = F_k^2 + F_(k+1)^2.

use crate::lights_out::gf2::poly::Poly;
use num_bigint::BigUint;
use std::array;

/// The argument t at which the polynomials are evaluated, and how a value is written as `N` polynomials. Values are
/// added part by part, and a constant has only the first part.
pub(super) struct Ring<const N: usize> {
    squared: fn(&[Poly; N]) -> [Poly; N],
    pub times_argument: fn([Poly; N]) -> [Poly; N],
}

/// Polynomials in x, with the argument x.
pub(super) const AT_X: Ring<1> = Ring { squared: |[a]| [a.squared()], times_argument: |[a]| [a.times_x()] };

/// Polynomials in x, with the argument x + 1.
pub(super) const AT_X_PLUS_ONE: Ring<1> = Ring { times_argument: |[a]| [a.clone().times_x() + &a], ..AT_X };

/// A(y) + x B(y) with y = x^2 + x, and the argument x. The two parts are in y, so `times_x` multiplies one by y.
pub(super) const OVER_Y: Ring<2> = Ring {
    squared: |[a, b]| {
        let odd = b.squared();
        [odd.clone().times_x() + &a.squared(), odd]
    },
    times_argument: |[a, b]| {
        let odd = a + &b;
        [b.times_x(), odd]
    },
};

fn plus<const N: usize>(mut sum: [Poly; N], term: &[Poly; N]) -> [Poly; N] {
    array::from_fn(|part| std::mem::take(&mut sum[part]) + &term[part])
}

impl<const N: usize> Ring<N> {
    /// F_k and F_(k+1).
    pub fn pair(&self, k: usize) -> ([Poly; N], [Poly; N]) {
        self.reduced_pair((0..usize::BITS - k.leading_zeros()).rev().map(|bit| k >> bit & 1 == 1), |part| part)
    }

    /// F_k and F_(k+1) from the bits of k, highest first, with `reduce` applied to every part after each doubling.
    fn reduced_pair(&self, bits: impl Iterator<Item = bool>, reduce: impl Fn(Poly) -> Poly) -> ([Poly; N], [Poly; N]) {
        let zero = array::from_fn(|_| Poly::default());
        let one = array::from_fn(|part| if part == 0 { Poly::one() } else { Poly::default() });
        bits.fold((zero, one), |(low, high), is_odd| {
            let (low, high) = ((self.squared)(&low), (self.squared)(&high));
            if is_odd {
                (plus(low, &high).map(&reduce), (self.times_argument)(high).map(&reduce))
            } else {
                let odd = plus(high, &low);
                ((self.times_argument)(low).map(&reduce), odd.map(&reduce))
            }
        })
    }

    /// The square root of F_a, for odd a.
    pub fn root(&self, a: usize) -> [Poly; N] {
        let (low, high) = self.pair(a / 2);
        plus(high, &low)
    }

    /// The square root of F_a, reduced to short polynomials that have the same GCDs with `modulus` as the full ones. x
    /// must not divide `modulus`.
    ///
    /// Montgomery's reduction adds the multiple of the modulus that clears the low words, and drops them. That divides
    /// both of a pair by the same power of x, which the doubling carries along and the GCD does not see.
    pub fn root_modulo(&self, a: &BigUint, modulus: &Poly) -> [Poly; N] {
        let words = modulus.words().len() + 1;
        // Each Newton step doubles the number of low bits in which inverse times modulus equals 1.
        let refine = |inverse: Poly, _| (&inverse.squared().low_words(words) * modulus).low_words(words);
        let inverse = (0..=(64 * words).ilog2()).fold(Poly::one(), refine);
        let reduce = |value: Poly| {
            let multiple = &(&value.low_words(words) * &inverse).low_words(words) * modulus;
            (value + &multiple).over_x_to(64 * words)
        };
        let (low, high) = self.reduced_pair((1..a.bits()).rev().map(|bit| a.bit(bit)), reduce);
        plus(high, &low)
    }
}
