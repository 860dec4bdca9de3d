//! Drops the outers with which no main may toggle every landmark. That is nearly all of them.
//!
//! An outer is cut into a *head* and a *tail*. A *batch* is up to 64 tails, and each of them has a *lane* with a robot
//! of its own. The robots all run the same main and the same head, in step.
//!
//! The sieve may keep too much, but never drops an outer of an optimal program.

mod batch;
mod kernel;
mod openings;
mod portable;
mod shuffles;
#[cfg(test)]
mod tests;
mod tours;

pub(super) use shuffles::Instructions;

use super::debt::{Calls, Debt, Yields};
use super::layout::Layout;
use super::parts::Shape;
use super::procedures::Inners;
use super::symbol::{Ending, INNERS, Symbol};
use super::words;
use super::world::World;
use crate::lightbot::search::{Counter, Flow};
use batch::{Batch, Lanes, TailCache, Tails, lanes_in};
use kernel::{Entry, Kernel, MainBlock, Setting};
use openings::Openings;
use portable::Portable;
use tours::Tours;

/// A kernel follows the robots of this many entries at a time, so that they stay in the processor's first cache.
const ENTRIES_AT_ONCE: usize = 6;
/// To run a block of main on a batch costs about as much as moving this many robots, besides its own.
const WORK_OF_A_BLOCK: usize = 24;
/// About how many passes a robot makes before it is seen to repeat itself.
const USUAL_PASSES: usize = 8;

/// What the sieves of all the parts share.
pub(super) struct SieveTables {
    /// None for the portable kernel.
    pub instructions: Option<Instructions>,
    /// Every outer survives.
    #[cfg(test)]
    pub is_off: bool,
    tours: Tours,
    tails: TailCache,
}

impl SieveTables {
    pub fn new(world: &World) -> Self {
        Self {
            instructions: Instructions::best_for(world),
            #[cfg(test)]
            is_off: false,
            tours: Tours::new(world),
            tails: TailCache::default(),
        }
    }
}

/// The sieve of one part.
pub(super) struct Sieve<'a> {
    world: &'a World<'a>,
    shared: &'a SieveTables,
    max_passes: usize,
    kernel: Box<dyn Kernel<'a> + 'a>,
    openings: Openings,
    entries: Vec<Entry>,
    /// By batch, the lanes that are sifted, and those that survive.
    lanes: Vec<Lanes>,
    kept: Vec<Lanes>,
}

/// The outers that have one head.
#[derive(Clone, Copy)]
struct Outers<'a> {
    shape: Shape<'a>,
    inners: &'a Inners<'a>,
    head: &'a [Symbol],
    /// The calls in the head, up to the two that can be owed.
    calls: Calls,
    tails: &'a Tails,
}

