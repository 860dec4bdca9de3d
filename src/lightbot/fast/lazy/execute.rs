//! Executes the entries of a draft. Where one is undecided and the choice now matters, the search branches.

use super::counts::ENDLESS;
use super::draft::{Address, Entry, MAIN, procedure_at, start_of};
use super::run::{Return, Run};
use super::writer::Writer;
use crate::lightbot::search::{Flow, Halt, Wanted};
use crate::lightbot::table::Robot;
use crate::lightbot::{Colour, Command};
use num_integer::Integer;

const LAPS_PER_POLL: u32 = 1 << 12;

impl<const WORDS: usize> Writer<'_, WORDS> {
    /// Goes on with a run until it wins, loses or branches.
    pub(super) fn execute(&mut self, run: &mut Run<WORDS>) -> Flow {
        loop {
            let address = run.at;
            run.at += 1;
            let command = match self.draft.at(address) {
                Entry::Always(command) => command,
                Entry::If(colour, command) | Entry::AlwaysOrIf(colour, command) if self.wears(run, colour) => command,
                Entry::AlwaysOrIf(colour, command) => {
                    return self.decide(address, [Entry::Always(command), Entry::If(colour, command)], run);
                }
                Entry::Skipped(colour) if self.wears(run, colour) => return self.decide_command(address, colour, run),
                Entry::If(..) | Entry::Skipped(_) | Entry::Removed => continue,
                Entry::Repeat(_) => {
                    run.enter_repeat();
                    continue;
                }
                Entry::RepeatEnd(index) => {
                    if self.end_round(start_of(procedure_at(address)) + Address::from(index), run)? {
                        continue;
                    }
                    return Ok(());
                }
                Entry::End => Command::Break,
                Entry::Unwritten => {
                    run.at = address;
                    return self.choose(run);
                }
            };
            if command.is_step() {
                if self.table.step(command, &mut run.robot) {
                    return self.win(&run.robot);
                }
                continue;
            }
            let goes_on = match command.callee() {
                Some(callee) => self.call(callee, run)?,
                None => run.leave_call(),
            };
            if !goes_on {
                return Ok(());
            }
        }
    }

    #[inline]
    fn wears(&self, run: &Run<WORDS>, colour: Colour) -> bool {
        self.table.colour(run.robot.state) == Some(colour)
    }

    /// Tries each of some entries in the place of an undecided one.
    fn decide(&mut self, address: Address, entries: impl IntoIterator<Item = Entry>, run: &Run<WORDS>) -> Flow {
        for entry in entries {
            self.counter.add(1)?;
            let undecided = self.draft.replace(address, entry);
            if self.grammar.can_complete(&self.draft) {
                self.branch(run, |_, copy| copy.at = address)?;
            }
            self.draft.replace(address, undecided);
        }
        Ok(())
    }

    fn decide_command(&mut self, address: Address, colour: Colour, run: &Run<WORDS>) -> Flow {
        let grammar = self.grammar;
        let known = grammar.commands.partition_point(|&command| grammar.is_in_order(&self.draft, command));
        let leave = (grammar.offers_break && procedure_at(address) != MAIN).then_some(Command::Break);
        let commands = grammar.commands[..known].iter().copied().chain(leave);
        self.decide(address, commands.map(|command| Entry::If(colour, command)), run)
    }

    /// Calls a procedure, and says whether the run may still win.
    #[inline]
    fn call(&mut self, callee: usize, run: &mut Run<WORDS>) -> Flow<bool> {
        let Some(running) = run.running_up_to(callee) else {
            run.call(callee);
            return Ok(true);
        };
        self.lap()?;
        let earlier = run.re_enter(callee, running, self.is_finished_at(run.at));
        // A call that begins as one that is still under way never returns, and does only what that one did.
        Ok(!matches!(earlier, Return::InFull(_))
            && !self.never_lights_all(earlier, run)
            && run.re_entries < self.task.goal.max_passes as u64
            && self.task.level.is_in_time(&run.robot))
    }

    /// Whether a procedure is sure to end at this address.
    #[inline]
    fn is_finished_at(&self, address: Address) -> bool {
        match self.draft.at(address) {
            Entry::Unwritten => self.draft.left == 0 && self.draft.open_repeats == 0,
            entry => entry == Entry::End,
        }
    }

    /// The path depends on the state alone. So once that repeats, the loop touches no new light.
    #[inline]
    fn never_lights_all(&self, earlier: Return, run: &Run<WORDS>) -> bool {
        earlier != Return::None && run.robot.untouched != 0 && self.table.is_complete()
    }

    /// Ends a round of a repeat. It says whether the run goes on, as it has not lost or been left to branches.
    #[inline]
    fn end_round(&mut self, repeat: Address, run: &mut Run<WORDS>) -> Flow<bool> {
        self.lap()?;
        let after = run.at;
        let counts = self.draft.counts[usize::from(repeat)];
        let may_be_over = counts.first == run.rounds().len() as u64;
        let larger = counts.without_first();
        if may_be_over && larger.is_none() {
            run.leave_repeat(after);
            return Ok(true);
        }
        run.at = repeat + 1;
        let earlier = run.compare_with_rounds();
        let ends_the_run = run.nesting() == 1 && self.is_finished_at(after);
        match earlier {
            _ if ends_the_run && self.never_lights_all(earlier, run) => return Ok(false),
            Return::InFull(round) => return Ok(!ends_the_run && self.skip_cycles(repeat, round, after, run)?),
            Return::None | Return::ToState => {}
        }
        if let Some(larger) = larger.filter(|_| may_be_over) {
            if !ends_the_run {
                self.counter.add(1)?;
                self.branch(run, |draft, copy| {
                    draft.narrow(repeat, counts.only_first());
                    copy.leave_repeat(after);
                })?;
            }
            self.draft.narrow(repeat, larger);
        }
        run.visit();
        Ok(self.task.level.is_in_time(&run.robot))
    }

    /// The next round would begin as an earlier one did. So the other rounds bring no win, and each count ends in a
    /// state that is known.
    fn skip_cycles(&mut self, repeat: Address, earlier: usize, after: Address, run: &mut Run<WORDS>) -> Flow<bool> {
        let rounds = run.rounds().len();
        // Rule F: a repeat that runs only once does not go round a cycle. A smaller count ends in the same state.
        if run.nesting() == 1 && self.grammar.wanted == Wanted::One && rounds as u64 <= self.grammar.max_count {
            return Ok(false);
        }
        let counts = self.draft.counts[usize::from(repeat)];
        let period = (rounds - earlier) as u64;
        let leave = |run: &mut Run<WORDS>, count: u64| {
            let (cycles, rest) = (count - earlier as u64).div_rem(&period);
            let cycle = &run.rounds()[earlier..];
            let end = cycle[rest as usize].robot;
            let steps = cycles.saturating_mul(run.robot.steps.saturating_sub(cycle[0].robot.steps));
            run.robot =
                Robot { steps: end.steps.saturating_add(steps).min(ENDLESS), untouched: run.robot.untouched, ..end };
            run.leave_repeat(after);
        };
        if counts.stay_together(period) {
            leave(run, counts.first);
            return Ok(true);
        }
        for class in counts.by_remainder(period) {
            self.counter.add(1)?;
            self.branch(run, |draft, copy| {
                draft.narrow(repeat, class);
                leave(copy, class.first);
            })?;
        }
        Ok(false)
    }

    /// Looks for a request to stop now and then.
    #[inline]
    pub(super) fn lap(&mut self) -> Flow {
        self.laps = self.laps.wrapping_add(1);
        if self.laps.is_multiple_of(LAPS_PER_POLL) && self.counter.stop.requested() {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }
}
