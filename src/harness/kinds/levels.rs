//! The spec keys that choose Lightbot levels and the limits to search them under.

use super::Built;
use crate::error::{Result, require};
use crate::harness::experiment::{Experiment, Unit, Work};
use crate::harness::packs::{self, DEFAULT_PACK};
use crate::input::fields::Fields;
use crate::lightbot::solve::solve_from;
use crate::lightbot::{Level, Options, Pack, Solution};
use crate::table::Schema;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::Path;

pub(super) const KEYS: &[&str] = &["pack", "levels", "slots", "engine", "max_blocks", "max_passes", "no_loops", "all"];

pub(super) struct Levels {
    pub pack: Pack,
    /// With the spec's slots, if it gives any.
    levels: Vec<Level>,
    left_out: Vec<String>,
    pub options: Options,
}

impl Levels {
    fn read(fields: &mut Fields, base: &Path) -> Result<Self> {
        let pack = packs::load(fields.optional_text("pack")?.as_deref().unwrap_or(DEFAULT_PACK), base)?;
        let chosen: Option<Vec<toml::Value>> = fields.optional("levels")?;
        let left_out = if chosen.is_none() { pack.refusals() } else { Vec::new() };
        let mut levels: Vec<Level> = match chosen {
            Some(ids) => ids
                .iter()
                .map(|id| pack.level(&id.as_str().map_or_else(|| id.to_string(), Into::into)).cloned())
                .collect::<Result<_>>()?,
            None => pack.levels().cloned().collect(),
        };
        require!(
            levels.iter().map(Level::id).collect::<HashSet<_>>().len() == levels.len(),
            "`levels` lists a level twice"
        );
        if let Some(slots) = fields.optional::<Vec<usize>>("slots")? {
            levels = levels.iter().map(|level| level.with_slots(&slots)).collect::<Result<_>>()?;
        }
        let max_passes = fields.optional("max_passes")?;
        let options = Options {
            engine: fields.optional_text("engine")?.map(|name| name.parse()).transpose()?.unwrap_or_default(),
            max_blocks: fields.optional("max_blocks")?,
            max_passes: if fields.optional("no_loops")?.unwrap_or(false) { Some(0) } else { max_passes },
            all: fields.optional("all")?.unwrap_or(false),
        };
        Ok(Self { pack, levels, left_out, options })
    }

    pub fn solve(&self, level: &Level, work: &mut Work) -> Result<Solution> {
        work.resume(|state, stop, watch| solve_from(level, &self.options, state, stop, watch))
    }
}

/// An experiment with one unit per level.
struct PerLevel {
    levels: Levels,
    schema: &'static Schema,
    run: RunLevel,
}

type RunLevel = fn(&Levels, &Level, &mut Work) -> Result<()>;

pub(super) fn build(fields: &mut Fields, base: &Path, schema: &'static Schema, run: RunLevel) -> Built {
    Ok(Box::new(PerLevel { levels: Levels::read(fields, base)?, schema, run }))
}

impl Experiment for PerLevel {
    fn schema(&self) -> &'static Schema {
        self.schema
    }

    fn inputs(&self) -> Value {
        json!([self.levels.pack.name(), self.levels.levels, self.levels.options])
    }

    /// The true cost hangs on the answer, so this goes by the size of the map and of the slots.
    fn units(&self) -> Vec<Unit> {
        let unit = |level: &Level| {
            let blocks = level.slots().iter().sum::<usize>().min(self.levels.options.max_blocks.unwrap_or(usize::MAX));
            Unit {
                label: format!("level {}", level.id()),
                cost: (level.map().tiles().count() as u64) << (blocks.min(28) / 2),
            }
        };
        self.levels.levels.iter().map(unit).collect()
    }

    fn left_out(&self) -> Vec<String> {
        self.levels.left_out.clone()
    }

    fn run(&self, unit: usize, work: &mut Work) -> Result<()> {
        (self.run)(&self.levels, &self.levels.levels[unit], work)
    }
}
