//! The little number theory that the rank tables need.

use itertools::Itertools;

pub(super) fn odd_part(number: usize) -> usize {
    number >> number.trailing_zeros()
}

/// The distinct primes that divide `number`, ascending.
pub(super) fn prime_factors(mut number: usize) -> Vec<usize> {
    let mut primes = Vec::new();
    let mut trial = 2;
    while trial * trial <= number {
        if number.is_multiple_of(trial) {
            primes.push(trial);
            while number.is_multiple_of(trial) {
                number /= trial;
            }
        }
        trial += 1 + trial % 2;
    }
    primes.extend((number > 1).then_some(number));
    primes
}

/// The divisors of an odd number, other than 1.
pub(super) fn divisors(odd: usize) -> Vec<usize> {
    let small = (1..=odd.isqrt()).step_by(2).filter(|&divisor| odd.is_multiple_of(divisor));
    small.flat_map(|divisor| [divisor, odd / divisor]).filter(|&divisor| divisor > 1).dedup().collect()
}

/// The least e with 2^e = 1 or -1 modulo an odd number above 1.
pub(super) fn field_degree(odd: usize) -> usize {
    let gives_plus_or_minus_one = |exponent: usize| {
        let square_and_double = |power: u64, bit| ((power * power) << (exponent >> bit & 1)) % odd as u64;
        let power = (0..=exponent.ilog2()).rev().fold(1, square_and_double);
        power == 1 || power == odd as u64 - 1
    };
    let mut degree = prime_factors(odd).iter().fold(odd, |totient, prime| totient / prime * (prime - 1));
    for prime in prime_factors(degree) {
        while degree.is_multiple_of(prime) && gives_plus_or_minus_one(degree / prime) {
            degree /= prime;
        }
    }
    degree
}
