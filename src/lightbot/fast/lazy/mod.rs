//! The lazy method: it writes a program while running it, and decides nothing before the run needs it.
//!
//! - A block is chosen when the run first reaches its slot.
//! - The command of a coloured block is chosen when that block first runs.
//! - Whether a block has the robot's colour is chosen when the robot first comes to it without that colour.
//! - The counts of a repeat are told apart only as far as they lead to different states.
//! - Procedures are numbered as they are first called, and get their names only once a program has won.
//!
//! # An example
//!
//! The map is `0 0* 0G` with `0*` below the paint, and the robot starts on the left and faces east. At 5 blocks, with
//! green on offer, one branch goes like this:
//!
//! | Written so far | What happens |
//! |---|---|
//! | `1` | A new procedure opens. |
//! | `1\|FX` | The robot walks onto the first light, and switches it on. |
//! | `1\|FXg:?` | The robot is not green, so the block is skipped, and its command stays open. |
//! | `1\|FXg:?1` | The second pass paints the robot, and comes to the open block. |
//! | `1\|FXg:R1` | Each command is tried there. With `R`, the third pass wins. |
//!
//! | Module | Its job |
//! |---|---|
//! | `task` | What all the parts share |
//! | `draft` | The program so far |
//! | `counts` | The counts that a repeat may still have |
//! | `grammar` | The rules on its text |
//! | `run` | The robot, and the calls and repeats that are under way |
//! | `writer` | Chooses the next entry |
//! | `execute` | Runs what is written, and decides what is open |
//! | `winners` | Lists the programs that a winning draft stands for |
//!
//! # What may be skipped
//!
//! A rule skips a program only for another that fits the slots, and takes no more steps and no more passes.
//!
//! | Rules | The other program | They hold when the search wants |
//! |---|---|---|
//! | 1 to 7 | is the same with one block removed | anything |
//! | I to VII | has fewer blocks | optimal programs, as no smaller program wins then |
//! | A to F | has as many blocks, or fewer | one optimal program |

mod counts;
mod draft;
mod execute;
mod grammar;
mod run;
mod task;
mod winners;
mod writer;

pub(super) use task::CompiledLevel;

use crate::core::{Stop, Stopped};
use crate::lightbot::search::{Findings, SizeGoal, SizeSearch};
use crate::lightbot::table::MAX_WORDS;
use grammar::Grammar;
use task::Task;
use writer::{Opening, Writer};

/// Parts are split no further once there are this many.
const ENOUGH_PARTS: usize = 20_000;

/// The search of one level at one size.
pub(super) struct LazySearch<'a> {
    task: Task<'a>,
    /// One for each part.
    openings: Vec<Opening>,
}

impl<'a> LazySearch<'a> {
    pub fn new(level: CompiledLevel<'a>, goal: SizeGoal) -> Self {
        let grammar = Grammar::new(level.level, level.table, goal.wanted);
        // A repeat or a colour multiplies the choices for each block.
        let open_blocks = match (grammar.max_count, grammar.is_straight()) {
            (0, true) => 8,
            (0, false) => 6,
            _ => 5,
        };
        let mut search = Self { task: Task { level, goal, grammar, open_blocks }, openings: vec![Opening::new()] };
        for length in 1..=goal.blocks.saturating_sub(open_blocks) {
            if search.openings.len() < ENOUGH_PARTS {
                let longer = |opening| {
                    let (found, longer) = search.write(opening, Some(length), &Stop::never());
                    assert!(found.is_ok_and(|found| found.programs.is_empty()), "bug: a winner would be in no part");
                    longer
                };
                search.openings = search.openings.iter().flat_map(longer).collect();
            }
        }
        search
    }

    /// The winners that start with an opening, or else the ways to extend it to `list_at` entries.
    fn write(
        &self,
        opening: &Opening,
        list_at: Option<usize>,
        stop: &Stop,
    ) -> (Result<Findings, Stopped>, Vec<Opening>) {
        fn finish<const WORDS: usize>(mut writer: Writer<WORDS>) -> (Result<Findings, Stopped>, Vec<Opening>) {
            let flow = writer.write_all();
            (writer.counter.finish(flow, writer.winners), Vec::from_iter(writer.listed))
        }
        match self.task.level.table.words() {
            1 => finish(Writer::<1>::new(&self.task, opening, list_at, stop)),
            2..=4 => finish(Writer::<4>::new(&self.task, opening, list_at, stop)),
            _ => finish(Writer::<MAX_WORDS>::new(&self.task, opening, list_at, stop)),
        }
    }
}

impl SizeSearch for LazySearch<'_> {
    fn parts(&self) -> u64 {
        self.openings.len() as u64
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        self.write(&self.openings[part as usize], None, stop).0
    }
}
