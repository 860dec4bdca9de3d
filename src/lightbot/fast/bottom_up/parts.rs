//! Splits the layouts into parts, by fixing the symbols of their first slots.

use super::layout::Layout;
use super::symbol::{Choices, Slot};
use super::world::World;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// About the log2 of the candidates in one part, before pruning. The split orders the search, so changing it changes
/// which winner comes first.
pub(super) const PART_BITS: f64 = 23.0;
/// A layout shares the tables of its inners if each choice of them leaves it this many bits fewer than a part has.
const SPARE_BITS_IN_FAMILY: f64 = 7.0;
/// Main is pruned hard, so it is split only when it is this much longer, and never finely.
const EXTRA_BITS_IN_MAIN: f64 = 2.0;
const MOST_FIXED_IN_MAIN: usize = 4;
const BITS_TO_FOLLOW_A_LOOP: f64 = 5.0;

/// Layouts with the same toggles and the same lengths of inners. They are searched together, as the tables of long
/// inners cost more than the rest of any one of them.
pub(super) struct Family {
    pub layouts: Vec<Layout>,
    /// How many leading slots each part fixes, counted through the inners, outer and main. It goes past the inners only
    /// in a family of one.
    fixed_slots: usize,
    pub parts: u64,
}

/// The grammar drops about a fifth of the symbols at each slot.
fn bits(alphabet: &Slot) -> f64 {
    (0.8 * alphabet.len() as f64).max(1.0).log2()
}

pub(super) fn families(world: &World, layouts: Vec<Layout>, part_bits: f64) -> Vec<Family> {
    // Each has the alphabets of its first layout, and the work that each choice of the inners leaves.
    let mut families = IndexMap::<_, (Vec<Layout>, Vec<Choices>, f64), FxBuildHasher>::default();
    for (number, layout) in layouts.into_iter().enumerate() {
        let alphabets = layout.alphabets(world);
        let [.., outer, main] = &alphabets[..] else { unreachable!("every layout has both") };
        let [outer, main] = [outer, main].map(|slots| slots.iter().map(bits).sum::<f64>());
        // The sieve merges the mains that first call outer in the same state. That is all of main before a loop, and
        // otherwise about half of a long one.
        let entries = main.min((world.states() as f64).log2());
        let after_inners =
            outer + if layout.loops { entries + BITS_TO_FOLLOW_A_LOOP } else { main.min(main.midpoint(entries + 4.0)) };
        let alone = (after_inners + SPARE_BITS_IN_FAMILY > part_bits).then_some(number);
        let key = (layout.toggles, layout.inners.clone(), alone);
        let (layouts, _, work) = families.entry(key).or_insert((Vec::new(), alphabets, 0.0));
        layouts.push(layout);
        *work += after_inners.exp2();
    }
    let families =
        families.into_values().map(|(layouts, alphabets, work)| Family::new(layouts, &alphabets, work, part_bits));
    families.filter(|family| family.parts > 0).collect()
}

impl Family {
    fn new(layouts: Vec<Layout>, alphabets: &[Choices], work_after_inners: f64, part_bits: f64) -> Self {
        let in_inners: usize = layouts[0].inners.iter().sum();
        let in_procedures = in_inners + layouts[0].outer;
        let most = match &layouts[..] {
            [layout] if layout.loops => in_procedures,
            [_] => in_procedures + MOST_FIXED_IN_MAIN,
            _ => in_inners,
        };
        let slots = || alphabets.iter().flatten();
        let mut left = work_after_inners.log2() + slots().take(in_inners).map(bits).sum::<f64>();
        let too_much_left = |&(slot, alphabet): &(usize, &Slot)| {
            let over = left > part_bits + if slot < in_procedures { 0.0 } else { EXTRA_BITS_IN_MAIN };
            left -= bits(alphabet);
            over
        };
        let fixed_slots = slots().take(most).enumerate().take_while(too_much_left).count();
        let parts = slots().take(fixed_slots).fold(1u64, |parts, alphabet| parts.saturating_mul(alphabet.len() as u64));
        Self { layouts, fixed_slots, parts }
    }

    /// The symbols that one part tries in each slot of each inner, of outer, and of main.
    pub fn choices(&self, world: &World, layout: &Layout, mut part: u64) -> Vec<Choices> {
        let mut alphabets = layout.alphabets(world);
        for alphabet in alphabets.iter_mut().flatten().take(self.fixed_slots) {
            let radix = alphabet.len() as u64;
            *alphabet = Slot::from_slice(&[alphabet[(part % radix) as usize]]);
            part /= radix;
        }
        alphabets
    }
}

/// One layout within a part.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub layout: &'a Layout,
    pub outer: &'a [Slot],
    pub main: &'a [Slot],
}
