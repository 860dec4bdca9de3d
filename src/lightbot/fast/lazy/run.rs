//! A run of a draft, as far as it has got. The search copies it wherever it branches.

use super::draft::{Address, MAIN, start_of};
use crate::lightbot::table::Robot;

/// A run remembers each of these first passes, so most cycles are seen as soon as they close. Later it remembers those
/// whose number is a power of two, which finds any cycle in the end (Brent's method).
const PASSES_REMEMBERED: u64 = 16;

pub(super) struct Run<const WORDS: usize> {
    pub robot: Robot<WORDS>,
    /// The entry to execute next.
    pub at: Address,
    /// How often it has called a procedure that was running.
    pub re_entries: u64,
    context: Context,
    /// The calls and repeats that are under way.
    frames: Vec<Frame>,
    /// The robot at the start of each round and pass that is under way.
    visits: Vec<Visit<WORDS>>,
}

/// What a call changes, and its return restores.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The procedures that are running, in four bits each, with the current one lowest.
    running: u32,
    /// The re-entries that have not returned.
    depth: u64,
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where a call returns to, and the context there. None for a repeat.
    caller: Option<(Address, Context)>,
    /// How many visits came before it.
    visits: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Visit<const WORDS: usize> {
    pub robot: Robot<WORDS>,
    /// The first entry of the body or the procedure.
    at: Address,
}

/// How a round or a pass begins, compared with the earlier ones that are under way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Return {
    /// Its state is new.
    None,
    /// One began in the same state, but the robot's bits were different.
    ToState,
    /// The one with this index began with a like robot.
    InFull(usize),
}

impl<const WORDS: usize> Run<WORDS> {
    pub fn new(robot: Robot<WORDS>) -> Self {
        let context = Context::default();
        Self { robot, at: start_of(MAIN), re_entries: 0, context, frames: Vec::new(), visits: Vec::new() }
    }

    /// Makes it a copy of another, in the memory that it has.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.robot, self.at, self.re_entries, self.context) = (other.robot, other.at, other.re_entries, other.context);
        self.frames.clone_from(&other.frames);
        self.visits.clone_from(&other.visits);
    }

    /// How many calls and repeats are under way. With none, it is in the part of main that runs only once.
    #[inline]
    pub fn nesting(&self) -> usize {
        self.frames.len()
    }

    /// The running procedures as far as this one, if it is among them.
    #[inline]
    pub fn running_up_to(&self, procedure: usize) -> Option<u32> {
        let mut lists = std::iter::successors(Some(self.context.running), |list| Some(list >> 4));
        lists.find(|&list| list == 0 || list & 15 == procedure as u32).filter(|&list| list != 0)
    }

    /// Calls a procedure that is not running.
    #[inline]
    pub fn call(&mut self, callee: usize) {
        self.frames.push(Frame { caller: Some((self.at, self.context)), visits: self.visits.len() });
        self.context.running = self.context.running << 4 | callee as u32;
        self.at = start_of(callee);
    }

    /// Calls a running procedure. A call after which its caller has nothing more to do needs no frame of its own.
    #[inline]
    pub fn re_enter(&mut self, callee: usize, running: u32, is_tail_call: bool) -> Return {
        if !is_tail_call {
            self.frames.push(Frame { caller: Some((self.at, self.context)), visits: self.visits.len() });
        }
        let depth = self.context.depth + 1;
        self.context = Context { running, depth };
        self.re_entries += 1;
        self.at = start_of(callee);
        let earlier = self.compare(0);
        if depth <= PASSES_REMEMBERED || depth.is_power_of_two() {
            self.visit();
        }
        earlier
    }

    /// Ends the current call, and any repeats within it. It returns false in main.
    #[inline]
    pub fn leave_call(&mut self) -> bool {
        while let Some(Frame { caller, visits }) = self.frames.pop() {
            if let Some(caller) = caller {
                (self.at, self.context) = caller;
                self.visits.truncate(visits);
                return true;
            }
        }
        false
    }

    /// Starts the first round of a repeat. The run must be at the start of its body.
    #[inline]
    pub fn enter_repeat(&mut self) {
        self.frames.push(Frame { caller: None, visits: self.visits.len() });
        self.visit();
    }

    /// The robot at the start of each round of the current repeat.
    #[inline]
    pub fn rounds(&self) -> &[Visit<WORDS>] {
        &self.visits[self.frames.last().map_or(0, |frame| frame.visits)..]
    }

    /// How the next round would begin. The run must be at the start of the body.
    #[inline]
    pub fn compare_with_rounds(&self) -> Return {
        self.compare(self.visits.len() - self.rounds().len())
    }

    #[inline]
    pub fn leave_repeat(&mut self, after: Address) {
        self.visits.truncate(self.frames.pop().map_or(0, |frame| frame.visits));
        self.at = after;
    }

    /// Remembers that a round or a pass begins here.
    #[inline]
    pub fn visit(&mut self) {
        self.visits.push(Visit { robot: self.robot, at: self.at });
    }

    #[inline]
    fn compare(&self, first_visit: usize) -> Return {
        let mut found = Return::None;
        for (index, visit) in self.visits[first_visit..].iter().enumerate() {
            if visit.robot.state == self.robot.state && visit.at == self.at {
                if visit.robot.is_like(&self.robot) {
                    return Return::InFull(index);
                }
                found = Return::ToState;
            }
        }
        found
    }
}
