//! The fewest steps that stand on those of the first three landmarks that are left.

use crate::lightbot::fast::bottom_up::symbol::Symbol;
use crate::lightbot::fast::bottom_up::world::World;
use std::collections::VecDeque;

/// A tour visits the first three landmarks. This is the number of their subsets.
pub(super) const SETS: usize = 8;

/// By the landmarks seen and by state, the fewest steps that change the state and stand on the others of the three. It
/// is capped at 255, which keeps it a lower bound.
pub(super) struct Tours([Vec<u8>; SETS]);

impl Tours {
    /// A breadth-first search back from the states that have seen every landmark.
    pub fn new(world: &World) -> Self {
        let mut arrivals = vec![Vec::new(); world.states()];
        for table in world.steps(false) {
            for (from, to) in table.iter().enumerate().filter(|(from, to)| to.state() != *from) {
                arrivals[to.state()].push(from);
            }
        }
        let mut fewest: [_; SETS] = std::array::from_fn(|_| vec![u8::MAX; world.states()]);
        let every = usize::from(world.landmarks()) % SETS;
        let mut pending: VecDeque<_> = (0..world.states()).map(|state| (every, state, 0)).collect();
        while let Some((seen, state, steps)) = pending.pop_front() {
            if steps < fewest[seen][state] {
                fewest[seen][state] = steps;
                // The landmark underfoot takes no step.
                let underfoot = world.steps(false)[Symbol::Toggle as usize][state].landmarks();
                pending.push_front((seen & !usize::from(underfoot), state, steps));
                pending.extend(arrivals[state].iter().map(|&from| (seen, from, steps + 1)));
            }
        }
        Self(fewest)
    }

    #[inline]
    pub fn after(&self, landmarks_seen: u8) -> &[u8] {
        &self.0[usize::from(landmarks_seen) % SETS]
    }
}
