//! Certificates: a level, the limits in force, a witness, and the census behind the lower bound.

mod stated_rule;
pub(crate) mod total;
pub(crate) mod verify;

use super::fields::check_format;
use super::files::sha256;
use super::pack::correction::Correction;
use crate::core::{Result, invalid};
use crate::lightbot::rules::is_default;
use crate::lightbot::slots::Slots;
use crate::lightbot::solve::{CensusRow, Status};
use crate::lightbot::{Command, Level, Options, Pack, Program, Rules, Solution};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use stated_rule::StatedRule;

/// A certificate has the lowest format that knows its rules, so that earlier releases read as many as they can.
const FORMAT: u32 = 3;
const CLASSIC_MAX_SLOTS: usize = 64;

/// What a search proved about one level, with all that is needed to check it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: u32,
    /// The name of the level's pack.
    pub pack: String,
    /// Whether the level is claimed to be that of the built-in pack of this name.
    built_in: bool,
    /// The level as the pack has it, before any change of slots or rules.
    pub level: Level,
    level_sha256: String,
    rules: Vec<StatedRule>,
    /// The limits under which the result holds.
    pub limits: Limits,
    /// The name of the search that found the result. Earlier releases had one more, `general`.
    engine: String,
    /// What was proved.
    pub status: Status,
    /// The fewest blocks that win, if they were found.
    pub blocks: Option<usize>,
    /// No program with fewer blocks wins.
    pub lower_bound: usize,
    /// An optimal program in its text form, if one was found.
    pub witness: Option<String>,
    census: Vec<CensusRow>,
}

/// The limits that were in force in a search.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// The slots, which may differ from the level's own.
    pub slots: Slots,
    /// Only wins within this many passes count.
    pub max_passes: Option<usize>,
    /// The search went no further than this size.
    pub max_blocks: Option<usize>,
    /// The rules, which may differ from the level's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Rules,
}

fn format_of(level: &Level) -> u32 {
    let Rules { light: _, max_drop: _, max_steps: _, colours, repeats } = level.rules();
    if level.is_classic() && level.slots().iter().all(|&limit| limit <= CLASSIC_MAX_SLOTS) {
        1
    } else if colours.is_empty() && repeats == 0 && !level.map().has_paint() && !level.offers(Command::Break) {
        2
    } else {
        FORMAT
    }
}

fn level_hash(level: &Level) -> String {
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
    /// `searched` is the pack's level with the slots and rules that were in force.
    pub(crate) fn new(pack: &Pack, searched: &Level, options: &Options, solution: &Solution) -> Result<Self> {
        let level = pack.level(searched.id())?.clone();
        let program = solution.verdict.program();
        let Options { engine, max_passes, max_blocks, .. } = *options;
        Ok(Self {
            format: format_of(&level).max(format_of(searched)),
            pack: pack.name().into(),
            built_in: Pack::built_in(pack.name()).is_some_and(|ours| ours.level(level.id()) == Ok(&level))
                || Correction::replacing(pack.name(), &level).is_some(),
            level_sha256: level_hash(&level),
            level,
            rules: StatedRule::all_of(searched),
            limits: Limits { slots: searched.all_slots(), max_passes, max_blocks, rules: searched.rules() },
            engine: engine.name().into(),
            status: Status::from(&solution.verdict),
            blocks: program.map(Program::blocks),
            lower_bound: solution.lower_bound,
            witness: program.map(Program::to_string),
            census: solution.census.clone(),
        })
    }

    /// Reads a certificate from its JSON, without checking what it says.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let unreadable = |cause| invalid!("not a certificate: {cause}");
        check_format(serde_json::from_str::<Versioned>(text).map_err(unreadable)?.format, FORMAT)?;
        serde_json::from_str(text).map_err(unreadable)
    }

    /// Whether a file is a certificate, and so may be overwritten.
    pub(crate) fn is_one(bytes: &[u8]) -> bool {
        serde_json::from_slice::<Self>(bytes).is_ok()
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a certificate is plain data") + "\n"
    }

    /// The limits in force, in words.
    pub(crate) fn terms(&self) -> String {
        let Limits { slots, max_passes, rules, .. } = self.limits;
        let own = self.level.all_slots();
        let changed = if slots == own { String::new() } else { format!(" (the level's own are {own})") };
        format!("slots {slots}{changed}{}, {}", rules.as_suffix(), passes_in_words(max_passes))
    }

    fn searched_level(&self) -> Level {
        self.level.changed(Some(self.limits.slots), Default::default()).with_rules(self.limits.rules)
    }
}
