//! Runs a sketch on the table, to see how near it comes to a win.

use super::sketch::Sketch;
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::table::{Distances, MAX_WORDS, Robot, Table};
use crate::lightbot::{Block, Level};

/// So many distances take about a millisecond to find.
const MAX_DISTANCES: usize = 1 << 16;
/// No run is longer, however well it goes.
const MAX_BLOCKS_RUN: u64 = 100_000;

/// What a robot that has not won is charged for, and how long a run may take.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each step that a win needs at least.
    pub step_to_win: u64,
    /// For each light that is off.
    pub dark: u64,
    /// For each light that has never been on.
    pub untouched: u64,
    /// A run ends after this many blocks without a new lowest charge.
    pub patience: u64,
}

pub(super) struct Judge {
    pub table: Table,
    pub distances: Distances,
    start: Robot<MAX_WORDS>,
    max_steps: u64,
    max_passes: usize,
    outer_frames: Vec<Frame>,
}

/// A call or a repeat that is under way.
#[derive(Clone, Copy)]
struct Frame {
    procedure: u8,
    /// How often a repeat has still to run its body, this time included. It is 0 for a call.
    rounds: u8,
    first_slot: u16,
    next_slot: u16,
    end: u16,
    /// For each running procedure, a bit for itself and for each of those through which it was first called.
    callers: [u8; PROCEDURES],
}

impl Judge {
    pub fn new(level: &Level, max_passes: usize) -> Self {
        let table = Table::new(level);
        let distances = Distances::of_at_most(MAX_DISTANCES, &table);
        let max_steps = level.rules().max_steps.unwrap_or(u64::MAX);
        Self { start: table.robot(), table, distances, max_steps, max_passes, outer_frames: Vec::new() }
    }

    /// The lowest charge at any moment of the sketch's run, which is 0 only for a win, and the effort that it took.
    pub fn shortfall(&mut self, sketch: &Sketch, weights: Weights) -> (u64, u64) {
        if self.table.words() == 1 { self.run::<1>(sketch, weights) } else { self.run::<MAX_WORDS>(sketch, weights) }
    }

    fn run<const WORDS: usize>(&mut self, sketch: &Sketch, weights: Weights) -> (u64, u64) {
        let Robot { state, dark, ref bits, steps, untouched } = self.start;
        let mut robot = Robot::<WORDS> { state, dark, bits: std::array::from_fn(|word| bits[word]), steps, untouched };
        let charge = |robot: &Robot<WORDS>| {
            weights.step_to_win * self.distances.to_win(robot)
                + weights.dark * u64::from(robot.dark)
                + weights.untouched * u64::from(robot.untouched.count_ones())
        };
        let (mut shortfall, mut blocks_run, mut max_blocks, mut passes) = (charge(&robot), 0, weights.patience, 1);
        let end = sketch[0].len() as u16;
        let mut frame = Frame { procedure: 0, rounds: 0, first_slot: 0, next_slot: 0, end, callers: [0; PROCEDURES] };
        self.outer_frames.clear();
        while blocks_run < max_blocks && shortfall > 0 {
            if frame.next_slot == frame.end {
                if frame.rounds > 1 {
                    (frame.rounds, frame.next_slot) = (frame.rounds - 1, frame.first_slot);
                } else {
                    let Some(outer) = self.outer_frames.pop() else { break };
                    frame = outer;
                    continue;
                }
            }
            blocks_run += 1;
            frame.next_slot += 1;
            let command = match sketch[usize::from(frame.procedure)][usize::from(frame.next_slot - 1)] {
                Block::If(colour, _) if self.table.colour(robot.state) != Some(colour) => continue,
                Block::Always(command) | Block::If(_, command) => command,
                Block::Repeat { count, length } => {
                    let end = frame.next_slot + length as u16;
                    self.outer_frames.push(Frame { next_slot: end, ..frame });
                    frame = Frame { rounds: count, first_slot: frame.next_slot, end, ..frame };
                    continue;
                }
            };
            if command.is_step() {
                self.table.step(command, &mut robot);
                if robot.steps + self.distances.to_win(&robot) > self.max_steps {
                    break;
                }
                if charge(&robot) < shortfall {
                    (shortfall, max_blocks) = (charge(&robot), MAX_BLOCKS_RUN.min(blocks_run + weights.patience));
                }
            } else if let Some(callee) = command.callee() {
                self.outer_frames.push(frame);
                let running = frame.callers[usize::from(frame.procedure)];
                if running >> callee & 1 == 0 {
                    frame.callers[callee] = running | 1 << callee;
                } else if passes < self.max_passes {
                    passes += 1;
                } else {
                    break;
                }
                let end = sketch[callee].len() as u16;
                frame = Frame { procedure: callee as u8, rounds: 0, next_slot: 0, end, ..frame };
            } else {
                // A break ends the repeats within its call, and then the call.
                while frame.rounds > 0 {
                    frame = self.outer_frames.pop().expect("a repeat lies within a call");
                }
                frame.next_slot = frame.end;
            }
        }
        (shortfall, blocks_run)
    }
}
