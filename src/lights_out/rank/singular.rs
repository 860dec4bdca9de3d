//! The few square sizes from which every other square inherits its quiet patterns.
//!
//! If n + 1 divides N + 1, the quiet patterns of n x n tile N x N. Write N + 1 = 2^s b with b odd.
//! Its nullity is 2^s times the sum of the new nullities of the divisors of b, plus 2^(s+1) - 2 if
//! 3 divides b.

use super::nullity;
use super::numbers::prime_factors;
use crate::lights_out::Size;
use serde::{Deserialize, Serialize};

/// A square with quiet patterns that no smaller square explains.
#[derive(Serialize, Deserialize)]
pub(crate) struct FirstAppearance {
    pub side: usize,
    pub nullity: usize,
    /// The part of the nullity that is not inherited.
    pub new_nullity: usize,
    /// Whether all of it is new.
    pub primitive: bool,
}

pub(crate) fn first_appearance(side: usize) -> Option<FirstAppearance> {
    let at = |index: usize| if index == 1 { 0 } else { nullity(Size { rows: index - 1, cols: index - 1 }) };
    let index = side + 1;
    // Doubling adds patterns only where 3 divides the index, so every other even index inherits from 6 or its odd part.
    if index.is_multiple_of(2) && index != 6 {
        return None;
    }
    let nullity = Some(at(index)).filter(|&nullity| nullity > 0)?;
    // Möbius inversion over the squarefree divisors.
    let signed_divisors = prime_factors(index).into_iter().fold(vec![(index, 1)], |terms, prime| {
        terms.into_iter().flat_map(|(divisor, sign)| [(divisor, sign), (divisor / prime, -sign)]).collect()
    });
    let inherited: isize = signed_divisors[1..].iter().map(|&(divisor, sign)| -sign * at(divisor) as isize).sum();
    let new_nullity = nullity - inherited as usize;
    (new_nullity > 0).then_some(FirstAppearance { side, nullity, new_nullity, primitive: inherited == 0 })
}
