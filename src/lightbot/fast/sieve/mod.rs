//! Drops the outers with which no main stands on every landmark. That is nearly all of them.
//!
//! An outer is cut into a *head* and a *tail*. A *batch* is one head with up to 64 tails, and each of those outers has
//! a *lane* with a robot of its own. The robots all run the same main, in step.
//!
//! The sieve may keep too much, but never drops an outer of an optimal program. It passes on the survivors in the order
//! of `words`, so it does not change which winner comes first.

mod batch;
mod entries;
mod robots;
#[cfg(target_arch = "x86_64")]
mod shuffles;
#[cfg(test)]
mod tests;
mod tours;

use super::outline::{OutlineState, Yields};
use super::parts::Part;
use super::procedures::Inner;
use super::symbol::{Slot, Symbol};
use super::words;
use super::world::{START, Stride, World};
use crate::lightbot::search::{Counter, Flow};
use batch::{Head, Lanes, OuterBatch, TailCache, Tails, lanes_in};
use entries::Entries;
use robots::{Driver, PortableDriver, Sift};
use smallvec::SmallVec;
use tours::Tours;

/// The poses before each of these first passes are remembered, so most cycles are seen as soon as they close. Later,
/// the last of them moves up at each power of two, which finds any cycle in the end (Brent's method).
const REMEMBERED: usize = 12;

/// How the robots are moved.
#[derive(Debug, Clone, Copy)]
pub(super) enum SieveMethod {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Shuffles(shuffles::Supported),
    /// Every outer survives.
    #[cfg(test)]
    Unsifted,
}

/// What the sieves of all the parts of one search share.
pub(super) struct SieveTables {
    pub method: SieveMethod,
    tours: Tours,
    tails: TailCache,
}

impl SieveTables {
    pub fn new(world: &World) -> Self {
        let method = SieveMethod::Portable;
        #[cfg(target_arch = "x86_64")]
        let method = shuffles::Supported::detect(world).map_or(method, SieveMethod::Shuffles);
        Self { method, tours: Tours::new(world), tails: TailCache::default() }
    }
}

/// The batch after the first blocks of main.
struct Prefix<Robots> {
    robots: Robots,
    live: Lanes,
    /// The most toggles that the blocks have executed.
    toggles: usize,
    /// The continuations that are yet to be tried.
    edges: OutlineState,
}

/// The sieve of one part.
pub(super) struct Sieve<'a> {
    part: Part<'a>,
    shared: &'a SieveTables,
    head_choices: &'a [Slot],
    tails: &'a Tails,
    /// The fewest calls to inner in outer, whatever main is.
    fewest_calls: usize,
    /// The fewest calls to inner in outer, when main calls inner never, once, or more.
    calls_left_to_outer: [usize; 3],
    entries: Entries,
    #[cfg(target_arch = "x86_64")]
    tables: Option<shuffles::Tables>,
}

