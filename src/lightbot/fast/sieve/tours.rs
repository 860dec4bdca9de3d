//! The fewest steps that stand on the landmarks that are left.

use crate::lightbot::fast::symbol::Symbol;
use crate::lightbot::fast::world::World;
use std::collections::VecDeque;

/// A tour visits the first three landmarks. This is the number of their subsets.
pub(super) const SETS: usize = 8;
/// A row is padded to this many poses, so that it can be loaded whole into vectors.
const SHORTEST_ROW: usize = 256;

/// By the landmarks seen and by pose, the fewest moves and turns that stand on the others. It is capped at 255, which
/// keeps it a lower bound.
pub(super) struct Tours([Vec<u8>; SETS]);

impl Tours {
    /// A breadth-first search back from the states that have seen every landmark.
    pub fn new(world: &World) -> Self {
        let mut arrivals = vec![Vec::new(); world.poses()];
        for &motion in &world.motions {
            for (from, to) in world.steps(false)[motion as usize].iter().enumerate() {
                arrivals[to.pose()].push(from);
            }
        }
        let mut fewest: [_; SETS] = std::array::from_fn(|_| vec![u8::MAX; world.poses().max(SHORTEST_ROW)]);
        let every = usize::from(world.landmarks()) % SETS;
        let mut pending: VecDeque<_> = (0..world.poses()).map(|pose| (every, pose, 0)).collect();
        while let Some((seen, pose, steps)) = pending.pop_front() {
            if steps < fewest[seen][pose] {
                fewest[seen][pose] = steps;
                // The landmark underfoot takes no step.
                let underfoot = world.steps(true)[Symbol::Toggle as usize][pose].landmarks();
                pending.push_front((seen & !usize::from(underfoot), pose, steps));
                pending.extend(arrivals[pose].iter().map(|&from| (seen, from, steps + 1)));
            }
        }
        Self(fewest)
    }

    #[inline]
    pub fn after(&self, landmarks_seen: u8) -> &[u8] {
        &self.0[usize::from(landmarks_seen) % SETS]
    }
}
