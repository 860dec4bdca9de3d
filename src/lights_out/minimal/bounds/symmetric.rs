//! Looks for a good solution among those that some symmetries of the board keep. It proves nothing.
//!
//! These are far fewer than all the solutions, and their clicks vary more, as each press is made several times over.

use super::decoding::decode;
use crate::core::{Job, Stop, Tally};
use crate::lights_out::gf2::span::{Span, subset_sum};
use crate::lights_out::minimal::bracket::Bracket;
use crate::lights_out::minimal::classes::{ClassCells, ClassSearch, Symmetry};
use crate::lights_out::minimal::coset::Coset;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// The microseconds for one draw of symmetries, where the classes cannot search all that those keep.
const EFFORT_PER_DRAW: f64 = 10_000.0;

/// The best that about `effort` microseconds find, with one or two symmetries at a time.
pub(super) fn search(
    coset: &Coset,
    classes: &[ClassCells],
    symmetries: &[Symmetry],
    mut effort: f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Bracket {
    let mut best = Bracket::default();
    while effort > 0.0 && !stop.requested() {
        let count = random.random_range(1..=2);
        let mut spent = effort.min(EFFORT_PER_DRAW);
        if let Some((choice, basis)) = kept_choices(symmetries.choose_multiple(random, count), coset.generators.len()) {
            let mut shifts = coset.shifts_of_bits(choice);
            let kept =
                coset.around(&shifts, basis.into_iter().map(|choice| (coset.shifts_of_bits(choice), 2)).collect());
            let mut found = Bracket::of(&kept, Vec::new());
            found.absorb(decode(&kept, None, spent, random, stop));
            let search = ClassSearch::new(&kept, &Vec::from_iter(classes.iter().map(|class| class.shifted(&shifts))));
            if let Some(search) = search.filter(|search| search.cost() <= effort) {
                spent += search.cost();
                // Its lower bound holds only for the solutions that are kept, and is dropped.
                _ = search.narrow(&kept, &mut found, effort, &mut Job::new(stop, &mut ()));
            }
            coset.modulus.add(&mut shifts, &found.shifts);
            best.absorb(Bracket::of(coset, shifts));
        }
        effort -= spent;
    }
    best
}

/// A choice that is its own image under each of these symmetries, and a basis of what may be added to it.
fn kept_choices<'a>(symmetries: impl Iterator<Item = &'a Symmetry>, dimension: usize) -> Option<(u128, Vec<u128>)> {
    // Each bit gives an equation. `values` has the right sides of those that are in the basis of the span.
    let mut span = Span::default();
    let mut values = 0u128;
    for Symmetry { columns, offset, .. } in symmetries {
        for (bit, column) in columns.iter().enumerate() {
            let known = span.basis.len();
            let (coordinates, value) = (span.insert(column ^ 1 << bit), offset >> bit & 1);
            if span.basis.len() > known {
                values |= value << known;
            } else if u128::from((coordinates & values).count_ones() % 2) != value {
                return None;
            }
        }
    }
    let equations = span.basis.len();
    let mut duals = span.duals(dimension);
    Some((subset_sum(&duals, values), duals.split_off(equations)))
}
