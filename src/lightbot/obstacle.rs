//! Proofs that no program of any size wins a level, from the map alone.

use super::interpreter::{is_open_to, turned};
use super::map::{Facing, Place, Pose, Tile};
use super::{Command, Level};

/// The most lights to compare in pairs, as each takes a flood fill. An obstacle that this misses is left to the search.
const MAX_PAIRED_LIGHTS: usize = 128;

/// What rules out a win.
pub(crate) struct Obstacle {
    /// Two lights, perhaps the same, that are never on together.
    pub lights: [Place; 2],
    pub reason: String,
}

/// Why the level cannot be won, if the map shows it.
pub(crate) fn find(level: &Level) -> Option<Obstacle> {
    let lights = level.map().lights();
    if !level.offers(Command::Light) {
        let reason = "the level does not offer X, so no light can be lit".into();
        return Some(Obstacle { lights: [lights[0]; 2], reason });
    }
    let in_words = |(row, col): Place| format!("the light at row {row}, col {col}");
    let has = |tiles: &[u64], (row, col): Place| tiles[row] >> col & 1 == 1;
    let from_start = reachable(level, vec![level.start()]);
    if let Some(&light) = lights.iter().find(|&&light| !has(&from_start, light)) {
        return Some(Obstacle { lights: [light; 2], reason: format!("{} cannot be reached", in_words(light)) });
    }
    // One walk visits every light, so of any two lights one must lead to the other.
    let lights: Vec<_> = lights.iter().copied().step_by(lights.len().div_ceil(MAX_PAIRED_LIGHTS)).collect();
    let onward =
        |&(row, col): &Place| reachable(level, Facing::CLOCKWISE.map(|facing| Pose { row, col, facing }).into());
    let reaches: Vec<_> = lights.iter().map(onward).collect();
    let mut pairs = (0..lights.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
    let (a, b) = pairs.find(|&(a, b)| !has(&reaches[a], lights[b]) && !has(&reaches[b], lights[a]))?;
    let reason = format!("no walk visits both {} and {}", in_words(lights[a]), in_words(lights[b]));
    Some(Obstacle { lights: [lights[a], lights[b]], reason })
}

/// Where a block leads if each lift may have any of its heights.
fn may_lead(level: &Level, pose: Pose, block: Command) -> Pose {
    let map = level.map();
    let ahead = pose.ahead();
    let heights = |pose: Pose| map.tile(pose.row, pose.col).into_iter().flat_map(Tile::heights);
    match block {
        Command::Light => pose.at(map.pair_of(pose.place())),
        _ if heights(pose).any(|from| heights(ahead).any(|to| is_open_to(block, level.rules(), from, to))) => ahead,
        _ => turned(pose, block),
    }
}

/// The tiles that the offered commands can reach from these poses: for each row, one bit for each column.
fn reachable(level: &Level, mut pending: Vec<Pose>) -> Vec<u64> {
    let alphabet = level.alphabet();
    let mut seen_by_facing = vec![[0u64; 4]; level.map().rows()];
    while let Some(pose) = pending.pop() {
        let columns = &mut seen_by_facing[pose.row][pose.facing as usize];
        if *columns >> pose.col & 1 == 0 {
            *columns |= 1 << pose.col;
            pending.extend(alphabet.iter().map(|&block| may_lead(level, pose, block)));
        }
    }
    seen_by_facing.iter().map(|[north, east, south, west]| north | east | south | west).collect()
}
