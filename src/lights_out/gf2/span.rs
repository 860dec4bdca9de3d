//! Linear algebra on vectors of up to 128 bits.

/// The span of some vectors. Its basis is those of them that were independent of the earlier ones.
#[derive(Clone, Default)]
pub(crate) struct Span {
    pub basis: Vec<u128>,
    /// Rows with their coordinates. Each row is zero at the pivots, the lowest set bits, of the earlier ones.
    echelon: Vec<(u128, u128)>,
}

impl Span {
    /// Adds a vector to the basis if it is independent, and returns its coordinates.
    pub fn insert(&mut self, vector: u128) -> u128 {
        let (rest, coordinates) = self.reduce(vector);
        if rest == 0 {
            return coordinates;
        }
        let own = 1 << self.basis.len();
        self.basis.push(vector);
        self.echelon.push((rest, coordinates ^ own));
        own
    }

    pub fn contains(&self, vector: u128) -> bool {
        self.coordinates(vector).is_some()
    }

    /// The coordinates of a vector, if it lies in the span.
    pub fn coordinates(&self, vector: u128) -> Option<u128> {
        let (rest, coordinates) = self.reduce(vector);
        (rest == 0).then_some(coordinates)
    }

    /// The remainder of a vector modulo the span, and the coordinates of the part that was subtracted.
    fn reduce(&self, vector: u128) -> (u128, u128) {
        let (mut rest, mut coordinates) = (vector, 0);
        for &(row, made_of) in &self.echelon {
            if rest & row & row.wrapping_neg() != 0 {
                (rest, coordinates) = (rest ^ row, coordinates ^ made_of);
            }
        }
        (rest, coordinates)
    }

    /// Completes the basis to `dimension` bits and returns the dual basis, whose vector i has odd overlap with basis
    /// vector i and with no other.
    pub fn duals(mut self, dimension: usize) -> Vec<u128> {
        let units: Vec<u128> = (0..dimension).map(|bit| self.insert(1 << bit)).collect();
        (0..dimension).map(|index| overlaps(&units, 1 << index)).collect()
    }
}

/// A bit for each of the vectors, set where it has odd overlap with `other`.
pub(crate) fn overlaps(vectors: &[u128], other: u128) -> u128 {
    vectors.iter().rev().fold(0, |bits, vector| bits << 1 | u128::from((vector & other).count_ones() % 2))
}

/// The sum of the vectors that the bits of `subset` name.
pub(crate) fn subset_sum(vectors: &[u128], subset: u128) -> u128 {
    vectors.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1).fold(0, |sum, (_, vector)| sum ^ vector)
}

/// The sum of each subset of the vectors, at the index whose bits name that subset.
pub(crate) fn subset_sums(vectors: &[u128]) -> Vec<u128> {
    let mut sums = vec![0; 1 << vectors.len()];
    for (index, vector) in vectors.iter().enumerate() {
        let (without, with) = sums.split_at_mut(1 << index);
        with.iter_mut().zip(without).for_each(|(sum, rest)| *sum = *rest ^ vector);
    }
    sums
}

/// A linear map, tabulated for each byte of its argument.
pub(crate) struct LinearMap(Vec<Vec<u128>>);

impl LinearMap {
    /// The map with these images of the unit vectors.
    pub fn new(images: &[u128]) -> Self {
        Self(images.chunks(8).map(subset_sums).collect())
    }

    /// The map that takes a vector of `dimension` bits to its [`overlaps`] with these.
    pub fn of_overlaps(vectors: &[u128], dimension: usize) -> Self {
        Self::new(&Vec::from_iter((0..dimension).map(|bit| overlaps(vectors, 1 << bit))))
    }

    #[inline]
    pub fn of(&self, vector: u128) -> u128 {
        self.0.iter().zip(vector.to_le_bytes()).fold(0, |sum, (sums, byte)| sum ^ sums[usize::from(byte)])
    }
}
