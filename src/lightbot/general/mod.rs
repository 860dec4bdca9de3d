//! The general search. It knows every rule of the game, as it sees a level only through its [table](super::table).
//!
//! It writes a program while running it, and decides nothing before the run needs it:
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

use super::search::{Findings, SizeGoal, SizeSearch};
use super::table::MAX_WORDS;
use crate::core::{Stop, Stopped};
use grammar::Grammar;
use task::Task;
use writer::{Opening, Writer};

/// Parts are split no further once there are this many.
const ENOUGH_PARTS: usize = 20_000;

/// The search of one level at one size.
pub(super) struct GeneralSearch<'a> {
    task: Task<'a>,
    /// One for each part.
    openings: Vec<Opening>,
}

impl<'a> GeneralSearch<'a> {
    /// Programs with fewer than `min_procedures` are left to another search, if the level has only straight ones.
    pub fn new(level: &'a CompiledLevel, goal: SizeGoal, min_procedures: usize) -> Self {
        let grammar = Grammar::new(level.level, &level.table, goal.wanted, min_procedures);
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

impl SizeSearch for GeneralSearch<'_> {
    fn parts(&self) -> u64 {
        self.openings.len() as u64
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        self.write(&self.openings[part as usize], None, stop).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lightbot::level::LevelText;
    use crate::lightbot::search::Wanted;
    use crate::lightbot::{Level, Pack, Program};
    use std::collections::BTreeSet;

    /// These sizes are past the optimum, where winners of every shape are plenty.
    #[test]
    fn asking_for_more_procedures_drops_only_the_programs_with_fewer() {
        let level = Pack::built_in("code-hour").unwrap().level("3-1").unwrap().with_slots(&[20; 4]).unwrap();
        let level = Level::try_from(LevelText { commands: "FX".into(), ..level.into() });
        let level = level.unwrap();
        let compiled = CompiledLevel::new(&level);
        for (blocks, fewest) in [(6, 1), (8, 2), (10, 3), (11, 3)] {
            let winners = |fewest| -> BTreeSet<Program> {
                let search = GeneralSearch::new(
                    &compiled,
                    SizeGoal { blocks, max_passes: usize::MAX, wanted: Wanted::All },
                    fewest,
                );
                (0..search.parts()).flat_map(|part| search.search(part, &Stop::never()).unwrap().programs).collect()
            };
            let mut expected = winners(0);
            expected.retain(|program| {
                program.procedures()[1..].iter().filter(|blocks| !blocks.is_empty()).count() >= fewest
            });
            assert!(!expected.is_empty() && winners(fewest) == expected, "{fewest} procedures in {blocks} blocks");
        }
    }
}
