//! Picks the way to minimise one component, and shares the time between the exact search and the bounds.

use super::bounds::{Bounds, packing};
use super::bracket::Bracket;
use super::classes::{ClassCells, ClassSearch, Symmetry};
use super::coset::Coset;
use super::model::Model;
use super::way::Way;
use crate::core::{Job, Stop, Tally};

/// Without a time limit, an exact search is attempted if its forecast is at most this many microseconds, which is about
/// an hour on one thread.
pub(crate) const REACH: f64 = 4e9;
/// The microseconds that the bounds get if no exact search is attempted and there is no time limit. It is also the
/// most that they get before an exact search that should finish.
pub(crate) const BRIEF_EFFORT: f64 = 1e6;
/// The bounds come first, for this share of the forecast of the exact search. They may make it needless.
const BOUNDS_SHARE: f64 = 1.0 / 32.0;
/// Pruning and threads may beat a forecast, and a resumed search has less to do. So a search counts as likely to
/// finish, or as worth a try, if its forecast is up to this many times the time that is left.
const LIKELY_TO_FINISH: f64 = 8.0;
const WORTH_A_TRY: f64 = 64.0;

pub(super) struct Component {
    /// The number of each of its regions in the whole coset.
    pub regions: Vec<u32>,
    pub coset: Coset,
    pub bracket: Bracket,
    pub classes: Vec<ClassCells>,
    pub class_search: Option<ClassSearch>,
    symmetries: Vec<Symmetry>,
    pub checks: Option<Model>,
    pub patterns: Option<Model>,
    way: Way,
}

impl Component {
    pub fn new(regions: Vec<u32>, coset: Coset) -> Self {
        let bracket = Bracket { lower: coset.least_clicks(), ..Bracket::of(&coset, Vec::new()) };
        let (classes, class_search, symmetries, checks, patterns) = Default::default();
        Self { regions, coset, bracket, classes, class_search, symmetries, checks, patterns, way: Way::Enumeration }
    }

    pub fn use_classes(&mut self, classes: Vec<ClassCells>) {
        self.class_search = ClassSearch::new(&self.coset, &classes);
        self.classes = classes;
    }

    /// They must be a group.
    pub fn use_symmetries(&mut self, symmetries: Vec<Symmetry>) {
        self.class_search.iter_mut().for_each(|search| search.use_symmetries(&symmetries));
        self.symmetries = symmetries;
    }

    /// Looks for a small width, and takes the first bound from the checks.
    pub fn use_models(&mut self, checks: Option<Model>, stop: &Stop) {
        self.patterns = Model::by_patterns(&self.coset, stop);
        self.way = Way::cheapest(&self.coset, checks.as_ref(), self.patterns.as_ref(), self.cost(), stop);
        self.bracket.absorb(Bracket::above(checks.as_ref().map_or(0, packing::lower_bound)));
        self.checks = checks;
    }

    /// The search by classes, if it is the cheapest.
    pub fn chosen_classes(&self) -> Option<&ClassSearch> {
        self.class_search.as_ref().filter(|search| search.cost() < self.way.cost(&self.coset))
    }

    /// About how many microseconds the cheapest exact search takes.
    pub fn cost(&self) -> f64 {
        self.chosen_classes().map_or_else(|| self.way.cost(&self.coset), ClassSearch::cost)
    }

    pub fn bounds(&self) -> Bounds<'_> {
        let Self { coset, classes, symmetries, checks, patterns, .. } = self;
        Bounds { coset, classes, symmetries, checks: checks.as_ref(), patterns: patterns.as_ref() }
    }

    /// Narrows the bracket until it is closed or the job stops. Without a time limit, it gives up after a brief effort
    /// if no exact search is in reach.
    pub fn narrow(&mut self, job: &mut Job) {
        let mut bracket = std::mem::take(&mut self.bracket);
        self.narrow_bracket(&mut bracket, job);
        if self.coset.keeps_parity() {
            bracket.round_to_parity();
        }
        self.bracket = bracket;
    }

    fn narrow_bracket(&self, bracket: &mut Bracket, job: &mut Job) {
        let Self { coset, way, .. } = self;
        let bounds = self.bounds();
        let stop = job.stop;
        let time_left = || stop.time_left().map(|left| left.as_secs_f64() * 1e6);
        let within = |factor: f64| time_left().map_or(REACH, |left| factor * left);
        let until_the_end = time_left().map_or(BRIEF_EFFORT, |_| f64::INFINITY);
        let by_classes = self.chosen_classes();

        if self.cost() <= within(LIKELY_TO_FINISH) {
            // This is not saved, so that shards can share the exact search without waiting for each other.
            bounds.narrow(bracket, (BOUNDS_SHARE * self.cost()).min(BRIEF_EFFORT), &mut Job::new(stop, &mut ()));
            if !bracket.is_closed()
                && by_classes.is_some_and(|search| search.narrow(coset, bracket, f64::INFINITY, job).is_err())
            {
                return;
            }
            if !bracket.is_closed() && way.cost(coset) <= within(WORTH_A_TRY) {
                return bracket.absorb(way.minimise(coset, job));
            }
            return bounds.narrow(bracket, until_the_end, job);
        }

        // The rounds raise the lower bound long before they finish, so only their lists must be affordable.
        let affordable = time_left().map_or(BRIEF_EFFORT, |left| WORTH_A_TRY * left);
        let by_classes = by_classes.filter(|search| search.listing_cost() <= affordable);
        let tries_way = by_classes.is_none() && way.cost(coset) <= affordable;
        if by_classes.is_some() || tries_way {
            job.within("", &stop.or_after_share(0.5), |job| bounds.narrow(bracket, until_the_end, job));
        }
        if let Some(search) = by_classes.filter(|_| !bracket.is_closed())
            && search.narrow(coset, bracket, until_the_end, job).is_err()
        {
            return;
        }
        if tries_way && !bracket.is_closed() {
            bracket.absorb(job.within("", stop, |job| way.minimise(coset, job)));
        }
        if time_left().is_some() || by_classes.is_none() {
            bounds.narrow(bracket, until_the_end, job);
        }
    }
}
