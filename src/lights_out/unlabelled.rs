//! The numbers of unlabelled graphs, which tell whether a program that lists them has listed all.
//!
//! By Burnside's lemma, the number is the mean, over the permutations of the vertices, of the number of graphs that
//! each one fixes. That is 2 to the number of its orbits on pairs. On 3 vertices the identity has 3 orbits, each of the
//! three swaps has 2, and each of the two rotations has 1. So there are (8 + 3 * 4 + 2 * 2) / 6 = 4 graphs.

use itertools::Itertools;

/// The number of unlabelled graphs, for up to 14 vertices.
pub(crate) fn all(vertices: usize) -> u128 {
    let permutations: u128 = (1..=vertices as u128).product();
    fixed_graphs(vertices, &mut Vec::new(), permutations) / permutations
}

/// The number of fixed graphs, summed over the permutations whose longest cycles have these lengths, with `left`
/// vertices in the others. `permutations` is n! over the symmetries of the cycles so far.
fn fixed_graphs(left: usize, cycles: &mut Vec<usize>, permutations: u128) -> u128 {
    if left == 0 {
        let orbits_within: usize = cycles.iter().map(|length| length / 2).sum();
        let orbits_between: usize = cycles.iter().tuple_combinations().map(|(&a, &b)| num_integer::gcd(a, b)).sum();
        return permutations << (orbits_within + orbits_between);
    }
    let mut sum = 0;
    for length in 1..=left.min(cycles.last().copied().unwrap_or(left)) {
        cycles.push(length);
        let symmetries = length * cycles.iter().filter(|&&other| other == length).count();
        sum += fixed_graphs(left - length, cycles, permutations / symmetries as u128);
        cycles.pop();
    }
    sum
}

/// Every graph is a multiset of connected ones. So the connected graphs are those that are no union of smaller ones.
pub(crate) fn connected(vertices: usize) -> u128 {
    // For each number of vertices, how many graphs there are whose components are all smaller than `size`.
    let mut made = vec![0; vertices + 1];
    made[0] = 1;
    for size in 1..vertices {
        let components = all(size) - made[size];
        let without = made.clone();
        let mut multisets = 1;
        for count in 1..=vertices / size {
            multisets = multisets * (components + count as u128 - 1) / count as u128;
            (count * size..=vertices).for_each(|total| made[total] += multisets * without[total - count * size]);
        }
    }
    all(vertices) - made[vertices]
}

#[cfg(test)]
mod tests {
    /// The published terms are those of OEIS A000088 and A001349.
    #[test]
    fn the_counts_are_the_published_ones() {
        let sizes = [1, 2, 3, 4, 5, 8, 10, 12];
        assert_eq!(sizes.map(super::all), [1, 2, 4, 11, 34, 12_346, 12_005_168, 165_091_172_592]);
        assert_eq!(sizes.map(super::connected), [1, 1, 2, 6, 21, 11_117, 11_716_571, 164_059_830_476]);
    }
}
