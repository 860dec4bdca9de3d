//! The depth-first search of one part, and the rules that depend on the run.

use super::draft::{MAIN, PartialProgram};
use super::world::{GeneralWorld, Robot};
use crate::core::{Stop, Stopped};
use crate::lightbot::naming::namings;
use crate::lightbot::search::{Counter, Findings, Flow, Halt, SizeGoal};
use crate::lightbot::{Block, Program};

const NODES_PER_POLL: u64 = 1 << 14;
/// With lifts, one loop may take very long to repeat.
const PASSES_PER_POLL: usize = 1 << 12;
/// Two bits for each tile of the largest map.
const MAX_WORDS: usize = 128;

/// The first choices of a part. `None` ends a procedure.
pub(super) type Opening = Vec<Option<Block>>;

pub(super) struct ProgramWriter<'a> {
    world: &'a GeneralWorld,
    goal: SizeGoal,
    opening: &'a Opening,
    chosen: Opening,
    draft: PartialProgram,
    /// By pose: the last candidate whose loop opened a pass there.
    opened_in: Vec<u64>,
    counter: Counter<'a>,
    winners: Vec<Program>,
    /// If set, the search goes no deeper than this many choices, and collects them in `listed`.
    list_at: Option<usize>,
    listed: Vec<Opening>,
}

impl<'a> ProgramWriter<'a> {
    pub fn new(
        world: &'a GeneralWorld,
        goal: SizeGoal,
        min_procedures: usize,
        opening: &'a Opening,
        stop: &'a Stop,
    ) -> Self {
        Self {
            world,
            goal,
            opening,
            chosen: Vec::new(),
            draft: PartialProgram::new(world, min_procedures, goal.all),
            opened_in: Vec::new(),
            counter: Counter::new(NODES_PER_POLL, stop),
            winners: Vec::new(),
            list_at: None,
            listed: Vec::new(),
        }
    }

    /// Searches the programs that start with the opening.
    pub fn search(mut self) -> Result<Findings, Stopped> {
        let flow = self.run();
        self.counter.finish(flow, self.winners)
    }

    /// The ways to extend the opening to `length` choices, which must be too few for a win.
    pub fn list(mut self, length: usize) -> Vec<Opening> {
        self.list_at = Some(length);
        let _ = self.run();
        self.listed
    }

    fn run(&mut self) -> Flow {
        match self.world.bits.div_ceil(64) {
            1 => self.choose(&self.world.robot::<1>(), self.goal.blocks),
            2..=4 => self.choose(&self.world.robot::<4>(), self.goal.blocks),
            _ => self.choose(&self.world.robot::<MAX_WORDS>(), self.goal.blocks),
        }
    }

    /// Tries every choice for the slot that execution has reached, with `left` blocks still to place.
    fn choose<const WORDS: usize>(&mut self, robot: &Robot<WORDS>, left: usize) -> Flow {
        if self.list_at == Some(self.chosen.len()) {
            self.listed.push(self.chosen.clone());
            return Ok(());
        }
        let has_free_slot = self.draft.has_free_slot();
        for &choice in self.opening.get(self.chosen.len()).map_or(&self.world.choices[..], std::slice::from_ref) {
            self.chosen.push(choice);
            match choice {
                Some(block) if has_free_slot && self.draft.may_append(block, left) => {
                    let caller = self.draft.current();
                    self.draft.append(block);
                    if self.draft.can_make_owed_calls(left - 1) {
                        self.counter.add(1)?;
                        self.execute(caller, block, robot, left - 1)?;
                    }
                    self.draft.take_back(block);
                }
                None if self.draft.may_end() => {
                    let ended = self.draft.end();
                    if self.draft.can_make_owed_calls(left) {
                        self.choose(robot, left)?;
                    }
                    self.draft.reopen(ended);
                }
                _ => {}
            }
            self.chosen.pop();
        }
        Ok(())
    }

    /// Executes the block just written, and goes on from there.
    fn execute<const WORDS: usize>(&mut self, caller: usize, block: Block, before: &Robot<WORDS>, left: usize) -> Flow {
        let mut robot = *before;
        let won = match block.callee().map(|callee| (callee, self.draft.x_counts[callee])) {
            Some((callee, None)) if self.draft.procedures[callee].is_empty() => left > 0 && self.go_on(before, left)?,
            // Rule 8: every block runs before the win. Deleting those that do not adds no step and no pass.
            // So only the last block written may close a loop or win.
            Some((head, None)) => left == 0 && self.loop_wins(head, &mut robot)?,
            // The last call needs an `X` for each light that is off.
            Some((_, Some(x_count))) if left == 0 && x_count < robot.dark.into() => false,
            _ if self.run_wins(&[block], &mut robot) => left == 0,
            // Rule 9: every block of main changes the state. Main runs once, so delete one that does not.
            _ if left == 0 || (caller == MAIN && robot.has_state_of(before)) => false,
            _ => self.world.is_in_time(&robot) && self.go_on(&robot, left)?,
        };
        if !won || robot.steps > self.world.max_steps {
            return Ok(());
        }
        let named = namings(&Program::new(self.draft.procedures.clone()), self.world.slots).into_iter();
        self.winners.extend(named.take(if self.goal.all { usize::MAX } else { 1 }));
        if self.goal.all { Ok(()) } else { Err(Halt::FirstWin) }
    }

    /// Continues the search, and returns false, as the block just written is not itself a win.
    fn go_on<const WORDS: usize>(&mut self, robot: &Robot<WORDS>, left: usize) -> Flow<bool> {
        self.choose(robot, left).map(|()| false)
    }

    /// Runs blocks that call only procedures that have ended, and says whether all lights come on, however late.
    fn run_wins<const WORDS: usize>(&self, blocks: &[Block], robot: &mut Robot<WORDS>) -> bool {
        blocks.iter().any(|&block| match block.callee() {
            Some(callee) => self.run_wins(&self.draft.procedures[callee], robot),
            None => self.world.step(block, robot),
        })
    }

    /// Whether the loop wins that has just called `head` again, and so opened its second pass.
    fn loop_wins<const WORDS: usize>(&mut self, head: usize, robot: &mut Robot<WORDS>) -> Flow<bool> {
        let world = self.world;
        let candidate = self.counter.candidates;
        let first_lights = u64::MAX >> 64usize.saturating_sub(world.lights);
        self.opened_in.resize(world.poses().len(), 0);
        robot.touched = 0;
        let mut earlier = *robot;
        for pass in 2..=self.goal.max_passes {
            // Without lifts the path depends on the pose alone. Once that repeats, no new light will be touched.
            let is_repeat = std::mem::replace(&mut self.opened_in[usize::from(robot.pose)], candidate) == candidate;
            if is_repeat && !world.has_lifts && robot.bits[0] & first_lights & !robot.touched != 0 {
                break;
            }
            // A pass runs each procedure from the head up, as far as the call at which it waits.
            for &procedure in self.draft.running.iter().skip_while(|&&procedure| procedure != head) {
                let blocks = &self.draft.procedures[procedure];
                if self.run_wins(&blocks[..blocks.len() - 1], robot) {
                    return Ok(true);
                }
            }
            // A repeated state repeats for ever. Doubling the gap finds every cycle (Brent's method).
            if robot.has_state_of(&earlier) || !world.is_in_time(robot) {
                break;
            }
            if pass.is_power_of_two() {
                earlier = *robot;
            }
            if pass.is_multiple_of(PASSES_PER_POLL) && self.counter.stop.requested() {
                return Err(Halt::Stopped);
            }
        }
        Ok(false)
    }
}
