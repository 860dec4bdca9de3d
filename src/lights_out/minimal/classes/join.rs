//! The linear algebra of adding the view of one more class to a choice whose views in some classes are settled.
//!
//! A choice is changed to have the new view by adding a *lift*, which is 0 in the settled classes. Where the new class
//! shares dimensions with those, only some of its views are possible: the ones whose *syndrome* is that of the choice.

use super::class::Class;
use crate::lights_out::gf2::span::{LinearMap, Span, subset_sum, subset_sums};

/// If up to this many dimensions are left open, trying all their values is quicker than adding another class.
const MOST_OPEN: usize = 3;

pub(super) struct Join {
    /// The classes that are neither settled nor the new one.
    pub others: Vec<usize>,
    /// The number of bits in a syndrome.
    pub shared: usize,
    /// If the new class is the last to be added: the choices that are 0 in it and in the settled ones, with their keys.
    pub open: Option<Vec<(u128, Keys)>>,
    lift: LinearMap,
    view_keys: LinearMap,
    choice_keys: LinearMap,
}

/// The keys of a choice, plus those of a view, are the keys of the choice that they make together.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// The low bits of the views in the first two of the other classes.
    pub probes: [u32; 2],
    pub syndrome: u64,
}

impl Keys {
    #[inline]
    fn of(bits: u128) -> Self {
        Self { probes: [bits as u32, (bits >> 32) as u32], syndrome: (bits >> 64) as u64 }
    }
}

impl Join {
    /// `settled` has a bit for each class.
    pub fn new(classes: &[Class], settled: usize, new: usize, dimension: usize) -> Self {
        let (settled, mut others): (Vec<_>, Vec<_>) = (0..classes.len()).partition(|class| settled >> class & 1 == 1);
        others.retain(|&class| class != new);
        let mut span = Span::default();
        settled.iter().flat_map(|&class| &classes[class].span.basis).for_each(|&column| _ = span.insert(column));
        let place_in_basis = |&column: &u128| {
            let place = span.basis.len();
            span.insert(column);
            (span.basis.len() > place).then_some(place)
        };
        let places = Vec::from_iter(classes[new].span.basis.iter().map(place_in_basis));
        let seen = span.basis.len();
        let duals = span.duals(dimension);
        let lifts = Vec::from_iter(places.iter().map(|place| place.map_or(0, |place| duals[place])));
        let shared_bits = Vec::from_iter((0..places.len()).filter(|&bit| places[bit].is_none()));

        let probes = |choice: u128| -> u128 {
            let views = others.iter().zip([0, 32]);
            views.map(|(&class, place)| u128::from(classes[class].view(choice) as u32) << place).sum()
        };
        // A lift has the view's own bits, except perhaps at the shared ones. The difference there is the syndrome.
        let view_keys = Vec::from_iter(lifts.iter().enumerate().map(|(bit, &lift)| {
            let difference = 1 << bit ^ classes[new].view(lift);
            let syndrome = shared_bits.iter().rev().fold(0, |bits, &shared| bits << 1 | difference >> shared & 1);
            u128::from(syndrome) << 64 | probes(lift)
        }));
        let choice_keys = Vec::from_iter(
            (0..dimension).map(|bit| probes(1 << bit) ^ subset_sum(&view_keys, classes[new].view(1 << bit).into())),
        );
        let with_keys = |choice| (choice, Keys::of(probes(choice)));
        let open = (dimension - seen <= MOST_OPEN).then(|| subset_sums(&duals[seen..]).into_iter().map(with_keys));
        Self {
            open: open.map(Iterator::collect),
            others,
            shared: shared_bits.len(),
            lift: LinearMap::new(&lifts),
            view_keys: LinearMap::new(&view_keys),
            choice_keys: LinearMap::new(&choice_keys),
        }
    }

    /// What to add to a choice, to change its view in the new class by this much. The syndrome of that must be 0.
    #[inline]
    pub fn lift(&self, difference: u64) -> u128 {
        self.lift.of(difference.into())
    }

    #[inline]
    pub fn keys_of_view(&self, view: u64) -> Keys {
        Keys::of(self.view_keys.of(view.into()))
    }

    #[inline]
    pub fn keys_of_choice(&self, choice: u128) -> Keys {
        Keys::of(self.choice_keys.of(choice))
    }
}