impl<'a> Sieve<'a> {
    pub fn new(part: Part<'a>, shared: &'a SieveTables, outer: &'a [Slot]) -> Self {
        let Part { world, layout, .. } = part;
        let (head_choices, tail_choices) = batch::cut(outer);
        // Of two procedures that do not call each other, the shorter is inner.
        let must_call = layout.is_pair() && layout.inner > layout.outer;
        Self {
            part,
            shared,
            head_choices,
            tails: shared.tails.get(&world.grammar, tail_choices),
            fewest_calls: layout.fewest_inner_calls_in_outer(world).max(must_call.into()),
            calls_left_to_outer: [0, 1, 2].map(|in_main| {
                (0..2).take_while(|&in_outer| layout.inner_calls_in_main(world, in_outer) > in_main).count()
            }),
            entries: Entries::default(),
            #[cfg(target_arch = "x86_64")]
            tables: match shared.method {
                SieveMethod::Shuffles(supported) => Some(shuffles::Tables::new(supported, world, layout)),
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
        let Self { part: Part { world, layout, .. }, tails, fewest_calls, .. } = *self;
        if layout.loops() {
            self.entries.find(world, layout, inner);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = &mut self.tables {
            tables.set_inner(inner.table());
        }
        let mut kept = Vec::new();
        let calls_in_head = fewest_calls.saturating_sub(tails.length);
        words::for_each(&world.grammar, self.head_choices, calls_in_head, |word, run| {
            self.sift(inner, &Head { word, run, inner_calls: words::inner_calls(word) }, counter, &mut kept)?;
            kept.sort_unstable();
            kept.drain(..).try_for_each(|tail| visit(&[word, tails.word(tail)].concat(), counter))
        })
    }

    /// Adds to `kept` the numbers of the tails that survive after `head`.
    fn sift(&self, inner: &Inner, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = &self.tables {
            return tables.sift(self, head, counter, kept);
        }
        self.sift_with(&PortableDriver::new(self.part.world, self.part.layout, inner), head, counter, kept)
    }

    /// Sifts the outers of a program without a loop, by running every main on a batch of them.
    /// The search keeps its own stack, as a recursive function cannot be inlined.
    #[inline(always)]
    fn sift_finite(&self, driver: &impl Driver, batch: OuterBatch, lanes: Lanes, counter: &mut Counter) -> Flow<Lanes> {
        let Part { world, layout, outline, main_choices } = self.part;
        let calls = batch.most_inner_calls();
        counter.add(lanes.count_ones() as usize)?;
        let Some((edges, _)) = outline.start(calls) else { return Ok(0) };
        let (inner, outer) = (layout.inner.unwrap_or(0), layout.outer.unwrap_or(0));
        // A call in outer fills one slot and takes the steps of inner. If that is none, count it as one.
        // So more calls never mean fewer steps, and the lane with the most calls bounds the batch.
        let steps = Yields::new(layout, 1, 0, inner, outer + calls * inner.saturating_sub(1));
        let toggles = Yields::new(layout, 0, 1, layout.toggles, layout.toggles_per_outer_call(calls));

        // Past this many blocks, the tables of `mains` are the cheaper way to judge each lane.
        let mut budget = lanes.count_ones() as usize * world.poses() * layout.main / 2;
        let mut kept = 0;
        let mut stack = SmallVec::<[_; 12]>::new();
        stack.push(Prefix { robots: driver.robots_at(Stride::new(START, 0)), live: lanes, toggles: 0, edges });
        while let Some(prefix) = stack.last_mut() {
            let mut live = prefix.live & !kept;
            let (Some(edge), 1..) = (prefix.edges.next(), live) else {
                stack.pop();
                continue;
            };
            let edge = &outline.edges[edge as usize];
            let toggled = prefix.toggles + toggles.of(edge.symbol);
            // Each light needs a toggle of its own.
            if toggled + toggles.after(edge) < world.lights || !edge.is_among(main_choices) {
                continue;
            }
            if budget == 0 {
                return Ok(lanes);
            }
            budget -= 1;
            counter.add(live.count_ones() as usize)?;
            let mut robots = prefix.robots;
            match edge.symbol {
                Symbol::Outer => driver.call_outer(&mut robots, batch, live),
                symbol => live = driver.run_in_main(&mut robots, symbol, live),
            }
            if edge.left == 0 {
                kept |= driver.finished(&robots, live);
                continue;
            }
            // The rest of main must have the steps to reach the other landmarks.
            live = driver.within(&robots, &self.shared.tours, steps.after(edge).min(u8::MAX.into()) as u8, live);
            if live != 0 {
                stack.push(Prefix { robots, live, toggles: toggled, edges: edge.next.clone() });
            }
        }
        Ok(kept)
    }

    /// Sifts the bodies of a loop, by following a batch of them from each entry until they repeat.
    #[inline(always)]
    fn sift_loops(&self, driver: &impl Driver, batch: OuterBatch, lanes: Lanes, counter: &mut Counter) -> Flow<Lanes> {
        counter.add(lanes.count_ones() as usize)?;
        let mut kept = 0;
        for entry in &self.entries.list {
            // Outer must make up for the calls to inner that the opening lacks, or inner could be inlined.
            let live = lanes & !kept & batch.calling_inner(self.calls_left_to_outer[entry.inner_calls.min(2)]);
            if live != 0 {
                counter.add(live.count_ones() as usize)?;
                kept |= self.follow(driver, batch, entry.at, live);
            }
        }
        Ok(kept)
    }

    /// The lanes of `live` that stand on every landmark within the limit on passes.
    #[inline(always)]
    fn follow(&self, driver: &impl Driver, batch: OuterBatch, entry: Stride, mut live: Lanes) -> Lanes {
        let mut robots = driver.robots_at(entry);
        let mut earlier = [driver.poses(&robots); REMEMBERED];
        let mut kept = 0;
        for pass in 1..=self.part.world.max_passes {
            driver.call_outer(&mut robots, batch, live);
            kept |= driver.finished(&robots, live);
            // A robot that opens a pass at an earlier pose has stood on all that it ever will.
            live &= !kept & !driver.returned(&robots, &earlier[..pass.min(REMEMBERED)], live);
            if live == 0 {
                break;
            }
            if pass < REMEMBERED || pass.is_power_of_two() {
                earlier[pass.min(REMEMBERED - 1)] = driver.poses(&robots);
            }
        }
        kept
    }
}

impl Sift for Sieve<'_> {
    #[inline(always)]
    fn sift_with(&self, driver: &impl Driver, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow {
        for tails in &self.tails.groups {
            let batch = OuterBatch { head, tails };
            let lanes = batch.grammatical() & batch.calling_inner(self.fewest_calls);
            let survivors = match self.shared.method {
                #[cfg(test)]
                SieveMethod::Unsifted => lanes,
                _ if lanes == 0 => continue,
                _ if self.part.layout.loops() => self.sift_loops(driver, batch, lanes, counter)?,
                // A lone main has nothing to share with other lanes.
                _ if self.part.layout.inner.is_none() => lanes,
                _ => self.sift_finite(driver, batch, lanes, counter)?,
            };
            kept.extend(lanes_in(survivors).map(|lane| tails.numbers[lane]));
        }
        Ok(())
    }
}
