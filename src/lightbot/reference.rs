//! The reference search: short enough to audit, and independent of the interpreter.
//!
//! It writes a program while running it, and chooses each block when execution first reaches its
//! slot. Programs have no branches, so a call is one of three kinds:
//!
//! - The callee is unwritten. The search goes on inside it, until it chooses to end it.
//! - The callee has ended. It runs to its end again, and reaches no new slot.
//! - The callee is still running. It repeats what it did up to this call, for ever, and reaches no
//!   new slot. So non-tail recursion needs no stack: no block after such a call ever runs.
//!
//! No smaller program wins (see [`SizeSearch`]), so the search may skip a program that shrinks to a
//! winner in no more passes. Each numbered rule skips only those. Each lettered rule skips a program
//! for which an equivalent one of the same size is kept, and is off when every winner is wanted.

use super::map::Map;
use super::search::{Counter, Findings, Flow, Halt, SizeGoal, SizeSearch, Wanted};
use super::{Command, Level, Program};
use crate::core::{Stop, Stopped};

const MAIN: usize = 0;
/// A part fixes the first choices and leaves about this many blocks open.
const OPEN_BLOCKS: usize = 9;
/// Bounds the number of parts, most of which end at once.
const MAX_FIXED_CHOICES: usize = 7;
const NODES_PER_POLL: u64 = 1 << 14;
/// One bit for each tile of the largest map.
const MAX_LIGHT_WORDS: usize = 64;

/// The search of one level at one size.
pub(super) struct ReferenceSearch {
    /// Indexed by pose.
    effects: Vec<Effects>,
    start: u16,
    lights: usize,
    slots: [usize; 3],
    /// What a slot can hold. `None` ends the procedure.
    choices: Vec<Option<Command>>,
    offers_both_turns: bool,
    goal: SizeGoal,
    /// How many of the first choices a part's number encodes, as digits from the lowest up.
    fixed_choices: usize,
}

/// What the primitive commands do in one pose.
#[derive(Clone, Copy, Default)]
struct Effects {
    /// The pose after `F`, `J`, `L` and `R`, in the order of [`Command`].
    next: [u16; 4],
    /// The number of the light underfoot.
    light: Option<u16>,
}

/// `facing` counts quarter turns clockwise from north.
fn pose_number(map: &Map, (row, col): (usize, usize), facing: usize) -> u16 {
    u16::try_from((row * map.cols() + col) * 4 + facing % 4).expect("maps are at most 64 x 64")
}

/// The table of effects and the number of lights.
fn tabulate(map: &Map) -> (Vec<Effects>, usize) {
    let mut effects = vec![Effects::default(); map.rows() * map.cols() * 4];
    let mut lights = 0;
    for (here @ (row, col), tile) in map.tiles() {
        let clockwise_from_north =
            [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))];
        for (facing, ahead) in clockwise_from_north.into_iter().enumerate() {
            let height_ahead = map.tile(ahead.0, ahead.1).map(|tile| tile.height);
            let walks = height_ahead == Some(tile.height);
            let jumps = height_ahead.is_some_and(|height| height == tile.height + 1 || height < tile.height);
            let advance = |moves| pose_number(map, if moves { ahead } else { here }, facing);
            let turn = |quarters| pose_number(map, here, facing + quarters);
            let next = [advance(walks), advance(jumps), turn(3), turn(1)];
            effects[usize::from(turn(0))] = Effects { next, light: tile.is_light().then_some(lights) };
        }
        lights += u16::from(tile.is_light());
    }
    (effects, lights.into())
}

impl ReferenceSearch {
    pub fn new(level: &Level, goal: SizeGoal) -> Self {
        let map = level.map();
        let (effects, lights) = tabulate(map);
        // Rule 1: no move that is blocked everywhere on the map. Deleting it changes nothing.
        let can_act = |&block: &Command| {
            let mut poses =
                map.tiles().flat_map(|(place, _)| (0..4).map(move |facing| pose_number(map, place, facing)));
            !matches!(block, Command::Forward | Command::Jump)
                || poses.any(|pose| effects[usize::from(pose)].next[block as usize] != pose)
        };
        let choices = level.alphabet().into_iter().filter(can_act).map(Some).chain([None]).collect();
        Self {
            effects,
            start: pose_number(map, level.start().place(), level.start().facing as usize),
            lights,
            slots: level.slots(),
            choices,
            offers_both_turns: level.offers(Command::Left) && level.offers(Command::Right),
            goal,
            fixed_choices: goal.blocks.saturating_sub(OPEN_BLOCKS).min(MAX_FIXED_CHOICES),
        }
    }

