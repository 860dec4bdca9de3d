//! What the sieve asks of the code that moves its robots. Every kernel gives the same answers.

use super::batch::{Batch, Lanes, Tails};
use super::tours::Tours;
use crate::lightbot::fast::bottom_up::procedures::Inners;
use crate::lightbot::fast::bottom_up::symbol::Symbol;
use crate::lightbot::fast::bottom_up::world::{Stride, World};

/// What a kernel is made for.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub world: &'a World<'a>,
    pub tours: &'a Tours,
    /// Whether outer is credited with every light that it stands on.
    pub outer_may_get_toggles: bool,
}

/// Some robots that enter a loop together.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub at: Stride,
    /// The number of their batch.
    pub batch: usize,
    pub lanes: Lanes,
}

/// A block of main, to be run by some robots of a batch.
#[derive(Clone, Copy)]
pub(super) struct MainBlock {
    /// How many blocks they have run since they were placed. The robots after each of those are kept.
    pub depth: usize,
    pub symbol: Symbol,
    pub lanes: Lanes,
    /// The most steps that the later blocks take. None if there is no later block.
    pub later_steps: Option<u8>,
}

pub(super) trait Kernel<'a> {
    fn set_inners(&mut self, inners: &Inners);

    /// Sets the outers. `calls` guesses how often robots will run this head, and `heads` how many heads there are for
    /// these inners. They only tell which tables are worth making.
    fn set_outers(&mut self, head: &[Symbol], tails: &'a Tails, calls: usize, heads: usize);

    /// Adds to `kept`, by batch, the lanes that have every landmark after at most so many passes of their outer.
    /// There is at least one pass.
    fn follow(&mut self, entries: &[Entry], passes: usize, kept: &mut [Lanes]);

    /// Puts every robot of a batch in the same place.
    fn place(&mut self, at: Stride);

    /// Runs a block. It returns the lanes in which that [acts](World::acts), and which then have every landmark, or can
    /// finish their [tour](Tours) in the later steps.
    fn run(&mut self, batch: &Batch, block: MainBlock) -> Lanes;
}
