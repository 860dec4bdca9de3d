//! Eliminates the leaves of a graph first. That fills in no entry, so a tree takes only linear time.
//!
//! The row and the column of a leaf v each have at most two entries: its diagonal entry d, and a 1 at its neighbour u.
//!
//! - If d has an inverse, v goes, and 1/d is taken off the diagonal entry of u.
//! - If d is 0, the two 1s are pivots that clear the row and the column of u, so both vertices go.
//! - A vertex that is left alone with the entry d multiplies the number of quiet patterns by gcd(d, states).
//!
//! Take the path a, b, c, d, e with two states, whose diagonal is all 1. The leaf a goes, which leaves b with 0. So b
//! and c go together. Then d goes, which leaves e alone with 0. So the path has two quiet patterns.

use super::packed::Modulus;
use crate::lights_out::Puzzle;

/// Returns what each vertex that was left alone multiplies the number of quiet patterns by, where that is above 1, and
/// the *core*: what is left of the graph, if anything.
pub(crate) fn strip(graph: &Puzzle, states: u8) -> (Vec<u8>, Option<Puzzle>) {
    let modulus = Modulus::new(states);
    let vertices = graph.size().cols;
    // Each neighbour once, with whether arcs lead both ways.
    let neighbours = |vertex: usize| {
        let mut ends = Vec::new();
        graph.for_each_changed(vertex, |other| ends.push(other));
        graph.for_each_changer(vertex, |other| ends.push(other));
        ends.retain(|&other| other != vertex);
        ends.sort_unstable();
        Vec::from_iter(ends.chunk_by(|a, b| a == b).map(|arcs| (arcs[0], arcs.len() == 2)))
    };
    // Sorting the neighbours of a dense graph takes long, and finds no leaf if each vertex changes two others.
    let changes_two_others = |vertex: usize| {
        let mut others = 0;
        graph.for_each_changed(vertex, |other| others += usize::from(other != vertex));
        others > 1
    };
    if (0..vertices).all(changes_two_others) {
        return (Vec::new(), Some(graph.clone()));
    }
    let mut degrees = Vec::from_iter((0..vertices).map(|vertex| neighbours(vertex).len()));
    let mut diagonal = vec![0; vertices];
    for (vertex, entry) in diagonal.iter_mut().enumerate() {
        graph.for_each_changed(vertex, |other| *entry += u8::from(other == vertex));
    }

    let mut is_left = vec![true; vertices];
    let mut multiples = Vec::new();
    let mut leaves = Vec::from_iter((0..vertices).filter(|&vertex| degrees[vertex] <= 1));
    while let Some(leaf) = leaves.pop() {
        if !is_left[leaf] {
            continue;
        }
        let neighbour = neighbours(leaf).into_iter().find(|&(other, _)| is_left[other]);
        let taken_along = match (neighbour, modulus.factor_to(diagonal[leaf], 1)) {
            (None, _) => {
                multiples.extend(Some(modulus.divisor(diagonal[leaf])).filter(|&count| count > 1));
                None
            }
            // With an arc one way only, the leaf's row or column is its diagonal entry alone, and changes no other.
            (Some((other, is_two_way)), Some(inverse)) => {
                diagonal[other] = (diagonal[other] + states - inverse * u8::from(is_two_way)) % states;
                None
            }
            (Some((other, true)), None) if diagonal[leaf] == 0 => Some(other),
            // Any other pivot would fill in entries, so the leaf stays in the core.
            (Some(_), None) => continue,
        };
        for gone in [leaf].into_iter().chain(taken_along) {
            is_left[gone] = false;
            for (other, _) in neighbours(gone) {
                degrees[other] -= 1;
                leaves.extend((degrees[other] <= 1 && is_left[other]).then_some(other));
            }
        }
    }

    let left = Vec::from_iter((0..vertices).filter(|&vertex| is_left[vertex]));
    let mut new_numbers = vec![None; vertices];
    left.iter().zip(0..).for_each(|(&vertex, number)| new_numbers[vertex] = Some(number));
    let changes = |(&vertex, number): (&usize, u32)| {
        let mut changed = vec![number; diagonal[vertex].into()];
        graph.for_each_changed(vertex, |other| changed.extend(new_numbers[other].filter(|_| other != vertex)));
        changed
    };
    let core = match left.len() {
        0 => None,
        all if all == vertices => Some(graph.clone()),
        _ => Some(Puzzle::wired(left.iter().zip(0..).map(changes).collect(), graph.rules())),
    };
    (multiples, core)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Stop;
    use crate::lights_out::modular::front::Elimination;
    use crate::lights_out::rank::count::Count;
    use crate::lights_out::rank::dense;
    use crate::lights_out::{Graph, Rules};
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_leaves_and_the_core_have_as_many_quiet_patterns_as_plain_elimination_finds() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(24);
        let mut taken_apart = 0;
        for case in 0..2100 {
            let states = [2, 3, 4, 5, 7, 8, 9][case % 7];
            let vertices = random.random_range(1..30);
            let mut arcs = Vec::new();
            for vertex in 1..vertices + case % 3 {
                let tail = vertex % vertices;
                let head = random.random_range(0..vertex.min(vertices));
                let both_ways = [(tail, head), (head, tail)];
                arcs.extend(both_ways.into_iter().filter(|_| case % 2 == 0 || random.random_bool(0.8)));
            }
            let rules = Rules { no_self: random.random_bool(0.3), states, ..Rules::default() };
            let puzzle = Puzzle::graph(&Graph::from_arcs(vertices, arcs).unwrap(), rules).unwrap();
            let (mut multiples, core) = strip(&puzzle, states);
            taken_apart += usize::from(core.is_none());
            if let Some(core) = core {
                multiples.extend(Elimination::new(&core, states, None, &Stop::never()).unwrap().multiples());
            }
            let expected = dense::quiet_patterns(&puzzle).unwrap();
            assert_eq!(Count::product(states, multiples.into_iter()), expected, "{case}");
        }
        assert!((500..2000).contains(&taken_apart), "{taken_apart}");
    }
}
