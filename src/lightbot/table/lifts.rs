//! The steps that depend on lifts, for a robot that carries their heights in its bits.

use super::{Robot, State};
use crate::lightbot::Command;

pub(super) struct Lifts {
    /// By state.
    pub ground: Vec<Ground>,
    pub max_drop: u32,
    /// The bits that a robot needs, with those of the lights.
    pub end_of_bits: usize,
}

/// The tile of a state.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// By *phase*. A lift goes through its phases, and any other tile has one height in all.
    pub heights: [u16; 4],
    /// For a lift, the first of the two bits that hold its phase.
    pub place: Option<u16>,
    /// The state one tile ahead, or the same state where there is no tile.
    pub ahead: State,
}

impl Lifts {
    pub fn may_lead(&self, state: State, step: Command) -> State {
        let here = self.ground[usize::from(state)];
        let ahead = self.ground[usize::from(here.ahead)];
        let is_open = here.heights.iter().any(|&from| ahead.heights.iter().any(|&to| self.can_move(step, from, to)));
        if is_open { here.ahead } else { state }
    }

    /// Executes `F`, `J` or `X`, and gives the next state.
    pub fn step<const WORDS: usize>(&self, step: Command, robot: &mut Robot<WORDS>) -> State {
        let here = self.ground[usize::from(robot.state)];
        if let (Command::Light, Some(place)) = (step, here.place) {
            let phase = robot.two_bits(place);
            let height = here.heights[phase];
            let next = here.heights.iter().position(|&other| other == (height + 2) % 6).expect("a lift has that phase");
            robot.flip(place, (phase ^ next) as u64);
            return robot.state;
        }
        let height = |ground: Ground| ground.heights[ground.place.map_or(0, |place| robot.two_bits(place))];
        let is_open = self.can_move(step, height(here), height(self.ground[usize::from(here.ahead)]));
        if is_open { here.ahead } else { robot.state }
    }

    fn can_move(&self, step: Command, from: u16, to: u16) -> bool {
        let drop = i64::from(from) - i64::from(to);
        match step {
            Command::Forward => drop == 0,
            Command::Jump => drop == -1 || (1..=i64::from(self.max_drop)).contains(&drop),
            _ => false,
        }
    }
}
