//! Executes the blocks of a program, and tells when its run is over.
//!
//! Only recursion can go on for ever. It does so exactly if a procedure is called in the same state of the game as a
//! call of it that has not yet returned.
//!
//! A run that ends can still be far too long to follow: `99(99(99(99(99(F)))))` has 9.5 billion steps. So a long run
//! remembers what each call and repeat did from each state, and jumps to the result when it meets that state again.

use super::game::{Change, Game};
use crate::core::{Result, limit};
use crate::lightbot::map::{Feature, Pose};
use crate::lightbot::{Block, Command, Level, Program};
use smallvec::SmallVec;
use std::collections::HashMap;
use std::ops::Range;

/// With lifts, every pass is remembered only up to this one.
const MAX_PASSES_REMEMBERED: usize = 4096;
/// A run remembers no result before it has executed this many blocks, as most runs are short.
const BLOCKS_BEFORE_JUMPS: u64 = 10_000;
const MAX_REMEMBERED_BYTES: usize = 64 << 20;
/// The counts of a run stop here, so that they fit the columns of a table.
pub(crate) const MAX_COUNT: u64 = i64::MAX as u64;

/// One executed block, and the state after it. A coloured block that is skipped is not executed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExecutedBlock {
    pub procedure: usize,
    pub slot: usize,
    pub block: Block,
    pub from: Pose,
    pub pose: Pose,
    pub pass: usize,
    pub change: Option<Change>,
}

impl ExecutedBlock {
    pub fn is_step(&self) -> bool {
        self.block.command().is_some_and(Command::is_step)
    }

    pub fn is_blocked_move(&self) -> bool {
        matches!(self.block.command(), Some(Command::Forward | Command::Jump)) && self.from == self.pose
    }

    pub fn is_teleport(&self) -> bool {
        self.block.command() == Some(Command::Light) && self.from != self.pose
    }

    /// The new state of the light that the block toggled.
    pub fn switched(&self) -> Option<bool> {
        if let Some(Change::Switched(is_on)) = self.change { Some(is_on) } else { None }
    }
}

/// Why a run is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Won,
    MainEnded,
    OutOfSteps,
    /// The run repeats itself after this many passes.
    Cycle(usize),
}

/// Where a run that has no verdict is given up.
#[derive(Clone, Copy)]
pub(super) struct RunLimits {
    /// The blocks that it executes.
    pub blocks: u64,
    /// The calls and repeats that are under way.
    pub depth: usize,
}

impl RunLimits {
    pub const NONE: Self = Self { blocks: u64::MAX, depth: usize::MAX };
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// It may jump over blocks whose result it knows.
    Judge,
    /// It executes every block.
    Follow,
    /// It is judged as if the level had no lights and no limit on steps, to find the cycle of its poses.
    IgnoreLights,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Counts {
    /// The blocks that were reached, whether executed, skipped or jumped over.
    pub blocks: u64,
    pub steps: u64,
    /// The calls of a procedure that was running.
    re_entries: u64,
}

impl Counts {
    fn combined(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        let one = |count: fn(Self) -> u64| combine(count(self), count(other)).min(MAX_COUNT);
        Self { blocks: one(|of| of.blocks), steps: one(|of| of.steps), re_entries: one(|of| of.re_entries) }
    }
}

/// The procedures that are running, without repeats: a re-entry cuts the list back to its procedure.
type Running = SmallVec<[u8; 8]>;

/// All that decides what a call or a repeat does: the running procedures, the slots of the last that run, and the game.
type Situation = (Running, Range<usize>, Game);

/// A call or a repeat that is under way.
struct Frame {
    running: Running,
    body: Range<usize>,
    next_slot: usize,
    /// How often a repeat has still to start its body again. None for a call.
    rounds_left: Option<u8>,
    /// How many of the passes are under way.
    depth: usize,
    /// Its key in [`Run::openings`].
    opening: Option<Box<(usize, Game)>>,
    /// How it began, if its result is to be remembered.
    beginning: Option<Box<(Situation, Counts)>>,
}

pub(super) struct Run<'a> {
    level: &'a Level,
    program: &'a Program,
    manner: Manner,
    max_steps: Option<u64>,
    frames: Vec<Frame>,
    pub game: Game,
    pub counts: Counts,
    /// The procedure that heads the first loop, once that is known.
    pub head: Option<usize>,
    has_entered_head: bool,
    /// The passes that are under way, by their procedure and the game as they began.
    openings: HashMap<(usize, Game), usize>,
    results: HashMap<Situation, (Game, Counts)>,
    pub first_blocked_step: Option<u64>,
}

