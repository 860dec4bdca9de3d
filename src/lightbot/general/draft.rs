//! The program so far, and the rules that need only its text.

use super::world::GeneralWorld;
use crate::lightbot::Block;
use crate::lightbot::program::PROCEDURES;

pub(super) const MAIN: usize = 0;

pub(super) struct PartialProgram {
    pub procedures: [Vec<Block>; PROCEDURES],
    /// The call stack. Each caller waits at its last block, and the top procedure is being written.
    pub running: Vec<usize>,
    /// How many procedures have been called. They are those from 1 up.
    opened: usize,
    /// For each procedure: the blocks that call it, and the procedure that has the first of them.
    calls: [usize; PROCEDURES],
    first_caller: [usize; PROCEDURES],
    /// For each procedure that has ended: how many `X` one call of it executes.
    pub x_counts: [Option<u64>; PROCEDURES],
    main_slots: usize,
    /// The slots of the procedures, from the largest down.
    procedure_slots: Vec<usize>,
    /// The slots that a procedure is sure to have, whichever name it gets.
    least_slots: usize,
    min_procedures: usize,
    period_of_x: usize,
    offers_both_turns: bool,
    all: bool,
}

impl PartialProgram {
    pub fn new(world: &GeneralWorld, min_procedures: usize, all: bool) -> Self {
        let procedure_slots = world.slots.of_procedures();
        Self {
            procedures: Default::default(),
            running: vec![MAIN],
            opened: 0,
            calls: [0; PROCEDURES],
            first_caller: [MAIN; PROCEDURES],
            x_counts: [None; PROCEDURES],
            main_slots: world.slots[MAIN],
            least_slots: procedure_slots.last().copied().unwrap_or(0),
            procedure_slots,
            min_procedures,
            period_of_x: world.period_of_x,
            offers_both_turns: [Block::Left, Block::Right].iter().all(|&turn| world.choices.contains(&Some(turn))),
            all,
        }
    }

    pub fn current(&self) -> usize {
        self.running[self.running.len() - 1]
    }

    /// Whether the procedure being written has another slot, under some naming.
    pub fn has_free_slot(&self) -> bool {
        let current = self.current();
        let length = self.procedures[current].len();
        if current == MAIN {
            return length < self.main_slots;
        }
        // The longest procedure gets the most slots, and so on down.
        let longer = || self.procedures[1..].iter().filter(|blocks| blocks.len() > length).count();
        length < self.least_slots || self.procedure_slots.get(longer()).is_some_and(|&slots| length < slots)
    }

    /// Whether no rule forbids the block at the end of the procedure being written.
    pub fn may_append(&self, block: Block, left: usize) -> bool {
        use Block::{Forward, Jump, Left, Light, Right};
        let Self { offers_both_turns, period_of_x, all, .. } = *self;
        let written = &self.procedures[self.current()];
        // No `X` depends on the facing or changes it, even on a lift or a teleport. So in a *run* of turns and `X`,
        // neither kind affects the other.
        let run = || written.iter().rev().take_while(|block| matches!(block, Left | Right | Light));
        let in_run = |wanted| run().filter(|&&block| block == wanted).count();
        let follows = |wanted| written.last() == Some(&wanted);
        match block {
            // Rule 2: the last block written is `X` or a call. After any other, nothing more runs.
            Forward | Jump | Left | Right if left == 1 => false,
            Forward | Jump => true,
            // Rule 3: no run holds both turns. Delete one of each.
            Left if in_run(Right) > 0 => false,
            Right if in_run(Left) > 0 => false,
            // Rule 4: no run holds four like turns, which cancel, or three if one opposite turn is on offer.
            Left | Right if in_run(block) == if offers_both_turns { 2 } else { 3 } => false,
            // Rule 5: no run holds more `X` than their period: 2 for a toggle or a teleport, 3 for a lift, and 6 for
            // both. Delete that many after the first. Only the first can win: a later one only restores the lights
            // as they were before or after the first.
            Light if in_run(Light) == period_of_x => false,
            Left | Right | Light if all => true,
            Left => true,
            // Rule A: no `RR` where `LL` is on offer. Both turn about in two steps.
            Right => !(offers_both_turns && follows(Right)),
            // Rule B: no `X` straight after a turn. Swapped, it comes a step sooner. `LX` could not stand for `XL`.
            Light => !follows(Left) && !follows(Right),
            // A new procedure takes the next number.
            call => call.callee() <= Some(self.procedure_slots.len().min(self.opened + 1)),
        }
    }

    pub fn append(&mut self, block: Block) {
        let current = self.current();
        self.procedures[current].push(block);
        if let Some(callee) = block.callee() {
            self.calls[callee] += 1;
            if callee > self.opened {
                self.opened = callee;
                self.first_caller[callee] = current;
                self.running.push(callee);
            }
        }
    }

    /// Undoes [`Self::append`].
    pub fn take_back(&mut self, block: Block) {
        if let Some(callee) = block.callee() {
            self.calls[callee] -= 1;
            if self.calls[callee] == 0 {
                self.opened -= 1;
                self.running.pop();
            }
        }
        let current = self.current();
        self.procedures[current].pop();
    }

    /// Rule 6: no procedure has under two blocks. Put its body in place of each call. The end of main loses.
    pub fn may_end(&self) -> bool {
        self.current() != MAIN && self.procedures[self.current()].len() >= 2
    }

    /// Ends the procedure being written, and returns it.
    pub fn end(&mut self) -> usize {
        let current = self.current();
        let count = |&block: &Block| {
            block.callee().and_then(|callee| self.x_counts[callee]).unwrap_or((block == Block::Light).into())
        };
        self.x_counts[current] = Some(self.procedures[current].iter().map(count).sum());
        self.running.pop();
        current
    }

    /// Undoes [`Self::end`].
    pub fn reopen(&mut self, procedure: usize) {
        self.x_counts[procedure] = None;
        self.running.push(procedure);
    }

    /// The slots that a procedure is sure to have free.
    fn spare(&self, procedure: usize) -> usize {
        let slots = if procedure == MAIN { self.main_slots } else { self.least_slots };
        slots.saturating_sub(self.procedures[procedure].len())
    }

    /// Whether `left` more blocks can make every call that is owed.
    ///
    /// Putting a procedure in place of its calls changes no step. It changes no pass either, as the head of a loop has
    /// two calls and never ends. But the callers must have the slots, however the blocks that are left are spent.
    pub fn can_make_owed_calls(&self, left: usize) -> bool {
        let least_spare = || (MAIN..=self.opened).map(|one| self.spare(one)).fold(self.least_slots, usize::min);
        let mut owed = 0;
        for procedure in 1..=self.opened {
            let length = self.procedures[procedure].len();
            let calls = self.calls[procedure];
            // Rule C: a procedure of two blocks has three calls. With two, it ties with a program of fewer procedures.
            let is_pair = !self.all && length == 2 && self.x_counts[procedure].is_some();
            if is_pair && calls < 3 && left + 2 <= least_spare() {
                owed += 3 - calls;
            // Rule 7: a procedure has two calls. With one, putting it there saves a block.
            } else if calls == 1 && length + left <= self.spare(self.first_caller[procedure]) + 1 {
                owed += 1;
            }
        }
        let unopened = self.min_procedures.saturating_sub(self.opened);
        if unopened == 0 {
            return owed <= left;
        }
        // Rules 6 and 7 hold for those yet to come, and the first call to them is in none of them.
        let calls_each = if left <= least_spare() + 1 { 2 } else { 1 };
        owed + calls_each * unopened <= left && 2 * unopened < left
    }
}
