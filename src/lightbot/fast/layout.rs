//! The shapes and lengths that an optimal program can have.
//!
//! Every block of an optimal program runs, or it could be deleted. So a call that never returns
//! ends its procedure, and only the shapes of [`CallShape`] remain.
//!
//! A procedure of one block can always replace its calls. One that is called from one place can
//! be inlined there, which saves a block, unless the caller's slots would overflow.
//!
//! A layout does not say how its toggles are shared between inner and outer, nor which of them is P1. So each test here
//! holds if it does for some sharing and some naming. Below, `small` and `large` are the slots of the two procedures.

use super::world::World;
use itertools::iproduct;

/// Which procedure calls which. The number of a shape is how many calls it spends on closing its loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CallShape {
    /// Main may call both procedures and outer may call inner. Either may be absent.
    Finite = 0,
    /// Main and outer both end in a call to outer. Both may call inner, if it is present.
    Loop = 1,
    /// A `Loop` without inner that overflows main or outer, and spends one more call to carry on
    /// in the other procedure: a chain, or mutual recursion.
    SplitLoop = 2,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SizeLayout {
    pub shape: CallShape,
    /// The blocks of inner, without its toggles.
    pub inner: Option<usize>,
    /// The blocks of outer, without its toggles and without the call that closes a loop.
    pub outer: Option<usize>,
    /// The toggles to place in the procedures.
    pub toggles: usize,
    /// All the blocks of main.
    pub main: usize,
}

/// Every layout of `blocks` blocks that an optimal program could have.
pub(super) fn all(world: &World, blocks: usize) -> Vec<SizeLayout> {
    let most_in_procedures = blocks.min(world.slots[1] + world.slots[2]);
    let lengths = || std::iter::once(None).chain((0..=most_in_procedures).map(Some));
    // A win in the first pass leaves the recursive call unused.
    let shapes: &[CallShape] = if world.max_passes < 2 {
        &[CallShape::Finite]
    } else {
        &[CallShape::Loop, CallShape::Finite, CallShape::SplitLoop]
    };
    iproduct!((0..=most_in_procedures).rev(), shapes, lengths(), lengths())
        .map(|(toggles, &shape, inner, outer)| {
            let elsewhere = inner.unwrap_or(0) + outer.unwrap_or(0) + toggles + shape as usize;
            SizeLayout { shape, inner, outer, toggles, main: blocks.saturating_sub(elsewhere) }
        })
        .filter(|layout| layout.main > 0 && layout.fits(world) && layout.could_be_optimal(world))
        .collect()
}

impl SizeLayout {
    pub fn loops(&self) -> bool {
        self.shape != CallShape::Finite
    }

    /// Whether there are two procedures that both return.
    pub fn is_pair(&self) -> bool {
        !self.loops() && self.outer.is_some()
    }

    /// The blocks of outer other than toggles.
    fn outer_length(&self) -> usize {
        self.outer.unwrap_or(0) + usize::from(self.loops())
    }

    /// The toggles that inner and outer each need to have more than one block.
    fn reserved_toggles(&self) -> [usize; 2] {
        let lacking = |length: usize| 2usize.saturating_sub(length);
        [self.inner.map_or(0, lacking), self.outer.map_or(0, |_| lacking(self.outer_length()))]
    }

    /// Whether any toggle is left for outer itself.
    pub fn outer_may_toggle(&self) -> bool {
        self.outer.is_some() && self.toggles > self.reserved_toggles()[0]
    }

    fn fits(&self, world: &World) -> bool {
        let (main_slots, small, large) = sorted_slots(world);
        let outer = self.outer_length();
        let fits_main = self.main <= main_slots;
        match (self.shape, self.inner, self.outer) {
            // Main contains its own toggles, so none is left to place.
            (CallShape::Finite, None, None) => fits_main && self.toggles == 0,
            // A lone procedure has all the toggles, and may take the larger limit.
            (CallShape::Finite, Some(inner), None) => fits_main && inner + self.toggles <= large,
            (CallShape::Loop, None, Some(_)) => fits_main && outer + self.toggles <= large,
            // The skeletons fit one way round or the other if and only if the shorter fits `small` and the longer
            // `large`. The toggles may then take any of the slots that are left.
            (CallShape::Finite | CallShape::Loop, Some(inner), Some(_)) => {
                let fits_both = small > 0 && inner + outer + self.toggles <= small + large;
                fits_main && fits_both && inner.min(outer) <= small && inner.max(outer) <= large
            }
            // Just one of main and the loop overflows. If neither does, the plain loop is a block smaller, and the
            // spare procedure cannot help both. It takes the blocks that spill, and the split costs one more call:
            //   a chain needs            spill + 1 <= one limit, and body <= the other;
            //   mutual recursion needs   body + 1 <= small + large, with no spill from main.
            // Either way, spill + body + 1 <= small + large. `variants` checks the exact fit.
            (CallShape::SplitLoop, None, Some(_)) => {
                let spill = self.main.saturating_sub(main_slots);
                let body = outer + self.toggles;
                small > 0 && spill + body < small + large && fits_main == (body > large)
            }
            // A lone procedure that returns is called inner, and a loop needs outer.
            _ => false,
        }
    }

