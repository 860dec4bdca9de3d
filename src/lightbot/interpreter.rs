//! The plain interpreter: the rules of the game, with no shortcut. It judges every witness.

use super::level::Level;
use super::map::{Facing, Map, Pose};
use super::program::{Block, Program};
use crate::error::Result;
use std::collections::{BTreeSet, HashSet};

/// How a run ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// All lights came on.
    Won,
    /// Main ran out of blocks.
    Ended,
    /// A pass began with the same pose and lights as an earlier one, so no win can follow.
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
    /// The number of passes after which the robot's position and facing repeat, if it loops.
    pub pose_cycle: Option<usize>,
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
}

impl Event {
    pub fn is_blocked_move(&self) -> bool {
        matches!(self.block, Block::Forward | Block::Jump) && self.from == self.pose
    }
}

/// Runs a program on a level, after checking that it fits the level's slots and commands.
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
pub(crate) fn trace(level: &Level, program: &Program, mut observe: impl FnMut(Event)) -> Result<Outcome> {
    level.admit(program).map_err(|error| error.at(format!("level {}", level.id())))?;
    let lights = level.map().lights().len();
    let mut robot = Robot::new(level, program);
    let mut pass_openings = HashSet::new();
    let mut steps = 0;
    let ending = loop {
        let Some(event) = robot.next() else { break Ending::Ended };
        observe(event);
        steps += u64::from(event.block.callee().is_none());
        if robot.lit.len() == lights {
            break Ending::Won;
        }
        if robot.opens_pass(event.block) && !pass_openings.insert((robot.pose, robot.packed_lights())) {
            break Ending::LoopsForever;
        }
    };
    Ok(Outcome { ending, steps, passes: robot.pass, lit: robot.lit.len(), pose_cycle: pose_cycle(level, program) })
}

/// The poses in which the passes open, through the first one that repeats.
pub(crate) fn pass_openings(level: &Level, program: &Program) -> Vec<Pose> {
    let mut robot = Robot::new(level, program);
    let mut seen = HashSet::new();
    let mut poses = Vec::new();
    while let Some(event) = robot.next() {
        if robot.opens_pass(event.block) {
            poses.push(event.pose);
            if !seen.insert(event.pose) {
                break;
            }
        }
    }
    poses
}

fn pose_cycle(level: &Level, program: &Program) -> Option<usize> {
    let poses = pass_openings(level, program);
    let (repeat, earlier) = poses.split_last()?;
    Some(earlier.len() - earlier.iter().position(|pose| pose == repeat)?)
}

/// The pose after one block.
pub(super) fn moved(map: &Map, pose: Pose, block: Block) -> Pose {
    let Pose { row, col, facing } = pose;
    let ahead = match facing {
        Facing::North => Pose { row: row.wrapping_sub(1), ..pose },
        Facing::East => Pose { col: col + 1, ..pose },
        Facing::South => Pose { row: row + 1, ..pose },
        Facing::West => Pose { col: col.wrapping_sub(1), ..pose },
    };
    let heights = map.tile(row, col).zip(map.tile(ahead.row, ahead.col));
    let rise = heights.map(|(here, there)| i32::from(there.height) - i32::from(here.height));
    match (block, rise) {
        (Block::Forward, Some(0)) | (Block::Jump, Some(1 | ..=-1)) => ahead,
        (Block::Left, _) => Pose { facing: facing.turned(3), ..pose },
        (Block::Right, _) => Pose { facing: facing.turned(1), ..pose },
        _ => pose,
    }
}

/// Executes blocks one at a time, for ever if the program loops. It knows nothing of winning.
struct Robot<'a> {
    map: &'a Map,
    program: &'a Program,
    loop_head: Option<usize>,
    /// The running procedures, each with its next slot.
    stack: Vec<(usize, usize)>,
    pose: Pose,
    lit: BTreeSet<(usize, usize)>,
    pass: usize,
}

impl<'a> Robot<'a> {
    fn new(level: &'a Level, program: &'a Program) -> Self {
        let loop_head = program.loop_head();
        Self {
            map: level.map(),
            program,
            loop_head,
            stack: vec![(0, 0)],
            pose: level.start(),
            lit: BTreeSet::new(),
            pass: 0,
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

    fn next(&mut self) -> Option<Event> {
        let (procedure, slot, block) = loop {
            let (procedure, slot) = self.stack.pop()?;
            if let Some(&block) = self.program.procedures()[procedure].get(slot) {
                break (procedure, slot, block);
            }
        };
        self.stack.push((procedure, slot + 1));
        self.stack.extend(block.callee().map(|callee| (callee, 0)));
        self.pass += usize::from(self.opens_pass(block));
        let from = self.pose;
        self.pose = moved(self.map, from, block);
        let on_light = self.map.tile(from.row, from.col).is_some_and(|tile| tile.light);
        let switched = (block == Block::Light && on_light)
            .then(|| !self.lit.remove(&from.place()) && self.lit.insert(from.place()));
        Some(Event { procedure, slot, block, from, pose: self.pose, pass: self.pass, switched })
    }
}
