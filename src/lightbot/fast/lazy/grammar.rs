//! The pruning rules that need only the text of a program. The module above says what each kind of rule may skip.

use super::counts::Counts;
use super::draft::{Draft, Entry, MAIN};
use crate::lightbot::search::Wanted;
use crate::lightbot::table::Table;
use crate::lightbot::{Colour, Command, Level};

pub(super) struct Grammar {
    pub wanted: Wanted,
    /// The steps and calls that a block may have.
    pub commands: Vec<Command>,
    pub colours: Vec<Colour>,
    pub offers_break: bool,
    /// The largest count of a repeat, which is 0 if none is worth a block.
    pub max_count: u64,
    main_slots: usize,
    /// The slots of the procedures, from the largest down.
    procedure_slots: Vec<usize>,
    /// The slots that a procedure is sure to have, whichever name it gets.
    least_slots: usize,
    period_of_x: usize,
    offers_both_turns: bool,
}

impl Grammar {
    pub fn new(level: &Level, table: &Table, wanted: Wanted) -> Self {
        let procedure_slots = level.all_slots().of_procedures();
        Self {
            wanted,
            // Rule 1: no step that changes nothing in any state, and no colour that the robot never has. The table
            // has left those out.
            commands: [&table.steps[..], &Command::CALLS[..procedure_slots.len()]].concat(),
            colours: table.colours.clone(),
            offers_break: level.offers(Command::Break),
            // Rule 2: no repeat has the count 1.
            max_count: Some(level.rules().repeats).filter(|&most| most >= 2).unwrap_or(0).into(),
            main_slots: level.all_slots()[MAIN],
            least_slots: procedure_slots.last().copied().unwrap_or(0),
            procedure_slots,
            period_of_x: table.period_of_x,
            offers_both_turns: table.steps.contains(&Command::Left) && table.steps.contains(&Command::Right),
        }
    }

    /// Whether all its programs are straight: they have no coloured block, and so no break.
    #[inline]
    pub fn is_straight(&self) -> bool {
        self.colours.is_empty()
    }

    /// Whether the procedure may have this many more blocks, under some naming.
    #[inline]
    pub fn has_room(&self, draft: &Draft, procedure: usize, more: usize) -> bool {
        let length = |one: usize| draft.procedures[one].blocks + if one == procedure { more } else { 0 };
        // The longest procedure gets the most slots, and so on down.
        let fits = |one: usize| {
            let as_long = (1..=draft.called).filter(|&other| length(other) >= length(one)).count();
            length(one) <= self.procedure_slots[as_long - 1]
        };
        more <= draft.left
            && match procedure {
                MAIN => length(MAIN) <= self.main_slots,
                _ => length(procedure) <= self.least_slots || (1..=draft.called).all(fits),
            }
    }

    /// A new procedure takes the next number.
    #[inline]
    pub fn is_in_order(&self, draft: &Draft, command: Command) -> bool {
        command.callee() <= Some(draft.called + 1)
    }

    /// Whether no rule forbids the step, without a colour, at the end of the procedure.
    #[inline]
    pub fn may_append(&self, draft: &Draft, procedure: usize, step: Command) -> bool {
        use Command::{Forward, Jump, Left, Light, Right};
        let Self { offers_both_turns, period_of_x, wanted, .. } = *self;
        let written = draft.written(procedure);
        // No `X` depends on the facing or changes it, on any tile. So in a *run* of turns and `X` that have no colour,
        // neither kind affects the other.
        let run = || written.iter().rev().take_while(|entry| matches!(entry, Entry::Always(Left | Right | Light)));
        let in_run = |wanted| run().filter(|&&entry| entry == Entry::Always(wanted)).count();
        let follows = |wanted| written.last() == Some(&Entry::Always(wanted));
        match step {
            // Rule 3: an `X` runs after the last block that is written.
            Forward | Jump | Left | Right if draft.left == 1 && !self.may_run_an_x_again(draft) => false,
            Forward | Jump => true,
            _ if wanted == Wanted::Irreducible => true,
            // Rule I: no run holds both turns. Delete one of each.
            Left if in_run(Right) > 0 => false,
            Right if in_run(Left) > 0 => false,
            // Rule II: no run holds four like turns, which cancel, or three if one opposite turn is on offer.
            Left | Right if in_run(step) == if offers_both_turns { 2 } else { 3 } => false,
            // Rule III: no run holds more `X` than their period: 2 for a toggle, a teleport or paint, 3 for a lift, and
            // 6 for both kinds. Delete that many after the first. Only the first can win: a later one only restores
            // the lights as they were before or after the first.
            Light if in_run(Light) == period_of_x => false,
            _ if wanted == Wanted::All => true,
            // Rule A: no `RR` where `LL` is on offer. Both turn about in two steps.
            Right => !(offers_both_turns && follows(Right)),
            // Rule B: no `X` straight after a turn. Swapped, it comes a step sooner. `LX` could not stand for `XL`.
            Light => !follows(Left) && !follows(Right),
            _ => true,
        }
    }

