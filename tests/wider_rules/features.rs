//! The uses of colours, breaks and repeats that the games must call for.

use crate::game::Game;
use crate::model::Simulator;
use crate::program::{BODIES, Op, Program};

/// Whether a program for a game shows a feature.
pub type Shows = fn(&Game, &Program) -> bool;

pub const FEATURES: [(&str, Shows); 12] = [
    ("a colour", |_, program| program.blocks.iter().any(|block| block.colour.is_some())),
    ("both colours", |_, program| {
        b"pg".iter().all(|&colour| program.blocks.iter().any(|block| block.colour == Some(colour)))
    }),
    ("a coloured call", |_, program| has_coloured(program, Op::is_call)),
    ("a coloured break", |_, program| has_coloured(program, |op| op == Op::Break)),
    ("recursion that returns", unwinds),
    ("a break inside a repeat", |_, program| has_repeated(program, |op| op == Op::Break)),
    ("a repeat", |_, program| has_repeated(program, |_| true)),
    ("a count above 6", |_, program| {
        program.blocks.iter().any(|block| matches!(block.op, Op::Repeat { count: 7.., .. }))
    }),
    ("nested repeats", |_, program| has_repeated(program, Op::is_repeat)),
    ("directly nested repeats whose product is not on offer", multiplies_counts),
    ("a call inside a repeat", |_, program| has_repeated(program, Op::is_call)),
    ("a repeat in a procedure that is called twice", shares_a_repeat),
];

fn has_coloured(program: &Program, is_wanted: fn(Op) -> bool) -> bool {
    program.blocks.iter().any(|block| block.colour.is_some() && is_wanted(block.op))
}

fn has_repeated(program: &Program, is_wanted: fn(Op) -> bool) -> bool {
    (0..program.blocks.len()).any(|at| is_wanted(program.blocks[at].op) && program.repeats_around(at).next().is_some())
}

fn unwinds(game: &Game, program: &Program) -> bool {
    let mut simulator = Simulator::new(game);
    simulator.win(program).is_some() && simulator.unwound
}

fn multiplies_counts(game: &Game, program: &Program) -> bool {
    program.blocks.windows(2).any(|pair| match (pair[0].op, pair[1].op) {
        (Op::Repeat { count: outer, len: outer_len }, Op::Repeat { count, len }) => {
            outer_len == len + 1 && outer.saturating_mul(count) > game.repeats
        }
        _ => false,
    })
}

/// Only calls from other bodies count, so that a plain loop does not.
fn shares_a_repeat(_: &Game, program: &Program) -> bool {
    (1..BODIES).any(|body| {
        let outside = (0..program.blocks.len()).filter(|at| !program.span(body).contains(at));
        let calls = outside.filter(|&at| program.blocks[at].op == Op::Call(body as u8));
        calls.count() >= 2 && program.body(body).iter().any(|block| block.op.is_repeat())
    })
}
