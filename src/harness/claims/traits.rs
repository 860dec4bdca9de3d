//! The features of a winning program that the paper remarks on.

use crate::core::Result;
use crate::lightbot::interpreter::{pass_openings_and_cycle, trace};
use crate::lightbot::notation::parse_blocks;
use crate::lightbot::{Block, Command, Level, Outcome, Program};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

pub(super) struct Traits {
    pub program: Program,
    pub outcome: Outcome,
    /// The tiles stood on, in order.
    pub path: Vec<(usize, usize)>,
    /// The blocks of main before the call that enters the loop.
    opening: Vec<Block>,
    helper_calls_per_pass: usize,
    /// The lights that go on, off and on again.
    relit_lights: usize,
    blocked_moves: bool,
    blocked_forwards: bool,
    /// Whether the robot ever takes more turns between two moves than the shortest way.
    extra_turns: bool,
    quarter_turn_per_pass: bool,
}

impl Traits {
    pub fn of(level: &Level, program: &Program) -> Result<Self> {
        let mut path = vec![level.start().place()];
        let mut toggles: HashMap<_, usize> = HashMap::new();
        let (mut blocked_moves, mut blocked_forwards, mut extra_turns) = (false, false, false);
        let mut turns = 0;
        let mut last_heading = level.start().facing as usize;
        let outcome = trace(level, program, |event| {
            *toggles.entry(event.pose.place()).or_default() += usize::from(event.switched().is_some());
            blocked_moves |= event.is_blocked_move();
            blocked_forwards |= event.is_blocked_move() && event.block.command() == Some(Command::Forward);
            turns += usize::from(matches!(event.block.command(), Some(Command::Left | Command::Right)));
            if event.pose.place() != event.from.place() {
                path.push(event.pose.place());
                extra_turns |= turns > [0, 1, 2, 1][(event.pose.facing as usize + 4 - last_heading) % 4];
                turns = 0;
                last_heading = event.pose.facing as usize;
            }
        })?;
        let procedures = program.procedures();
        let head = program.loop_head();
        let before_loop = procedures[0].iter().take_while(|block| head.is_none() || block.callee() != head);
        let callees = |procedure: usize| procedures[procedure].iter().filter_map(|block| block.callee());
        let (openings, _) = pass_openings_and_cycle(level, program);
        let facing = |pass: usize| openings[pass].facing as usize;
        Ok(Self {
            program: program.clone(),
            outcome,
            path,
            opening: before_loop.copied().collect(),
            helper_calls_per_pass: head.map_or(0, |head| callees(head).filter(|&callee| callee != head).count()),
            relit_lights: toggles.values().filter(|&&count| count == 3).count(),
            blocked_moves,
            blocked_forwards,
            extra_turns,
            quarter_turn_per_pass: openings.len() > 1 && (facing(0) + facing(1)) % 2 == 1,
        })
    }

    pub fn loops(&self) -> bool {
        self.outcome.passes > 0
    }
}

/// Features that a program must have. Those left out do not matter.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wanted {
    loops: Option<bool>,
    has_opening: Option<bool>,
    opening: Option<String>,
    passes: Option<usize>,
    pose_cycle: Option<usize>,
    min_helper_calls_per_pass: Option<usize>,
    relit_lights: Option<usize>,
    blocked_moves: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_forwards: Option<bool>,
    extra_turns: Option<bool>,
    quarter_turn_per_pass: Option<bool>,
}

impl Wanted {
    pub fn opening(&self) -> Result<Option<Vec<Block>>> {
        self.opening.as_deref().map(parse_blocks).transpose().map_err(|error| error.at("`opening`"))
    }

    pub fn matches(&self, traits: &Traits) -> bool {
        fn is<T: PartialEq>(wanted: Option<T>, actual: T) -> bool {
            wanted.is_none_or(|wanted| wanted == actual)
        }
        is(self.loops, traits.loops())
            && is(self.has_opening, !traits.opening.is_empty())
            && self.opening().is_ok_and(|opening| is(opening.as_ref(), &traits.opening))
            && is(self.passes, traits.outcome.passes)
            && is(self.pose_cycle.map(Some), traits.outcome.pose_cycle)
            && self.min_helper_calls_per_pass.is_none_or(|fewest| traits.helper_calls_per_pass >= fewest)
            && is(self.relit_lights, traits.relit_lights)
            && is(self.blocked_moves, traits.blocked_moves)
            && is(self.blocked_forwards, traits.blocked_forwards)
            && is(self.extra_turns, traits.extra_turns)
            && is(self.quarter_turn_per_pass, traits.quarter_turn_per_pass)
    }
}
