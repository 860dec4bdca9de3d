//! A plain interpreter of the wider Lightbot rules, which shares no code with the library.

use std::ops::Range;

use crate::board::{Board, State};
use crate::game::Game;
use crate::program::{BODIES, Op, Program};

/// What a program had used when the last light came on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Win {
    pub steps: u64,
    pub passes: usize,
}

/// Runs a program in text form. `None` if it does not win within the game's limits.
///
/// Panics if the program does not fit the game's slots and commands.
pub fn win(game: &Game, program: &str) -> Option<Win> {
    let parsed = Program::parse(program);
    assert!(game.admits(&parsed), "{program} does not fit {game:?}");
    Simulator::new(game).win(&parsed)
}

/// The list of running procedures by which passes are counted. Main, which is always first, is left out.
#[derive(Clone, Copy, Default)]
struct Running {
    procedures: [u8; BODIES - 1],
    len: u8,
}

impl Running {
    fn position(&self, procedure: u8) -> Option<usize> {
        self.procedures[..self.len.into()].iter().position(|&listed| listed == procedure)
    }

    /// Makes the list end at `procedure`. Returns whether this is a re-entry.
    fn enter(&mut self, procedure: u8) -> bool {
        let listed = self.position(procedure);
        let at = listed.unwrap_or(self.len.into());
        self.procedures[at] = procedure;
        self.len = at as u8 + 1;
        listed.is_some()
    }
}

/// The state of a run, and what it has used so far.
#[derive(Clone, Copy)]
struct Progress {
    state: State,
    steps: u64,
    reentries: usize,
}

/// A call that has not returned.
struct Call {
    procedure: u8,
    entered_in: State,
    is_reentry: bool,
    /// The caller's remaining blocks, its list, and how many repeats were under way.
    rest: Range<usize>,
    running: Running,
    repeats: usize,
}

/// A repeat that is under way.
struct Repeat {
    body: Range<usize>,
    /// Where the body or repeat that holds this one ends.
    outer_end: usize,
    count: u8,
    rounds: u8,
    /// The progress after an earlier number of rounds.
    remembered: (u8, Progress),
}

impl Repeat {
    /// Counts a finished round, and returns whether another is due.
    ///
    /// Rounds that lead back to an earlier state would do so again, with no win and at the same cost, so whole
    /// cycles of them are only added up. Without that, nested counts of 99 would be past the brute force.
    fn finish_round(&mut self, now: &mut Progress) -> bool {
        self.rounds += 1;
        let (earlier, then) = &self.remembered;
        if then.state == now.state {
            let period = self.rounds - earlier;
            let cycles = (self.count - self.rounds) / period;
            self.rounds += cycles * period;
            now.steps += u64::from(cycles) * (now.steps - then.steps);
            now.reentries += usize::from(cycles) * (now.reentries - then.reentries);
            self.remembered = (self.rounds, *now);
        } else if self.rounds.is_power_of_two() {
            self.remembered = (self.rounds, *now);
        }
        self.rounds < self.count
    }
}

/// Runs any number of programs on one game. It keeps its stacks between runs, so that a run seldom allocates.
pub struct Simulator<'a> {
    game: &'a Game,
    board: Board<'a>,
    calls: Vec<Call>,
    repeats: Vec<Repeat>,
    /// Whether, in the last run, a re-entry returned and the next block of its caller took a step.
    pub unwound: bool,
}

