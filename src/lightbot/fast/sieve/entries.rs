//! The poses at which main can enter a loop. They depend on inner, but not on the loop.
//!
//! The *opening* is main without its call to the loop. Openings that end at the same pose share one entry, which is
//! credited with the best of each.

use crate::lightbot::fast::layout::SizeLayout;
use crate::lightbot::fast::procedures::Inner;
use crate::lightbot::fast::symbol::Symbol;
use crate::lightbot::fast::world::{START, Stride, World};

#[derive(Clone, Copy)]
pub(super) struct LoopEntry {
    /// The pose, with every light that some opening may toggle on the way there.
    pub at: Stride,
    /// The most calls to inner in any of the openings.
    pub inner_calls: usize,
}

/// What the openings have found out about one pose.
#[derive(Clone, Copy, Default)]
struct PoseNotes {
    /// The fewest blocks that lead here and can toggle no light.
    fewest_idle_blocks: Option<u8>,
    /// Its index in the list being built. It is stale unless that entry has this pose.
    index: u16,
}

#[derive(Default)]
pub(super) struct Entries {
    pub list: Vec<LoopEntry>,
    shorter: Vec<LoopEntry>,
    notes: Vec<PoseNotes>,
}

impl Entries {
    /// Lists the entries, by lengthening the openings one block at a time.
    pub fn find(&mut self, world: &World, layout: &SizeLayout, inner: &Inner) {
        let tracks_every_light = world.tracked_count == world.lights;
        let others = if layout.inner.is_some() { &[Symbol::Toggle, Symbol::Inner][..] } else { &[Symbol::Toggle] };
        self.notes.clear();
        self.notes.resize(world.poses(), PoseNotes::default());
        self.list.clear();
        self.add(LoopEntry { at: Stride::new(START, 0), inner_calls: 0 }, 0, true);
        for blocks in 1..layout.main {
            std::mem::swap(&mut self.list, &mut self.shorter);
            self.list.clear();
            for &symbol in world.motions.iter().chain(others) {
                let is_call = symbol == Symbol::Inner;
                let table = if is_call { inner.table() } else { world.steps_in_main(symbol) };
                for entry in 0..self.shorter.len() {
                    let LoopEntry { at, inner_calls } = self.shorter[entry];
                    if world.acts(symbol, at.pose(), table[at.pose()]) {
                        let longer =
                            LoopEntry { at: at.through(table), inner_calls: inner_calls + usize::from(is_call) };
                        self.add(longer, blocks as u8, tracks_every_light && longer.at.lights() == 0);
                    }
                }
            }
        }
    }

    /// `is_idle` must hold only if no opening of the entry can toggle any light, tracked or not.
    fn add(&mut self, entry: LoopEntry, blocks: u8, is_idle: bool) {
        let notes = &mut self.notes[entry.at.pose()];
        // A detour: a shorter opening also gets here with every light off, so it would win with fewer blocks.
        if is_idle && *notes.fewest_idle_blocks.get_or_insert(blocks) < blocks {
            return;
        }
        match self.list.get_mut(usize::from(notes.index)).filter(|known| known.at.pose() == entry.at.pose()) {
            Some(known) => {
                known.at = known.at.then(entry.at);
                known.inner_calls = known.inner_calls.max(entry.inner_calls);
            }
            None => {
                notes.index = self.list.len() as u16;
                self.list.push(entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lightbot::Pack;
    use crate::lightbot::fast::layout::CallShape;

    /// No search that is quick enough for a test depends on this.
    #[test]
    fn toggling_an_untracked_light_is_no_detour() {
        let text = format!(
            "[[level]]\nid = 'row'\nslots = [2, 3, 0]\nstart = {{ row = 0, col = 0, facing = 'east' }}\nmap = '{}'",
            "0* ".repeat(64)
        );
        let world = World::new(Pack::parse(&text, "tests").unwrap().level("row").unwrap(), usize::MAX);
        assert_eq!(world.steps_in_main(Symbol::Toggle)[START].lights(), 0);
        let layout = SizeLayout { shape: CallShape::Loop, inner: None, outer: Some(1), toggles: 1, main: 2 };
        let mut entries = Entries::default();
        entries.find(&world, &layout, &Inner::new(world.steps(true), 0));
        assert!(entries.list.iter().any(|entry| entry.at.pose() == START));
    }
}
