//! The fast search.
//!
//! A *toggle*, the block `X`, never moves the robot. So the search enumerates *skeletons*, which are programs with the
//! toggles left out of their procedures. It keeps the few that stand on every light, and only then places the toggles.
//!
//! The procedures are named by role: main may call both, and *outer* may call *inner*. Only outer can be a loop.
//!
//! # An example
//!
//! Level 2-4 of Code Hour is a road in the shape of an S, with 12 lights. `11R1R2|FXFX|11L2` wins it with 14 blocks.
//! The search finds that program like this:
//!
//! | Module | Its job | In the example |
//! |---|---|---|
//! | `layout` | Shares out the blocks | A loop: 2 in inner, 3 + 1 in outer, 2 toggles, 6 in main |
//! | `words` | Lists the skeletons of inner and outer | Inner is `FF`, and outer is `11L` and then itself |
//! | `sieve` | Drops outers, 64 at a time | `LL1` reaches too few lights after any main, and `11L` stays |
//! | `mains` | Tries each main of `outline` on a survivor | With `11R1R2`, the robot stands on all 12 lights |
//! | `placement` | Runs each way to place the toggles | `XXFF` fails, and `FXFX` wins |
//! | `variants` | Lists the programs that mean the same | Inner may be P1 or P2 |
//!
//! # What may be dropped
//!
//! A rule drops a program only if it cannot win, if `variants` restores it from an equivalent one, or if a smaller one
//! would win too, which the driver has already ruled out.

mod layout;
mod mains;
mod orbits;
mod outline;
mod parts;
mod placement;
mod procedures;
mod sieve;
mod symbol;
#[cfg(test)]
mod tests;
mod variants;
mod words;
mod world;

use super::level::Level;
use super::search::{Counter, Findings, SizeGoal, SizeSearch, Wanted};
use crate::core::{Stop, Stopped};
use layout::SizeLayout;
use mains::MainSearch;
use outline::OutlineCache;
use parts::Part;
use procedures::{Inner, Outer};
use sieve::{Sieve, SieveTables};
use world::World;

const CANDIDATES_PER_POLL: u64 = 1 << 16;

/// The search of one program size.
pub(super) struct FastSearch {
    world: World,
    all: bool,
    sieve: SieveTables,
    outlines: OutlineCache,
    /// Each layout with the number of its first part.
    layouts: Vec<(u64, SizeLayout)>,
    parts: u64,
    part_bits: f64,
}

impl FastSearch {
    pub fn new(level: &Level, goal: SizeGoal) -> Self {
        Self::with_part_bits(level, goal, parts::PART_BITS)
    }

    fn with_part_bits(level: &Level, goal: SizeGoal, part_bits: f64) -> Self {
        let world = World::new(level, goal.max_passes);
        let mut parts = 0u64;
        let numbered = |layout: SizeLayout| {
            let first = parts;
            parts = parts.saturating_add(layout.parts(&world, part_bits));
            (first, layout)
        };
        let layouts = layout::all(&world, goal.blocks).into_iter().map(numbered).collect();
        let sieve = SieveTables::new(&world);
        Self {
            world,
            all: goal.wanted != Wanted::One,
            sieve,
            outlines: OutlineCache::default(),
            layouts,
            parts,
            part_bits,
        }
    }
}

impl SizeSearch for FastSearch {
    fn parts(&self) -> u64 {
        self.parts
    }

    fn split(&self) -> String {
        format!("{:?}", self.layouts.iter().map(|(first, _)| first).collect::<Vec<_>>())
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        let world = &self.world;
        let (first, layout) = &self.layouts[self.layouts.partition_point(|(first, _)| *first <= part) - 1];
        let [inner_choices, outer_choices, main_choices] = layout.choices(world, self.part_bits, part - first);
        let part = Part { world, layout, outline: &self.outlines.get(world, layout), main_choices: &main_choices };
        let mut main = MainSearch::new(part, self.all);
        let mut counter = Counter::new(CANDIDATES_PER_POLL, stop);
        let mut sieve = Sieve::new(part, &self.sieve, &outer_choices);
        let mut inner = Inner::new(world.steps(layout.toggles > 0), inner_choices.len());
        let flow = words::for_each(&world.grammar, &inner_choices, 0, |word, _| {
            inner.set(word);
            sieve.for_each_survivor(&inner, &mut counter, |outer, counter| {
                // Two procedures that do not call each other are met in both orders; keep one.
                if layout.is_pair() && words::inner_calls(outer) == 0 && (word.len(), word) > (outer.len(), outer) {
                    return Ok(());
                }
                main.search(&inner, &Outer::new(outer, world.steps(layout.outer_may_toggle()), &inner), counter)
            })
        });
        counter.finish(flow, main.winners)
    }
}
