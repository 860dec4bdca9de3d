//! What the sieve asks of a batch of robots, and the way to do it on any processor and any map.

use super::batch::{Head, LANES, Lanes, OuterBatch, lanes_in};
use super::tours::Tours;
use crate::lightbot::fast::layout::SizeLayout;
use crate::lightbot::fast::procedures::{Inner, tables_by_symbol};
use crate::lightbot::fast::symbol::Symbol;
use crate::lightbot::fast::world::{Stride, World};
use crate::lightbot::search::{Counter, Flow};

/// Moves the robots of a batch. Only the `live` lanes count: the others may be left in any state, and no result has
/// them.
pub(super) trait Driver {
    /// For each lane, a pose and the landmarks that may have been toggled.
    type Robots: Copy;
    type Poses: Copy;

    fn robots_at(&self, at: Stride) -> Self::Robots;

    fn poses(&self, robots: &Self::Robots) -> Self::Poses;

    /// Runs a block other than a call to outer, and returns the lanes in which it [acts](World::acts).
    fn run_in_main(&self, robots: &mut Self::Robots, symbol: Symbol, live: Lanes) -> Lanes;

    /// Runs each lane's outer once.
    fn call_outer(&self, robots: &mut Self::Robots, batch: OuterBatch, live: Lanes);

    /// The lanes that have every landmark.
    fn finished(&self, robots: &Self::Robots, live: Lanes) -> Lanes;

    /// The lanes that are at one of their `earlier` poses.
    fn returned(&self, robots: &Self::Robots, earlier: &[Self::Poses], live: Lanes) -> Lanes;

    /// The lanes whose tour takes at most `steps`.
    fn within(&self, robots: &Self::Robots, tours: &Tours, steps: u8, live: Lanes) -> Lanes;
}

/// The sieve as a driver sees it. A driver that needs special instructions calls it from code compiled for them, so the
/// method and all that it calls must be inlined.
pub(super) trait Sift {
    /// Adds to `kept` the numbers of the tails that survive after `head`.
    fn sift_with(&self, driver: &impl Driver, head: &Head, counter: &mut Counter, kept: &mut Vec<usize>) -> Flow;
}

/// Moves one live robot after another.
pub(super) struct PortableDriver<'a> {
    world: &'a World,
    /// By symbol.
    in_outer: [&'a [Stride]; 6],
}

#[derive(Clone, Copy)]
pub(super) struct Robots {
    poses: [u16; LANES],
    landmarks: [u8; LANES],
}

impl Robots {
    #[inline]
    fn pose(&self, lane: usize) -> usize {
        self.poses[lane].into()
    }

    #[inline]
    fn take(&mut self, lane: usize, stride: Stride) {
        self.poses[lane] = stride.pose() as u16;
        self.landmarks[lane] |= stride.landmarks();
    }
}

impl<'a> PortableDriver<'a> {
    pub fn new(world: &'a World, layout: &SizeLayout, inner: &'a Inner) -> Self {
        Self { world, in_outer: tables_by_symbol(world.steps(layout.outer_may_toggle()), inner) }
    }
}

#[inline]
fn those_of(live: Lanes, mut holds: impl FnMut(usize) -> bool) -> Lanes {
    lanes_in(live).fold(0, |lanes, lane| lanes | Lanes::from(holds(lane)) << lane)
}

impl Driver for PortableDriver<'_> {
    type Robots = Robots;
    type Poses = [u16; LANES];

    fn robots_at(&self, at: Stride) -> Robots {
        Robots { poses: [at.pose() as u16; LANES], landmarks: [at.landmarks(); LANES] }
    }

    fn poses(&self, robots: &Robots) -> Self::Poses {
        robots.poses
    }

    fn run_in_main(&self, robots: &mut Robots, symbol: Symbol, live: Lanes) -> Lanes {
        let table =
            if symbol == Symbol::Inner { self.in_outer[symbol as usize] } else { self.world.steps_in_main(symbol) };
        those_of(live, |lane| {
            let pose = robots.pose(lane);
            robots.take(lane, table[pose]);
            self.world.acts(symbol, pose, table[pose])
        })
    }

    fn call_outer(&self, robots: &mut Robots, batch: OuterBatch, live: Lanes) {
        for lane in lanes_in(live) {
            let entered = self.in_outer[Symbol::Toggle as usize][robots.pose(lane)];
            let step = |at: Stride, &symbol: &Symbol| at.through(self.in_outer[symbol as usize]);
            let after_head = batch.head.word.iter().fold(entered, step);
            robots.take(lane, batch.tail(lane).iter().fold(after_head, step));
        }
    }

    fn finished(&self, robots: &Robots, live: Lanes) -> Lanes {
        those_of(live, |lane| robots.landmarks[lane] == self.world.landmarks())
    }

    fn returned(&self, robots: &Robots, earlier: &[Self::Poses], live: Lanes) -> Lanes {
        // Comparing every lane lets the compiler use vectors.
        let mut returned = [false; LANES];
        for poses in earlier {
            (0..LANES).for_each(|lane| returned[lane] |= poses[lane] == robots.poses[lane]);
        }
        those_of(live, |lane| returned[lane])
    }

    fn within(&self, robots: &Robots, tours: &Tours, steps: u8, live: Lanes) -> Lanes {
        those_of(live, |lane| tours.after(robots.landmarks[lane])[robots.pose(lane)] <= steps)
    }
}
