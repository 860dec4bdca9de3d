//! The depth-first search of one part: it chooses each entry when the run first reaches it.

use super::counts::Counts;
use super::draft::{Draft, Entry, MAIN, procedure_at, start_of};
use super::grammar::Grammar;
use super::run::Run;
use super::task::Task;
use crate::core::Stop;
use crate::lightbot::search::{Counter, Flow, Wanted};
use crate::lightbot::table::{Robot, Table};
use crate::lightbot::{Command, Program};
use indexmap::IndexSet;

const CANDIDATES_PER_POLL: u64 = 1 << 14;

/// The first entries that the programs of a part are given, in the order of writing.
pub(super) type Opening = Vec<Entry>;

pub(super) struct Writer<'a, const WORDS: usize> {
    pub task: &'a Task<'a>,
    pub table: &'a Table,
    pub grammar: &'a Grammar,
    pub draft: Draft,
    pub counter: Counter<'a>,
    /// Counts the rounds and passes, as a single run may take very long.
    pub laps: u32,
    opening: &'a Opening,
    chosen: Opening,
    /// The robot before each block and repeat of main that runs only once.
    earlier_in_main: Vec<Robot<WORDS>>,
    /// Runs whose memory can be used again.
    spare_runs: Vec<Box<Run<WORDS>>>,
    pub winners: Vec<Program>,
    /// While a winner is tried without one of its blocks: for each win, the counts of all the repeats.
    pub wins_of_trial: Option<Vec<Vec<Counts>>>,
    /// If set, the search goes no deeper than this many entries, and collects them in `listed`.
    list_at: Option<usize>,
    pub listed: IndexSet<Opening>,
}

impl<'a, const WORDS: usize> Writer<'a, WORDS> {
    pub fn new(task: &'a Task, opening: &'a Opening, list_at: Option<usize>, stop: &'a Stop) -> Self {
        Self {
            task,
            table: task.level.table,
            grammar: &task.grammar,
            draft: Draft::new(task.goal.blocks, task.grammar.max_count > 0, task.grammar.is_straight()),
            counter: Counter::new(CANDIDATES_PER_POLL, stop),
            laps: 0,
            opening,
            chosen: Vec::new(),
            earlier_in_main: Vec::new(),
            spare_runs: Vec::new(),
            winners: Vec::new(),
            wins_of_trial: None,
            list_at,
            listed: IndexSet::new(),
        }
    }

    /// Searches the programs that start with the opening.
    pub fn write_all(&mut self) -> Flow {
        self.choose(&mut Run::new(self.table.robot()))
    }

    /// Tries every entry for the unwritten address that the run has reached. It leaves the run as it was.
    pub fn choose(&mut self, run: &mut Run<WORDS>) -> Flow {
        let runs_once = run.nesting() == 0;
        if !self.task.level.is_in_time(&run.robot) || runs_once && self.is_detour(run) {
            return Ok(());
        }
        if self.list_at.is_some_and(|length| self.chosen.len() == length || self.draft.left <= self.task.open_blocks) {
            self.listed.insert(self.chosen.clone());
            return Ok(());
        }
        self.earlier_in_main.extend(runs_once.then_some(run.robot));
        let procedure = procedure_at(run.at);
        if self.grammar.has_room(&self.draft, procedure, 1) {
            self.choose_block(run)?;
        }
        if let Some(&index) = self.draft.procedures[procedure].open_repeats.last() {
            if let Some(counts) = self.grammar.counts_of_repeat(&self.draft, procedure) {
                self.draft.counts[usize::from(start_of(procedure)) + usize::from(index)] = counts;
                self.write(Entry::RepeatEnd(index), run)?;
            }
        } else if self.grammar.may_end(&self.draft, procedure) {
            self.write(Entry::End, run)?;
        }
        self.earlier_in_main.pop_if(|_| runs_once);
        Ok(())
    }

    /// Whether the part of main that runs only once has come back to where it was.
    fn is_detour(&self, run: &Run<WORDS>) -> bool {
        let mut earlier = self.earlier_in_main.iter().rev();
        match self.grammar.wanted {
            // Rule 5: each block there changes something.
            Wanted::Irreducible => {
                self.draft.written(MAIN).last().is_some_and(|entry| entry.blocks() > 0)
                    && earlier.next().is_some_and(|robot| robot.is_like(&run.robot))
            }
            // Rule VI: so does each stretch of blocks there.
            Wanted::One | Wanted::All => earlier.any(|robot| robot.is_like(&run.robot)),
        }
    }

