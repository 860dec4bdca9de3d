//! The interpreter of the reference search. It runs a draft until the run is decided, or comes to an unwritten place.

use super::choices::{Draft, ReferenceSearch, Symbol};
use crate::core::{Poller, Stopped};
use crate::lightbot::Command;
use crate::lightbot::table::Robot;

/// A count that skipped rounds would take further stops here, which leaves room to go on counting.
const MAX_COUNT: u64 = u64::MAX / 2;

/// Why a run does not go on.
pub(super) enum Pause {
    Won,
    /// It cannot win within the limits, however the draft goes on.
    Lost,
    Unwritten,
}

/// A run in progress, with its stacks.
#[derive(Clone)]
pub(super) struct Run<const WORDS: usize> {
    pub robot: Robot<WORDS>,
    /// The calls that started a running procedure again. If there are any, the passes are one more.
    reentries: u64,
    call: Call,
    callers: Vec<Call>,
    repeats: Vec<Repeat<WORDS>>,
}

/// Main, or a call that has not returned.
#[derive(Clone, Copy, Default)]
struct Call {
    /// The list of running procedures by which passes are counted, as octal digits. A call adds its procedure at the
    /// end, but a *re-entry* finds it there and cuts the list back to it. So the last digit is its own, and main is 0.
    running: u16,
    /// The place of its next symbol.
    next: u16,
    /// How many of the repeats under way belong to its callers.
    outer_repeats: u32,
}

/// A repeat that is under way.
#[derive(Clone, Copy)]
struct Repeat<const WORDS: usize> {
    /// The place of the first symbol of its body.
    body: u16,
    count: u8,
    rounds: u8,
    /// An earlier number of rounds, with the robot and the re-entries after those.
    earlier: (u8, Robot<WORDS>, u64),
}

impl<const WORDS: usize> Run<WORDS> {
    pub fn new(robot: Robot<WORDS>) -> Self {
        Self { robot, reentries: 0, call: Call::default(), callers: Vec::new(), repeats: Vec::new() }
    }

