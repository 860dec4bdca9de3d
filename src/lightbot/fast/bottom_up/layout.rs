//! The shapes and lengths that an optimal program can have.
//!
//! Every block of an optimal program runs, or it could be deleted. So a call that never returns ends its procedure, and
//! a program has at most one loop. A procedure of one block can always replace its calls.
//!
//! A procedure with only one call is a *spill*. Putting it in place of that call changes no step and no pass, and saves
//! a block, so it is there only because its caller lacks the slots. A layout describes the program with every spill put
//! back. Each of its procedures then has two calls or more, and a loop is entered by the last block of main and closed
//! by its own last block. The module `spills` makes the spills again after a win.
//!
//! A layout does not say how its toggles are shared between the procedures, nor what their names are. So each test here
//! holds if it does for some sharing and some naming.

use super::debt::{Calls, Debt, Yields};
use super::spills;
use super::symbol::{Choices, INNERS, Slot, Symbol};
use super::world::World;
use crate::lightbot::search::SizeGoal;
use itertools::iproduct;
use smallvec::SmallVec;

/// A length for each of some procedures.
pub(super) type Lengths = SmallVec<[usize; 4]>;

#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// The length of the word of each inner.
    pub inners: Lengths,
    /// That of outer, without the call that closes a loop. It is 0 only where there is no procedure at all.
    pub outer: usize,
    pub loops: bool,
    /// The toggles that the words leave out.
    pub toggles: usize,
    pub spills: usize,
    /// All the blocks of main.
    pub main: usize,
}

/// Every layout that an optimal program could have. Those with many toggles have the fewest words, so they come first.
pub(super) fn all(world: &World, goal: SizeGoal) -> Vec<Layout> {
    let offered = world.procedure_slots.len();
    let room = world.procedure_slots.iter().sum::<usize>().min(goal.blocks - 1);
    let most_toggles = if world.writes_toggles { 0 } else { room };
    // A win in the first pass leaves the call that closes the loop unused.
    let shapes: &[bool] = if goal.max_passes < 2 { &[false] } else { &[true, false] };
    let mut layouts = Vec::new();
    for (toggles, spills, &loops) in iproduct!((0..=most_toggles).rev(), 0..=offered, shapes) {
        let Some(blocks) = goal.blocks.checked_sub(toggles + spills + usize::from(loops)) else { continue };
        for_each_lengths(&mut Lengths::new(), offered - spills, (room - toggles).min(blocks), &mut |lengths| {
            let (&outer, inners) = lengths.split_last().unwrap_or((&0, &[]));
            let main = blocks - lengths.iter().sum::<usize>();
            let layout = Layout { inners: inners.into(), outer, loops, toggles, spills, main };
            if layout.could_be_optimal(world) && layout.may_fit(world) {
                layouts.push(layout);
            }
        });
    }
    layouts
}

/// Visits the lengths, and every way to add up to `more` of them with a sum of at most `blocks`.
///
/// No word is empty. A procedure that is only `XX` would matter only at the call that wins. Its other calls could be
/// deleted, which leaves it a spill.
fn for_each_lengths(lengths: &mut Lengths, more: usize, blocks: usize, visit: &mut impl FnMut(&[usize])) {
    visit(lengths);
    for length in (1..=blocks).filter(|_| more > 0) {
        lengths.push(length);
        for_each_lengths(lengths, more - 1, blocks - length, visit);
        lengths.pop();
    }
}

impl Layout {
    /// The blocks of each procedure, other than the toggles that are left out.
    fn lengths(&self) -> Lengths {
        self.inners.iter().copied().chain((self.outer > 0).then_some(self.outer + usize::from(self.loops))).collect()
    }

    /// Whether any toggle is left for outer, once each inner has two blocks.
    pub fn outer_may_get_toggles(&self) -> bool {
        self.toggles > self.inners.iter().filter(|&&length| length == 1).count()
    }

    /// The calls that main owes to outer. A loop makes the second call itself.
    pub fn outer_calls_in_main(&self) -> usize {
        if self.outer == 0 { 0 } else { 2 - usize::from(self.loops) }
    }

