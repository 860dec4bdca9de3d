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
//! | `spelling` | Lists the programs that mean the same | Inner may be P1 or P2 |
//!
//! # What may be dropped
//!
//! A rule drops a program only if it cannot win, if `spelling` restores it from an equivalent one, or if a smaller one
//! would win too, which the driver has already ruled out.

mod counter;
mod layout;
mod mains;
mod orbits;
mod outline;
mod parts;
mod placement;
mod procedures;
mod sieve;
mod spelling;
mod symbol;
#[cfg(test)]
mod tests;
mod words;
mod world;

use super::engine::{Findings, SizeSearch};
use super::level::Level;
use crate::core::{Stop, Stopped};
use counter::Counter;
use layout::Layout;
use mains::MainSearch;
use outline::OutlineCache;
use procedures::{Inner, Outer};
use sieve::{Method, Sieve, TailCache, Tours};
use std::ops::ControlFlow;
use world::World;

/// Why a part ends before its last candidate.
enum Halt {
    Won,
    Stopped,
}

type Flow = ControlFlow<Halt>;

/// The search of one program size.
pub(super) struct FastSearch {
    world: World,
    tours: Tours,
    sieve_method: Method,
    max_passes: usize,
    tails: TailCache,
    outlines: OutlineCache,
    /// Each layout with the number of its first part.
    layouts: Vec<(u64, Layout)>,
    parts: u64,
    part_bits: f64,
}

impl FastSearch {
    pub fn new(level: &Level, blocks: usize, max_passes: Option<usize>) -> Self {
        Self::with_part_bits(level, blocks, max_passes, parts::PART_BITS)
    }

    fn with_part_bits(level: &Level, blocks: usize, max_passes: Option<usize>, part_bits: f64) -> Self {
        let world = World::new(level);
        let max_passes = max_passes.unwrap_or(usize::MAX);
        let mut parts = 0u64;
        let numbered = |layout: Layout| {
            let first = parts;
            parts = parts.saturating_add(layout.parts(&world, part_bits));
            (first, layout)
        };
        let layouts = layout::all(&world, blocks, max_passes).into_iter().map(numbered).collect();
        Self {
            tours: Tours::new(&world),
            sieve_method: Method::fastest(&world),
            tails: TailCache::default(),
            outlines: OutlineCache::default(),
            world,
            max_passes,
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

    fn search(&self, part: u64, all: bool, stop: &Stop) -> Result<Findings, Stopped> {
        let world = &self.world;
        let (first, layout) = &self.layouts[self.layouts.partition_point(|(first, _)| *first <= part) - 1];
        let [inner_choices, outer_choices, main_choices] = layout.choices(world, self.part_bits, part - first);
        let outline = &*self.outlines.get(world, layout);
        let mut main = MainSearch::new(world, layout, outline, &main_choices, self.max_passes, all);
        let mut counter = Counter::new(stop);
        let mut sieve = Sieve::new(self, layout, outline, &outer_choices, &main_choices);
        let mut inner = Inner::new(world.steps(layout.toggles > 0), inner_choices.len());
        let flow = words::for_each(&world.grammar, &inner_choices, 0, |word, _| {
            inner.set(word);
            sieve.for_each_survivor(&inner, &mut counter, |outer, counter| {
                // Two procedures that do not call each other are met in both orders; keep one.
                if layout.is_pair() && words::inner_calls(outer) == 0 && (word.len(), word) > (outer.len(), outer) {
                    return Flow::Continue(());
                }
                main.search(&inner, &Outer::new(outer, world.steps(layout.outer_may_toggle()), &inner), counter)
            })
        });
        match flow {
            Flow::Break(Halt::Stopped) => Err(Stopped),
            _ => Ok(Findings { candidates: counter.candidates, programs: main.winners }),
        }
    }
}
