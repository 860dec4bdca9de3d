//! The work saved inside an unanswered unit, and the `.state` file that holds the latest of it.
//!
//! A wrong part number would skip part of a proof. So each line of the file has a checksum, and each
//! piece a hash of the split that it counts in. What does not check is searched again.

use super::key::Key;
use crate::core::{Piece, Stage};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The version of journals and of `.state` files.
pub(super) const FORMAT: u32 = 2;
/// A hash of the engines' source.
const ENGINES: &str = env!("LIGHTLAB_ENGINES");

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    pub key: Key,
    engines: String,
    pub reached: Reached,
    /// The last piece, and those before it.
    state: Option<SplitPiece>,
    earlier: Vec<SplitPiece>,
}

/// How far one shard has got in a unit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Reached {
    pub position: String,
    /// The share that is done, where the search can tell.
    pub fraction: f64,
    pub seconds: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SplitPiece {
    pub split: Key,
    #[serde(flatten)]
    pub piece: Piece,
}

pub(super) fn split_of(stage: &Stage) -> Key {
    Key::of(&(ENGINES, &stage.name, &stage.split, stage.parts))
}

/// A line of a `.state` file.
#[derive(Serialize, Deserialize)]
pub(super) struct StateLine {
    format: u32,
    /// As in a journal's records.
    pub at: f64,
    #[serde(flatten)]
    pub saved: Saved,
}

impl Saved {
    pub fn new(key: Key, reached: Reached, mut pieces: Vec<SplitPiece>) -> Self {
        Self { key, engines: ENGINES.into(), reached, state: pieces.pop(), earlier: pieces }
    }

    /// Whether this build searches as the one that saved it did.
    pub fn is_usable(&self) -> bool {
        self.engines == ENGINES
    }

    pub fn into_pieces(self) -> impl Iterator<Item = SplitPiece> {
        self.earlier.into_iter().chain(self.state)
    }

    pub fn into_line(self, at: f64) -> String {
        let json = serde_json::to_string(&StateLine { format: FORMAT, at, saved: self });
        let json = json.expect("states are plain data");
        let members = &json[1..];
        format!("{}{members}\n", checksum(members))
    }
}

/// The start of a line: a JSON object's first member, which checks the text of the others.
fn checksum(members: &str) -> String {
    format!("{{\"crc32\":\"{:08x}\",", crc32fast::hash(members.as_bytes()))
}

/// The lines of a `.state` file that check. One that does not costs only the work inside its unit.
pub(super) fn read_states(path: &Path) -> Vec<StateLine> {
    let checked = |line: &str| {
        let (start, members) = line.split_at_checked(checksum("").len())?;
        serde_json::from_str::<StateLine>(line)
            .ok()
            .filter(|state| start == checksum(members) && state.format == FORMAT)
    };
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).lines().filter_map(checked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::StageRole;

    fn stage(split: &str, parts: u64) -> Stage {
        Stage { name: "10 blocks".into(), split: split.into(), parts, role: StageRole::Deciding }
    }

    #[test]
    fn no_flipped_bit_passes_for_a_state() {
        let piece = Piece { first_part: 0, next_part: 1, tally: 7.into() };
        let pieces = vec![SplitPiece { split: split_of(&stage("", 8)), piece }];
        let line = Saved::new(Key::of(&1), Reached::default(), pieces).into_line(0.5);
        let file = tempfile::NamedTempFile::new().unwrap();
        let states_in = |bytes: &[u8]| std::fs::write(&file, bytes).map(|()| read_states(file.path()).len()).unwrap();
        assert_eq!(states_in(line.as_bytes()), 1);
        for bit in 0..8 * line.len() {
            let mut bytes = line.clone().into_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(states_in(&bytes), 0, "bit {bit}");
        }
    }

    #[test]
    fn another_split_has_another_hash() {
        let [first, more_parts, other_order] =
            [stage("a", 8), stage("a", 64), stage("b", 8)].map(|stage| split_of(&stage));
        assert!(first != more_parts && first != other_order);
    }
}