impl<'a> Sieve<'a> {
    /// It serves every layout of this one's family.
    pub fn new(world: &'a World, shared: &'a SieveTables, layout: &Layout, max_passes: usize) -> Self {
        let setting = Setting { world, tours: &shared.tours, outer_may_get_toggles: layout.outer_may_get_toggles() };
        Self {
            world,
            shared,
            max_passes,
            kernel: match shared.instructions {
                Some(instructions) => instructions.kernel(setting),
                None => Box::new(Portable::new(setting)),
            },
            openings: Openings::new(world),
            entries: Vec::new(),
            lanes: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// Visits the outers that might win with these inners.
    pub fn for_each_survivor(
        &mut self,
        inners: &Inners,
        shapes: &[Shape],
        counter: &mut Counter,
        mut visit: impl FnMut(Shape, &[Symbol], &mut Counter) -> Flow,
    ) -> Flow {
        self.kernel.set_inners(inners);
        self.openings.forget();
        for &shape in shapes {
            if shape.outer.is_empty() {
                visit(shape, &[], counter)?;
            } else if let Some(fewest_calls) = fewest_calls_in_outer(shape.layout, inners) {
                self.sift(shape, inners, fewest_calls, counter, &mut visit)?;
            }
        }
        Ok(())
    }

    fn sift(
        &mut self,
        shape: Shape,
        inners: &Inners,
        fewest_calls: usize,
        counter: &mut Counter,
        visit: &mut impl FnMut(Shape, &[Symbol], &mut Counter) -> Flow,
    ) -> Flow {
        let Self { world, shared, .. } = *self;
        let layout = shape.layout;
        let longest_opening = layout.main - layout.outer_calls_in_main();
        self.openings.list(&shape.main[..longest_opening], world, inners);
        let (head_choices, tail_choices) = batch::cut(shape.outer);
        let tails = shared.tails.get(&world.grammar, tail_choices);
        let heads = head_choices.iter().fold(1, |heads: usize, symbols| heads.saturating_mul(symbols.len()));
        let calls_by_each =
            self.openings.of_length(longest_opening).len() * if layout.loops { USUAL_PASSES } else { 2 };
        words::for_each(&world.grammar, head_choices, fewest_calls.saturating_sub(tails.length), |head, ending| {
            let owed = Calls([2; _]);
            let outers = Outers { shape, inners, head, calls: owed.less(owed.after_word(head)), tails };
            let calls_in_tail = fewest_calls.saturating_sub(words::calls(head));
            self.lanes.clear();
            self.lanes.extend(tails.batches.iter().map(|batch| outers.worth_trying(batch, ending, calls_in_tail)));
            let count = self.lanes.iter().map(|lanes| lanes.count_ones() as usize).sum();
            if count == 0 {
                return Ok(());
            }
            counter.add(count)?;
            self.kernel.set_outers(head, tails, count * calls_by_each, heads);
            self.kept.clear();
            self.kept.resize(tails.batches.len(), 0);
            match layout.loops {
                #[cfg(test)]
                _ if shared.is_off => self.kept.clone_from(&self.lanes),
                true => self.sift_loops(outers, counter)?,
                false => self.sift_finite(outers, counter)?,
            }
            for (batch, &kept) in tails.batches.iter().zip(&self.kept) {
                for lane in lanes_in(kept) {
                    visit(shape, &[head, &batch.words[lane][..tails.length]].concat(), counter)?;
                }
            }
            Ok(())
        })
    }

    /// Sifts the bodies of a loop, by following them from each opening until they repeat.
    fn sift_loops(&mut self, outers: Outers, counter: &mut Counter) -> Flow {
        let Outers { shape, inners, head, tails, .. } = outers;
        // A whole pass takes at least this many steps, which bounds the pass in which a win within the limit comes.
        let fewest_steps = (inners.steps.of_word(head) + tails.length) as u64;
        let passes_in_time =
            self.world.max_steps().map_or(usize::MAX, |most| most.div_ceil(fewest_steps).max(1) as usize);
        self.entries.clear();
        for opening in self.openings.of_length(shape.layout.main - 1) {
            let owed = opening.debt.calls.less(outers.calls);
            let entry = |(number, (batch, lanes)): (usize, (&Batch, &Lanes))| Entry {
                at: opening.at,
                batch: number,
                lanes: lanes & batch.paying(owed, 0),
            };
            let entries = tails.batches.iter().zip(&self.lanes).enumerate().map(entry);
            self.entries.extend(entries.filter(|entry| entry.lanes != 0));
        }
        for entries in self.entries.chunks(ENTRIES_AT_ONCE) {
            counter.add(entries.iter().map(|entry| entry.lanes.count_ones() as usize).sum())?;
            self.kernel.follow(entries, self.max_passes.min(passes_in_time), &mut self.kept);
        }
        Ok(())
    }

    /// Sifts the outers of a program without a loop, by running every main on each batch of them.
    fn sift_finite(&mut self, outers: Outers, counter: &mut Counter) -> Flow {
        let Outers { shape, inners, head, tails, .. } = outers;
        let main = shape.layout.main;
        let [steps_in_head, toggles_in_head] = [inners.steps.of_word(head), inners.toggles.of_word(head)];
        for ((batch, &lanes), kept) in tails.batches.iter().zip(&self.lanes).zip(&mut self.kept) {
            if lanes == 0 {
                continue;
            }
            let toggles = inners.most_toggles(toggles_in_head + batch.most(tails.length, &inners.toggles));
            let mut run = BatchRun {
                world: self.world,
                shape,
                kernel: &mut *self.kernel,
                batch,
                steps: inners.steps.with(Symbol::Outer, steps_in_head + batch.most(tails.length, &inners.steps)),
                toggles: inners.toggles.with(Symbol::Outer, toggles),
                kept: 0,
                work: 0,
                budget: lanes.count_ones() as usize * self.world.states() * main * 4,
            };
            for blocks in (0..main - 1).filter(|&slot| shape.main[slot].contains(&Symbol::Outer)) {
                for opening in self.openings.of_length(blocks) {
                    let debt = Debt { calls: opening.debt.calls.less(outers.calls).with_outer(2), ..opening.debt };
                    let tour = self.shared.tours.after(opening.at.landmarks())[opening.at.state()];
                    if run.most_steps(main - blocks, debt).is_some_and(|steps| tour <= steps) {
                        run.kernel.place(opening.at);
                        let prefix = Prefix { depth: 0, left: main - blocks, ending: Ending::NONE, debt, lanes };
                        run.extend(&[Symbol::Outer], prefix, counter)?;
                    }
                }
            }
            *kept = run.kept;
        }
        Ok(())
    }
}

/// The fewest calls in outer that leave main the blocks for those that it owes, and that let a program without a loop
/// execute a toggle for each light. None if no number will do.
fn fewest_calls_in_outer(layout: &Layout, inners: &Inners) -> Option<usize> {
    let Inners { debt, toggles, .. } = inners;
    let has_the_toggles = |&calls: &usize| {
        let written = if layout.toggles == 0 { layout.outer - calls } else { 0 };
        let of_outer = inners.most_toggles(calls * toggles.of_any_call().max(1) + written);
        let calls = Calls::default().with_outer(2);
        layout.loops || toggles.with(Symbol::Outer, of_outer).of_blocks(layout.main, calls) >= debt.toggles as usize
    };
    let fewest = (debt.calls.total() + layout.outer_calls_in_main()).saturating_sub(layout.main);
    (fewest..=if layout.inners.is_empty() { 0 } else { layout.outer }).find(has_the_toggles)
}

impl Outers<'_> {
    /// The lanes that may follow the head, and make the calls and toggles that they must.
    fn worth_trying(&self, batch: &Batch, ending: Ending, calls_in_tail: usize) -> Lanes {
        let Self { shape: Shape { layout, .. }, inners, head, tails, .. } = *self;
        let mut lanes = batch.following(ending) & batch.calling(calls_in_tail);
        if layout.outer_must_call_last_inner() && !head.contains(&INNERS[layout.inners.len() - 1]) {
            lanes &= batch.having(INNERS[layout.inners.len() - 1]);
        }
        // The win comes within the loop, so that needs a toggle.
        if layout.loops && inners.most_toggles(inners.toggles.of_word(head)) == 0 {
            let toggling = tails.alphabet.iter().filter(|&&symbol| inners.toggles.of(symbol) > 0);
            lanes &= toggling.fold(0, |lanes, &symbol| lanes | batch.having(symbol));
        }
        lanes
    }
}

/// The depth-first search of the mains of one batch, from their first call to outer on.
struct BatchRun<'a, 'b> {
    world: &'b World<'b>,
    shape: Shape<'b>,
    kernel: &'b mut (dyn Kernel<'a> + 'a),
    batch: &'b Batch,
    /// The lane with the most calls bounds the batch.
    steps: Yields,
    toggles: Yields,
    kept: Lanes,
    /// The blocks that single robots have run. Past the budget, it is cheaper to keep the lanes, and to
    /// let the search of main make its tables for each.
    work: usize,
    budget: usize,
}

/// The batch after the first blocks of main.
#[derive(Clone, Copy)]
struct Prefix {
    depth: usize,
    left: usize,
    ending: Ending,
    /// What the tail and the rest of main owe between them.
    debt: Debt,
    lanes: Lanes,
}

impl BatchRun<'_, '_> {
    /// The most steps that the last blocks of main take. None if they cannot pay the debt with any tail of the batch.
    #[inline]
    fn most_steps(&self, left: usize, debt: Debt) -> Option<u8> {
        let debt = Debt { calls: debt.calls.less(self.batch.most_calls), ..debt };
        // If no procedure has a toggle, each of those that are owed takes a block.
        let toggling = if self.toggles.of_any_call() == 0 { debt.toggles as usize } else { 0 };
        debt.can_be_paid(left, &self.toggles).then(|| {
            let steps = self.steps.of_blocks(left - toggling, debt.calls) + toggling * self.steps.of(Symbol::Toggle);
            steps.min(u8::MAX.into()) as u8
        })
    }

