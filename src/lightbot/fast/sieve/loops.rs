//! Sifts the bodies of a loop, by following a batch of them from each entry until they repeat.

use super::Sieve;
use super::batch::{Batch, Lanes};
use super::robots::Driver;
use crate::lightbot::fast::Halt;
use crate::lightbot::fast::counter::Counter;
use crate::lightbot::fast::world::Stride;
use std::ops::ControlFlow;

/// The poses before each of these first passes are remembered, so most cycles are seen as soon as they close. Later,
/// the last of them moves up at each power of two, which finds any cycle in the end (Brent).
const REMEMBERED: usize = 12;

impl Sieve<'_> {
    #[inline(always)]
    pub(super) fn sift_loops(
        &self,
        driver: &impl Driver,
        batch: Batch,
        lanes: Lanes,
        counter: &mut Counter,
    ) -> ControlFlow<Halt, Lanes> {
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
        ControlFlow::Continue(kept)
    }

    /// The lanes of `live` that stand on every landmark within the limit on passes.
    #[inline(always)]
    fn follow<D: Driver>(&self, driver: &D, batch: Batch, entry: Stride, mut live: Lanes) -> Lanes {
        let mut robots = driver.robots_at(entry);
        let mut earlier = [driver.poses(&robots); REMEMBERED];
        let mut kept = 0;
        for pass in 1..=self.search.max_passes {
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
