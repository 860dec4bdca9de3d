//! Four classes, and how the views of any two of them fix a choice.

use super::class::Class;
use super::scorer::Scorer;
use crate::lights_out::gf2::span::{LinearMap, Span, overlaps, subset_sums};
use itertools::Itertools;

/// Each dimension that two classes leave undetermined, or that they share, doubles the work on their pairs.
const MOST_DOUBLINGS: usize = 8;

pub(super) struct Split<'a> {
    pub classes: &'a [Class; 4],
    pub scorers: [Scorer; 4],
    /// One for each ordered pair of classes.
    pub joins: Vec<Join>,
}

/// Takes a view of class `first` and one of class `second` to the choices that may have both.
///
/// Those are the sum of the two lifts, plus any one of `open`. Where the classes share dimensions, the two views may
/// contradict each other, and the choices then have another view of `second`.
pub(super) struct Join {
    pub first: usize,
    pub second: usize,
    pub others: [usize; 2],
    pub lifts: [Lift; 2],
    /// The choices whose view is 0 in both classes, each with its views in the other two.
    pub open: Vec<(u128, u128)>,
}

/// The linear maps from a view to its term in the choice, and to its term in the views of the other two classes, which
/// take 64 bits each.
pub(super) struct Lift {
    pub choice: LinearMap,
    pub other_views: LinearMap,
}

impl<'a> Split<'a> {
    /// None if some pair of classes would need too many doublings.
    pub fn new(classes: &'a [Class; 4], nullity: usize) -> Option<Self> {
        let joins = (0..4).permutations(2).map(|pair| Join::new(classes, pair[0], pair[1], nullity));
        Some(Self { joins: joins.collect::<Option<_>>()?, scorers: classes.each_ref().map(Scorer::new), classes })
    }
}

impl Join {
    fn new(classes: &[Class; 4], first: usize, second: usize, nullity: usize) -> Option<Self> {
        let mut span = Span::default();
        let mut place_in_basis = |&column: &u128| {
            let place = span.basis.len();
            span.insert(column);
            (span.basis.len() > place).then_some(place)
        };
        let places = [first, second].map(|class| Vec::from_iter(classes[class].basis.iter().map(&mut place_in_basis)));
        let seen = span.basis.len();
        let shared = places[1].iter().filter(|place| place.is_none()).count();
        if nullity - seen + shared > MOST_DOUBLINGS {
            return None;
        }
        let duals = span.duals(nullity);
        let others: [usize; 2] = (0..4).filter(|&class| class != first && class != second).collect_array()?;
        let other_views = |&choice: &u128| {
            overlaps(&classes[others[0]].basis, choice) | overlaps(&classes[others[1]].basis, choice) << 64
        };
        let lifts = places.map(|places| {
            let choices: Vec<u128> = places.iter().map(|place| place.map_or(0, |place| duals[place])).collect();
            let views: Vec<u128> = choices.iter().map(other_views).collect();
            Lift { choice: LinearMap::new(&choices), other_views: LinearMap::new(&views) }
        });
        let open = subset_sums(&duals[seen..]).iter().map(|choice| (*choice, other_views(choice))).collect();
        Some(Self { first, second, others, lifts, open })
    }
}
