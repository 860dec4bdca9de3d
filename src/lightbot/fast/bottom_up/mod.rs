//! The bottom-up method: it lists the procedures first, and main last. It serves programs without colours or repeats.
//!
//! The procedures are named by role. Up to three *inners* come first, and then *outer*. Each may call those before it,
//! and main may call them all. Only outer can be a loop.
//!
//! On most levels a *toggle*, the block `X`, never changes the robot's state. There the *words* of the procedures leave
//! the toggles out. The search keeps the few words that stand on every light, and only then places the toggles. Where
//! `X` does change the state, as on a lift or a teleport, it is written in the words like any other step.
//!
//! # An example
//!
//! Level 2-4 of Code Hour is a road in the shape of an S, with 12 lights. `11R1R2|FXFX|11L2` wins it with 14 blocks.
//! The search finds that program like this:
//!
//! | Module | Its job | In the example |
//! |---|---|---|
//! | `layout` | Shares out the blocks | A loop: 2 in an inner, 3 + 1 in outer, 2 toggles, 6 in main |
//! | `procedures` | Lists the inners, and makes their tables | The inner is `FF` |
//! | `sieve` | Drops outers, hundreds at a time | `LL1` reaches too few lights after any main, and `11L` stays |
//! | `mains` | Tries each main on a survivor | With `11R1R2`, the robot stands on all 12 lights |
//! | `placement` | Runs each way to place the toggles | `XXFF` fails, and `FXFX` wins |
//! | `variants` | Lists the programs that mean the same | The inner may be P1 or P2 |
//!
//! # What may be dropped
//!
//! A rule drops a program only if it cannot win, if `variants` restores it from an equivalent one, or if a smaller one
//! would win too, in no more steps and passes. The driver has already ruled that out.

mod debt;
mod layout;
mod mains;
mod orbits;
mod parts;
mod placement;
mod procedures;
mod reach;
mod sieve;
mod spills;
mod symbol;
#[cfg(test)]
mod tests;
mod variants;
mod words;
mod world;

use crate::core::{Stop, Stopped};
use crate::lightbot::Level;
use crate::lightbot::search::{Counter, Findings, SizeGoal, SizeSearch};
use crate::lightbot::table::Table;
use mains::MainSearch;
use parts::{Family, Shape};
use procedures::{Inners, Outer};
use sieve::{Sieve, SieveTables};
use world::World;

const CANDIDATES_PER_POLL: u64 = 1 << 16;

/// What the searches of every size share.
pub(super) struct Tables<'a> {
    world: World<'a>,
    sieve: SieveTables,
}

impl<'a> Tables<'a> {
    /// The table must be complete.
    pub fn new(level: &'a Level, table: &Table) -> Self {
        let world = World::new(level, table);
        Self { sieve: SieveTables::new(&world), world }
    }
}

/// The search of one program size.
pub(super) struct BottomUpSearch<'a> {
    tables: &'a Tables<'a>,
    goal: SizeGoal,
    /// Each family with the number of its first part.
    families: Vec<(u64, Family)>,
    parts: u64,
}

impl<'a> BottomUpSearch<'a> {
    pub fn new(tables: &'a Tables, goal: SizeGoal) -> Self {
        Self::with_part_bits(tables, goal, parts::PART_BITS)
    }

    fn with_part_bits(tables: &'a Tables, goal: SizeGoal, part_bits: f64) -> Self {
        let mut parts = 0u64;
        let numbered = |family: Family| {
            let first = parts;
            parts = parts.saturating_add(family.parts);
            (first, family)
        };
        let families = parts::families(&tables.world, layout::all(&tables.world, goal), part_bits);
        Self { tables, goal, families: families.into_iter().map(numbered).collect(), parts }
    }
}

impl SizeSearch for BottomUpSearch<'_> {
    fn parts(&self) -> u64 {
        self.parts
    }

    fn split(&self) -> String {
        format!("{:?}", Vec::from_iter(self.families.iter().map(|(first, _)| first)))
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        let world = &self.tables.world;
        let (first, family) = &self.families[self.families.partition_point(|(first, _)| *first <= part) - 1];
        let choices = Vec::from_iter(family.layouts.iter().map(|layout| family.choices(world, layout, part - first)));
        let inner_count = family.layouts[0].inners.len();
        let shapes = Vec::from_iter(family.layouts.iter().zip(&choices).map(|(layout, choices)| Shape {
            layout,
            outer: &choices[inner_count],
            main: &choices[inner_count + 1],
        }));
        let later_calls = family.layouts.iter().map(|layout| layout.outer + layout.main - layout.outer_calls_in_main());

        let mut counter = Counter::new(CANDIDATES_PER_POLL, stop);
        let mut sieve = Sieve::new(world, &self.tables.sieve, &family.layouts[0], self.goal.max_passes);
        let mut main = MainSearch::new(world, self.goal);
        let mut search_rest = |inners: &Inners, counter: &mut Counter| {
            sieve.for_each_survivor(inners, &shapes, counter, |shape, outer, counter| {
                main.search(shape, inners, &Outer::new(outer, shape.layout, inners), counter)
            })
        };
        let mut inners = Inners::new(world, &family.layouts[0]);
        let later_calls = later_calls.max().expect("a family has a layout");
        let flow = inners.for_each(&choices[0][..inner_count], later_calls, &mut counter, &mut search_rest);
        counter.finish(flow, Vec::from_iter(main.winners))
    }
}
