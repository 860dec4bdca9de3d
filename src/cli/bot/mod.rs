//! The `bot` verbs.

mod generate;
mod grade;
mod lean;
mod levels;
mod play;
mod solve;
mod verify;

use super::console::Console;
use crate::core::Result;
use crate::formats::pack::DEFAULT_PACK;
use crate::formats::sources::Sources;
use crate::lightbot::notation::Letters;
use crate::lightbot::rules::{RuleChanges, is_default};
use crate::lightbot::slots::Slots;
use crate::lightbot::{Level, Light, Pack};
use std::path::Path;
use std::sync::Arc;

/// Lightbot: list, play, solve, verify, prove and make levels, and grade programs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab bot solve 2-6")]
pub(super) struct Args {
    #[command(subcommand)]
    verb: Verb,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Verb {
    Levels(levels::Args),
    Play(play::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Lean(lean::Args),
    Grade(grade::Args),
    Generate(generate::Args),
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        match self.verb {
            Verb::Levels(args) => args.run(self.json, console),
            Verb::Play(args) => args.run(self.json, console),
            Verb::Solve(args) => args.run(self.json, console),
            Verb::Verify(args) => args.run(self.json, console),
            Verb::Lean(args) => args.run(self.json, console),
            Verb::Grade(args) => args.run(self.json, console),
            Verb::Generate(args) => args.run(self.json, console),
        }
    }
}

#[derive(clap::Args)]
struct PackChoice {
    /// code-hour, lightbot-2008, or a pack file in TOML or haan/Lightbot JSON
    #[arg(long, value_name = "NAME|FILE", default_value = DEFAULT_PACK)]
    pack: String,
}

impl PackChoice {
    fn load(&self, console: &mut Console) -> Result<Arc<Pack>> {
        Sources::default().pack(&self.pack).inspect(|pack| console.caveats(pack.caveat()))
    }

    fn path(&self) -> &Path {
        self.pack.as_ref()
    }
}

#[derive(clap::Args)]
struct SlotsChoice {
    /// Slot limits of main and up to four procedures, in place of the level's own
    #[arg(long, value_name = "12,8,8")]
    slots: Option<String>,
}

impl SlotsChoice {
    fn read(&self) -> Result<Option<Slots>> {
        self.slots.as_deref().map(str::parse::<Slots>).transpose().map_err(|error| error.at("--slots"))
    }
}

#[derive(clap::Args)]
struct RulesChoice {
    /// Whether X toggles a light, or only switches it on [default: the level's own, or toggle]
    #[arg(long, value_name = "toggle|set")]
    light: Option<Light>,
    /// The furthest that a jump may drop
    #[arg(long, value_name = "N")]
    max_drop: Option<u32>,
    /// Count only wins within this many steps; calls are not steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

impl RulesChoice {
    fn changes(&self) -> RuleChanges {
        RuleChanges { light: self.light, max_drop: self.max_drop, max_steps: self.max_steps }
    }
}

#[derive(clap::Args)]
struct LettersChoice {
    /// Other spellings, each with our block for it
    #[arg(long, value_name = "W=F,S=X", default_value = "", hide_default_value = true)]
    letters: Letters,
}

/// The limits that hold without a search, as JSON has them.
fn limits(level: &Level) -> serde_json::Value {
    let mut limits = serde_json::json!({ "slots": level.all_slots() });
    if !is_default(&level.rules()) {
        limits["rules"] = serde_json::json!(level.rules());
    }
    limits
}

#[derive(clap::Args)]
struct LevelChoice {
    /// The level's id, such as 2-6
    level: String,
    #[command(flatten)]
    pack: PackChoice,
    #[command(flatten)]
    slots: SlotsChoice,
    #[command(flatten)]
    rules: RulesChoice,
}

impl LevelChoice {
    fn load(&self, console: &mut Console) -> Result<(Arc<Pack>, Level)> {
        let pack = self.pack.load(console)?;
        let level = pack.level(&self.level)?.changed(self.slots.read()?, self.rules.changes());
        Ok((pack, level))
    }
}

/// The first few of some level ids.
fn listed(ids: &[String]) -> String {
    const MOST: usize = 20;
    let more = if ids.len() > MOST { format!(" and {} more", ids.len() - MOST) } else { String::new() };
    ids[..ids.len().min(MOST)].join(", ") + &more
}
