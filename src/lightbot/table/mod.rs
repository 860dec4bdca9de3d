//! A level compiled to a table of states. A search that sees only the table needs to know no tile of the game.
//!
//! A *state* is the robot's tile, facing and colour, with the heights of the lifts. Each of `F`, `J`, `L`, `R` and `X`
//! maps states to states, and `X` may also switch the light of its state. So a teleport or a tile of paint is only
//! another entry in the column of `X`. The table shares no move with the interpreter.
//!
//! On the map `0 0G 0*`, with the commands `F` and `X` and a robot that starts on the left and faces east, it is:
//!
//! | State | Tile | Colour | `F` | `X` | Light |
//! |---:|---|---|---:|---:|---|
//! | 0 | left | | 1 | 0 | |
//! | 1 | middle | | 2 | 3 | |
//! | 2 | right | | 2 | 2 | the first |
//! | 3 | middle | green | 4 | 1 | |
//! | 4 | right | green | 4 | 4 | the first |
//!
//! Each lift triples the number of states, or quadruples it if it starts above 5. Where that makes too many, or the
//! lights and lifts need over 256 bits, the robot carries the heights of the lifts as it carries the lights, and the
//! entries that depend on them are worked out on demand.

mod compile;
mod distance;
mod lifts;
mod robot;

pub(super) use distance::Distances;
pub(super) use robot::{Robot, State};

use super::{Colour, Command};
use lifts::Lifts;

/// In place of a state, where a step depends on a lift that the robot carries.
const ON_LIFTS: State = State::MAX;
const NO_LIGHT: u16 = u16::MAX;
/// Enough for two bits on each tile of the largest map.
pub(super) const MAX_WORDS: usize = 128;

pub(super) struct Table {
    rows: Vec<Row>,
    start: State,
    /// None if the states include the heights of the lifts, or there is no lift.
    lifts: Option<Lifts>,
    toggles: bool,
    pub lights: usize,
    /// The steps on offer that can change anything.
    pub steps: Vec<Command>,
    /// The colours on offer that the robot can get.
    pub colours: Vec<Colour>,
    /// After a first `X`, this many more of them change nothing on any tile.
    pub period_of_x: usize,
}

#[derive(Clone, Copy)]
struct Row {
    /// The state after each of [`Command::STEPS`].
    next: [State; 5],
    /// The number of the light that `X` switches.
    light: u16,
    colour: Option<Colour>,
}

impl Table {
    pub fn states(&self) -> std::ops::Range<State> {
        0..self.rows.len() as State
    }

    /// The words that a robot needs.
    pub fn words(&self) -> usize {
        self.lifts.as_ref().map_or(self.lights, |lifts| lifts.end_of_bits).div_ceil(64)
    }

    /// Whether the state alone decides where each step leads. Otherwise the robot carries lifts.
    pub fn is_complete(&self) -> bool {
        self.lifts.is_none()
    }

    /// The robot at the start of the level.
    pub fn robot<const WORDS: usize>(&self) -> Robot<WORDS> {
        let mut robot = Robot { state: self.start, dark: self.lights as u16, bits: [0; WORDS], steps: 0, untouched: 0 };
        (0..robot.dark).for_each(|light| robot.flip(light, 1));
        Robot { untouched: robot.bits[0], ..robot }
    }

    #[inline]
    pub fn colour(&self, state: State) -> Option<Colour> {
        self.rows[usize::from(state)].colour
    }

    /// The number of the light that `X` switches in a state.
    pub fn light(&self, state: State) -> Option<usize> {
        Some(self.rows[usize::from(state)].light).filter(|&light| light != NO_LIGHT).map(Into::into)
    }

    /// Where a step leads. In a table that is not complete, this is where it leads if the lifts let it.
    pub fn may_lead(&self, state: State, step: Command) -> State {
        match (self.rows[usize::from(state)].next[step as usize], &self.lifts) {
            (ON_LIFTS, Some(lifts)) => lifts.may_lead(state, step),
            (next, _) => next,
        }
    }

    /// Executes one of [`Command::STEPS`], and says whether it switches the last light on.
    #[inline(always)]
    pub fn step<const WORDS: usize>(&self, step: Command, robot: &mut Robot<WORDS>) -> bool {
        let row = &self.rows[usize::from(robot.state)];
        robot.steps += 1;
        robot.state = match row.next[(step as usize).min(Command::Light as usize)] {
            ON_LIFTS if let Some(lifts) = &self.lifts => lifts.step(step, robot),
            next => next,
        };
        if step != Command::Light || row.light == NO_LIGHT {
            return false;
        }
        let was_dark = robot.two_bits(row.light) & 1 == 1;
        if was_dark || self.toggles {
            robot.flip(row.light, 1);
            robot.dark = if was_dark { robot.dark - 1 } else { robot.dark + 1 };
        }
        robot.untouched &= !1u64.checked_shl(row.light.into()).unwrap_or(0);
        robot.dark == 0
    }
}
