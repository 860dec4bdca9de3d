//! The fast search.
//!
//! `X` never moves the robot. So the search enumerates *skeletons*, whose procedures have no `X`,
//! keeps the few that stand on every light, and only then places the `X`s.
//!
//! Every rule here drops a program only if a smaller one would win too, which the driver has
//! already ruled out, or if `spelling` restores it from an equivalent one.
//!
//! 1. `layout` lists the shapes and lengths that an optimal program can have.
//! 2. `words` enumerates the procedures, each as a table from pose to (pose, lights stood on).
//! 3. `opening` searches the mains of `outline` over those tables, bounded by the lights still to go.
//! 4. `placement` tries every placement of the `X`s on a surviving skeleton, exactly.
//! 5. `spelling` turns a winner into every filling of the slots that means the same.

mod layout;
mod opening;
mod orbits;
mod outline;
mod parts;
mod placement;
mod spelling;
mod symbol;
mod words;
mod world;

use super::engine::{Findings, SizeSearch};
use super::level::Level;
use crate::control::{Stop, Stopped};
use layout::Layout;
use opening::{MainSearch, Procedures};
use outline::Outline;
use std::ops::ControlFlow;
use symbol::Symbol;
use words::Words;
use world::{Stride, World};

/// Why a part ends before its last candidate.
enum Halt {
    Won,
    Stopped,
}

type Flow = ControlFlow<Halt>;

/// The search of one program size.
pub(super) struct FastSearch {
    world: World,
    max_passes: usize,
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
        Self { world, max_passes, layouts, parts, part_bits }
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
        let outline = Outline::new(world, layout, &main_choices);
        let mut main = MainSearch::new(world, layout, &outline, main_choices, self.max_passes, all, stop);
        let mut inner_words = Words::new(world, inner_choices, 0);
        let mut outer_words = Words::new(world, outer_choices, layout.fewest_inner_calls_in_outer(world));
        let inner_steps = world.steps(layout.marks > 0);
        let outer_steps = world.steps(layout.outer_may_toggle());
        let mut inner_table = Vec::new();

        let flow = inner_words.for_each(inner_steps, &[], &mut |inner, inner_walk| {
            inner_table.clear();
            inner_table.extend((0..world.poses()).map(|pose| inner_walk.from(pose)));
            let inner_lights = inner_table.iter().map(|&stride: &Stride| stride.light_count()).max().unwrap_or(0);
            outer_words.for_each(outer_steps, &inner_table, &mut |outer, outer_walk| {
                let inner_calls = outer.iter().filter(|&&symbol| symbol == Symbol::Inner).count();
                // Two procedures that do not call each other are met in both orders; keep one.
                if layout.is_pair() && inner_calls == 0 && (inner.len(), inner) > (outer.len(), outer) {
                    return Flow::Continue(());
                }
                main.search(&Procedures {
                    inner,
                    inner_table: &inner_table,
                    inner_lights,
                    outer,
                    outer_walk,
                    inner_calls,
                })
            })
        });
        match flow {
            Flow::Break(Halt::Stopped) => Err(Stopped),
            _ => Ok(main.into_findings()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lightbot::Pack;
    use std::collections::BTreeSet;

    /// Only searches too large for the differential tests are split in earnest.
    #[test]
    fn a_fine_split_into_parts_finds_the_same_programs() {
        let pack = Pack::built_in("code-hour").unwrap();
        for (id, blocks) in [("1-8", 12), ("2-3", 10), ("2-6", 10), ("3-6", 9)] {
            let [whole, split] = [f64::MAX, 7.0].map(|part_bits| {
                let search = FastSearch::with_part_bits(pack.level(id).unwrap(), blocks, None, part_bits);
                let programs =
                    (0..search.parts()).flat_map(|part| search.search(part, true, &Stop::never()).unwrap().programs);
                (search.parts(), programs.collect::<BTreeSet<_>>())
            });
            assert!(split.0 > 10 * whole.0 && !whole.1.is_empty(), "{id}: {} and {} parts", whole.0, split.0);
            assert_eq!(split.1, whole.1, "{id}");
        }
    }
}
