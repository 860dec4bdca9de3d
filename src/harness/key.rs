//! The hashes under which answers are stored.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// The hash of a question or a topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(u64, u64);

impl Key {
    pub fn of(value: &impl Serialize) -> Self {
        let hash = Sha256::digest(serde_json::to_vec(value).expect("questions are plain data"));
        let words = hash.as_chunks().0;
        Self(u64::from_be_bytes(words[0]), u64::from_be_bytes(words[1]))
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0, self.1)
    }
}

/// Questions that have one topic, and spans that overlap, may share parts of their answers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Topic {
    pub key: Key,
    pub span: RangeInclusive<u64>,
}
