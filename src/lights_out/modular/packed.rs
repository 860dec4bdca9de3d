//! Digits modulo the number of states, packed into the *lanes* of a word and added all at once.

use crate::lights_out::gf2::bits::SetBits;

/// Digits, from the lowest lane of the first word. Those past its end are 0.
pub(crate) type Vector = Vec<u64>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Modulus {
    pub states: u8,
    /// The log2 of the bits of a lane. With over two states, a lane can hold the sum of two digits.
    log_width: usize,
    /// The highest bit of every lane.
    tops: u64,
    /// The number of states in every lane.
    moduli: u64,
}

impl Modulus {
    pub fn new(states: u8) -> Self {
        let log_width = match states {
            2 => 0,
            ..=8 => 2,
            _ => 3,
        };
        let ones = u64::MAX / ((1 << (1 << log_width)) - 1);
        Self { states, log_width, tops: ones << ((1 << log_width) - 1), moduli: ones.wrapping_mul(states.into()) }
    }

    pub fn lanes(self) -> usize {
        64 >> self.log_width
    }

    #[inline]
    pub fn digit(self, word: u64, lane: usize) -> u8 {
        (word >> (lane << self.log_width) & ((1 << (1 << self.log_width)) - 1)) as u8
    }

    /// A word with one digit.
    #[inline]
    pub fn in_lane(self, digit: u8, lane: usize) -> u64 {
        u64::from(digit) << (lane << self.log_width)
    }

    /// Subtracts the modulus from each lane that has reached it. Adding `tops - moduli` sets the top bit of just those.
    #[inline(always)]
    fn reduced(self, word: u64) -> u64 {
        let over = (word + (self.tops - self.moduli)) & self.tops;
        word - ((over | (over - (over >> ((1 << self.log_width) - 1)))) & self.moduli)
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        if self.states == 2 { a ^ b } else { self.reduced(a + b) }
    }

    #[inline]
    pub fn negated(self, word: u64) -> u64 {
        if self.states == 2 { word } else { self.reduced(self.moduli - word) }
    }

    #[inline]
    pub fn times(self, word: u64, factor: u8) -> u64 {
        (0..factor).fold(0, |sum, _| self.plus(sum, word))
    }

    /// The least factor that takes `digit` to `goal`, if any does.
    pub fn factor_to(self, digit: u8, goal: u8) -> Option<u8> {
        (0..self.states).find(|factor| factor * digit % self.states == goal)
    }

    /// The greatest divisor of the modulus that divides a digit. It is 1 where the digit has an inverse.
    pub fn divisor(self, digit: u8) -> u8 {
        num_integer::gcd(digit, self.states)
    }

    /// The word and the lane of an index.
    #[inline]
    pub fn place(self, index: usize) -> (usize, usize) {
        (index >> (6 - self.log_width), index & (self.lanes() - 1))
    }

    #[inline]
    pub fn get(self, vector: &[u64], index: usize) -> u8 {
        let (word, lane) = self.place(index);
        vector.get(word).map_or(0, |&word| self.digit(word, lane))
    }

    #[inline]
    pub fn add_digit(self, vector: &mut Vector, index: usize, digit: u8) {
        let (word, lane) = self.place(index);
        vector.resize(vector.len().max(word + 1), 0);
        vector[word] = self.plus(vector[word], self.in_lane(digit, lane));
    }

    #[inline]
    pub fn add(self, sum: &mut Vector, term: &[u64]) {
        self.add_from(0, sum, term);
    }

    /// Adds a term whose first `word` words are 0.
    #[inline]
    pub fn add_from(self, word: usize, sum: &mut Vector, term: &[u64]) {
        if sum.len() < term.len() {
            sum.resize(term.len(), 0);
        }
        let pairs = sum.iter_mut().zip(term).skip(word);
        if self.states == 2 {
            pairs.for_each(|(a, b)| *a ^= b);
        } else {
            pairs.for_each(|(a, b)| *a = self.reduced(*a + b));
        }
    }

    pub fn scaled(self, vector: &[u64], factor: u8) -> Vector {
        vector.iter().map(|&word| self.times(word, factor)).collect()
    }

    /// The vector times 0, 1, 2 and so on, which makes each step of an elimination one addition.
    pub fn multiples(self, vector: &[u64]) -> Vec<Vector> {
        let mut multiples = vec![Vector::new(), vector.to_vec()];
        while multiples.len() < self.states.into() {
            multiples.extend_from_within(multiples.len() - 1..);
            self.add(multiples.last_mut().expect("one was pushed"), vector);
        }
        multiples
    }

    /// The lowest bit of each lane that is not 0. Adding all the bits below a lane's top carries from just those.
    #[inline]
    fn nonzero_lanes(self, word: u64) -> u64 {
        if self.states == 2 { word } else { ((word + !self.tops) & self.tops) >> ((1 << self.log_width) - 1) }
    }

    /// How many digits are not 0.
    pub fn count_nonzero(self, vector: &[u64]) -> usize {
        vector.iter().map(|&word| self.nonzero_lanes(word).count_ones() as usize).sum()
    }

    /// The digits other than 0, with their indices.
    pub fn entries(self, vector: &[u64]) -> impl DoubleEndedIterator<Item = (usize, u8)> + '_ {
        vector.iter().enumerate().flat_map(move |(index, &word)| {
            let lanes = SetBits(self.nonzero_lanes(word)).map(move |bit| bit >> self.log_width);
            lanes.map(move |lane| (index * self.lanes() + lane, self.digit(word, lane)))
        })
    }

    pub fn vector_of(self, entries: impl IntoIterator<Item = (usize, u8)>) -> Vector {
        let mut vector = Vector::new();
        entries.into_iter().for_each(|(index, digit)| self.add_digit(&mut vector, index, digit));
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lane_adds_negates_and_multiplies_as_a_digit_does() {
        for states in 2..=10 {
            let modulus = Modulus::new(states);
            let digits: Vec<[u8; 2]> = (0..200).map(|index| [index % states, index / states % states]).collect();
            let pack = |digit: &dyn Fn(u8, u8) -> u8| {
                modulus.vector_of(digits.iter().map(|&[a, b]| digit(a, b) % states).enumerate())
            };
            let mut sum = pack(&|a, _| a);
            let b = pack(&|_, b| b);
            modulus.add(&mut sum, &b);
            assert_eq!(sum, pack(&|a, b| a + b), "{states}");
            let nonzero = Vec::from_iter(digits.iter().map(|&[_, b]| b).enumerate().filter(|&(_, b)| b > 0));
            assert!(modulus.entries(&b).rev().eq(nonzero.iter().copied().rev()), "{states}");
            assert_eq!((modulus.count_nonzero(&b), Vec::from_iter(modulus.entries(&b))), (nonzero.len(), nonzero));
            assert_eq!(Vec::from_iter(b.iter().map(|&word| modulus.negated(word))), pack(&|_, b| states - b));
            for (factor, multiple) in (0..).zip(modulus.multiples(&b)).skip(1) {
                assert_eq!([&multiple, &modulus.scaled(&b, factor)], [&pack(&|_, b| factor * b); 2], "{states}");
            }
        }
    }
}