    /// Tries each of some symbols as the next block.
    fn extend(&mut self, symbols: &[Symbol], prefix: Prefix, counter: &mut Counter) -> Flow {
        let left = prefix.left - 1;
        for &symbol in symbols {
            let Some(ending) = self.world.grammar.after(prefix.ending, symbol) else { continue };
            let debt = prefix.debt.after(symbol, &self.toggles);
            let Some(steps) = self.most_steps(left, debt) else { continue };
            let lanes = prefix.lanes & !self.kept & self.batch.paying(debt.calls, left - debt.calls.of_outer());
            if lanes == 0 {
                continue;
            }
            if self.work > self.budget {
                self.kept |= lanes;
                return Ok(());
            }
            self.work += WORK_OF_A_BLOCK + lanes.count_ones() as usize;
            counter.add(lanes.count_ones() as usize)?;
            let block = MainBlock { depth: prefix.depth, symbol, lanes, later_steps: (left > 0).then_some(steps) };
            match self.kernel.run(self.batch, block) {
                0 => {}
                lanes if left == 0 => self.kept |= lanes,
                lanes => {
                    let main = self.shape.main;
                    let longer = Prefix { depth: prefix.depth + 1, left, ending, debt, lanes };
                    self.extend(&main[main.len() - left], longer, counter)?;
                }
            }
        }
        Ok(())
    }
}
