//! Fibonacci polynomials over GF(2), in linear time: F_2k = t F_k^2 and F_(2k+1) = F_k^2 + F_(k+1)^2.

use crate::lights_out::gf2::poly::Poly;
use num_bigint::BigUint;

/// Where the polynomials are evaluated, and how the values are written.
pub(super) trait Ring: Clone {
    fn constant(value: Poly) -> Self;
    fn plus(self, term: &Self) -> Self;
    fn squared(&self) -> Self;
    fn times_argument(self) -> Self;
    fn map(self, change: impl Fn(Poly) -> Poly) -> Self;
}

/// Polynomials in x, with the argument x, or x + 1 if `SHIFTED`.
#[derive(Clone)]
pub(super) struct At<const SHIFTED: bool>(pub Poly);
pub(super) type AtX = At<false>;
pub(super) type AtXPlusOne = At<true>;

impl<const SHIFTED: bool> Ring for At<SHIFTED> {
    fn constant(value: Poly) -> Self {
        Self(value)
    }

    fn plus(self, term: &Self) -> Self {
        Self(self.0 + &term.0)
    }

    fn squared(&self) -> Self {
        Self(self.0.squared())
    }

    fn times_argument(self) -> Self {
        Self(if SHIFTED { self.0.clone().times_x() + &self.0 } else { self.0.times_x() })
    }

    fn map(self, change: impl Fn(Poly) -> Poly) -> Self {
        Self(change(self.0))
    }
}

/// A(y) + x B(y) with y = x^2 + x, and the argument x. The two `Poly`s are in y.
#[derive(Clone)]
pub(super) struct OverY(pub Poly, pub Poly);

impl Ring for OverY {
    fn constant(value: Poly) -> Self {
        Self(value, Poly::default())
    }

    fn plus(self, term: &Self) -> Self {
        Self(self.0 + &term.0, self.1 + &term.1)
    }

    fn squared(&self) -> Self {
        let odd = self.1.squared();
        Self(odd.clone().times_x() + &self.0.squared(), odd)
    }

    fn times_argument(self) -> Self {
        let odd = self.0 + &self.1;
        Self(self.1.times_x(), odd)
    }

    fn map(self, change: impl Fn(Poly) -> Poly) -> Self {
        Self(change(self.0), change(self.1))
    }
}

/// F_k and F_(k+1).
pub(super) fn pair<R: Ring>(k: usize) -> (R, R) {
    reduced_pair((0..usize::BITS - k.leading_zeros()).rev().map(|bit| k >> bit & 1 == 1), |value| value)
}

/// F_k and F_(k+1) from the bits of k, highest first, with `reduce` applied after each doubling.
fn reduced_pair<R: Ring>(bits: impl Iterator<Item = bool>, reduce: impl Fn(R) -> R) -> (R, R) {
    bits.fold((R::constant(Poly::default()), R::constant(Poly::one())), |(low, high), is_odd| {
        let (low, high) = (low.squared(), high.squared());
        if is_odd {
            (reduce(low.plus(&high)), reduce(high.times_argument()))
        } else {
            let odd = high.plus(&low);
            (reduce(low.times_argument()), reduce(odd))
        }
    })
}

/// The square root of F_a, for odd a.
pub(super) fn root<R: Ring>(a: usize) -> R {
    let (low, high) = pair::<R>(a / 2);
    high.plus(&low)
}

/// The square root of F_a, reduced to short polynomials that have the same GCDs with `modulus` as the full ones. x must
/// not divide `modulus`.
///
/// Montgomery's reduction adds the multiple of the modulus that clears the low words, and drops them. That divides
/// both of a pair by the same power of x, which the doubling carries along and the GCD does not see.
pub(super) fn root_modulo<R: Ring>(a: &BigUint, modulus: &Poly) -> R {
    let words = modulus.words().len() + 1;
    // Each Newton step doubles the number of low bits in which inverse times modulus equals 1.
    let refine = |inverse: Poly, _| (&inverse.squared().low_words(words) * modulus).low_words(words);
    let inverse = (0..=(64 * words).ilog2()).fold(Poly::one(), refine);
    let reduce = |value: Poly| {
        let multiple = &(&value.low_words(words) * &inverse).low_words(words) * modulus;
        (value + &multiple).over_x_to(64 * words)
    };
    let (low, high) = reduced_pair((1..a.bits()).rev().map(|bit| a.bit(bit)), |value: R| value.map(reduce));
    high.plus(&low)
}
