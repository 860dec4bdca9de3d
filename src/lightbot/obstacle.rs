//! Proofs that no program of any size wins a level, from the map alone.

use super::interpreter::{ahead_of, is_open_to, turned};
use super::level::Level;
use super::map::{Facing, Place, Pose, Tile};
use super::program::Block;
use std::fmt::{self, Display};

/// Each takes a flood fill. An obstacle that this misses is left to the search.
const MAX_PAIRED_LIGHTS: usize = 128;

/// What rules out a win. It displays as the reason.
pub(crate) enum Obstacle {
    NoToggle(Place),
    OutOfReach(Place),
    Apart(Place, Place),
}

impl Obstacle {
    /// Two lights, perhaps the same, that are never on together.
    pub fn lights(&self) -> [Place; 2] {
        match *self {
            Self::NoToggle(light) | Self::OutOfReach(light) => [light, light],
            Self::Apart(one, other) => [one, other],
        }
    }
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, other] = self.lights().map(|(row, col)| format!("the light at row {row}, col {col}"));
        match self {
            Self::NoToggle(_) => write!(f, "the level does not offer X, so no light can be lit"),
            Self::OutOfReach(_) => write!(f, "{one} cannot be reached"),
            Self::Apart(..) => write!(f, "no walk visits both {one} and {other}"),
        }
    }
}

/// Why the level cannot be won, if the map shows it.
pub(crate) fn find(level: &Level) -> Option<Obstacle> {
    let lights = level.map().lights();
    if !level.offers(Block::Light) {
        return Some(Obstacle::NoToggle(lights[0]));
    }
    let from_start = Reach::from(level, vec![level.start()]);
    if let Some(&light) = lights.iter().find(|&&light| !from_start.has(light)) {
        return Some(Obstacle::OutOfReach(light));
    }
    // One walk visits every light, so of any two lights one must lead to the other.
    let lights: Vec<_> = lights.iter().copied().step_by(lights.len().div_ceil(MAX_PAIRED_LIGHTS)).collect();
    let onward =
        |&(row, col): &Place| Reach::from(level, Facing::CLOCKWISE.map(|facing| Pose { row, col, facing }).into());
    let reaches: Vec<Reach> = lights.iter().map(onward).collect();
    let mut pairs = (0..lights.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
    let (a, b) = pairs.find(|&(a, b)| !reaches[a].has(lights[b]) && !reaches[b].has(lights[a]))?;
    Some(Obstacle::Apart(lights[a], lights[b]))
}

/// Where a block leads if the lifts stand as would suit it.
fn may_lead(level: &Level, pose: Pose, block: Block) -> Pose {
    let map = level.map();
    let ahead = ahead_of(pose);
    let heights = |pose: Pose| map.tile(pose.row, pose.col).into_iter().flat_map(Tile::heights);
    match block {
        Block::Light => pose.at(map.pair_of(pose.place())),
        _ if heights(pose).any(|from| heights(ahead).any(|to| is_open_to(block, level.rules(), from, to))) => ahead,
        _ => turned(pose, block),
    }
}

/// The poses that the offered commands can reach: per row and facing, one bit per column.
struct Reach(Vec<[u64; 4]>);

impl Reach {
    fn from(level: &Level, mut pending: Vec<Pose>) -> Self {
        let alphabet = level.alphabet();
        let mut seen = vec![[0; 4]; level.map().rows()];
        while let Some(pose) = pending.pop() {
            let columns = &mut seen[pose.row][pose.facing as usize];
            if *columns >> pose.col & 1 == 0 {
                *columns |= 1u64 << pose.col;
                pending.extend(alphabet.iter().map(|&block| may_lead(level, pose, block)));
            }
        }
        Self(seen)
    }

    fn has(&self, (row, col): Place) -> bool {
        self.0[row].iter().any(|columns| columns >> col & 1 == 1)
    }
}
