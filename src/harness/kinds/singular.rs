//! `lights-singular`: the nullity of every square, stored as the few sizes that add to it.

use super::boards::Grid;
use super::{Built, Kind};
use crate::error::Result;
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::input::fields::Fields;
use crate::lights_out::rank::gcd_cost;
use crate::lights_out::rank::singular::first_appearance;
use crate::table::{self, Schema};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use std::path::Path;

pub(super) const KIND: Kind = Kind { name: "lights-singular", keys: &["rows"], default_time_limit: None, build };

const MOST_SIDES: u64 = 1000;
/// In microseconds.
const UNIT_COST: u64 = 10_000_000;

struct Singular(Vec<RangeInclusive<usize>>);

fn build(fields: &mut Fields, _: &Path) -> Built {
    let (first, last) = Grid::read(fields)?.rows.into_inner();
    let from = |start: usize| {
        (start <= last)
            .then(|| start..=last.min(start + (UNIT_COST / gcd_cost(start)).clamp(2, MOST_SIDES) as usize - 1))
    };
    Ok(Box::new(Singular(std::iter::successors(from(first), |sides| from(sides.end() + 1)).collect())))
}

impl Experiment for Singular {
    fn schema(&self) -> &'static Schema {
        &table::SINGULAR
    }

    fn inputs(&self) -> Value {
        json!(self.0)
    }

    fn units(&self) -> Vec<Unit> {
        // Only even sides take a GCD.
        let unit = |sides: &RangeInclusive<usize>| Unit {
            label: format!("squares {} to {}", sides.start(), sides.end()),
            cost: 1 + sides.clone().count() as u64 * gcd_cost(*sides.end()) / 2,
        };
        self.0.iter().map(unit).collect()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        let found: Vec<_> = self.0[unit].clone().into_par_iter().filter_map(first_appearance).collect();
        found.iter().for_each(|first| {
            work.output.rows.push(&[&first.side, &first.nullity, &first.new_nullity, &first.primitive])
        });
        Ok(())
    }
}
