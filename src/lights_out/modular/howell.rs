//! Elimination modulo a number that need not be prime, to Howell's echelon form.
//!
//! Modulo 4, the leading entry of the row (2, 1) has no inverse, and twice the row is (0, 2), which leads further
//! right. So after each pivot, the multiple of it whose lead vanishes goes back among the rows. Here that gives the
//! pivots (2, 1) and (0, 2), each to be taken 0 or 1 times, and their four sums are the span.
//!
//! In general, every vector of the span is then one sum of multiples of the pivots, and one that starts with zeros
//! needs only the pivots that start with as many.

use super::packed::{Modulus, Vector};
use crate::core::{Poller, Stopped};

pub(crate) struct Pivot {
    /// The first column that is not 0. The digit there divides the modulus.
    pub lead: usize,
    pub row: Vector,
    /// How many of its multiples differ in that column.
    pub multiples: u8,
}

/// The echelon form for the columns in this order.
pub(crate) fn pivots(modulus: Modulus, mut rows: Vec<Vector>, columns: impl Iterator<Item = usize>) -> Vec<Pivot> {
    let states = modulus.states;
    let mut pivots = Vec::new();
    for lead in columns {
        if rows.is_empty() {
            break;
        }
        if rows.iter().all(|row| modulus.get(row, lead) == 0) {
            continue;
        }
        let divisor = |row: &Vector| modulus.divisor(modulus.get(row, lead));
        let best = rows.iter().position(|row| divisor(row) == 1);
        let best = best.or_else(|| (0..rows.len()).min_by_key(|&index| divisor(&rows[index])));
        let mut row = rows.swap_remove(best.expect("some row is not 0 here"));
        // Modulo 6 or 10, a lead of 2 need not divide the others. But with an odd one added, it has an inverse.
        if divisor(&row) > 1
            && let Some(other) = rows.iter().find(|other| !divisor(other).is_multiple_of(divisor(&row)))
        {
            modulus.add(&mut row, other);
        }
        let digit = modulus.get(&row, lead);
        let divisor = divisor(&row);
        let unit = (1..states).find(|&unit| modulus.divisor(unit) == 1 && unit * digit % states == divisor);
        let row = modulus.scaled(&row, unit.expect("a digit is its divisor times a unit"));
        let mut multiples = modulus.multiples(&row);
        let first_word = row.iter().take_while(|&&word| word == 0).count();
        for other in &mut rows {
            if let digit @ 1.. = modulus.get(other, lead) {
                modulus.add_from(first_word, other, &multiples[usize::from((states - digit) / divisor)]);
            }
        }
        rows.extend((divisor > 1).then(|| multiples.swap_remove((states / divisor).into())));
        pivots.push(Pivot { lead, row, multiples: states / divisor });
    }
    pivots
}

/// Makes each pivot as small as can be at the leads of the later ones. With a prime modulus, it is 0 there.
pub(crate) fn reduce(modulus: Modulus, pivots: &mut [Pivot], poller: &mut Poller) -> Result<(), Stopped> {
    for later in 1..pivots.len() {
        let (earlier, [Pivot { lead, row, .. }, ..]) = pivots.split_at_mut(later) else { break };
        let (multiples, divisor) = (modulus.multiples(row), modulus.get(row, *lead));
        for pivot in earlier {
            if let times @ 1.. = modulus.get(&pivot.row, *lead) / divisor {
                modulus.add(&mut pivot.row, &multiples[usize::from(modulus.states - times)]);
                poller.count(row.len() as u64)?;
            }
        }
    }
    Ok(())
}
