//! The kinds of experiment. Each is one file and one entry in [`KINDS`].

mod all_on;
mod boards;
mod census;
mod claims;
mod clicks;
mod deep;
mod levels;
mod optimum;
mod rank;
mod singular;
mod worst;

use super::experiment::Experiment;
use crate::error::Result;
use crate::input::fields::Fields;
use std::path::Path;
use std::time::Duration;

type Built = Result<Box<dyn Experiment>>;

pub(super) struct Kind {
    pub name: &'static str,
    /// The spec keys of this kind, beside those that every kind has.
    pub keys: &'static [&'static str],
    pub default_time_limit: Option<Duration>,
    /// Reads the keys. Paths among them start from the directory given.
    pub build: fn(&mut Fields, &Path) -> Built,
}

pub(super) const KINDS: [&Kind; 9] = [
    &rank::KIND,
    &singular::KIND,
    &all_on::KIND,
    &worst::KIND,
    &clicks::KIND,
    &optimum::KIND,
    &census::KIND,
    &deep::KIND,
    &claims::KIND,
];
