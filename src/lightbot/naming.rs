//! Procedures differ only in their slots, so a search may number them as it likes, and name them afterwards.

use super::program::{PROCEDURES, Program};
use super::slots::Slots;

/// The program under every naming of its procedures that fits the slots. It must call none that is empty.
pub(super) fn namings(program: &Program, slots: Slots) -> Vec<Program> {
    // For each procedure, its new index. Main keeps its own.
    let mut namings = vec![[0; PROCEDURES]];
    for (procedure, blocks) in program.procedures().iter().enumerate().skip(1).filter(|(_, blocks)| !blocks.is_empty())
    {
        let choices = |names: [usize; PROCEDURES]| {
            let free = (1..PROCEDURES).filter(move |name| !names.contains(name) && blocks.len() <= slots[*name]);
            free.map(move |name| std::array::from_fn(|index| if index == procedure { name } else { names[index] }))
        };
        namings = namings.into_iter().flat_map(choices).collect();
    }
    namings.iter().map(|names| program.renamed(names)).collect()
}
