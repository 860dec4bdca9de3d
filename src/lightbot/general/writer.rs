//! The depth-first search of one part, and the rules that hang on the run.

use super::GeneralSearch;
use super::draft::{Draft, MAIN};
use super::world::{Robot, World};
use crate::core::{Stop, Stopped};
use crate::lightbot::engine::Findings;
use crate::lightbot::naming::namings;
use crate::lightbot::program::Block;

const NODES_PER_POLL: u64 = 1 << 14;
/// With lifts, one loop may take very long to repeat.
const PASSES_PER_POLL: usize = 1 << 12;
/// Two bits for each tile of the largest map.
const MAX_WORDS: usize = 128;

/// The first choices of a part. `None` ends a procedure.
pub(super) type Opening = Vec<Option<Block>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Search,
    /// List the openings of this many choices. They must be too few for a win.
    List(usize),
}

#[derive(Default)]
pub(super) struct Found {
    pub findings: Findings,
    pub openings: Vec<Opening>,
}

/// Why a part ends early.
enum Halt {
    FirstWin,
    Stopped,
}

pub(super) fn run(
    search: &GeneralSearch,
    opening: &Opening,
    task: Task,
    all: bool,
    stop: &Stop,
) -> Result<Found, Stopped> {
    let world = search.world;
    let draft = Draft::new(search.world, search.fewest_procedures, all);
    let commands = world.commands.iter().chain(&Block::CALLS[..world.slots.of_procedures().len()]);
    let choices: Vec<Option<Block>> = commands.copied().map(Some).chain([None]).collect();
    let mut writer = Writer {
        world,
        max_passes: search.max_passes,
        all,
        stop,
        task,
        choices: &choices,
        opening,
        chosen: Vec::new(),
        draft,
        opened_in: Vec::new(),
        found: Found::default(),
    };
    let ending = match world.bits.div_ceil(64) {
        1 => writer.choose(&world.robot::<1>(), search.blocks),
        2..=4 => writer.choose(&world.robot::<4>(), search.blocks),
        _ => writer.choose(&world.robot::<MAX_WORDS>(), search.blocks),
    };
    match ending {
        Err(Halt::Stopped) => Err(Stopped),
        Ok(()) | Err(Halt::FirstWin) => Ok(writer.found),
    }
}

struct Writer<'a> {
    world: &'a World,
    max_passes: usize,
    all: bool,
    stop: &'a Stop,
    task: Task,
    choices: &'a [Option<Block>],
    opening: &'a Opening,
    chosen: Opening,
    draft: Draft,
    /// By pose: the last candidate whose loop opened a pass there.
    opened_in: Vec<u64>,
    found: Found,
}

impl Writer<'_> {
    /// Tries every choice for the slot that execution has reached, with `left` blocks still to place.
    fn choose<const WORDS: usize>(&mut self, robot: &Robot<WORDS>, left: usize) -> Result<(), Halt> {
        if self.task == Task::List(self.chosen.len()) {
            self.found.openings.push(self.chosen.clone());
            return Ok(());
        }
        let has_room = self.draft.has_room();
        for &choice in self.opening.get(self.chosen.len()).map_or(self.choices, std::slice::from_ref) {
            self.chosen.push(choice);
            match choice {
                Some(block) if has_room && self.draft.may_append(block, left) => {
                    let caller = self.draft.current();
                    self.draft.append(block);
                    if self.draft.can_pay(left - 1) {
                        self.count_node()?;
                        self.execute(caller, block, robot, left - 1)?;
                    }
                    self.draft.take_back(block);
                }
                None if self.draft.may_end() => {
                    let ended = self.draft.end();
                    if self.draft.can_pay(left) {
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
    fn execute<const WORDS: usize>(
        &mut self,
        caller: usize,
        block: Block,
        before: &Robot<WORDS>,
        left: usize,
    ) -> Result<(), Halt> {
        let mut robot = *before;
        let won = match block.callee().map(|callee| (callee, self.draft.work_of(callee))) {
            Some((callee, None)) if self.draft.procedures[callee].is_empty() => left > 0 && self.go_on(before, left)?,
            // Rule 8: every block runs before the win. Deleting those that do not adds no step and no pass.
            // So only the last block written may close a loop or win.
            Some((head, None)) => left == 0 && self.loop_wins(head, &mut robot)?,
            // The last call needs an `X` for each light that is off.
            Some((_, Some(work))) if left == 0 && work < robot.dark.into() => false,
            _ if self.run_wins(&[block], &mut robot) => left == 0,
            // Rule 9: every block of main changes the state. Main runs once, so delete one that does not.
            _ if left == 0 || (caller == MAIN && robot.is_as(before)) => false,
            _ => self.world.is_in_time(&robot) && self.go_on(&robot, left)?,
        };
        if !won || robot.steps > self.world.max_steps {
            return Ok(());
        }
        let named = namings(&self.draft.program(), self.world.slots).into_iter();
        self.found.findings.programs.extend(named.take(if self.all { usize::MAX } else { 1 }));
        if self.all { Ok(()) } else { Err(Halt::FirstWin) }
    }

    /// Searches on. The block just written is then no win itself.
    fn go_on<const WORDS: usize>(&mut self, robot: &Robot<WORDS>, left: usize) -> Result<bool, Halt> {
        self.choose(robot, left).map(|()| false)
    }

    /// Runs blocks that call only procedures that have ended, and says whether all lights come on, however late.
    fn run_wins<const WORDS: usize>(&self, blocks: &[Block], robot: &mut Robot<WORDS>) -> bool {
        blocks.iter().any(|&block| match block.callee() {
            Some(callee) => self.run_wins(&self.draft.procedures[callee], robot),
            None => self.world.step(block, robot),
        })
    }

    /// The same for the loop that has just called `head` again, and so opened its second pass.
    fn loop_wins<const WORDS: usize>(&mut self, head: usize, robot: &mut Robot<WORDS>) -> Result<bool, Halt> {
        let world = self.world;
        let candidate = self.found.findings.candidates;
        let first_lights = u64::MAX >> 64usize.saturating_sub(world.lights);
        self.opened_in.resize(world.poses().len(), 0);
        robot.worked = 0;
        let mut earlier = *robot;
        for pass in 2..=self.max_passes {
            // Without lifts the path hangs on the pose alone. Once that repeats, no new light will be worked.
            let is_repeat = std::mem::replace(&mut self.opened_in[usize::from(robot.pose)], candidate) == candidate;
            if is_repeat && !world.has_lifts && robot.bits[0] & first_lights & !robot.worked != 0 {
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
            if robot.is_as(&earlier) || !world.is_in_time(robot) {
                break;
            }
            if pass.is_power_of_two() {
                earlier = *robot;
            }
            if pass.is_multiple_of(PASSES_PER_POLL) && self.stop.requested() {
                return Err(Halt::Stopped);
            }
        }
        Ok(false)
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        let candidates = &mut self.found.findings.candidates;
        *candidates += 1;
        if candidates.is_multiple_of(NODES_PER_POLL) && self.stop.requested() { Err(Halt::Stopped) } else { Ok(()) }
    }
}