    fn search_with<const WORDS: usize>(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        let radix = self.choices.len() as u64;
        let digit = |place| (part / radix.pow(place as u32) % radix) as usize;
        let mut writer = ProgramWriter {
            search: self,
            fixed: (0..self.fixed_choices).map(digit).collect(),
            procedures: Default::default(),
            running: vec![MAIN],
            counter: Counter::new(NODES_PER_POLL, stop),
            winners: Vec::new(),
        };
        let mut robot = Robot { pose: self.start, dark: [0; WORDS] };
        (0..self.lights).for_each(|light| robot.toggle(light));
        let flow = writer.choose(robot, self.goal.blocks, 0);
        writer.counter.finish(flow, writer.winners)
    }
}

impl SizeSearch for ReferenceSearch {
    fn parts(&self) -> u64 {
        (self.choices.len() as u64).pow(self.fixed_choices as u32)
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        if self.lights <= 64 {
            self.search_with::<1>(part, stop)
        } else {
            self.search_with::<MAX_LIGHT_WORDS>(part, stop)
        }
    }
}

/// The whole state of the game.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Robot<const WORDS: usize> {
    pose: u16,
    /// One bit for each light that is off.
    dark: [u64; WORDS],
}

impl<const WORDS: usize> Robot<WORDS> {
    fn toggle(&mut self, light: usize) {
        self.dark[light / 64] ^= 1 << (light % 64);
    }
}

/// The depth-first search of one part. It recurses once for each choice, so under 400 levels deep.
struct ProgramWriter<'a> {
    search: &'a ReferenceSearch,
    /// The part's first choices, as indices into `search.choices`.
    fixed: Vec<usize>,
    procedures: [Vec<Command>; 3],
    /// The call stack. Each caller waits at its last block, and the top procedure is being written.
    running: Vec<usize>,
    counter: Counter<'a>,
    winners: Vec<Program>,
}

