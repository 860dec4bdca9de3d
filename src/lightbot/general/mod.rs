//! The general search: the reference search's method, with each pruning rule adapted to every rule of the game.
//!
//! It writes a program while running it, and chooses each block when execution first reaches its slot. The robot's
//! state includes the lifts and the steps taken. Procedures are numbered as they are first called, and get their names
//! only once a program has won.
//!
//! # An example
//!
//! On the map `0^ 3* 4*`, the robot starts on the lift and faces east. At 4 blocks, one branch goes like this:
//!
//! | Written so far | What happens |
//! |---|---|
//! | `1` | A new procedure opens. It *owes* a second call, or it could be put in place of the first. |
//! | `1\|X` | The lift takes the robot from 0 to 2. |
//! | `1\|XJ` | It jumps to the first light. One block is left and one call is owed, so only `1` is tried. |
//! | `1\|XJ1` | The call closes a loop, which runs until it wins or repeats. It wins in pass 3. |
//!
//! | Module | Its job |
//! |---|---|
//! | `world` | The map as tables, and what a block does to the robot |
//! | `distance` | Under a limit on steps, the fewest that a win still needs |
//! | `draft` | The program so far, and the rules on its text |
//! | `writer` | The depth-first search, and the rules on its run |
//!
//! # What may be skipped
//!
//! No smaller program wins (see [`SizeSearch`]). So a numbered rule may skip a program that shrinks to a winner that
//! fits the slots, and takes no more steps and no more passes. A lettered rule skips a program that has such an
//! equivalent of the same size, and is off when every winner is wanted.

mod distance;
mod draft;
mod world;
mod writer;

pub(super) use world::GeneralWorld;

use super::search::{Findings, SizeGoal, SizeSearch};
use crate::core::{Stop, Stopped};
use writer::{Opening, ProgramWriter};

/// A part leaves at least this many blocks open.
const OPEN_BLOCKS: usize = 8;
/// Parts are split no further once there are this many.
const ENOUGH_PARTS: usize = 20_000;

/// The search of one level at one size.
pub(super) struct GeneralSearch<'a> {
    world: &'a GeneralWorld,
    goal: SizeGoal,
    /// Programs with fewer procedures are left to another search.
    min_procedures: usize,
    /// One for each part.
    openings: Vec<Opening>,
}

impl<'a> GeneralSearch<'a> {
    pub fn new(world: &'a GeneralWorld, goal: SizeGoal, min_procedures: usize) -> Self {
        let stop = Stop::never();
        let mut openings = vec![Opening::new()];
        for length in 1..=goal.blocks.saturating_sub(OPEN_BLOCKS) {
            if openings.len() < ENOUGH_PARTS {
                let longer = |opening| ProgramWriter::new(world, goal, min_procedures, opening, &stop).list(length);
                openings = openings.iter().flat_map(longer).collect();
            }
        }
        Self { world, goal, min_procedures, openings }
    }
}

impl SizeSearch for GeneralSearch<'_> {
    fn parts(&self) -> u64 {
        self.openings.len() as u64
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        ProgramWriter::new(self.world, self.goal, self.min_procedures, &self.openings[part as usize], stop).search()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lightbot::level::LevelText;
    use crate::lightbot::{Level, Pack, Program};
    use std::collections::BTreeSet;

    /// These sizes are past the optimum, where winners of every shape are plenty.
    #[test]
    fn asking_for_more_procedures_drops_only_the_programs_with_fewer() {
        let level = Pack::built_in("code-hour").unwrap().level("3-1").unwrap().with_slots(&[20; 4]).unwrap();
        let level = Level::try_from(LevelText { commands: "FX".into(), ..level.into() });
        let world = GeneralWorld::new(&level.unwrap());
        for (blocks, fewest) in [(6, 1), (8, 2), (10, 3), (11, 3)] {
            let winners = |fewest| -> BTreeSet<Program> {
                let search = GeneralSearch::new(&world, SizeGoal { blocks, max_passes: usize::MAX, all: true }, fewest);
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
