//! Splits a layout into parts, by fixing the symbols of its first slots.

use super::layout::SizeLayout;
use super::outline::MainOutline;
use super::symbol::{Choices, Slot, Symbol};
use super::world::World;

/// About the log2 of the candidates in one part, before pruning. The split orders the search, so changing it changes
/// which winner comes first.
pub(super) const PART_BITS: f64 = 23.0;
/// Main is pruned hard, so it is split only when it is this much longer, and never finely.
const EXTRA_BITS_IN_MAIN: f64 = 5.0;
const MOST_FIXED_IN_MAIN: usize = 4;

/// What the sieve and the search of main both know of a part.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub world: &'a World,
    pub layout: &'a SizeLayout,
    pub outline: &'a MainOutline,
    pub main_choices: &'a [Slot],
}

impl SizeLayout {
    /// The symbols that may stand in each slot of inner, outer and main.
    pub fn alphabets(&self, world: &World) -> [Choices; 3] {
        let inner_call = self.inner.map(|_| Symbol::Inner);
        let in_outer: Slot = world.motions.iter().copied().chain(inner_call).collect();
        let toggling =
            [Some(Symbol::Toggle), inner_call, self.is_pair().then_some(Symbol::Outer)].into_iter().flatten();
        let mut main = vec![world.motions.iter().copied().chain(toggling.clone()).collect(); self.main - 1];
        // The win comes within the last block of main.
        main.push(if self.loops() { Slot::from_slice(&[Symbol::Outer]) } else { toggling.collect() });
        [vec![Slot::from_slice(&world.motions); self.inner.unwrap_or(0)], vec![in_outer; self.outer.unwrap_or(0)], main]
    }

    /// How many leading slots, counted through inner, outer and main, each part fixes.
    fn fixed_slots(&self, alphabets: &[Choices; 3], part_bits: f64) -> usize {
        // The grammar drops about a fifth of the symbols at each slot.
        let bits = |alphabet: &Slot| (0.8 * alphabet.len() as f64).max(1.0).log2();
        let following_a_loop = if self.loops() { 5.0 } else { 0.0 };
        let mut left = following_a_loop + alphabets.iter().flatten().map(bits).sum::<f64>();
        let in_procedures = alphabets[0].len() + alphabets[1].len();
        let slots = alphabets.iter().flatten().enumerate().take(in_procedures + MOST_FIXED_IN_MAIN);
        let too_much_left = |&(slot, alphabet): &(usize, &Slot)| {
            let over = left > part_bits + if slot < in_procedures { 0.0 } else { EXTRA_BITS_IN_MAIN };
            left -= bits(alphabet);
            over
        };
        slots.take_while(too_much_left).count()
    }

    pub fn parts(&self, world: &World, part_bits: f64) -> u64 {
        let alphabets = self.alphabets(world);
        let fixed = alphabets.iter().flatten().take(self.fixed_slots(&alphabets, part_bits));
        fixed.fold(1, |parts, alphabet| parts.saturating_mul(alphabet.len() as u64))
    }

    /// The symbols that one part tries in each slot of inner, outer and main.
    pub fn choices(&self, world: &World, part_bits: f64, mut part: u64) -> [Choices; 3] {
        let mut alphabets = self.alphabets(world);
        let fixed = self.fixed_slots(&alphabets, part_bits);
        for alphabet in alphabets.iter_mut().flatten().take(fixed) {
            let radix = alphabet.len() as u64;
            *alphabet = Slot::from_slice(&[alphabet[(part % radix) as usize]]);
            part /= radix;
        }
        alphabets
    }
}
