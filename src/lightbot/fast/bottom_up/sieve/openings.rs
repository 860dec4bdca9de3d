//! The states in which main can first call outer. They depend on the inners, but not on outer.
//!
//! The *opening* is main up to that call. Openings of one length are merged if they end in the same state and agree on
//! the first two landmarks. The merged one is credited with the best of each.

use crate::lightbot::fast::bottom_up::debt::Debt;
use crate::lightbot::fast::bottom_up::procedures::Inners;
use crate::lightbot::fast::bottom_up::symbol::{Slot, Symbol};
use crate::lightbot::fast::bottom_up::world::{START, Stride, World};

#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// The state, with every light that may be toggled on the way there.
    pub at: Stride,
    /// What outer and the rest of main owe between them, without the calls to outer.
    pub debt: Debt,
}

/// What the openings have found out about one state.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// The fewest blocks that lead here and can toggle no light.
    fewest_idle_blocks: Option<u16>,
    /// By the first two landmarks, the index of an opening in the list. It is stale unless that opening has the same
    /// state and landmarks, and the length that is being listed.
    indices: [u32; 4],
}

pub(super) struct Openings {
    /// By length.
    list: Vec<Opening>,
    /// Where each length starts in the list, and where the last one ends.
    bounds: Vec<usize>,
    notes: Vec<Notes>,
}

impl Openings {
    pub fn new(world: &World) -> Self {
        Self { list: Vec::new(), bounds: Vec::new(), notes: vec![Notes::default(); world.states()] }
    }

    #[inline]
    pub fn of_length(&self, blocks: usize) -> &[Opening] {
        &self.list[self.bounds[blocks]..self.bounds[blocks + 1]]
    }

    /// Call this when the inners change. The layouts of a family have the same symbols in their openings.
    pub fn forget(&mut self) {
        self.list.drain(..).for_each(|opening| self.notes[opening.at.state()].fewest_idle_blocks = None);
        self.bounds.clear();
    }

    /// Lists the openings that fill some of these first slots of main, by lengthening them one block at a time.
    pub fn list(&mut self, slots: &[Slot], world: &World, inners: &Inners) {
        // A detour may be the quicker way, and one that toggles an untracked light only seems idle.
        let drops_detours = world.max_steps().is_none() && world.tracked_count() == world.lights;
        if self.bounds.is_empty() {
            self.bounds.push(0);
            self.add(Opening { at: Stride::new(START, 0), debt: inners.debt }, drops_detours);
            self.bounds.push(1);
        }
        let tables = inners.tables(false);
        while let [.., first, end] = self.bounds[..]
            && let Some(symbols) = slots.get(self.bounds.len() - 2)
        {
            for &symbol in symbols.iter().filter(|&&symbol| symbol != Symbol::Outer) {
                for shorter in first..end {
                    let Opening { at, debt } = self.list[shorter];
                    let stride = tables[symbol as usize][at.state()];
                    if world.acts(symbol, at.state(), stride) {
                        self.add(
                            Opening { at: at.then(stride), debt: debt.after(symbol, &inners.toggles) },
                            drops_detours,
                        );
                    }
                }
            }
            self.bounds.push(self.list.len());
        }
    }

    #[inline]
    fn add(&mut self, opening: Opening, drops_detours: bool) {
        let blocks = self.bounds.len() - 1;
        let notes = &mut self.notes[opening.at.state()];
        // A detour: a shorter opening also gets here with every light off, so it would win with fewer blocks.
        let is_idle = drops_detours && opening.at.lights() == 0;
        if is_idle && usize::from(*notes.fewest_idle_blocks.get_or_insert(blocks as u16)) < blocks {
            return;
        }
        let key = |opening: &Opening| (opening.at.state(), usize::from(opening.at.landmarks()) % 4);
        let place = &mut notes.indices[key(&opening).1];
        let index = *place as usize;
        match self.list.get_mut(index) {
            Some(known) if index >= self.bounds[blocks] && key(known) == key(&opening) => {
                *known = Opening { at: known.at.then(opening.at), debt: known.debt.least(opening.debt) };
            }
            _ => {
                *place = self.list.len() as u32;
                self.list.push(opening);
            }
        }
    }
}
