//! What is known of the games that the built-in packs come from, beside their levels.

use crate::lightbot::Program;
use serde::Deserialize;
use std::sync::LazyLock;

const PROGRAMS: &str = include_str!("../../../data/game-programs.csv");

/// For each pack whose own game does not play by our rules, a sentence that says where.
pub(crate) const DIFFERENCES: [(&str, &str); 1] = [(
    "logicbot",
    "Logicbot's own game differs from our rules: its paint never changes one colour to the other, which can matter on \
     levels 19, 23 and 24, and its interpreter has no true call stack and stalls on an empty procedure.",
)];

/// A program that wins a level of a built-in pack.
#[derive(Deserialize)]
pub(crate) struct GameProgram {
    pack: String,
    pub level: String,
    pub program: Program,
    source: String,
}

impl GameProgram {
    /// Those of a pack. A level has at most one.
    pub fn all_of(pack: &str) -> impl Iterator<Item = &'static Self> {
        static ALL: LazyLock<Vec<GameProgram>> = LazyLock::new(|| {
            let rows = csv::Reader::from_reader(PROGRAMS.as_bytes()).into_deserialize();
            rows.collect::<csv::Result<_>>().expect("the tests read every program")
        });
        ALL.iter().filter(move |one| one.pack == pack)
    }

    pub fn of(pack: &str, level: &str) -> Option<&'static Self> {
        Self::all_of(pack).find(|one| one.level == level)
    }

    /// Whether the game publishes it. Any other is ours.
    pub fn is_published(&self) -> bool {
        self.source == "published"
    }
}

/// Where a pack's own game differs from our rules.
pub(crate) fn differences(pack: &str) -> Option<&'static str> {
    DIFFERENCES.iter().find(|(name, _)| *name == pack).map(|(_, sentence)| *sentence)
}