impl<'a> Simulator<'a> {
    /// Panics if the game is not valid.
    pub fn new(game: &'a Game) -> Simulator<'a> {
        assert!(game.slots.len() <= BODIES && game.slots[0] >= 1, "bad slots in {game:?}");
        Simulator { game, board: Board::new(game), calls: Vec::new(), repeats: Vec::new(), unwound: false }
    }

    /// `None` if the program ends without a win, never ends, or wins only beyond the game's limits.
    pub fn win(&mut self, program: &Program) -> Option<Win> {
        self.calls.clear();
        self.repeats.clear();
        self.unwound = false;
        let mut now = Progress { state: self.board.start, steps: 0, reentries: 0 };
        let mut running = Running::default();
        // The blocks that are left of the innermost call or repeat.
        let mut rest = program.span(0);
        loop {
            let Some(at) = rest.next() else {
                if self.repeats.len() > self.repeats_of_callers() {
                    rest = self.after_round(&mut now);
                } else {
                    let call = self.calls.pop()?;
                    (rest, running) = (call.rest, call.running);
                    self.unwound |= call.is_reentry && starts_with_step(program, &rest, &now.state);
                }
                continue;
            };
            let block = program.blocks[at];
            if block.colour.is_some() && block.colour != now.state.colour {
                continue;
            }
            match block.op {
                Op::Break => {
                    self.repeats.truncate(self.repeats_of_callers());
                    rest = 0..0;
                }
                Op::Repeat { count, len } => {
                    let outer_end = rest.end;
                    rest.end = rest.start + usize::from(len);
                    self.repeats.push(Repeat { body: rest.clone(), outer_end, count, rounds: 0, remembered: (0, now) });
                }
                Op::Call(procedure) => {
                    if self.is_endless(procedure, &now.state) {
                        return None;
                    }
                    let before = running;
                    let is_reentry = running.enter(procedure);
                    now.reentries += usize::from(is_reentry);
                    let repeats = self.repeats.len();
                    self.calls.push(Call {
                        procedure,
                        entered_in: now.state,
                        is_reentry,
                        rest,
                        running: before,
                        repeats,
                    });
                    rest = program.span(procedure.into());
                }
                command => {
                    self.board.step(&mut now.state, command);
                    now.steps += 1;
                    if self.board.is_won(&now.state) {
                        let win = Win { steps: now.steps, passes: passes(program, now.reentries, running) };
                        return Some(win).filter(|win| self.is_within_limits(win));
                    }
                }
            }
        }
    }

    /// Whether the program wins, but no longer does once any one block is removed.
    pub fn needs_every_block(&mut self, program: &Program) -> bool {
        self.win(program).is_some() && (0..program.blocks.len()).all(|at| self.win(&program.without(at)).is_none())
    }

    fn repeats_of_callers(&self) -> usize {
        self.calls.last().map_or(0, |call| call.repeats)
    }

    /// The blocks that come after a round of the innermost repeat.
    fn after_round(&mut self, now: &mut Progress) -> Range<usize> {
        let repeat = self.repeats.last_mut().expect("a repeat is under way");
        if repeat.finish_round(now) {
            return repeat.body.clone();
        }
        let rest = repeat.body.end..repeat.outer_end;
        self.repeats.pop();
        rest
    }

    /// Whether a new call is a copy of one that is still running, which would then copy itself for ever.
    ///
    /// In a run that never ends, each call that never returns determines the next such call, so they come to form a
    /// cycle. It is therefore enough to look at the deepest call whose depth is a power of two (Brent's method).
    fn is_endless(&self, procedure: u8, state: &State) -> bool {
        self.calls.len().checked_ilog2().is_some_and(|power| {
            let earlier = &self.calls[(1 << power) - 1];
            earlier.procedure == procedure && earlier.entered_in == *state
        })
    }

    fn is_within_limits(&self, win: &Win) -> bool {
        self.game.max_steps.is_none_or(|limit| win.steps <= limit)
            && self.game.max_passes.is_none_or(|limit| win.passes <= limit)
    }
}

fn starts_with_step(program: &Program, blocks: &Range<usize>, state: &State) -> bool {
    let first = program.blocks[blocks.clone()].first();
    first.is_some_and(|block| block.op.is_step() && (block.colour.is_none() || block.colour == state.colour))
}

/// The passes of a run that has just won.
fn passes(program: &Program, reentries: usize, running: Running) -> usize {
    if reentries > 0 {
        reentries + 1
    } else if program.blocks.iter().any(|block| block.colour.is_some() || block.op == Op::Break) {
        0
    } else {
        // No block is conditional, so the text tells which procedure would loop. Its first entry is a pass.
        usize::from(loop_head(program, 0, 0).is_some_and(|head| running.position(head).is_some()))
    }
}

/// The first procedure to be called while it is running, from `body` on. `callers` has a bit for each caller.
fn loop_head(program: &Program, body: usize, callers: u8) -> Option<u8> {
    program.body(body).iter().find_map(|block| match block.op {
        Op::Call(callee) if callers & (1 << callee) != 0 => Some(callee),
        Op::Call(callee) => loop_head(program, callee.into(), callers | (1 << callee)),
        _ => None,
    })
}