    /// What is owed before any word is written.
    pub fn debt(&self, world: &World) -> Debt {
        let calls = Calls(std::array::from_fn(|inner| if inner < self.inners.len() { 2 } else { 0 }));
        Debt { calls: calls.with_outer(self.outer_calls_in_main()), toggles: world.lights as u32 }
    }

    /// Whether outer must call the last inner. Of two procedures in a row, both of which return, and of which the
    /// second does not call the first, the shorter comes first. Swapping such pairs brings any program into that order.
    pub fn outer_must_call_last_inner(&self) -> bool {
        !self.loops && self.inners.last() > Some(&self.outer)
    }

    fn could_be_optimal(&self, world: &World) -> bool {
        if self.outer == 0 {
            return !self.loops && self.toggles == 0 && self.main >= world.lights;
        }
        let lengths = self.lengths();
        // With every toggle in one procedure, and nothing but calls in those after it, a call executes this many.
        let toggles = lengths
            .iter()
            .fold(0, |before: usize, &length| self.toggles.max(length * before.max(world.writes_toggles.into())));
        let toggles = match self.loops {
            // The win comes within the loop, so that needs a toggle.
            true if toggles == 0 => return false,
            true => Yields::new(0, 1).with_loop(world.lights),
            false => Yields::new(0, 1).with(Symbol::Outer, toggles),
        };
        let debt = self.debt(world);
        // The first inner can call nothing.
        let slots_for_calls = self.main + self.outer + self.inners.iter().skip(1).sum::<usize>();
        let of_main = Debt { calls: Calls::default().with_outer(debt.calls.of_outer()), ..debt };
        lengths.iter().filter(|&&length| length == 1).count() <= self.toggles
            && debt.calls.total() <= slots_for_calls - if self.inners.is_empty() { self.outer } else { 0 }
            && of_main.can_be_paid(self.main, &toggles)
    }

    fn may_fit(&self, world: &World) -> bool {
        let mut lengths = self.lengths();
        lengths.sort_by_key(|&length| std::cmp::Reverse(length));
        let slots = &world.procedure_slots;
        // The longest procedure gets the most slots, and so on down.
        let fits_with = |toggles: usize| {
            self.main <= world.main_slots()
                && lengths.iter().zip(slots).all(|(length, &slots)| length + toggles <= slots)
        };
        // A program that fits as it is has no spill.
        if if self.spills == 0 { !fits_with(0) } else { fits_with(self.toggles) } {
            return false;
        }
        let Some(spare) = self.spills.checked_sub(spills::fewest(world, 0, self.main)) else { return false };
        let blocks = lengths.iter().sum::<usize>() + self.toggles + spare;
        lengths.iter().map(|&length| spills::fewest(world, 1, length)).sum::<usize>() <= spare
            && blocks <= slots[..lengths.len() + spare].iter().sum()
    }

    /// The symbols that may stand in each slot of each inner, of outer, and of main.
    pub fn alphabets(&self, world: &World) -> Vec<Choices> {
        let written = world.writes_toggles.then_some(Symbol::Toggle);
        let after_inners = |inners: usize| -> Slot {
            world.motions.iter().copied().chain(written).chain(INNERS[..inners].iter().copied()).collect()
        };
        let lengths = self.inners.iter().chain([&self.outer]).enumerate();
        let procedures = lengths.map(|(inners, &length)| vec![after_inners(inners); length]);
        let calls = INNERS[..self.inners.len()].iter().copied();
        let lighting = calls.chain((self.outer > 0 && !self.loops).then_some(Symbol::Outer));
        let lighting: Slot = [Symbol::Toggle].into_iter().chain(lighting).collect();
        let mut main = vec![world.motions.iter().chain(&lighting).copied().collect(); self.main - 1];
        // The win comes within the last block of main.
        main.push(if self.loops { Slot::from_slice(&[Symbol::Outer]) } else { lighting });
        procedures.chain([main]).collect()
    }
}
