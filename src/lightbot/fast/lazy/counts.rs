//! The counts that a repeat may still have.
//!
//! A repeat is written without a count. Say that the body of `n(F)` walks three tiles to a wall. After rounds 2 and 3
//! the search branches: the count is just that, or it is larger. Round 4 ends as round 3 did, so the counts from 4 to
//! 99 all do the same, and they stay together. If the repeat runs again from a state that tells them apart, they are
//! split further. What stays together is always an arithmetic progression.
//!
//! Repeats that are directly nested, as in `3(4(F))`, do what one repeat would with the product of their counts. So the
//! search writes them as one, which has several *layers* and may have any count up to the largest product. Only after
//! a win does it ask which of those counts are products.

use num_integer::Integer;

/// No run has nearly as many rounds, and sums of such counts cannot overflow.
pub(super) const ENDLESS: u64 = 1 << 60;

/// The counts `first`, `first + step` and so on, up to `last`. There is at least one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub first: u64,
    step: u64,
    pub last: u64,
}

impl Counts {
    pub fn between(first: u64, last: u64) -> Self {
        Self { first: first.min(ENDLESS), step: 1, last: last.min(ENDLESS) }
    }

    pub fn only_first(self) -> Self {
        Self { last: self.first, ..self }
    }

    pub fn without_first(self) -> Option<Self> {
        Some(Self { first: self.first + self.step, ..self }).filter(|rest| rest.first <= rest.last)
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(self), |counts| counts.without_first()).map(|counts| counts.first)
    }

    pub fn how_many(self) -> u64 {
        (self.last - self.first) / self.step + 1
    }

    pub fn are_consecutive(self) -> bool {
        self.step == 1
    }

    pub fn contains(self, count: u64) -> bool {
        (self.first..=self.last).contains(&count) && (count - self.first).is_multiple_of(self.step)
    }

    /// Whether they are all equal modulo a period.
    pub fn stay_together(self, period: u64) -> bool {
        period == 1 || self.without_first().is_none() || self.step.is_multiple_of(period)
    }

    /// Splits them into those that are equal modulo a period.
    pub fn by_remainder(self, period: u64) -> impl Iterator<Item = Self> {
        let step = (self.step / self.step.gcd(&period)).saturating_mul(period).min(self.last + 1);
        self.iter().take_while(move |first| first - self.first < step).map(move |first| Self { first, step, ..self })
    }
}

#[test]
fn a_split_keeps_each_count_once_and_with_those_of_its_remainder() {
    for (first, step, period) in itertools::iproduct!([2, 7, 98], 1..=12, [1, 2, 3, 8, 30, 97]) {
        let counts = Counts { first, step, last: 99 };
        let classes = Vec::from_iter(counts.by_remainder(period).map(|class| Vec::from_iter(class.iter())));
        let mut expected: Vec<Vec<u64>> = Vec::new();
        for count in counts.iter() {
            match expected.iter_mut().find(|class| class[0] % period == count % period) {
                Some(class) => class.push(count),
                None => expected.push(vec![count]),
            }
        }
        assert_eq!(classes, expected);
        assert_eq!(counts.stay_together(period), classes.len() == 1);
        assert!((0..120).filter(|&count| counts.contains(count)).eq(counts.iter()));
        assert_eq!(counts.how_many(), counts.iter().count() as u64);
    }
}
