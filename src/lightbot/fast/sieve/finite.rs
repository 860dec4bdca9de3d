//! Sifts the outers of a program without a loop, by running every main on a batch of them.

use super::Sieve;
use super::batch::{Batch, Lanes};
use super::robots::Driver;
use crate::lightbot::fast::Halt;
use crate::lightbot::fast::counter::Counter;
use crate::lightbot::fast::outline::{State, Yields};
use crate::lightbot::fast::symbol::Symbol;
use crate::lightbot::fast::world::{START, Stride};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// The batch after the first blocks of main.
struct Prefix<Robots> {
    robots: Robots,
    live: Lanes,
    /// The most toggles that the blocks have executed.
    toggles: usize,
    /// The ways on that are yet to be tried.
    edges: State,
}

impl Sieve<'_> {
    /// The search keeps its own stack, as a recursive function cannot be inlined.
    #[inline(always)]
    pub(super) fn sift_finite<D: Driver>(
        &self,
        driver: &D,
        batch: Batch,
        lanes: Lanes,
        counter: &mut Counter,
    ) -> ControlFlow<Halt, Lanes> {
        let world = &self.search.world;
        let layout = self.layout;
        let calls = batch.most_inner_calls();
        counter.add(lanes.count_ones() as usize)?;
        let Some((edges, _)) = self.outline.start(calls) else { return ControlFlow::Continue(0) };
        let (inner, outer) = (layout.inner.unwrap_or(0), layout.outer.unwrap_or(0));
        // A call in outer fills one slot and takes the steps of inner. If that is none, count it as one.
        // So more calls never mean fewer steps, and the lane with the most calls bounds the batch.
        let steps = Yields::new(layout, 1, 0, inner, outer + calls * inner.saturating_sub(1));
        let toggles = Yields::new(layout, 0, 1, layout.toggles, layout.toggles_per_outer_call(calls));

        // Past this many blocks, the tables of `mains` are the cheaper way to judge each lane.
        let mut patience = lanes.count_ones() as usize * world.poses() * layout.main / 2;
        let mut kept = 0;
        let mut stack = SmallVec::<[_; 12]>::new();
        stack.push(Prefix { robots: driver.robots_at(Stride::new(START, 0)), live: lanes, toggles: 0, edges });
        while let Some(prefix) = stack.last_mut() {
            let mut live = prefix.live & !kept;
            let (Some(edge), 1..) = (prefix.edges.next(), live) else {
                stack.pop();
                continue;
            };
            let edge = &self.outline.edges[edge as usize];
            let toggled = prefix.toggles + toggles.of(edge.symbol);
            // Each light needs a toggle of its own.
            if toggled + toggles.after(edge) < world.lights || !edge.is_among(self.main_choices) {
                continue;
            }
            if patience == 0 {
                return ControlFlow::Continue(lanes);
            }
            patience -= 1;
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
            live = driver.within(&robots, &self.search.tours, steps.after(edge).min(u8::MAX.into()) as u8, live);
            if live != 0 {
                stack.push(Prefix { robots, live, toggles: toggled, edges: edge.next.clone() });
            }
        }
        ControlFlow::Continue(kept)
    }
}
