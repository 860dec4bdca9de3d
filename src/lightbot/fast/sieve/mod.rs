//! Drops the outers with which no main stands on every landmark. That is nearly all of them.
//!
//! An outer is cut into a *head* and a *tail*. A *batch* is one head with up to 64 tails, and each of those outers has
//! a *lane* with a robot of its own. The robots all run the same main, in step.
//!
//! The sieve may keep too much, but never drops an outer of an optimal program. It hands on the survivors in the order
//! of `words`, so it does not change which winner comes first.

mod batch;
mod entries;
mod finite;
mod loops;
mod robots;
#[cfg(target_arch = "x86_64")]
mod shuffles;
#[cfg(test)]
mod tests;
mod tours;

use super::counter::Counter;
use super::layout::Layout;
use super::outline::Outline;
use super::procedures::Inner;
use super::symbol::{Slot, Symbol};
use super::world::World;
use super::{FastSearch, Flow, words};
pub(super) use batch::TailCache;
use batch::{Batch, Head, Tails, lanes_in};
use entries::Entries;
use robots::{Driver, Portable};
pub(super) use tours::Tours;

/// How the robots are moved.
#[derive(Debug, Clone, Copy)]
pub(super) enum Method {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Shuffles(shuffles::Supported),
    /// Every outer survives.
    #[cfg(test)]
    Unsifted,
}

impl Method {
    pub fn fastest(world: &World) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(supported) = shuffles::Supported::detect(world) {
            return Self::Shuffles(supported);
        }
        let _ = world;
        Self::Portable
    }
}

/// The sieve of one part.
pub(super) struct Sieve<'a> {
    search: &'a FastSearch,
    layout: &'a Layout,
    outline: &'a Outline,
    head_choices: &'a [Slot],
    main_choices: &'a [Slot],
    tails: &'a Tails,
    /// The fewest calls to inner in outer, whatever main is.
    fewest_calls: usize,
    /// The same, when main calls inner never, once, or more.
    calls_left_to_outer: [usize; 3],
    entries: Entries,
    #[cfg(target_arch = "x86_64")]
    tables: Option<shuffles::Tables>,
}

impl<'a> Sieve<'a> {
    pub fn new(
        search: &'a FastSearch,
        layout: &'a Layout,
        outline: &'a Outline,
        outer: &'a [Slot],
        main_choices: &'a [Slot],
    ) -> Self {
        let world = &search.world;
        let (head_choices, tail_choices) = batch::cut(outer);
        // Of two procedures that do not call each other, the shorter is inner.
        let must_call = layout.is_pair() && layout.inner > layout.outer;
        Self {
            search,
            layout,
            outline,
            head_choices,
            main_choices,
            tails: search.tails.get(&world.grammar, tail_choices),
            fewest_calls: layout.fewest_inner_calls_in_outer(world).max(must_call.into()),
            calls_left_to_outer: [0, 1, 2].map(|in_main| {
                (0..2).take_while(|&in_outer| layout.inner_calls_in_main(world, in_outer) > in_main).count()
            }),
            entries: Entries::new(world, layout),
            #[cfg(target_arch = "x86_64")]
            tables: match search.sieve_method {
                Method::Shuffles(supported) => Some(shuffles::Tables::new(supported, world, layout)),
                _ => None,
            },
        }
    }

    /// Visits the outers that might win with this inner.
    pub fn for_each_survivor(
        &mut self,
        inner: &Inner,
        counter: &mut Counter,
        mut visit: impl FnMut(&[Symbol], &mut Counter) -> Flow,
    ) -> Flow {
        let world = &self.search.world;
        if self.layout.loops() {
            self.entries.find(world, self.layout, inner);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = &mut self.tables {
            tables.set_inner(inner.table());
        }
        let mut kept = Vec::new();
        let calls_in_head = self.fewest_calls.saturating_sub(self.tails.length);
        words::for_each(&world.grammar, self.head_choices, calls_in_head, |word, run| {
            self.sift(inner, &Head::new(word, run), counter, &mut kept)?;
            kept.sort_unstable();
            kept.drain(..).try_for_each(|tail| visit(&[word, self.tails.word(tail)].concat(), counter))
        })
    }

    /// Adds to `kept` the numbers of the tails that survive after `head`.
    fn sift(&self, inner: &Inner, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = &self.tables {
            return tables.sift(self, head, counter, kept);
        }
        self.sift_with(&Portable::new(&self.search.world, self.layout, inner), head, counter, kept)
    }

    /// This and all that it calls must be inlined, to be compiled for the driver's instructions.
    #[inline(always)]
    fn sift_with(&self, driver: &impl Driver, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
        for tails in &self.tails.groups {
            let batch = Batch { head, tails };
            let lanes = batch.grammatical() & batch.calling_inner(self.fewest_calls);
            let survivors = match self.search.sieve_method {
                #[cfg(test)]
                Method::Unsifted => lanes,
                _ if lanes == 0 => continue,
                _ if self.layout.loops() => self.sift_loops(driver, batch, lanes, counter)?,
                // A lone main has nothing to share with other lanes.
                _ if self.layout.inner.is_none() => lanes,
                _ => self.sift_finite(driver, batch, lanes, counter)?,
            };
            kept.extend(lanes_in(survivors).map(|lane| tails.numbers[lane]));
        }
        Flow::Continue(())
    }
}
