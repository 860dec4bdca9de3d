//! Makes a program fit its slots, by moving stretches of it into spare procedures.
//!
//! With the slots 2,3,3, the program `L1|FJXF1` has too long a loop. One spill makes it fit in three ways:
//! `L1|2F1|FJX`, `L1|F21|JXF` and `L1|FJ2|XF1`. They all take the same steps, in the same passes.

use super::world::World;
use crate::lightbot::naming::namings;
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::search::{Counter, Flow};
use crate::lightbot::{Command, Program};

/// Naming a program and replaying it takes about as long as this many candidates.
const WORK_OF_A_PROGRAM: usize = 1 << 10;

/// Main, and then the procedures that are in use.
pub(super) type Procedures = Vec<Vec<Command>>;

/// The fewest spills that main (0) or another procedure needs, if it has this many blocks.
pub(super) fn fewest(world: &World, procedure: usize, blocks: usize) -> usize {
    let largest = world.procedure_slots.first().copied().unwrap_or(0);
    let excess = blocks.saturating_sub(if procedure == 0 { world.main_slots() } else { largest });
    // A spill leaves a call behind. So with one slot it gains nothing, and more would be needed than any level has.
    if largest < 2 { excess * PROCEDURES } else { excess.div_ceil(largest - 1) }
}

/// Visits each program that has this many spills more and fits the slots. The visitor gets all its namings that fit.
pub(super) fn for_each(
    world: &World,
    procedures: &mut Procedures,
    spills: usize,
    counter: &mut Counter,
    visit: &mut impl FnMut(Vec<Program>) -> Flow,
) -> Flow {
    Spiller { world, sources: procedures.len(), procedures, counter, visit }.spill(spills, (0, 0))
}

struct Spiller<'a, 'b, F> {
    world: &'a World<'a>,
    procedures: &'a mut Procedures,
    /// How many of the procedures are not spills.
    sources: usize,
    counter: &'a mut Counter<'b>,
    visit: &'a mut F,
}

impl<F: FnMut(Vec<Program>) -> Flow> Spiller<'_, '_, F> {
    /// The stretches are taken in the order of their ends, and one may hold the call of an earlier one. So each program
    /// is made once. `latest` is the procedure and the slot of the call to the latest spill.
    fn spill(&mut self, spills: usize, latest: (usize, usize)) -> Flow {
        let needed = |(procedure, blocks): (usize, &Vec<Command>)| fewest(self.world, procedure, blocks.len());
        if self.procedures.iter().enumerate().map(needed).sum::<usize>() > spills {
            return Ok(());
        }
        if spills == 0 {
            self.counter.poll_after(WORK_OF_A_PROGRAM)?;
            let blocks = |procedure: usize| self.procedures.get(procedure).cloned().unwrap_or_default();
            let program = Program::new::<PROCEDURES>(std::array::from_fn(blocks));
            let named = namings(&program, self.world.level.all_slots());
            return if named.is_empty() { Ok(()) } else { (self.visit)(named) };
        }
        let call = Command::CALLS[self.procedures.len() - 1];
        for source in latest.0..self.sources {
            let blocks = self.procedures[source].len();
            for end in (1..=blocks).filter(|&end| (source, end) > latest) {
                // A spill of one block gains nothing.
                for start in end.saturating_sub(self.world.procedure_slots[0])..end - 1 {
                    self.counter.add(1)?;
                    let stretch = self.procedures[source].splice(start..end, [call]).collect();
                    self.procedures.push(stretch);
                    self.spill(spills - 1, (source, start))?;
                    let stretch = self.procedures.pop().expect("it has just been added");
                    self.procedures[source].splice(start..=start, stretch);
                }
            }
        }
        Ok(())
    }
}