    fn choose_block(&mut self, run: &mut Run<WORDS>) -> Flow {
        let grammar = self.grammar;
        let procedure = procedure_at(run.at);
        let worn = self.table.colour(run.robot.state).filter(|colour| grammar.colours.contains(colour));
        // The program lacks the same whichever move or turn is written, so one stands for all.
        self.draft.append(run.at, Entry::Always(Command::Forward));
        let may_move = grammar.can_complete(&self.draft);
        self.draft.take_back(run.at);
        for &command in &grammar.commands {
            match worn {
                _ if command < Command::Light && !may_move => {}
                _ if !grammar.is_in_order(&self.draft, command) => {}
                Some(colour) => self.write(Entry::AlwaysOrIf(colour, command), run)?,
                None if command.is_step() && !grammar.may_append(&self.draft, procedure, command) => {}
                None => self.write(Entry::Always(command), run)?,
            }
        }
        for &colour in &grammar.colours {
            // Rule 6: a break has a colour, and is not in main. In main it would lose. Without a colour it could be
            // deleted, or the repeat that it is in.
            if worn == Some(colour) && grammar.offers_break && procedure != MAIN {
                self.write(Entry::If(colour, Command::Break), run)?;
            // Where main runs only once, a block that is skipped now would never run.
            } else if worn != Some(colour) && run.nesting() > 0 {
                self.write(Entry::Skipped(colour), run)?;
            }
        }
        let mut layers = 1;
        while grammar.max_count > 0 && grammar.has_room(&self.draft, procedure, layers + 1) {
            self.write(Entry::Repeat(layers as u8), run)?;
            layers += 1;
        }
        Ok(())
    }

    /// Writes an entry where the run has got to, and goes on from there. It leaves the run as it was.
    #[inline(always)]
    fn write(&mut self, entry: Entry, run: &mut Run<WORDS>) -> Flow {
        if self.opening.get(self.chosen.len()).is_some_and(|&only| only != entry) {
            return Ok(());
        }
        let (address, before) = (run.at, run.robot);
        self.draft.append(address, entry);
        if entry.command().is_some_and(|command| command < Command::Light) || self.grammar.can_complete(&self.draft) {
            self.counter.add(entry.blocks().min(1))?;
            self.chosen.push(entry);
            match entry.command() {
                // A step changes only the robot, so the run need not be copied.
                Some(step) if step.is_step() => {
                    run.at += 1;
                    if self.table.step(step, &mut run.robot) {
                        self.win(&run.robot)?
                    } else {
                        self.choose(run)?
                    }
                    (run.at, run.robot) = (address, before);
                }
                Some(call) if !self.may_call(call, run) => {}
                _ => self.branch(run, |_, _| {})?,
            }
            self.chosen.pop();
        }
        self.draft.take_back(address);
        Ok(())
    }

    /// Whether no rule forbids the call that has just been written.
    #[inline]
    fn may_call(&self, call: Command, run: &Run<WORDS>) -> bool {
        let Draft { left, open_repeats, ref procedures, .. } = self.draft;
        let Some(callee) = call.callee() else { return true };
        if !self.grammar.is_straight() {
            // Unless a colour or a break decides some call, a re-entry never returns, and reaches no new slot.
            let may_return = || self.draft.skipped > 0 || procedures.iter().any(|procedure| procedure.conditions > 0);
            return left == 0 || run.running_up_to(callee).is_none() || may_return();
        }
        match procedures[callee].most_x {
            // The last call needs an `X` for each light that is off.
            Some(most_x) => left > 0 || open_repeats > 0 || most_x >= run.robot.dark.into(),
            // In a straight program a re-entry never returns, and reaches no new slot. So by rule 7 it comes last.
            None if run.running_up_to(callee).is_some() => left == 0 && open_repeats == 0,
            None => left > 0,
        }
    }

    /// Goes on with a copy of the run, after a change to that copy. It leaves the counts of the repeats as they were.
    #[inline(always)]
    pub fn branch(&mut self, run: &Run<WORDS>, change: impl FnOnce(&mut Draft, &mut Run<WORDS>)) -> Flow {
        let mut copy = self.spare_runs.pop().unwrap_or_else(|| Box::new(Run::new(run.robot)));
        copy.copy_from(run);
        let narrowings = self.draft.narrowings();
        change(&mut self.draft, &mut copy);
        let flow = self.execute(&mut copy);
        self.draft.widen_to(narrowings);
        self.spare_runs.push(copy);
        flow
    }
}
