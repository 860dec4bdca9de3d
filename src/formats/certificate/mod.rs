//! Certificates: a level, the limits in force, a witness, and the census behind the lower bound.

pub(crate) mod total;
pub(crate) mod verify;

use super::fields::check_format;
use super::files::sha256;
use super::pack::correction::Correction;
use crate::core::{Result, invalid};
use crate::lightbot::Engine;
use crate::lightbot::level::Level;
use crate::lightbot::pack::Pack;
use crate::lightbot::program::Program;
use crate::lightbot::rules::{Light, Rules, is_default};
use crate::lightbot::slots::Slots;
use crate::lightbot::solve::{CensusRow, Options, Solution, Status};
use serde::{Deserialize, Serialize};

/// A certificate of the classic game keeps format 1, which every release reads.
const FORMAT: u32 = 2;
const CLASSIC_MAX_SLOTS: usize = 64;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    format: u32,
    pub pack: String,
    /// Whether the level is claimed to be that of the built-in pack of this name.
    pub(super) built_in: bool,
    /// As the pack has it, before any change of slots or rules.
    pub level: Level,
    pub(super) level_sha256: String,
    pub(super) rules: Vec<String>,
    pub limits: Limits,
    pub(super) engine: Engine,
    pub status: Status,
    pub blocks: Option<usize>,
    pub lower_bound: usize,
    pub witness: Option<String>,
    pub(super) census: Vec<CensusRow>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    pub(super) slots: Slots,
    pub max_passes: Option<usize>,
    pub max_blocks: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rules: Rules,
}

/// The whole game that a level is played in, so that a certificate can be read on its own.
pub(super) fn rules_in_words(level: &Level) -> Vec<String> {
    let Rules { light, max_drop, max_steps } = level.rules();
    let drop = max_drop.map_or("any amount".into(), |most| format!("at most {most}"));
    let light = if light == Light::Set { "switches on" } else { "toggles" };
    let steps = max_steps.map_or(" or steps".into(), |most| {
        format!("; the run stops after {most} steps, which are the blocks executed other than calls")
    });
    let lifts = "X on a lift takes it, and the robot, from height h to (h + 2) mod 6";
    let teleports = "X on a teleport moves the robot to the other tile with its letter, with the same facing";
    let always = [
        format!("F moves one tile ahead onto the same height; J moves one tile ahead, up by one or down by {drop}"),
        "a blocked move does nothing".into(),
        format!("X {light} the light underfoot; all lights start off"),
        format!("procedures may call each other and themselves, with no limit on depth{steps}"),
        "the level is won the moment all lights are on; every command and call is one block".into(),
    ];
    let tiles = [level.map().has_lifts().then_some(lifts), level.map().has_teleports().then_some(teleports)];
    always.into_iter().chain(tiles.into_iter().flatten().map(Into::into)).collect()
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
    /// `searched` is the pack's level with the slots and rules that were in force.
    pub fn new(pack: &Pack, searched: &Level, options: &Options, solution: &Solution) -> Result<Self> {
        let level = pack.level(searched.id())?.clone();
        let program = solution.verdict.program();
        let engine = options.engine.on(searched);
        let is_classic =
            |level: &Level| level.is_classic() && level.slots().iter().all(|&limit| limit <= CLASSIC_MAX_SLOTS);
        let Options { max_passes, max_blocks, .. } = *options;
        Ok(Self {
            format: if is_classic(&level) && is_classic(searched) && engine != Engine::General { 1 } else { FORMAT },
            pack: pack.name().into(),
            built_in: Pack::built_in(pack.name()).is_some_and(|ours| ours.level(level.id()) == Ok(&level))
                || Correction::replacing(pack.name(), &level).is_some(),
            level_sha256: level_hash(&level),
            level,
            rules: rules_in_words(searched),
            limits: Limits { slots: searched.all_slots(), max_passes, max_blocks, rules: searched.rules() },
            engine,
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
    pub fn terms(&self) -> String {
        let Limits { slots, max_passes, rules, .. } = self.limits;
        let own = self.level.all_slots();
        let changed = if slots == own { String::new() } else { format!(" (the level's own are {own})") };
        format!("slots {slots}{changed}{}, {}", rules.as_suffix(), passes_in_words(max_passes))
    }

    pub(super) fn searched_level(&self) -> Level {
        self.level.changed(Some(self.limits.slots), Default::default()).with_rules(self.limits.rules)
    }
}
