//! The roots that R_b(x) shares with R_b(x+1), from GCDs whose degree is near the square root of b.
//!
//! A root of R_b is x = a + 1/a with a^b = 1, and the Dickson polynomial D_s = x F_s takes it to
//! a^s + 1/a^s. Call s a *multiplier* if it is 2^i or -2^i modulo b. Then D_s(x) = x^(2^i). If x + 1
//! is a root too, then D_s(x+1) = (x+1)^(2^i) = x^(2^i) + 1. So every shared root satisfies
//!
//! ```text
//! D_s(x) + D_s(x+1) + 1 = 0,
//! ```
//!
//! which for odd s > 1 has degree s - 1, however large b is. The roots that two such equations have
//! in common are the *suspects*. They are few, and R_b is worked out only modulo their polynomial.
//! No shared root is lost and every suspect is tested, so the count is exact.
//!
//! Take b = 23, for the 22 x 22 board. 2^8 = 3 modulo 23, and D_3 = x^3 + x, so the equation is
//! x^2 + x + 1 = 0. Its two roots are those of R_5 and not of R_23. So the board has nullity 0.
//!
//! All these polynomials are written as A(y) + x B(y) with y = x^2 + x, which halves their degree.
//! Putting x + 1 for x adds B(y). So the shared roots are two for each root of gcd(A, B).

use super::fibonacci::OVER_Y;
use super::numbers::odd_part;
use crate::lights_out::gf2::gcd;
use crate::lights_out::gf2::poly::Poly;
use itertools::Itertools;

/// For a smaller b, the full GCD is quicker.
const SUSPECTS_FROM: usize = 8000;

pub(super) fn shared_roots(b: usize) -> usize {
    // A multiplier near b would save nothing.
    match (b >= SUSPECTS_FROM).then(|| least_multipliers(b)).flatten().filter(|least| least[1] < b / 4) {
        Some(multipliers) => among_suspects(b, multipliers),
        None => by_full_gcd(b),
    }
}

fn by_full_gcd(b: usize) -> usize {
    let [even, odd] = OVER_Y.root(b);
    2 * gcd::degree(&even, &odd)
}

fn among_suspects(b: usize, multipliers: [usize; 2]) -> usize {
    let [first, second] = multipliers.map(|s| {
        let [_, odd] = (OVER_Y.times_argument)(OVER_Y.pair(s).0);
        odd + &Poly::one()
    });
    // y = 0 is no suspect, as x = 0 is no root of R_b.
    let suspects = gcd::odd_part(&first, &second);
    let [even, odd] = OVER_Y.root_modulo(&b.into(), &suspects);
    2 * gcd::degree(&gcd::odd_part(&suspects, &even), &odd)
}

/// The two least odd multipliers above 1 that a short walk meets, if it meets two.
///
/// If s is a multiplier, so is b - s, and so is that without its factors 2. A walk of n steps meets some near b / n,
/// so about the square root of b steps balance the walk against the GCD.
fn least_multipliers(b: usize) -> Option<[usize; 2]> {
    let walk = std::iter::successors(Some(1), |s| Some(odd_part(b - s)));
    walk.skip(1).take_while(|&s| s != 1).take(3 * b.isqrt()).k_smallest(2).collect_array()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};
    use rayon::prelude::*;

    #[test]
    fn the_suspects_hold_every_shared_root() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
        // Small orders of 2 give both the singular sizes and the largest multipliers.
        let singular = [5, 17, 31, 33, 63, 127, 171, 257, 511, 683, 2047, 2731, 2979, 3277, 8191, 28_197];
        let multiples = singular.into_iter().flat_map(|b| (1..12).step_by(2).map(move |factor| b * factor));
        let sampled: Vec<usize> = (0..40).map(|_| random.random_range(4000..100_000) * 2 + 1).collect();
        let mut tested = 0;
        for b in (3..4000).step_by(2).chain(multiples).chain(sampled) {
            let expected = by_full_gcd(b);
            assert_eq!(shared_roots(b), expected, "{b}");
            if let Some(multipliers) = least_multipliers(b) {
                assert_eq!(among_suspects(b, multipliers), expected, "{b} by {multipliers:?}");
                tested += usize::from(expected > 0);
            }
        }
        assert!(tested > 500, "only {tested} singular sizes had multipliers");
    }

    #[test]
    #[ignore = "takes a few core-minutes"]
    fn every_square_to_200_000_and_a_sample_to_ten_million_agree_with_the_full_gcd() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        // A random size is seldom singular, so half are multiples of one that is.
        let factors = [1, 5, 1, 31, 1, 683, 1, 8191, 1, 174_763].into_iter().cycle().take(200);
        let odd_multiple = |factor: usize| {
            let most: usize = 400_000 << random.random_range(0..=5);
            ((random.random_range(200_001..most.min(10_000_000)) / factor) | 1) * factor
        };
        let sizes: Vec<usize> = factors.map(odd_multiple).chain((1..=200_001).step_by(2)).collect();
        sizes.into_par_iter().with_max_len(1).for_each(|b| assert_eq!(shared_roots(b), by_full_gcd(b), "{b}"));
    }
}
