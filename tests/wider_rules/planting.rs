//! Tools for building a game around a program.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use rand_chacha::ChaCha8Rng;

use crate::brute_force::optimal_programs;
use crate::game::Game;
use crate::model::{Win, win};
use crate::program::{BODIES, Colour, Op, Program};
use crate::terrain::pick;

/// Hands the first `length` commands of a run to `robot`, or all if there are fewer. `robot` answers each with its
/// colour. `None` if the run leaves a block unused.
///
/// This runs a program before its map exists. It only proposes games, and the model judges them.
pub fn unroll(program: &Program, length: usize, robot: impl FnMut(Op) -> Option<Colour>) -> Option<()> {
    let used = vec![false; program.blocks.len()];
    let mut run =
        Unrolling { program, robot, colour: None, commands_left: length, entries_left: BODIES * length, used };
    let _ = run.execute(program.span(0));
    run.used.iter().all(|&used| used).then_some(())
}

struct Unrolling<'a, Robot> {
    program: &'a Program,
    robot: Robot,
    colour: Option<Colour>,
    commands_left: usize,
    /// This bound on calls and rounds ends a loop that has no commands.
    entries_left: usize,
    used: Vec<bool>,
}

impl<Robot: FnMut(Op) -> Option<Colour>> Unrolling<'_, Robot> {
    /// Breaks if the current call is over.
    fn execute(&mut self, mut blocks: Range<usize>) -> ControlFlow<()> {
        self.entries_left = self.entries_left.saturating_sub(1);
        while let Some(at) = blocks.next() {
            if self.commands_left == 0 || self.entries_left == 0 {
                return Break(());
            }
            let block = self.program.blocks[at];
            if block.colour.is_some() && block.colour != self.colour {
                continue;
            }
            self.used[at] = true;
            match block.op {
                Op::Break => return Break(()),
                Op::Call(callee) => _ = self.execute(self.program.span(callee.into())),
                Op::Repeat { count, len } => {
                    blocks.start += usize::from(len);
                    (0..count).try_for_each(|_| self.execute(at + 1..blocks.start))?;
                }
                command => {
                    self.commands_left -= 1;
                    self.colour = (self.robot)(command);
                }
            }
        }
        Continue(())
    }
}

/// A limit at or just below what some optimal program uses. Panics if the game has no winner.
pub fn edge(game: &Game, used: fn(Win) -> u64, rng: &mut ChaCha8Rng) -> u64 {
    let amounts: Vec<u64> = optimal_programs(game).iter().filter_map(|program| win(game, program)).map(used).collect();
    let least = *amounts.iter().min().expect("the planted program wins");
    pick(&[least, least, least.saturating_sub(1), least.saturating_sub(1), pick(&amounts, rng)], rng).max(1)
}