impl<'a> Run<'a> {
    pub fn new(level: &'a Level, program: &'a Program, head: Option<usize>, manner: Manner) -> Self {
        let main = Frame {
            running: Running::from_slice(&[0]),
            body: 0..program.procedures()[0].len(),
            next_slot: 0,
            rounds_left: None,
            depth: 0,
            opening: None,
            beginning: None,
        };
        Self {
            level,
            program,
            manner,
            max_steps: level.rules().max_steps.filter(|_| manner != Manner::IgnoreLights),
            frames: vec![main],
            game: Game::new(level),
            counts: Counts::default(),
            head,
            has_entered_head: false,
            openings: HashMap::new(),
            results: HashMap::new(),
            first_blocked_step: None,
        }
    }

    pub fn passes(&self) -> usize {
        usize::try_from(self.counts.re_entries + u64::from(self.has_entered_head)).unwrap_or(usize::MAX)
    }

    /// Runs to the end, and shows `observe` each executed block. It is an error to go past the limits.
    pub fn finish(&mut self, limits: RunLimits, mut observe: impl FnMut(ExecutedBlock)) -> Result<End> {
        let id = self.level.id();
        let lights = self.level.map().lights().len();
        let is_straight = self.program.is_straight();
        let mut executed = 0;
        while let Some((procedure, slot, block)) = self.next_block() {
            executed += 1;
            limit!(
                executed <= limits.blocks,
                "level {id}: the run has neither ended nor repeated in {} blocks; give a limit on steps",
                limits.blocks
            );
            limit!(
                self.frames.len() <= limits.depth,
                "level {id}: the run has over {} calls that have not returned; give a lower limit on steps",
                limits.depth
            );
            self.counts.blocks = MAX_COUNT.min(self.counts.blocks + 1);
            let may_jump = self.manner != Manner::Follow && executed > BLOCKS_BEFORE_JUMPS;
            let from = self.game.pose;
            let mut change = None;
            let mut cycle = None;
            match block {
                Block::If(colour, _) if self.game.colour != Some(colour) => continue,
                Block::Repeat { count, length } => self.repeat(slot, count, length, may_jump),
                _ if let Some(callee) = block.callee() => cycle = self.call(callee, is_straight, may_jump),
                _ if block.command() == Some(Command::Break) => self.leave_call(),
                _ if Some(self.counts.steps) == self.max_steps => return Ok(End::OutOfSteps),
                Block::Always(command) | Block::If(_, command) => change = self.step(command),
            }
            let event =
                ExecutedBlock { procedure, slot, block, from, pose: self.game.pose, pass: self.passes(), change };
            observe(event);
            if event.is_blocked_move() {
                self.first_blocked_step.get_or_insert(self.counts.steps);
            }
            if event.switched() == Some(true) && self.game.lights_on() == lights {
                return Ok(End::Won);
            }
            if let Some(passes) = cycle {
                return Ok(End::Cycle(passes));
            }
            if self.manner == Manner::IgnoreLights && !self.is_remembered(self.passes()) {
                break;
            }
        }
        Ok(End::MainEnded)
    }

    /// The next block with its procedure and slot, or None at the end of main.
    fn next_block(&mut self) -> Option<(usize, usize, Block)> {
        loop {
            let frame = self.frames.last_mut()?;
            let procedure = usize::from(*frame.running.last()?);
            if frame.body.contains(&frame.next_slot) {
                frame.next_slot += 1;
                return Some((
                    procedure,
                    frame.next_slot - 1,
                    self.program.procedures()[procedure][frame.next_slot - 1],
                ));
            }
            match &mut frame.rounds_left {
                Some(rounds @ 1..) => (*rounds, frame.next_slot) = (*rounds - 1, frame.body.start),
                _ => self.end_frame(),
            }
        }
    }