    /// Whether an `X` that is already written may run again, if no further call is written.
    #[inline]
    fn may_run_an_x_again(&self, draft: &Draft) -> bool {
        let may_light = |entry: &Entry| entry.command().is_some_and(|command| command >= Command::Light);
        let has_one_in_a_repeat = |procedure: usize| {
            let outermost = draft.procedures[procedure].open_repeats.first();
            outermost.is_some_and(|&index| draft.written(procedure)[index.into()..].iter().any(may_light))
        };
        !self.is_straight() || draft.open_repeats > 0 && (MAIN..=draft.called).any(has_one_in_a_repeat)
    }

    /// The counts that the innermost open repeat of a procedure may have if it ends here. None if it may not.
    pub fn counts_of_repeat(&self, draft: &Draft, procedure: usize) -> Option<Counts> {
        use Command::{Left, Light, Right};
        let index = *draft.procedures[procedure].open_repeats.last()?;
        let (repeat, body) = draft.written(procedure)[index.into()..].split_first()?;
        let layers = repeat.blocks() as u32;
        let wants_one = self.wanted == Wanted::One;
        let first = match body {
            [] => return None,
            // Such a repeat is written as one with more layers.
            [.., last] if *last == Entry::RepeatEnd(index + 1) => return None,
            _ if self.wanted == Wanted::Irreducible => 2,
            // Rule C: no repeat of only turns, or of only an `X` of period 2. Two blocks do the same.
            [Entry::Always(Light)] if wants_one && self.period_of_x <= 2 => return None,
            _ if wants_one
                && self.offers_both_turns
                && body.iter().all(|entry| matches!(entry, Entry::Always(Left | Right))) =>
            {
                return None;
            }
            // Rule VII: a repeat has several layers only for a count that is too large for one.
            _ if layers > 1 => self.max_count + 1,
            // Rule D: a repeat of one block has a count of 3 or more. Write the block twice.
            [_] if wants_one => 3,
            _ => 2,
        };
        let last = self.max_count.saturating_pow(layers);
        (first <= last).then(|| Counts::between(first.max(2u64.saturating_pow(layers)), last))
    }

    /// Whether the procedure may end here. The end of main loses.
    #[inline]
    pub fn may_end(&self, draft: &Draft, procedure: usize) -> bool {
        // Rule 4: no procedure is empty. Delete a call of it.
        // Rule IV: no procedure has just one block. Put that in place of each call, with the colour of either; if they
        // have different colours, or the block is a break, delete the call.
        let fewest = if self.wanted == Wanted::Irreducible { 1 } else { 2 };
        procedure != MAIN && draft.procedures[procedure].blocks >= fewest
    }

    /// The slots that a procedure is sure to have free.
    fn spare(&self, draft: &Draft, procedure: usize) -> usize {
        let slots = if procedure == MAIN { self.main_slots } else { self.least_slots };
        slots.saturating_sub(draft.procedures[procedure].blocks)
    }

    /// Whether the blocks that are left, and those whose command is open, can supply all that the program lacks.
    ///
    /// Putting a procedure in place of its calls changes no step, if those have no colour and it has no break. With one
    /// call it changes no pass either, as such a procedure never starts again before its caller does. But the callers
    /// must have the slots, however the blocks that are left are spent.
    #[inline]
    pub fn can_complete(&self, draft: &Draft) -> bool {
        if self.wanted == Wanted::Irreducible {
            return true;
        }
        let left = draft.left;
        // The first `X` that runs has no colour, as only an `X` gives the robot one. An open command has a colour.
        let mut owed = usize::from(draft.plain_x == 0);
        if owed > left {
            return false;
        }
        let least_spare = || (MAIN..=draft.called).map(|one| self.spare(draft, one)).fold(self.least_slots, usize::min);
        for procedure in draft.procedures[1..=draft.called].iter().filter(|procedure| procedure.conditions == 0) {
            // Rule E: a procedure of two blocks that ends has three calls, in a straight program. With two, it ties
            // with a program of fewer procedures.
            let is_pair = self.wanted == Wanted::One && procedure.blocks == 2 && procedure.most_x.is_some();
            if is_pair && procedure.calls < 3 && left + 2 <= least_spare() {
                owed += 3 - procedure.calls;
            // Rule V: a procedure has a second call, a call with a colour, or a break. Otherwise, putting it in place
            // of its call saves a block.
            } else if procedure.calls == 1 && procedure.blocks + left <= self.spare(draft, procedure.first_caller) + 1 {
                owed += 1;
            }
        }
        owed <= left + draft.skipped
    }
}
