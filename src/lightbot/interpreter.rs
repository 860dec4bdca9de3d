//! The plain interpreter: the rules of the game, with no shortcut. It judges every witness.

use super::block::Block;
use super::level::Level;
use super::map::{Facing, Feature, Place, Pose, Tile};
use super::program::Program;
use super::rules::{Light, Rules};
use crate::core::{Result, require};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Beyond the classic game, a run may be too long to finish: four procedures nest 10^10 steps, and lifts can count.
const MAX_EXECUTED_BLOCKS: u64 = 100_000_000;
/// With lifts, the opening state of every pass is remembered only up to this pass.
const MAX_PASSES_REMEMBERED: usize = 4096;

/// How a run ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// All lights came on.
    Won,
    /// Main ran out of blocks, or the run out of steps.
    Ended,
    /// A pass began with the same pose, lights and lifts as an earlier one, so no win can follow.
    LoopsForever,
}

/// What happened when a program ran.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How the run ended.
    pub ending: Ending,
    /// The primitive commands executed. Calls are not steps.
    pub steps: u64,
    /// Entries into the procedure that heads the endless loop, the unfinished last one included.
    pub passes: usize,
    /// The lights that were on at the end.
    pub lit: usize,
    /// The number of passes after which the robot's position and facing repeat, if it loops. Any lifts must
    /// repeat too, within the first 4,096 passes.
    pub pose_cycle: Option<usize>,
    /// Whether the limit on steps ended the run.
    pub out_of_steps: bool,
}

impl Outcome {
    /// Whether the program wins.
    pub fn solved(&self) -> bool {
        self.ending == Ending::Won
    }
}

/// One executed block, and the state after it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExecutedBlock {
    pub procedure: usize,
    pub slot: usize,
    pub block: Block,
    pub from: Pose,
    pub pose: Pose,
    pub pass: usize,
    /// The new state of the light that the block toggled.
    pub switched: Option<bool>,
    /// The new height of the lift that it moved.
    pub lifted: Option<u16>,
}

impl ExecutedBlock {
    pub fn is_blocked_move(&self) -> bool {
        matches!(self.block, Block::Forward | Block::Jump) && self.from == self.pose
    }

    pub fn is_teleport(&self) -> bool {
        self.block == Block::Light && self.from != self.pose
    }
}

/// Runs a program on a level, after checking that it fits the level's slots and commands.
///
/// Beyond the classic game, it is an error if the run has no end within 100,000,000 blocks and no limit on steps.
///
/// ```
/// use lightlab::lightbot::{Pack, play};
///
/// let pack = Pack::built_in("code-hour").unwrap();
/// let outcome = play(pack.level("3-5")?, &"1|2X22L1|FXJ".parse()?)?;
/// assert!(outcome.solved());
/// assert_eq!(outcome.passes, 4);
/// # Ok::<(), lightlab::Error>(())
/// ```
pub fn play(level: &Level, program: &Program) -> Result<Outcome> {
    trace(level, program, |_| {})
}

/// Like [`play`], and shows `observe` each block as it runs.
pub(crate) fn trace(level: &Level, program: &Program, observe: impl FnMut(ExecutedBlock)) -> Result<Outcome> {
    let is_bounded = level.is_classic() || level.rules().max_steps.is_some();
    run(level, program, if is_bounded { u64::MAX } else { MAX_EXECUTED_BLOCKS }, observe)
}

/// Like [`play`] for a program that a search has run to its win, however long that takes.
pub(crate) fn replay(level: &Level, program: &Program) -> Result<Outcome> {
    run(level, program, u64::MAX, |_| {})
}

fn run(level: &Level, program: &Program, max_blocks: u64, mut observe: impl FnMut(ExecutedBlock)) -> Result<Outcome> {
    level.admit(program).map_err(|error| error.at(format!("level {}", level.id())))?;
    let lights = level.map().lights().len();
    let mut interpreter = Interpreter::new(level, program);
    let mut pass_openings = HashSet::new();
    let mut steps = 0;
    let mut out_of_steps = false;
    let (ending, lit) = loop {
        let lit_before = interpreter.lit.len();
        let Some(event) = interpreter.next() else { break (Ending::Ended, lit_before) };
        let is_step = event.block.callee().is_none();
        if is_step && Some(steps) == level.rules().max_steps {
            out_of_steps = true;
            break (Ending::Ended, lit_before);
        }
        require!(
            interpreter.executed <= max_blocks,
            "level {}: the run has neither ended nor repeated in {max_blocks} blocks; give a limit on steps",
            level.id()
        );
        observe(event);
        steps += u64::from(is_step);
        if interpreter.lit.len() == lights {
            break (Ending::Won, lights);
        }
        if interpreter.opens_pass(event.block) {
            let state = (interpreter.pose, interpreter.packed_lights(), interpreter.lift_heights());
            if pass_openings.contains(&state) {
                break (Ending::LoopsForever, interpreter.lit.len());
            }
            // The powers of two still find every cycle in the end.
            if interpreter.is_remembered() || interpreter.pass.is_power_of_two() {
                pass_openings.insert(state);
            }
        }
    };
    let (_, pose_cycle) = pass_openings_and_cycle(level, program);
    Ok(Outcome { ending, steps, passes: interpreter.pass, lit, pose_cycle, out_of_steps })
}