    fn step(&mut self, command: Command) -> Option<Change> {
        self.counts.steps = MAX_COUNT.min(self.counts.steps + 1);
        if command != Command::Light {
            self.game.go(self.level, command);
            return None;
        }
        let feature = self.level.map().tile(self.game.pose.row, self.game.pose.col)?.feature;
        let is_ignored = feature == Feature::Light && self.manner == Manner::IgnoreLights;
        if is_ignored { None } else { self.game.operate(self.level, feature) }
    }

    fn repeat(&mut self, slot: usize, count: u8, length: u32, may_jump: bool) {
        let outer = self.frames.last_mut().expect("it has just given a block");
        let body = slot + 1..outer.body.end.min(slot + 1 + length as usize);
        outer.next_slot = body.end;
        let (running, depth) = (outer.running.clone(), outer.depth);
        self.begin_frame(running, body, Some(count - 1), depth, may_jump);
    }

    /// If the call can never return, it gives the number of passes after which the run repeats itself.
    fn call(&mut self, callee: usize, is_straight: bool, may_jump: bool) -> Option<usize> {
        let caller = self.frames.last().expect("it has just given a block");
        let mut running = caller.running.clone();
        let earlier = running.iter().position(|&one| usize::from(one) == callee);
        running.truncate(earlier.unwrap_or(usize::MAX));
        running.push(callee as u8);
        if earlier.is_some() {
            self.counts.re_entries = MAX_COUNT.min(self.counts.re_entries + 1);
            self.head.get_or_insert(callee);
        }
        self.has_entered_head |= self.head == Some(callee);
        let opens_pass = earlier.is_some() || is_straight && self.head == Some(callee);
        let depth = caller.depth + usize::from(opens_pass);
        if opens_pass && is_straight {
            // The head of such a loop never returns, so the stack would only grow.
            self.frames.clear();
        }
        let opening = opens_pass.then(|| (callee, self.game.clone()));
        if let Some(&pass) = opening.as_ref().and_then(|opening| self.openings.get(opening)) {
            return Some(self.passes() - pass);
        }
        let body = 0..self.program.procedures()[callee].len();
        let is_under_way = self.begin_frame(running, body, None, depth, may_jump);
        // The powers of two still find every cycle in the end.
        if let Some(opening) =
            opening.filter(|_| is_under_way && (self.is_remembered(depth) || depth.is_power_of_two()))
        {
            self.openings.insert(opening.clone(), self.passes());
            self.frames.last_mut()?.opening = Some(Box::new(opening));
        }
        None
    }

    fn is_remembered(&self, pass: usize) -> bool {
        !self.game.has_lifts() || pass <= MAX_PASSES_REMEMBERED
    }

    /// Starts a call or a repeat, and returns true. If its result is known, it jumps there and returns false.
    fn begin_frame(
        &mut self,
        running: Running,
        body: Range<usize>,
        rounds_left: Option<u8>,
        depth: usize,
        may_jump: bool,
    ) -> bool {
        let situation = may_jump.then(|| (running.clone(), body.clone(), self.game.clone()));
        if let Some((game, counts)) = situation.as_ref().and_then(|situation| self.results.get(situation)) {
            let counts = self.counts.combined(*counts, u64::saturating_add);
            if self.max_steps.is_none_or(|most| counts.steps <= most) {
                (self.game, self.counts) = (game.clone(), counts);
                return false;
            }
        }
        let has_room = (self.results.len() + self.frames.len()) * 2 * self.game.bytes() < MAX_REMEMBERED_BYTES;
        let beginning = situation.filter(|_| has_room).map(|situation| Box::new((situation, self.counts)));
        self.frames.push(Frame { running, next_slot: body.start, body, rounds_left, depth, opening: None, beginning });
        true
    }

    /// Ends the current call, and the repeats within it. Those were cut short, so their results are not remembered.
    fn leave_call(&mut self) {
        while self.frames.pop_if(|frame| frame.rounds_left.is_some()).is_some() {}
        self.end_frame();
    }

    fn end_frame(&mut self) {
        let Some(Frame { opening, beginning, .. }) = self.frames.pop() else { return };
        opening.and_then(|opening| self.openings.remove(&*opening));
        if let Some((situation, before)) = beginning.map(|beginning| *beginning) {
            self.results.insert(situation, (self.game.clone(), self.counts.combined(before, u64::saturating_sub)));
        }
    }
}
