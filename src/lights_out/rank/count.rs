//! Numbers of quiet patterns, which are products of the primes in the number of states.

use num_bigint::BigUint;
use std::fmt::{self, Display};

/// A longer number is written as a product of powers, as its decimal digits would take longer to find than the rank.
const MAX_DECIMAL_BITS: f64 = 100_000.0;

/// How many quiet patterns a puzzle has, and so how many of its boards are solvable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rank {
    pub(super) cells: u64,
    pub(super) nullity: usize,
    pub(crate) count: Count,
}

impl Rank {
    pub(crate) fn of_two_states(cells: u64, nullity: usize) -> Self {
        Self { cells, nullity, count: Count(vec![(2, nullity)]) }
    }

    /// The number of cells minus the nullity.
    pub fn rank(&self) -> u64 {
        self.cells - self.nullity as u64
    }

    /// The fewest quiet patterns that generate all the others. It is 0 exactly when every board is solvable. Where the
    /// number of states is not prime, it is the largest nullity modulo a prime factor, and does not fix the count.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// The number of quiet patterns, in decimal. Past 2^100000 it is in powers, as in `2^131072`.
    pub fn quiet_patterns(&self) -> String {
        self.count.to_string()
    }

    /// The fraction of boards that are solvable, as in `1/3^3`. With 6 or 10 states it is as in `1/108`.
    pub fn solvable_fraction(&self) -> String {
        match self.count.0[..] {
            [_] => format!("1/{}", self.count.powers()),
            _ if self.count.bits() > MAX_DECIMAL_BITS => format!("1/({})", self.count.powers()),
            _ => format!("1/{}", self.count),
        }
    }
}

/// Each prime that divides a number of states, with its highest power that does.
pub(super) fn prime_powers(states: u8) -> impl Iterator<Item = (u8, u8)> {
    let highest = move |prime: u8| (prime, num_integer::gcd(u32::from(prime).pow(3), states.into()) as u8);
    [2, 3, 5, 7].into_iter().filter(move |&prime| states.is_multiple_of(prime)).map(highest)
}

/// A number as its primes with their exponents.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Count(pub Vec<(u8, usize)>);

impl Count {
    /// The product of some divisors of `states`.
    pub fn product(states: u8, factors: impl Iterator<Item = u8> + Clone) -> Self {
        let exponent = |(prime, power): (u8, u8)| {
            (prime, factors.clone().map(|factor| num_integer::gcd(factor, power).ilog(prime) as usize).sum())
        };
        Self(prime_powers(states).map(exponent).collect())
    }

    pub fn bits(&self) -> f64 {
        self.0.iter().map(|&(prime, exponent)| f64::from(prime).log2() * exponent as f64).sum()
    }

    pub fn powers(&self) -> String {
        self.0.iter().map(|(prime, exponent)| format!("{prime}^{exponent}")).collect::<Vec<_>>().join("*")
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bits() > MAX_DECIMAL_BITS {
            return f.write_str(&self.powers());
        }
        self.0.iter().map(|&(prime, exponent)| BigUint::from(prime).pow(exponent as u32)).product::<BigUint>().fmt(f)
    }
}
