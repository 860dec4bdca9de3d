//! The depth-first search of one part, with the rules on what may be written.

use super::choices::{Draft, MAIN, ReferenceSearch, Symbol};
use super::run::{Pause, Run};
use crate::core::{Poller, Stop, Stopped};
use crate::lightbot::naming::namings;
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::search::{Counter, Findings, Flow, Halt, MAX_PROGRAMS, Wanted};
use crate::lightbot::table::Robot;
use crate::lightbot::{Block, Command, Program};

const WORK_PER_POLL: u64 = 1 << 14;

struct Writer<'a> {
    search: &'a ReferenceSearch<'a>,
    draft: Draft,
    /// The blocks of each procedure.
    blocks: [usize; PROCEDURES],
    /// The blocks that are still to be placed.
    left: usize,
    /// The draft calls the procedures up to this one.
    called: usize,
    counter: Counter<'a>,
    poller: Poller<'a>,
    winners: Vec<Program>,
}

/// Searches the programs whose first choices are `fixed`.
pub(super) fn search<const WORDS: usize>(
    search: &ReferenceSearch,
    fixed: &[Symbol],
    stop: &Stop,
) -> Result<Findings, Stopped> {
    let mut writer = Writer {
        search,
        draft: Draft::default(),
        blocks: [0; PROCEDURES],
        left: search.goal.blocks,
        called: MAIN,
        counter: Counter::new(WORK_PER_POLL, stop),
        poller: Poller::every(WORK_PER_POLL, stop),
        winners: Vec::new(),
    };
    let start = Run::<WORDS>::new(search.table.robot());
    // A branch has a choice for each block, and at most one end for each repeat or call.
    let mut copies = vec![start.clone(); 2 * search.goal.blocks];
    let flow = writer.choose(&start, &start.robot, fixed, &mut copies);
    writer.counter.finish(flow, writer.winners)
}

