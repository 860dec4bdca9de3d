//! A level as move tables over the poses that the robot can reach.

use super::symbol::{Grammar, Symbol};
use crate::lightbot::{Block, Level};
use std::collections::HashMap;

const POSE_BITS: u32 = 16;
const POSE_MASK: u64 = (1 << POSE_BITS) - 1;
/// A winner stands on every light, so on any 48 of them. The filters follow only that many, and
/// `placement` checks them all.
const MOST_TRACKED: usize = 64 - POSE_BITS as usize;
/// The start is the first pose found.
pub(super) const START: usize = 0;

/// Where some blocks leave the robot, and the tracked lights they may have toggled, in one word.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stride(u64);

impl Stride {
    /// `lights` is a set as [`Stride::lights`] returns it.
    #[inline]
    pub fn new(pose: usize, lights: u64) -> Self {
        Self(pose as u64 | lights)
    }

    #[inline]
    pub fn pose(self) -> usize {
        (self.0 & POSE_MASK) as usize
    }

    #[inline]
    pub fn lights(self) -> u64 {
        self.0 & !POSE_MASK
    }

    #[inline]
    pub fn light_count(self) -> usize {
        self.lights().count_ones() as usize
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self(self.lights() | next.0)
    }

    #[inline]
    pub fn through(self, table: &[Self]) -> Self {
        self.then(table[self.pose()])
    }
}

/// One table per primitive symbol, indexed by pose. That of `Light` leaves the pose alone.
pub(super) type Steps = [Vec<Stride>; 5];

pub(super) struct World {
    /// The moves and turns worth a block.
    pub motions: Vec<Symbol>,
    pub grammar: Grammar,
    pub both_turns: bool,
    pub slots: [usize; 3],
    /// The light under each pose, among all `lights`.
    pub light_under: Vec<Option<usize>>,
    pub lights: usize,
    pub tracked_lights: u64,
    pub tracked_count: usize,
    marking: Steps,
    plain: Steps,
}

impl World {
    pub fn new(level: &Level) -> Self {
        let offered = [Block::Forward, Block::Jump, Block::Left, Block::Right].map(|block| level.offers(block));
        let (places, successors) = explore(level, offered);
        let lights: HashMap<_, _> = level.map().lights().into_iter().zip(0..).collect();
        let light_under: Vec<Option<usize>> = places.iter().map(|place| lights.get(place).copied()).collect();
        let spacing = lights.len().div_ceil(MOST_TRACKED);
        let bit =
            |light: usize| if light.is_multiple_of(spacing) { 1 << (POSE_BITS as usize + light / spacing) } else { 0 };
        let tracked_lights = (0..lights.len()).fold(0, |set, light| set | bit(light));
        let steps = |mask: u64| -> Steps {
            let stride = |pose: usize| Stride::new(pose, light_under[pose].map_or(0, bit) & mask);
            std::array::from_fn(|symbol| successors.iter().map(|next| stride(next[symbol])).collect())
        };
        // A command that changes no reachable pose can be deleted wherever it stands.
        let acts = |&symbol: &Symbol| successors.iter().enumerate().any(|(pose, next)| next[symbol as usize] != pose);
        Self {
            motions: [Symbol::Forward, Symbol::Jump, Symbol::Left, Symbol::Right].into_iter().filter(acts).collect(),
            grammar: Grammar::new(offered[2] && offered[3]),
            both_turns: offered[2] && offered[3],
            slots: level.slots(),
            marking: steps(tracked_lights),
            plain: steps(0),
            light_under,
            lights: lights.len(),
            tracked_lights,
            tracked_count: tracked_lights.count_ones() as usize,
        }
    }

    pub fn poses(&self) -> usize {
        self.light_under.len()
    }

    /// The primitive tables. With `marking`, each step records the light that it ends on.
    pub fn steps(&self, marking: bool) -> &Steps {
        if marking { &self.marking } else { &self.plain }
    }
}

/// Numbers the reachable poses, and gives each one's place and its successor under each primitive.
fn explore(level: &Level, offered: [bool; 4]) -> (Vec<(usize, usize)>, Vec<[usize; 5]>) {
    const CLOCKWISE_FROM_NORTH: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let height = |(row, col)| level.map().tile(row, col).map(|tile| tile.height);
    let mut poses = vec![(level.start().place(), level.start().facing as usize)];
    let mut numbers = HashMap::from([(poses[START], START)]);
    let mut successors = Vec::new();
    while let Some(&(place, heading)) = poses.get(successors.len()) {
        let (down, right) = CLOCKWISE_FROM_NORTH[heading];
        let ahead = (place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(right));
        let (here, there) = (height(place), height(ahead));
        let jumpable = there.is_some() && (there < here || there == here.map(|height| height + 1));
        let outcomes = [
            (if there == here { ahead } else { place }, heading),
            (if jumpable { ahead } else { place }, heading),
            (place, (heading + 3) % 4),
            (place, (heading + 1) % 4),
        ];
        let mut next = [successors.len(); 5];
        for symbol in (0..4).filter(|&symbol| offered[symbol]) {
            next[symbol] = *numbers.entry(outcomes[symbol]).or_insert_with(|| {
                poses.push(outcomes[symbol]);
                poses.len() - 1
            });
        }
        successors.push(next);
    }
    (poses.into_iter().map(|(place, _)| place).collect(), successors)
}
