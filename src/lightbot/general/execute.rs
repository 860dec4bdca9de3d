//! Executes the entries of a draft. Where one is undecided and the choice now matters, the search branches.

use super::counts::Counts;
use super::draft::{Address, Entry, MAIN, procedure_at, start_of};
use super::run::{Return, Run};
use super::writer::Writer;
use crate::lightbot::search::{Flow, Halt, Wanted};
use crate::lightbot::{Colour, Command};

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
                Entry::If(..) | Entry::Skipped(_) => continue,
                Entry::Repeat => {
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
                    return self.win();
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
            self.branch(run, |copy| copy.at = address)?;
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
            && run.re_entries < self.search.goal.max_passes as u64
            && self.search.level.is_in_time(&run.robot))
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
        let is_over = usize::from(counts.first) == run.rounds().len();
        if is_over && counts.without_first().is_none() {
            run.leave_repeat(after);
            return Ok(true);
        }
        run.at = repeat + 1;
        let earlier = run.compare_with_rounds();
        let ends_the_run = run.nesting() == 1 && self.is_finished_at(after);
        match earlier {
            Return::InFull(_) if ends_the_run => Ok(false),
            _ if ends_the_run && self.never_lights_all(earlier, run) => Ok(false),
            Return::InFull(round) => self.skip_cycles(repeat, round, after, run),
            _ if is_over => self.split_off_first(repeat, after, run).map(|()| false),
            _ => {
                run.visit();
                Ok(true)
            }
        }
    }

    /// Tries the repeat with the count that has just been reached, and then with those that are larger.
    fn split_off_first(&mut self, repeat: Address, after: Address, run: &mut Run<WORDS>) -> Flow {
        let counts = self.draft.counts[usize::from(repeat)];
        self.counter.add(1)?;
        if run.nesting() > 1 || !self.is_finished_at(after) {
            self.with_counts(repeat, counts.only_first(), |this| this.branch(run, |copy| copy.leave_repeat(after)))?;
        }
        run.visit();
        counts.without_first().map_or(Ok(()), |larger| self.with_counts(repeat, larger, |this| this.execute(run)))
    }

    /// The next round would begin as an earlier one did. So the other rounds bring no win, and each count ends in a
    /// state that is known.
    fn skip_cycles(&mut self, repeat: Address, earlier: usize, after: Address, run: &mut Run<WORDS>) -> Flow<bool> {
        // Rule F: a repeat that runs only once does not go round a cycle. A smaller count ends in the same state.
        if run.nesting() == 1 && self.grammar.wanted == Wanted::One {
            return Ok(false);
        }
        let counts = self.draft.counts[usize::from(repeat)];
        let period = run.rounds().len() - earlier;
        let leave = |run: &mut Run<WORDS>, count: u16| {
            let end = run.rounds()[earlier + (usize::from(count) - earlier) % period].robot;
            (run.robot.state, run.robot.dark, run.robot.bits) = (end.state, end.dark, end.bits);
            run.leave_repeat(after);
        };
        if counts.stay_together(period as u16) {
            leave(run, counts.first);
            return Ok(true);
        }
        for class in counts.by_remainder(period as u16) {
            self.counter.add(1)?;
            self.with_counts(repeat, class, |this| this.branch(run, |copy| leave(copy, class.first)))?;
        }
        Ok(false)
    }

    #[inline]
    fn with_counts(&mut self, repeat: Address, counts: Counts, search: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let before = std::mem::replace(&mut self.draft.counts[usize::from(repeat)], counts);
        search(self)?;
        self.draft.counts[usize::from(repeat)] = before;
        Ok(())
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