impl Writer<'_> {
    /// Tries every choice for the unwritten place at which `run` has paused. `before` is the robot before the last
    /// block of main that is in no repeat. It recurses once for each choice, and each depth runs one of the `copies`.
    fn choose<const WORDS: usize>(
        &mut self,
        run: &Run<WORDS>,
        before: &Robot<WORDS>,
        fixed: &[Symbol],
        copies: &mut [Run<WORDS>],
    ) -> Flow {
        let (copy, copies) = copies.split_first_mut().expect("there is a copy for each depth");
        let (choices, fixed) = fixed.split_at_checked(1).unwrap_or((&self.search.choices, &[]));
        let (current, called) = (run.procedure(), self.called);
        let runs_once = |run: &Run<WORDS>| run.procedure() == MAIN && !run.is_repeating();
        let before = if runs_once(run) { &run.robot } else { before };
        let has_room = self.has_room(current);
        // A winner has an `X`, so the last block is one if no other is.
        let is_x = |symbol: &Symbol| symbol.command() == Some(Command::Light);
        let needs_x = self.left == 1 && !self.draft.iter().flatten().any(is_x);
        for &symbol in choices {
            let size = usize::from(symbol != Symbol::End);
            if (size == 1 && (!has_room || needs_x && !is_x(&symbol))) || !self.may_write(symbol, run) {
                continue;
            }
            self.counter.add(1)?;
            self.draft[current].push(symbol);
            self.blocks[current] += size;
            self.left -= size;
            self.called = called.max(symbol.command().and_then(Command::callee).unwrap_or(MAIN));
            copy.copy(run);
            match copy.resume(self.search, &self.draft, self.left == 0, &mut self.poller).or(Err(Halt::Stopped))? {
                Pause::Won if self.left == 0 => self.record_win()?,
                // Rule 4: a block of main that is in no repeat changes the robot. It runs once, so delete it if not.
                Pause::Unwritten if runs_once(copy) && copy.robot.is_like(before) => {}
                Pause::Unwritten => self.choose(copy, before, fixed, copies)?,
                Pause::Won | Pause::Lost => {}
            }
            self.called = called;
            self.left += size;
            self.blocks[current] -= size;
            self.draft[current].pop();
        }
        Ok(())
    }

    /// Whether the draft still fits the slots under some naming, if the procedure gets one more block. For that, the
    /// level must offer as many procedures of the new length or more as the draft then has.
    fn has_room(&self, current: usize) -> bool {
        let length = self.blocks[current];
        let longer = |lengths: &[usize; PROCEDURES]| lengths[1..].iter().filter(|&&other| other > length).count();
        if current == MAIN {
            length < self.search.slots[MAIN]
        } else {
            longer(&self.blocks) < longer(&self.search.slots)
        }
    }

    /// Whether no rule on the text forbids the symbol at the place where `run` has paused.
    fn may_write<const WORDS: usize>(&self, symbol: Symbol, run: &Run<WORDS>) -> bool {
        use Command::{Break, Forward, Jump, Left, Light, Right};
        use Symbol::{Always, End, If, Repeat};
        let ReferenceSearch { table, goal, .. } = self.search;
        let current = run.procedure();
        let written = &self.draft[current];
        let has_both_turns = || table.steps.contains(&Left) && table.steps.contains(&Right);
        // A *stretch* is a row of turns and `X` without colours. `X` neither heeds nor changes the facing, and a turn
        // changes nothing else. So within a stretch neither kind affects the other.
        let stretch = || written.iter().rev().take_while(|symbol| matches!(symbol, Always(Left | Right | Light)));
        let in_stretch = |command| stretch().filter(|&&symbol| symbol == Always(command)).count();
        let follows = |command| written.last() == Some(&Always(command));
        let runs_last = || !self.search.has_colours() && !run.is_repeating();
        match symbol {
            // A repeat has a body.
            Repeat(_) => self.left >= 2,
            End if run.is_in_repeat() => !matches!(written.last(), Some(Repeat(_))),
            // The end of main loses, and so does a break in main if it ever runs.
            End | If(_, Break) if current == MAIN => false,
            // Rule 5: no procedure has under two blocks. Put its block in place of each call, with the colour of either
            // one. Delete the call instead if the two colours differ, or if the block is a break or calls its own
            // procedure.
            End => self.blocks[current] >= 2,
            // A new procedure takes the next number, and by rule 5 needs two more blocks.
            Always(command) | If(_, command) if command.callee() > Some(self.called) => {
                command.callee() == Some(self.called + 1) && self.left >= 3
            }
            // Rule 6: with no colours and no repeat under way, each caller waits at its own last block. So nothing runs
            // after a step that is written last, and it must switch the last light on.
            Always(step @ (Forward | Jump | Left | Right | Light))
                if self.left == 1 && runs_last() && (step != Light || run.robot.dark > 1) =>
            {
                false
            }
            // Rule 7: no stretch holds both turns. Delete one of each.
            Always(Left) if in_stretch(Right) > 0 => false,
            Always(Right) if in_stretch(Left) > 0 => false,
            // Rule 8: no stretch holds four like turns, which cancel, or three if one opposite turn is on offer.
            Always(turn @ (Left | Right)) if in_stretch(turn) >= 2 && (has_both_turns() || in_stretch(turn) == 3) => {
                false
            }
            // Rule 9: no stretch holds more `X` than their period. Only the first can win, and a whole period after it
            // changes nothing.
            Always(Light) if in_stretch(Light) == table.period_of_x => false,
            _ if goal.wanted != Wanted::One => true,
            // Rule A: no `RR` where `LL` is on offer. Both turn about.
            Always(Right) => !(follows(Right) && has_both_turns()),
            // Rule B: no `X` straight after a turn. Swap the two, which can only bring the win a step sooner.
            Always(Light) => !follows(Left) && !follows(Right),
            _ => true,
        }
    }

    /// Keeps the draft under every naming of its procedures, or under one if one winner is wanted.
    fn record_win(&mut self) -> Flow {
        // A call of an empty procedure breaks rule 5.
        if self.blocks[1..=self.called].contains(&0) {
            return Ok(());
        }
        let program = Program::new(self.draft.each_ref().map(|symbols| blocks_of(symbols)));
        let most = if self.search.goal.wanted == Wanted::One { 1 } else { MAX_PROGRAMS + 1 };
        self.winners.extend(namings(&program, self.search.slots).into_iter().take(most));
        if self.winners.len() < most { Ok(()) } else { Err(Halt::Enough) }
    }
}

/// The blocks of one procedure of a draft. A repeat that is still open reaches to the end.
fn blocks_of(symbols: &[Symbol]) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::new(), Vec::new());
    for &symbol in symbols {
        blocks.push(match symbol {
            Symbol::Always(command) => Block::Always(command),
            Symbol::If(colour, command) => Block::If(colour, command),
            Symbol::Repeat(count) => Block::Repeat { count, length: 0 },
            Symbol::End => {
                open.pop();
                continue;
            }
        });
        for &slot in &open {
            if let Block::Repeat { length, .. } = &mut blocks[slot] {
                *length += 1;
            }
        }
        open.extend(matches!(symbol, Symbol::Repeat(_)).then_some(blocks.len() - 1));
    }
    blocks
}
