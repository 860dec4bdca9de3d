//! What a search carries through the table.

/// The number of a state.
pub(in crate::lightbot) type State = u16;

/// A game in progress. `WORDS` must be at least the `words` of its table.
#[derive(Clone, Copy)]
pub(in crate::lightbot) struct Robot<const WORDS: usize> {
    pub state: State,
    /// How many lights are off.
    pub dark: u16,
    /// A bit for each light that is off, and then two for each lift that it carries.
    pub bits: [u64; WORDS],
    pub steps: u64,
    /// Those of the first 64 lights that no `X` has touched yet.
    pub untouched: u64,
}

impl<const WORDS: usize> Robot<WORDS> {
    /// Whether the game would continue in the same way from both, apart from the count of steps.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.state == other.state && self.bits == other.bits
    }

    /// The bit at this place and the next.
    #[inline]
    pub(super) fn two_bits(&self, place: u16) -> usize {
        (self.bits[usize::from(place) / 64 % WORDS] >> (place % 64) & 3) as usize
    }

    #[inline]
    pub(super) fn flip(&mut self, place: u16, mask: u64) {
        self.bits[usize::from(place) / 64 % WORDS] ^= mask << (place % 64);
    }
}
