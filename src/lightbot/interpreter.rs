//! The plain interpreter: the rules of the game, with no shortcut. It judges every witness.

use super::level::Level;
use super::map::{Facing, Feature, Map, Place, Pose, Tile};
use super::program::{Block, Program};
use super::rules::{Light, Rules};
use crate::core::{Result, require};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Beyond the classic game, a run may outlast any wait: four procedures nest 10^10 steps, and lifts can count.
const MAX_WIDE_BLOCKS: u64 = 100_000_000;
/// With lifts, only so many first passes are all remembered.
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
pub(crate) struct Event {
    pub procedure: usize,
    pub slot: usize,
    pub block: Block,
    pub from: Pose,
    pub pose: Pose,
    pub pass: usize,
    /// The new state of the light that the block toggled.
    pub switched: Option<bool>,
    /// The new height of the lift that it worked.
    pub lifted: Option<u16>,
}

impl Event {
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
pub fn play(level: &Level, program: &Program) -> Result<Outcome> {
    trace(level, program, |_| {})
}

/// Like [`play`], and shows `observe` each block as it runs.
pub(crate) fn trace(level: &Level, program: &Program, observe: impl FnMut(Event)) -> Result<Outcome> {
    let is_bounded = level.is_classic() || level.rules().max_steps.is_some();
    run(level, program, if is_bounded { u64::MAX } else { MAX_WIDE_BLOCKS }, observe)
}

/// Like [`play`] for a program that a search has run to its win, however long that takes.
pub(crate) fn replay(level: &Level, program: &Program) -> Result<Outcome> {
    run(level, program, u64::MAX, |_| {})
}

fn run(level: &Level, program: &Program, max_blocks: u64, mut observe: impl FnMut(Event)) -> Result<Outcome> {
    level.admit(program).map_err(|error| error.at(format!("level {}", level.id())))?;
    let lights = level.map().lights().len();
    let mut robot = Robot::new(level, program);
    let mut pass_openings = HashSet::new();
    let (mut steps, mut out_of_steps) = (0, false);
    let (ending, lit) = loop {
        let (lit, Some(event)) = (robot.lit.len(), robot.next()) else { break (Ending::Ended, robot.lit.len()) };
        let is_step = event.block.callee().is_none();
        if is_step && Some(steps) == level.rules().max_steps {
            out_of_steps = true;
            break (Ending::Ended, lit);
        }
        require!(
            robot.executed <= max_blocks,
            "level {}: the run has neither ended nor repeated in {max_blocks} blocks; give a limit on steps",
            level.id()
        );
        observe(event);
        steps += u64::from(is_step);
        if robot.lit.len() == lights {
            break (Ending::Won, lights);
        }
        if robot.opens_pass(event.block) {
            let state = (robot.pose, robot.packed_lights(), robot.lift_heights());
            if pass_openings.contains(&state) {
                break (Ending::LoopsForever, robot.lit.len());
            }
            // The powers of two still find every cycle in the end.
            if robot.is_remembered() || robot.pass.is_power_of_two() {
                pass_openings.insert(state);
            }
        }
    };
    let (_, pose_cycle) = pass_openings_and_cycle(level, program);
    Ok(Outcome { ending, steps, passes: robot.pass, lit, pose_cycle, out_of_steps })
}

/// The poses in which the passes open, through the first one that repeats, and the pose cycle.
pub(crate) fn pass_openings_and_cycle(level: &Level, program: &Program) -> (Vec<Pose>, Option<usize>) {
    let mut robot = Robot::new(level, program);
    let (mut poses, mut first_seen) = (Vec::new(), HashMap::new());
    let max_blocks = if level.is_classic() { u64::MAX } else { MAX_WIDE_BLOCKS };
    while robot.loop_head.is_some() && robot.is_remembered() && robot.executed < max_blocks {
        if robot.next().is_some_and(|event| robot.opens_pass(event.block)) {
            poses.push(robot.pose);
            if let Some(earlier) = first_seen.insert((robot.pose, robot.lift_heights()), robot.pass) {
                return (poses, Some(robot.pass - earlier));
            }
        }
    }
    (poses, None)
}

/// One tile on, which may be off the map.
pub(super) fn ahead_of(pose: Pose) -> Pose {
    let Pose { row, col, facing } = pose;
    pose.at(match facing {
        Facing::North => (row.wrapping_sub(1), col),
        Facing::East => (row, col + 1),
        Facing::South => (row + 1, col),
        Facing::West => (row, col.wrapping_sub(1)),
    })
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
    match block {
        Block::Left => Pose { facing: pose.facing.turned(3), ..pose },
        Block::Right => Pose { facing: pose.facing.turned(1), ..pose },
        _ => pose,
    }
}

/// Executes blocks one at a time, for ever if the program loops. It knows nothing of winning.
struct Robot<'a> {
    map: &'a Map,
    rules: Rules,
    program: &'a Program,
    loop_head: Option<usize>,
    /// The running procedures, each with its next slot.
    stack: Vec<(usize, usize)>,
    pose: Pose,
    lit: BTreeSet<Place>,
    /// The height of each lift.
    lifts: BTreeMap<Place, u16>,
    pass: usize,
    /// Calls included.
    executed: u64,
}

impl<'a> Robot<'a> {
    fn new(level: &'a Level, program: &'a Program) -> Self {
        let lifts = level.map().tiles().filter(|(_, tile)| tile.feature == Feature::Lift);
        Self {
            map: level.map(),
            rules: level.rules(),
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
        let mut rows = vec![0; self.map.rows()];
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
        self.lifts.get(&pose.place()).copied().or(self.map.tile(pose.row, pose.col).map(|tile| tile.height))
    }

    fn next(&mut self) -> Option<Event> {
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
        let ahead = ahead_of(self.pose);
        let heights = self.height(from).zip(self.height(ahead));
        let moves = heights.is_some_and(|(here, there)| is_open_to(block, self.rules, here, there));
        self.pose = if moves { ahead } else { turned(from, block) };
        let (mut switched, mut lifted) = (None, None);
        match self.map.tile(from.row, from.col).filter(|_| block == Block::Light).map(|tile| tile.feature) {
            Some(Feature::Light) if self.lit.insert(from.place()) => switched = Some(true),
            Some(Feature::Light) if self.rules.light == Light::Toggle => {
                self.lit.remove(&from.place());
                switched = Some(false);
            }
            Some(Feature::Lift) => {
                lifted = self.height(from).map(Tile::lifted);
                self.lifts.extend(lifted.map(|height| (from.place(), height)));
            }
            Some(Feature::Teleport(_)) => self.pose = from.at(self.map.pair_of(from.place())),
            _ => {}
        }
        Some(Event { procedure, slot, block, from, pose: self.pose, pass: self.pass, switched, lifted })
    }
}