/// The poses in which the passes open, through the first one that repeats, and the pose cycle.
pub(crate) fn pass_openings_and_cycle(level: &Level, program: &Program) -> (Vec<Pose>, Option<usize>) {
    let mut interpreter = Interpreter::new(level, program);
    let mut poses = Vec::new();
    let mut first_seen = HashMap::new();
    let max_blocks = if level.is_classic() { u64::MAX } else { MAX_EXECUTED_BLOCKS };
    while interpreter.loop_head.is_some() && interpreter.is_remembered() && interpreter.executed < max_blocks {
        if interpreter.next().is_some_and(|event| interpreter.opens_pass(event.block)) {
            poses.push(interpreter.pose);
            if let Some(earlier) = first_seen.insert((interpreter.pose, interpreter.lift_heights()), interpreter.pass) {
                return (poses, Some(interpreter.pass - earlier));
            }
        }
    }
    (poses, None)
}

/// Whether the block takes the robot from one height onto the tile ahead.
pub(super) fn is_open_to(block: Block, rules: Rules, from: u16, to: u16) -> bool {
    match block {
        Block::Forward => to == from,
        Block::Jump => to == from + 1 || to < from && rules.max_drop.is_none_or(|most| u32::from(from - to) <= most),
        _ => false,
    }
}

/// The pose after a block that does not move the robot.
pub(super) fn turned(pose: Pose, block: Block) -> Pose {
    let quarters_clockwise = match block {
        Block::Left => 3,
        Block::Right => 1,
        _ => 0,
    };
    Pose { facing: Facing::CLOCKWISE[(pose.facing as usize + quarters_clockwise) % 4], ..pose }
}

/// Executes blocks one at a time, for ever if the program loops. It knows nothing of winning.
struct Interpreter<'a> {
    level: &'a Level,
    program: &'a Program,
    loop_head: Option<usize>,
    /// The running procedures, each with its next slot.
    stack: Vec<(usize, usize)>,
    pose: Pose,
    lit: BTreeSet<Place>,
    /// The height of each lift.
    lifts: BTreeMap<Place, u16>,
    pass: usize,
    /// How many blocks have run, calls included.
    executed: u64,
}

impl<'a> Interpreter<'a> {
    fn new(level: &'a Level, program: &'a Program) -> Self {
        let lifts = level.map().tiles().filter(|(_, tile)| tile.feature == Feature::Lift);
        Self {
            level,
            program,
            loop_head: program.loop_head(),
            stack: vec![(0, 0)],
            pose: level.start(),
            lit: BTreeSet::new(),
            lifts: lifts.map(|(place, tile)| (place, tile.height)).collect(),
            pass: 0,
            executed: 0,
        }
    }

    fn opens_pass(&self, block: Block) -> bool {
        self.loop_head.is_some() && block.callee() == self.loop_head
    }

    /// One word per row of the map.
    fn packed_lights(&self) -> Vec<u64> {
        let mut rows = vec![0; self.level.map.rows()];
        self.lit.iter().for_each(|&(row, col)| rows[row] |= 1 << col);
        rows
    }

    fn lift_heights(&self) -> Vec<u16> {
        self.lifts.values().copied().collect()
    }

    fn is_remembered(&self) -> bool {
        self.lifts.is_empty() || self.pass <= MAX_PASSES_REMEMBERED
    }

    fn height(&self, pose: Pose) -> Option<u16> {
        self.lifts.get(&pose.place()).copied().or(self.level.map.tile(pose.row, pose.col).map(|tile| tile.height))
    }

    fn next(&mut self) -> Option<ExecutedBlock> {
        let (procedure, slot, block) = loop {
            let (procedure, slot) = self.stack.pop()?;
            if let Some(&block) = self.program.procedures()[procedure].get(slot) {
                break (procedure, slot, block);
            }
        };
        self.stack.push((procedure, slot + 1));
        if self.opens_pass(block) {
            // The head of a loop never returns, so the stack would only grow.
            self.stack.clear();
            self.pass += 1;
        }
        self.stack.extend(block.callee().map(|callee| (callee, 0)));
        self.executed += 1;
        let from = self.pose;
        let ahead = from.ahead();
        let heights = self.height(from).zip(self.height(ahead));
        let moves = heights.is_some_and(|(here, there)| is_open_to(block, self.level.rules, here, there));
        let pose = if moves { ahead } else { turned(from, block) };
        let mut event =
            ExecutedBlock { procedure, slot, block, from, pose, pass: self.pass, switched: None, lifted: None };
        match self.level.map.tile(from.row, from.col).filter(|_| block == Block::Light).map(|tile| tile.feature) {
            Some(Feature::Light) if self.lit.insert(from.place()) => event.switched = Some(true),
            Some(Feature::Light) if self.level.rules.light == Light::Toggle => {
                self.lit.remove(&from.place());
                event.switched = Some(false);
            }
            Some(Feature::Lift) => {
                event.lifted = self.height(from).map(Tile::lifted);
                self.lifts.extend(event.lifted.map(|height| (from.place(), height)));
            }
            Some(Feature::Teleport(_)) => event.pose = from.at(self.level.map.pair_of(from.place())),
            _ => {}
        }
        self.pose = event.pose;
        Some(event)
    }
}