impl ProgramWriter<'_> {
    /// Tries every choice for the slot that execution has reached, with `left` blocks still to place.
    fn choose<const WORDS: usize>(&mut self, robot: Robot<WORDS>, left: usize, depth: usize) -> Flow {
        let current = self.running[self.running.len() - 1];
        let choices = &self.search.choices;
        for &choice in self.fixed.get(depth).map_or(&choices[..], |&only| &choices[only..=only]) {
            match choice {
                Some(block) if self.may_append(current, block, left) => {
                    self.counter.add(1)?;
                    self.procedures[current].push(block);
                    self.execute(current, block, robot, left - 1, depth + 1)?;
                    self.procedures[current].pop();
                }
                // The end of main loses.
                // Rule 2: no procedure of under two blocks. Put its body in place of each call to it.
                None if current != MAIN && self.procedures[current].len() >= 2 => {
                    self.running.pop();
                    self.choose(robot, left, depth + 1)?;
                    self.running.push(current);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Executes the block just written, and goes on from there.
    fn execute<const WORDS: usize>(
        &mut self,
        current: usize,
        block: Command,
        before: Robot<WORDS>,
        left: usize,
        depth: usize,
    ) -> Flow {
        let mut robot = before;
        let won = match block.callee() {
            Some(callee) if self.procedures[callee].is_empty() => {
                if left > 0 {
                    self.running.push(callee);
                    self.choose(robot, left, depth)?;
                    self.running.pop();
                }
                return Ok(());
            }
            // Rule 3: every block runs before the win. Deleting those that do not adds no pass.
            // So only the last block written may close a loop or win.
            Some(callee) if self.running.contains(&callee) => left == 0 && self.loop_wins(callee, robot),
            _ if self.run_wins(&[block], &mut robot) => left == 0,
            // Rule 4: every block of main changes the state. Main runs once, so delete one that does not.
            _ if left == 0 || (current == MAIN && robot == before) => false,
            _ => return self.choose(robot, left, depth),
        };
        if won {
            self.winners.push(Program::new(self.procedures.clone()));
        }
        if won && self.search.goal.wanted == Wanted::One { Err(Halt::Enough) } else { Ok(()) }
    }

    /// Whether the block fits at the end of the procedure, and no rule on the text forbids it there.
    fn may_append(&self, current: usize, block: Command, left: usize) -> bool {
        use Command::{Call2, Forward, Jump, Left, Light, Right};
        let ReferenceSearch { slots, offers_both_turns, .. } = *self.search;
        let written = &self.procedures[current];
        // Turns and toggles stay on one tile, so within a run of them neither kind affects the other.
        let on_the_spot = || written.iter().rev().take_while(|block| matches!(block, Left | Right | Light));
        let in_run = |wanted| on_the_spot().filter(|&&block| block == wanted).count();
        let follows = |wanted| written.last() == Some(&wanted);
        match block {
            _ if written.len() == slots[current] => false,
            // Rule 5: the last block written is a toggle or a call. After any other, nothing more runs.
            Forward | Jump | Left | Right if left == 1 => false,
            // Rule 6: no run holds both turns. Delete one of each.
            Left if in_run(Right) > 0 => false,
            Right if in_run(Left) > 0 => false,
            // Rule 7: no run holds four like turns, which cancel, or three if one opposite turn is on offer.
            Left | Right if in_run(block) == if offers_both_turns { 2 } else { 3 } => false,
            // Rule 8: no run holds three toggles. One alone reaches the same states and ends in the same one.
            // Two must stay, as the win can come between them.
            Light if in_run(Light) == 2 => false,
            _ if self.search.goal.wanted != Wanted::One => true,
            // Rule A: no `RR` where `LL` is on offer. Both turn about.
            Right => !(offers_both_turns && follows(Right)),
            // Rule B: no toggle straight after a turn. Swap the two.
            Light => !follows(Left) && !follows(Right),
            // Rule C: if the procedures have equal slots, P1 is called first. Swap their names.
            Call2 => slots[1] != slots[2] || !self.procedures[1].is_empty() || current == 1,
            _ => true,
        }
    }

    /// Runs blocks that call only procedures that have ended, and says whether they win on the way.
    fn run_wins<const WORDS: usize>(&self, blocks: &[Command], robot: &mut Robot<WORDS>) -> bool {
        blocks.iter().any(|&block| {
            let effects = &self.search.effects[usize::from(robot.pose)];
            match block {
                Command::Call1 => self.run_wins(&self.procedures[1], robot),
                Command::Call2 => self.run_wins(&self.procedures[2], robot),
                Command::Call3 | Command::Call4 | Command::Break => unreachable!("the classic game lacks them"),
                Command::Light => effects.light.is_some_and(|light| {
                    robot.toggle(light.into());
                    robot.dark == [0; WORDS]
                }),
                Command::Forward | Command::Jump | Command::Left | Command::Right => {
                    robot.pose = effects.next[block as usize];
                    false
                }
            }
        })
    }

    /// Whether the loop wins that has just called `head` again, and so opened its second pass.
    fn loop_wins<const WORDS: usize>(&self, head: usize, mut robot: Robot<WORDS>) -> bool {
        let mut earlier = robot;
        for pass in 2..=self.search.goal.max_passes {
            // A pass runs each procedure from the head up, as far as the call at which it waits.
            for &procedure in self.running.iter().skip_while(|&&procedure| procedure != head) {
                let blocks = &self.procedures[procedure];
                if self.run_wins(&blocks[..blocks.len() - 1], &mut robot) {
                    return true;
                }
            }
            // A repeated state repeats for ever. Doubling the gap finds every cycle (Brent's method).
            if robot == earlier {
                return false;
            }
            if pass.is_power_of_two() {
                earlier = robot;
            }
        }
        false
    }
}
