//! The limit on the memory of a sweep, and a forecast that refuses a graph past it before any arithmetic is done.

use super::packed::Modulus;
use crate::core::{Result, limit};
use crate::lights_out::Puzzle;

/// The most words in all the forms and checks.
const MOST_WORDS: usize = (512 << 20) / 8;

/// Refuses to hold so many vectors of so many unknowns.
pub(super) fn check(modulus: Modulus, vectors: usize, unknowns: usize) -> Result<()> {
    limit!(
        vectors * (modulus.place(unknowns).0 + 1) <= MOST_WORDS,
        "the puzzle is over the limit of {} MiB for elimination, with {unknowns} unknowns at once",
        MOST_WORDS >> 17
    );
    Ok(())
}

/// Goes through the cells as the sweep will, and only counts.
///
/// It supposes that each check frees a seed. One that does not leaves an unknown more in every vector, which takes more
/// room than the check saves.
pub(super) fn forecast(puzzle: &Puzzle, modulus: Modulus, order: &[u32]) -> Result<()> {
    // A vertex has at most a form, a seed and a check, so a small graph needs no forecast.
    if !puzzle.is_graph() || check(modulus, 3 * order.len(), order.len()).is_ok() {
        return Ok(());
    }
    // For each press that has been met, how many of the cells that it changes are still to come.
    let mut uses_left: Vec<Option<u32>> = vec![None; order.len()];
    let (mut forms, mut most_forms, mut events, mut seeds, mut most_seeds) = (0, 0, 0, 0usize, 0);
    for &cell in order {
        let (mut new_presses, mut spent_presses) = (0usize, 0);
        puzzle.for_each_changer(cell as usize, |press| {
            let uses = uses_left[press].get_or_insert_with(|| {
                let mut uses = 0;
                puzzle.for_each_changed(press, |_| uses += 1);
                new_presses += 1;
                uses
            });
            *uses -= 1;
            spent_presses += usize::from(*uses == 0);
        });
        most_forms = most_forms.max(forms + new_presses);
        forms = forms + new_presses - spent_presses;
        let seeds_before = seeds;
        seeds = (seeds + new_presses).saturating_sub(1);
        events += seeds.abs_diff(seeds_before);
        most_seeds = most_seeds.max(seeds);
        if new_presses > 0 {
            check(modulus, most_forms + events, most_seeds)?;
        }
    }
    Ok(())
}