    fn could_be_optimal(&self, world: &World) -> bool {
        // A loop with no toggle cannot deliver the win, and one of nothing but toggles wins at once or never.
        let idle_loop = self.loops() && (self.toggles == 0 || self.outer == Some(0));
        // A procedure that is only `XX` matters only at the call that wins, so it has one caller.
        // That rules it out wherever one caller is too few.
        let needless_inner =
            self.inner == Some(0) && self.inner_calls_in_main(world, 0) == 2 && self.inner_calls_in_main(world, 1) == 1;
        let needless_outer = self.is_pair() && self.outer == Some(0) && self.outer_calls_in_main(world) == 2;
        !(idle_loop || needless_inner || needless_outer)
            && self.reserved_toggles().iter().sum::<usize>() <= self.toggles
            // Outer has a slot for each call that it must make, and makes none if a procedure is absent.
            && self.fewest_inner_calls_in_outer(world) <= self.inner.and(self.outer).unwrap_or(0)
    }

    /// Whether a procedure of this skeleton length, with every toggle, might be too long to inline in main.
    fn may_overflow_main(&self, world: &World, length: usize) -> bool {
        let (main_slots, _, large) = sorted_slots(world);
        // Inlining trades the call for the procedure, which has at most all the toggles and at most `large` blocks.
        self.main - 1 + (length + self.toggles).min(large) > main_slots
    }

    /// The fewest calls that main must make to outer. With one call it could be inlined, unless it loops or overflows.
    pub fn outer_calls_in_main(&self, world: &World) -> usize {
        match self.outer {
            None => 0,
            Some(length) if self.loops() || self.may_overflow_main(world, length) => 1,
            Some(_) => 2,
        }
    }

    /// The fewest calls that main must make to inner, when outer makes `in_outer`.
    pub fn inner_calls_in_main(&self, world: &World, in_outer: usize) -> usize {
        let Some(length) = self.inner else { return 0 };
        // Once inner is inlined, outer is the only procedure and may take the larger limit. It has lost the call,
        // and has all the toggles, so it overflows if outer - 1 + inner + toggles > large.
        let may_overflow_outer =
            self.outer.is_some() && self.outer_length() + length + self.toggles > sorted_slots(world).2 + 1;
        // Inner needs two callers in all, or one that it may overflow.
        match in_outer {
            0 if self.may_overflow_main(world, length) => 1,
            0 => 2,
            1 if !may_overflow_outer => 1,
            _ => 0,
        }
    }

    /// The fewest toggles in main: one per light, if the procedures have none.
    pub fn toggles_in_main(&self, world: &World) -> usize {
        if self.toggles == 0 { world.lights } else { 0 }
    }

    /// The most toggles that one call of outer can execute, when it calls inner `inner_calls` times.
    /// With t of them in inner, that is t * inner_calls + (toggles - t), which is largest with all or none in inner.
    #[inline]
    pub fn toggles_per_outer_call(&self, inner_calls: usize) -> usize {
        self.toggles * inner_calls.max(1)
    }

    /// The fewest calls to inner in outer that leave main enough blocks for the calls it must make, and
    /// let a finite program execute a toggle for each light. No block of main executes more of them than a call of
    /// outer could, or than the one that it may be itself. It is `usize::MAX` if no number will do.
    pub fn fewest_inner_calls_in_outer(&self, world: &World) -> usize {
        let enough = |&calls: &usize| {
            self.inner_calls_in_main(world, calls) + self.outer_calls_in_main(world) + self.toggles_in_main(world)
                <= self.main
                && (self.loops() || self.main * self.toggles_per_outer_call(calls).max(1) >= world.lights)
        };
        (0..=self.outer.unwrap_or(0)).find(enough).unwrap_or(usize::MAX)
    }
}

/// The slots of main, of the smaller procedure and of the larger one.
fn sorted_slots(world: &World) -> (usize, usize, usize) {
    let [main, first, second] = world.slots;
    (main, first.min(second), first.max(second))
}
