//! Numbers of quiet patterns, which are products of the primes in the number of states.

use num_bigint::BigUint;
use std::fmt::{self, Display};

/// A longer number is written as its powers, as its decimal digits would take longer to find than the rank.
const MOST_BITS_SPELT: f64 = 100_000.0;

/// Each prime that divides a number of states, with its highest power that does.
pub(crate) fn prime_powers(states: u8) -> impl Iterator<Item = (u8, u8)> {
    let highest = move |prime: u8| (prime, num_integer::gcd(u32::from(prime).pow(3), states.into()) as u8);
    [2, 3, 5, 7].into_iter().filter(move |&prime| states.is_multiple_of(prime)).map(highest)
}

/// Primes with their exponents.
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

    /// One over the count: `1/3^2` where there is one prime, and otherwise `1/108`.
    pub fn reciprocal(&self) -> String {
        match self.0[..] {
            [_] => format!("1/{}", self.powers()),
            _ if self.bits() > MOST_BITS_SPELT => format!("1/({})", self.powers()),
            _ => format!("1/{self}"),
        }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bits() > MOST_BITS_SPELT {
            return f.write_str(&self.powers());
        }
        self.0.iter().map(|&(prime, exponent)| BigUint::from(prime).pow(exponent as u32)).product::<BigUint>().fmt(f)
    }
}
