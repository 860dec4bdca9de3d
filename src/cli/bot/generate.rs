use super::{RulesChoice, SlotsChoice};
use crate::cli::console::Console;
use crate::core::{Result, limit};
use crate::formats::pack::{header_as_toml, level_as_toml};
use crate::formats::text::MAX_DOCUMENT_BYTES;
use crate::lightbot::generate::Recipe;
use crate::lightbot::slots::Slots;
use crate::lightbot::{Level, Rules};
use crate::lights_out::Size;
use serde_json::json;

const DEFAULT_SLOTS: [usize; 3] = [12, 8, 8];
const DEFAULT_LIGHTS: usize = 3;

/// Print a pack of seeded random levels, none of which the map alone rules out
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot generate --count 200 --seed 7 > random.toml\n  lightlab bot generate --count 20 --seed 1 --size 4x6 --lights 5 --lifts 1 --teleports 1 > wide.toml\n\nThe levels have the slots 12,8,8 unless others are given. A level may still need more blocks than they hold."
)]
pub(super) struct Args {
    /// How many levels
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed and flags give the same levels
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Rows by columns
    #[arg(long, value_name = "RxC", default_value = "4x4")]
    size: Size,
    /// The lights of each level [default: 3, or fewer if the map has no room]
    #[arg(long, value_name = "N")]
    lights: Option<usize>,
    /// The places without a tile
    #[arg(long, value_name = "N", default_value = "0")]
    gaps: usize,
    /// The lifts of each level
    #[arg(long, value_name = "N", default_value = "0")]
    lifts: usize,
    /// The pairs of teleports of each level
    #[arg(long, value_name = "N", default_value = "0")]
    teleports: usize,
    /// Heights go from 0 to this
    #[arg(long, value_name = "N", default_value = "2")]
    max_height: u16,
    /// The commands on offer
    #[arg(long, value_name = "LETTERS", default_value = "FJLRX")]
    commands: String,
    #[command(flatten)]
    slots: SlotsChoice,
    #[command(flatten)]
    rules: RulesChoice,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let Self { count, seed, size: Size { rows, cols }, gaps, lifts, teleports, max_height, .. } = self;
        let recipe = Recipe {
            rows,
            cols,
            lights: self.lights.unwrap_or(DEFAULT_LIGHTS.min(rows.saturating_mul(cols))),
            gaps,
            lifts,
            teleports,
            max_height,
            slots: self.slots.read()?.unwrap_or(Slots::new(&DEFAULT_SLOTS)?),
            commands: self.commands,
            rules: self.rules.changes().applied_to(Rules::default()),
        };
        let name = format!("random-{rows}x{cols}-seed-{seed}");
        let mut text = format!(
            "# Made by: lightlab bot generate --count {count} --seed {seed} --size {rows}x{cols} --lights {} --gaps {gaps} \
             --lifts {lifts} --teleports {teleports} --max-height {max_height}\n\
             # with the slots, commands and rules that each level shows.\n{}",
            recipe.lights,
            header_as_toml(&name)
        );
        let mut keep = |level: Result<Level>, made| {
            text += &level_as_toml(level.as_ref().map_err(Clone::clone)?);
            limit!(
                text.len() as u64 <= MAX_DOCUMENT_BYTES,
                "a pack is limited to {} MiB, which holds {made} of these levels; make several packs with other seeds",
                MAX_DOCUMENT_BYTES >> 20
            );
            level
        };
        let drawn = (0..count).zip(recipe.levels(seed)?).map(|(made, level)| keep(level, made));
        let levels: Vec<Level> = console.busy("drawing levels", || drawn.collect::<Result<_>>())?;
        if json {
            console.json(json!({ "pack": name, "seed": seed, "levels": levels, "toml": text }));
        } else {
            console.bytes(text.as_bytes());
        }
        Ok(())
    }
}
