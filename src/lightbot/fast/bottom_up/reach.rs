//! What the last blocks of main can still toggle, from each state.

use super::procedures::Tables;
use super::symbol::Slot;
use super::world::Stride;
use std::array::from_fn;
use std::sync::LazyLock;

/// The subsets of the first three landmarks.
const SETS: usize = 8;

/// What some blocks can do from one state.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Each of these lights may be toggled by some choice of the blocks.
    lights: u64,
    /// A bit for each set of the first three landmarks, if one choice of the blocks may toggle all the others of them.
    completes: u8,
}

/// By the set that a block may toggle, and by the sets that the blocks after it complete, those that all of them do.
static COMPLETED: LazyLock<[[u8; 1 << SETS]; SETS]> = LazyLock::new(|| {
    from_fn(|gained| from_fn(|later| (0..SETS).fold(0, |sets, set| sets | (later as u8 >> (set | gained) & 1) << set)))
});

/// By blocks left and state.
#[derive(Default)]
pub(super) struct Reach(Vec<Vec<Prospect>>);

impl Reach {
    /// Works back from the end of main. `outer` is the table of a call to outer.
    pub fn new(main: &[Slot], tables: &Tables, outer: &[Stride], landmarks: u8) -> Self {
        let completed = &*COMPLETED;
        let mut later = vec![Prospect { lights: 0, completes: 1 << (usize::from(landmarks) % SETS) }; outer.len()];
        let mut by_blocks = Vec::new();
        for symbols in main[1..].iter().rev() {
            let mut now = vec![Prospect::default(); later.len()];
            for &symbol in symbols {
                for (now, stride) in now.iter_mut().zip(*tables.get(symbol as usize).unwrap_or(&outer)) {
                    let later = later[stride.state()];
                    now.lights |= stride.lights() | later.lights;
                    now.completes |= completed[usize::from(stride.landmarks()) % SETS][usize::from(later.completes)];
                }
            }
            by_blocks.push(std::mem::replace(&mut later, now));
        }
        by_blocks.push(later);
        Self(by_blocks)
    }

    /// Whether the blocks that are left may toggle all the other lights. Without tables, any blocks may.
    #[inline]
    pub fn may_complete(&self, at: Stride, left: usize, lights: u64) -> bool {
        let Some(prospects) = self.0.get(left) else { return left > 0 || at.lights() == lights };
        let prospect = prospects[at.state()];
        at.lights() | prospect.lights == lights && prospect.completes >> (usize::from(at.landmarks()) % SETS) & 1 == 1
    }
}
