//! The `bot` verbs.

mod lean;
mod levels;
mod play;
mod solve;
mod verify;

use super::console::Console;
use crate::error::{Result, invalid};
use crate::input::text::quote;
use crate::lightbot::pack::DEFAULT_PACK;
use crate::lightbot::{Level, Pack};
use crate::sources::Sources;
use std::path::Path;
use std::sync::Arc;

/// Lightbot: list, play, solve, verify and prove levels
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
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        match self.verb {
            Verb::Levels(args) => args.run(self.json, console),
            Verb::Play(args) => args.run(self.json, console),
            Verb::Solve(args) => args.run(self.json, console),
            Verb::Verify(args) => args.run(self.json, console),
            Verb::Lean(args) => args.run(self.json, console),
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
    /// Slot limits of main, P1 and P2, in place of the level's own
    #[arg(long, value_name = "12,8,8")]
    slots: Option<String>,
}

impl SlotsChoice {
    fn apply(&self, level: &Level) -> Result<Level> {
        let Some(slots) = &self.slots else { return Ok(level.clone()) };
        let limits: std::result::Result<Vec<usize>, _> = slots.split(',').map(|limit| limit.trim().parse()).collect();
        let limits =
            limits.map_err(|_| invalid!("--slots {} is not a list of slot limits, such as 12,8,8", quote(slots)))?;
        level.with_slots(&limits)
    }
}

#[derive(clap::Args)]
struct LevelChoice {
    /// The level's id, such as 2-6
    level: String,
    #[command(flatten)]
    pack: PackChoice,
    #[command(flatten)]
    slots: SlotsChoice,
}

impl LevelChoice {
    fn load(&self, console: &mut Console) -> Result<(Arc<Pack>, Level)> {
        let pack = self.pack.load(console)?;
        let level = self.slots.apply(pack.level(&self.level)?)?;
        Ok((pack, level))
    }
}

/// The first few of some level ids.
fn listed(ids: &[String]) -> String {
    const MOST: usize = 20;
    let more = if ids.len() > MOST { format!(" and {} more", ids.len() - MOST) } else { String::new() };
    ids[..ids.len().min(MOST)].join(", ") + &more
}
