//! What the kernel needs of a set of instructions.

use crate::lightbot::fast::bottom_up::sieve::batch::Lanes;

/// A byte for each state.
pub(super) type Column = [u8; 256];

/// Operations on a byte in each lane of a vector. A value of the type is proof that the processor has the instructions.
pub(super) trait Vectors: Copy {
    type Bytes: Copy;
    /// The lanes of a vector. A batch takes as many vectors as it needs.
    const WIDTH: usize;
    /// With more states, the lookups cost so much that the portable kernel is quicker, or a state fits no byte.
    const MOST_STATES: usize;

    fn detect() -> Option<Self>;

    /// Runs work in code that is compiled for the instructions. The work, and all that it calls, must be inlined.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn splat(self, byte: u8) -> Self::Bytes;
    /// Reads the first bytes of a slice.
    fn load(self, from: &[u8]) -> Self::Bytes;
    /// Writes the first bytes of a slice.
    fn store(self, bytes: Self::Bytes, to: &mut [u8]);

    /// Rewrites a column in the form that [`Self::look_up`] reads.
    #[inline(always)]
    fn prepare(self, _: &mut Column) {}

    /// The entry of a prepared column at each index. Every index must be under `length`, which is a power of two
    /// from 16 to [`Self::MOST_STATES`].
    fn look_up(self, column: &Column, length: usize, indices: Self::Bytes) -> Self::Bytes;

    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn min(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn wrapping_add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// Each byte divided by four.
    fn quarter(self, bytes: Self::Bytes) -> Self::Bytes;

    /// `then` in the lanes where `bytes` has the value, and `otherwise` in the others.
    fn select(self, bytes: Self::Bytes, value: u8, then: Self::Bytes, otherwise: Self::Bytes) -> Self::Bytes;
    fn equal(self, a: Self::Bytes, b: Self::Bytes) -> Lanes;
}
