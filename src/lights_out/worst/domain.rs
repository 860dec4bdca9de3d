//! The values that a balance may still take.

/// The values low, low + step, ..., high. Steps are powers of two.
#[derive(Debug, Clone, Copy)]
pub(super) struct Domain {
    pub low: i32,
    pub high: i32,
    pub step: i32,
}

impl Domain {
    /// A single value is on every lattice, so it takes a step larger than any range.
    const SINGLE_STEP: i32 = 1 << 28;

    pub fn single(value: i32) -> Self {
        Self { low: value, high: value, step: Self::SINGLE_STEP }
    }

    pub fn within(self, least: i32, most: i32) -> Option<Self> {
        let round_up = |gap: i32| (gap.max(0) + self.step - 1) & -self.step;
        let low = self.low + round_up(least - self.low);
        let high = self.high - round_up(self.high - most);
        (low <= high).then(|| if low == high { Self::single(low) } else { Self { low, high, ..self } })
    }

    /// A domain that contains every sum of a value from each, and perhaps more.
    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high, step: self.step.min(other.step) }
    }

    /// The differences a - b, with a from this domain and b from `other`, for which a + b = `sum`.
    pub fn minus_given(self, other: Self, sum: i32) -> Option<Self> {
        let mirrored = Self { low: sum - other.high, high: sum - other.low, ..other };
        let (coarse, fine) = if self.step >= other.step { (self, mirrored) } else { (mirrored, self) };
        let first = coarse.within(fine.low, fine.high).filter(|first| (first.low - fine.low) & (fine.step - 1) == 0)?;
        let step = (2 * first.step).min(Self::SINGLE_STEP);
        Some(Self { low: 2 * first.low - sum, high: 2 * first.high - sum, step })
    }
}
