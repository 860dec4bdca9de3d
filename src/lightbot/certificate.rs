//! Certificates: a level, the limits in force, a witness, and the census behind the lower bound.

use super::correction::Correction;
use super::level::Level;
use super::pack::Pack;
use super::program::Program;
use super::solve::{CensusRow, Engine, Options, Solution, Status};
use crate::error::{Result, invalid};
use crate::files::sha256;
use crate::input::fields::check_format;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
pub(super) const RULES: [&str; 5] = [
    "F moves one tile ahead onto the same height; J moves one tile ahead, up by one or down by any amount",
    "a blocked move does nothing",
    "X toggles the light underfoot; all lights start off",
    "procedures may call each other and themselves, with no limit on depth or steps",
    "the level is won the moment all lights are on; every command and call is one block",
];

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    format: u32,
    pub pack: String,
    /// Whether the level is claimed to be that of the built-in pack of this name.
    pub(super) built_in: bool,
    /// As the pack has it, before any change of slots.
    pub level: Level,
    pub(super) level_sha256: String,
    pub(super) rules: Vec<String>,
    pub limits: Limits,
    engine: Engine,
    pub status: Status,
    pub blocks: Option<usize>,
    pub lower_bound: usize,
    pub witness: Option<String>,
    pub(super) census: Vec<CensusRow>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    pub(super) slots: [usize; 3],
    pub max_passes: Option<usize>,
    pub max_blocks: Option<usize>,
}

pub(super) fn level_hash(level: &Level) -> String {
    sha256(&serde_json::to_vec(level).expect("a level is plain data"))
}

pub(crate) fn passes_in_words(max_passes: Option<usize>) -> String {
    match max_passes {
        None => "any number of passes".into(),
        Some(0) => "no loops".into(),
        Some(1) => "at most 1 pass".into(),
        Some(most) => format!("at most {most} passes"),
    }
}

impl Certificate {
    /// `searched` is the pack's level with the slots that were in force.
    pub fn new(pack: &Pack, searched: &Level, options: &Options, solution: &Solution) -> Result<Self> {
        let level = pack.level(searched.id())?.clone();
        let program = solution.verdict.program();
        Ok(Self {
            format: FORMAT,
            pack: pack.name().into(),
            built_in: Pack::built_in(pack.name()).is_some_and(|ours| ours.level(level.id()) == Ok(&level))
                || Correction::replacing(pack.name(), &level).is_some(),
            level_sha256: level_hash(&level),
            level,
            rules: RULES.map(String::from).into(),
            limits: Limits { slots: searched.slots(), max_passes: options.max_passes, max_blocks: options.max_blocks },
            engine: options.engine,
            status: Status::from(&solution.verdict),
            blocks: program.map(Program::blocks),
            lower_bound: solution.lower_bound,
            witness: program.map(Program::to_string),
            census: solution.census.clone(),
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let unreadable = |cause| invalid!("not a certificate: {cause}");
        check_format(serde_json::from_str::<Versioned>(text).map_err(unreadable)?.format, FORMAT)?;
        serde_json::from_str(text).map_err(unreadable)
    }

    /// Whether a file is a certificate, and so ours to replace.
    pub fn is_one(bytes: &[u8]) -> bool {
        serde_json::from_slice::<Self>(bytes).is_ok()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a certificate is plain data") + "\n"
    }

    /// The limits in force, in words.
    pub fn terms(&self) -> Result<String> {
        let level = self.searched_level()?;
        let changed = if level == self.level {
            String::new()
        } else {
            format!(" (the level's own are {})", self.level.slots_text())
        };
        Ok(format!("slots {}{changed}, {}", level.slots_text(), passes_in_words(self.limits.max_passes)))
    }

    pub(super) fn searched_level(&self) -> Result<Level> {
        self.level.with_slots(&self.limits.slots).map_err(|error| error.at("limits"))
    }
}
