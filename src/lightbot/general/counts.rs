//! The counts that a repeat may still have.
//!
//! A repeat is written without a count. Say that the body of `n(F)` walks three tiles to a wall. After rounds 2 and 3
//! the search branches: the count is just that, or it is larger. Round 4 ends as round 3 did, so the counts from 4 to
//! 99 all do the same, and they stay together. If the repeat runs again from a state that tells them apart, they are
//! split further. What stays together is always an arithmetic progression.

use num_integer::Integer;

/// The counts `first`, `first + step` and so on, up to `last`. There is at least one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub first: u16,
    step: u16,
    last: u16,
}

impl Counts {
    pub fn between(first: u16, last: u16) -> Self {
        Self { first, step: 1, last }
    }

    pub fn only_first(self) -> Self {
        Self { last: self.first, ..self }
    }

    pub fn without_first(self) -> Option<Self> {
        Some(Self { first: self.first + self.step, ..self }).filter(|rest| rest.first <= rest.last)
    }

    pub fn iter(self) -> impl Iterator<Item = u16> + Clone {
        (self.first..=self.last).step_by(self.step.into())
    }

    /// Whether they are all equal modulo a period.
    pub fn stay_together(self, period: u16) -> bool {
        period == 1 || self.without_first().is_none() || self.step.is_multiple_of(period)
    }

    /// Splits them into those that are equal modulo a period.
    pub fn by_remainder(self, period: u16) -> impl Iterator<Item = Self> {
        let step = u32::from(self.step).lcm(&period.into()).min(u32::from(self.last) + 1) as u16;
        self.iter().take_while(move |first| first - self.first < step).map(move |first| Self { first, step, ..self })
    }
}

#[test]
fn a_split_keeps_each_count_once_and_with_those_of_its_remainder() {
    for (first, step, period) in itertools::iproduct!([2, 7, 98], 1..=12, [1, 2, 3, 8, 30, 97]) {
        let counts = Counts { first, step, last: 99 };
        let classes = Vec::from_iter(counts.by_remainder(period).map(|class| Vec::from_iter(class.iter())));
        let mut expected: Vec<Vec<u16>> = Vec::new();
        for count in counts.iter() {
            match expected.iter_mut().find(|class| class[0] % period == count % period) {
                Some(class) => class.push(count),
                None => expected.push(vec![count]),
            }
        }
        assert_eq!(classes, expected);
        assert_eq!(counts.stay_together(period), classes.len() == 1);
    }
}