    /// Becomes a copy of another run, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        (self.robot, self.reentries, self.call) = (other.robot, other.reentries, other.call);
        self.callers.clone_from(&other.callers);
        if self.is_repeating() || other.is_repeating() {
            self.repeats.clone_from(&other.repeats);
        }
    }

    pub fn procedure(&self) -> usize {
        usize::from(self.call.running % 8)
    }

    /// Whether a repeat is under way, in this call or in a caller.
    pub fn is_repeating(&self) -> bool {
        !self.repeats.is_empty()
    }

    /// Whether the innermost thing under way is a repeat, and not a call.
    pub fn is_in_repeat(&self) -> bool {
        self.repeats.len() > self.call.outer_repeats as usize
    }

    /// Goes on from where it paused. A draft that `is_whole` has all its blocks, so each unwritten place is an end.
    ///
    /// The robot has finitely many states. So a run that never ends makes a re-entry with the same procedure and robot
    /// as one that has not returned, and from then on goes round in a cycle. One re-entry at a time is watched for
    /// that. The next takes its place if it returns, and at gaps that double, which finds every cycle (Brent's method).
    #[inline(always)]
    pub fn resume(
        &mut self,
        search: &ReferenceSearch,
        draft: &Draft,
        is_whole: bool,
        poller: &mut Poller,
    ) -> Result<Pause, Stopped> {
        // The watched re-entry: how many callers it has, its procedure, and its robot.
        let mut watched: Option<(usize, usize, Robot<WORDS>)> = None;
        let mut seen = 0u64;
        loop {
            let symbols = &draft[self.procedure()][..];
            // Most of the time goes into steps without a colour, so they have a loop of their own.
            while let Some(&Symbol::Always(step)) = symbols.get(usize::from(self.call.next))
                && step.is_step()
            {
                self.call.next += 1;
                if search.table.step(step, &mut self.robot) {
                    return Ok(self.within_limits(Pause::Won, search));
                }
            }
            let symbol = match symbols.get(usize::from(self.call.next)) {
                Some(&symbol) => symbol,
                None if is_whole => Symbol::End,
                None => return Ok(self.within_limits(Pause::Unwritten, search)),
            };
            self.call.next += 1;
            let command = match symbol {
                Symbol::Always(command) => command,
                Symbol::If(colour, command) if search.table.colour(self.robot.state) == Some(colour) => command,
                Symbol::If(..) => continue,
                Symbol::Repeat(count) => {
                    let earlier = (0, self.robot, self.reentries);
                    self.repeats.push(Repeat { body: self.call.next, count, rounds: 0, earlier });
                    continue;
                }
                Symbol::End if self.is_in_repeat() => {
                    poller.count(1)?;
                    self.end_round();
                    continue;
                }
                Symbol::End => Command::Break,
            };
            if command.is_step() {
                if search.table.step(command, &mut self.robot) {
                    return Ok(self.within_limits(Pause::Won, search));
                }
            } else if let Some(callee) = command.callee() {
                poller.count(1)?;
                if !self.enter(callee) {
                    continue;
                }
                if !search.has_colours() {
                    // The procedure will come to this very call again, so no call under way ever returns, and no
                    // unwritten place is ever reached.
                    if !is_whole {
                        return Ok(Pause::Lost);
                    }
                    self.callers.clear();
                    self.repeats.clear();
                    self.call.outer_repeats = 0;
                }
                let is_endless = watched.as_ref().is_some_and(|old| old.1 == callee && self.goes_round(&old.2, search));
                if is_endless || !self.can_win(search) {
                    return Ok(Pause::Lost);
                }
                seen += 1;
                if watched.is_none() || seen.is_power_of_two() {
                    watched = Some((self.callers.len(), callee, self.robot));
                }
            } else {
                let Some(caller) = self.callers.pop() else { return Ok(Pause::Lost) };
                self.repeats.truncate(self.call.outer_repeats as usize);
                self.call = caller;
                watched.take_if(|old| old.0 > self.callers.len());
            }
        }
    }

    fn within_limits(&self, pause: Pause, search: &ReferenceSearch) -> Pause {
        if self.can_win(search) { pause } else { Pause::Lost }
    }

    /// Whether the limits leave room for a win. Each light that is off needs a step.
    ///
    /// A win in the first pass of a loop has no re-entry. But then the call that closes the loop has not run, which
    /// rule 1 excludes.
    fn can_win(&self, search: &ReferenceSearch) -> bool {
        self.robot.steps + u64::from(self.robot.dark) <= search.max_steps
            && (self.reentries == 0 || self.reentries < search.goal.max_passes as u64)
    }

    /// Whether the run can never win, if the same blocks that led from `earlier` to this robot are due again. Lights do
    /// not steer the robot. So in a complete table the same state is enough, while some light has never been touched.
    fn goes_round(&self, earlier: &Robot<WORDS>, search: &ReferenceSearch) -> bool {
        let misses_a_light = || search.table.is_complete() && self.robot.untouched != 0;
        self.robot.state == earlier.state && (misses_a_light() || self.robot.is_like(earlier))
    }

    /// Starts a call, and says whether it is a re-entry.
    #[inline(always)]
    fn enter(&mut self, callee: usize) -> bool {
        let mut cut = self.call.running;
        while cut > 0 && usize::from(cut % 8) != callee {
            cut /= 8;
        }
        let running = if cut > 0 { cut } else { self.call.running * 8 + callee as u16 };
        self.reentries += u64::from(cut > 0);
        self.callers.push(self.call);
        self.call = Call { running, next: 0, outer_repeats: self.repeats.len() as u32 };
        cut > 0
    }

    /// Starts the next round of the innermost repeat, or leaves it after the last.
    fn end_round(&mut self) {
        let repeat = self.repeats.last_mut().expect("a repeat is under way");
        repeat.rounds += 1;
        let (rounds, robot, reentries) = &repeat.earlier;
        if robot.is_like(&self.robot) {
            // The rounds since then would come again, with no win and at the same cost. So whole cycles are added up.
            let period = repeat.rounds - rounds;
            let cycles = (repeat.count - repeat.rounds) / period;
            let add_up = |now: u64, then: u64| {
                now.saturating_add(now.saturating_sub(then).saturating_mul(cycles.into())).min(MAX_COUNT)
            };
            self.robot.steps = add_up(self.robot.steps, robot.steps);
            self.reentries = add_up(self.reentries, *reentries);
            repeat.rounds += cycles * period;
        } else if repeat.rounds.is_power_of_two() {
            repeat.earlier = (repeat.rounds, self.robot, self.reentries);
        }
        if repeat.rounds < repeat.count {
            self.call.next = repeat.body;
        } else {
            self.repeats.pop();
        }
    }
}
