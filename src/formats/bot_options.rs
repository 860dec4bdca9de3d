//! The options of the Lightbot verbs that are spec keys too. Those for the rules are [`RuleChanges`].

// A group of options within another is documented on its type.
#![allow(missing_docs)]

use super::input::Input;
use super::pack::DEFAULT_PACK;
use super::sheet::{LEVEL_COLUMN, PROGRAM_COLUMN, ProgramSheet};
use super::sources::Sources;
use crate::core::{Result, SELECTION};
use crate::lightbot::notation::Letters;
use crate::lightbot::rules::RuleChanges;
use crate::lightbot::slots::Slots;
use crate::lightbot::{Engine, Level, Options, Pack};
use clap::Args;
use std::path::Path;
use std::sync::Arc;

/// Where the levels come from.
#[derive(Debug, Clone, Default, Args)]
pub struct PackOption {
    /// code-hour, lightbot-2008, haan, logicbot, or a pack file in TOML or haan/Lightbot JSON [default: code-hour]
    #[arg(long, value_name = "NAME|FILE")]
    pub pack: Option<Input>,
}

impl PackOption {
    pub(crate) fn load(&self, sources: &mut Sources) -> Result<Arc<Pack>> {
        sources.given_pack(self.pack.as_ref().unwrap_or(&DEFAULT_PACK.into()))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.pack.as_ref()?.file()
    }
}

/// How many blocks the procedures hold.
#[derive(Debug, Clone, Copy, Default, Args)]
pub struct SlotsOption {
    /// Slot limits of main and up to four procedures, in place of the level's own
    #[arg(long, value_name = "12,8,8")]
    pub slots: Option<Slots>,
}

/// What is played: the levels of a pack, with any other slots and rules.
#[derive(Debug, Clone, Default, Args)]
pub struct Game {
    #[command(flatten)]
    pub pack: PackOption,
    #[command(flatten)]
    pub slots: SlotsOption,
    #[command(flatten)]
    pub rules: RuleChanges,
}

impl Game {
    /// A level of the pack, as it is played.
    pub(crate) fn applied_to(&self, level: &Level) -> Level {
        level.changed(self.slots.slots, self.rules)
    }

    /// The game in which programs are graded. A pack whose slots are only assumed sets no limit on them.
    pub(crate) fn for_grading(&self, pack: &Pack) -> Self {
        let slots = self.slots.slots.or(pack.assumes_slots().then_some(Slots::MOST));
        Self { slots: SlotsOption { slots }, ..self.clone() }
    }
}

/// A limit on the size of the programs that are searched.
#[derive(Debug, Clone, Copy, Default, Args)]
pub struct MaxBlocks {
    /// Stop, with a lower bound, after exhausting this size
    #[arg(long, value_name = "N")]
    pub max_blocks: Option<usize>,
}

impl MaxBlocks {
    pub(crate) fn options(self) -> Options {
        Options { max_blocks: self.max_blocks, ..Options::default() }
    }
}

/// How a level is searched.
#[derive(Debug, Clone, Copy, Default, Args)]
pub struct SearchOptions {
    /// Allow no recursion
    #[arg(long)]
    pub no_loops: bool,
    /// Count only wins within this many passes of the loop
    #[arg(long, value_name = "N")]
    pub max_passes: Option<usize>,
    #[command(flatten)]
    pub size: MaxBlocks,
    /// Which search to run; each knows every rule [default: fast]
    #[arg(long, value_name = "fast|reference")]
    pub engine: Option<Engine>,
    /// List and count every optimal program; the one shown first is then one with the fewest steps
    #[arg(long)]
    pub all: bool,
    /// List the winners of up to K blocks more than the optimum that lose if any one block is removed
    #[arg(long, value_name = "K")]
    pub within: Option<usize>,
}

impl SearchOptions {
    pub(crate) fn options(self) -> Options {
        let Self { no_loops, max_passes, size: MaxBlocks { max_blocks }, engine, all, within } = self;
        let max_passes = if no_loops { Some(0) } else { max_passes };
        Options { engine: engine.unwrap_or_default(), max_blocks, max_passes, all, within }
    }
}

/// How people write their programs.
#[derive(Debug, Clone, Default, Args)]
pub struct LettersOption {
    /// Other spellings, each with our block for it
    #[arg(long, value_name = "W=F,S=X", default_value = "", hide_default_value = true, help_heading = SELECTION)]
    pub letters: Letters,
}

/// How to read a CSV file of programs.
#[derive(Debug, Clone, Default, Args)]
pub struct SheetOptions {
    #[command(flatten)]
    pub notation: LettersOption,
    /// The column with the level's id [default: level]
    #[arg(long, value_name = "NAME", help_heading = SELECTION)]
    pub level_column: Option<String>,
    /// The column with the program [default: program]
    #[arg(long, value_name = "NAME", help_heading = SELECTION)]
    pub program_column: Option<String>,
}

impl SheetOptions {
    pub(crate) fn parse(&self, text: &str) -> Result<ProgramSheet> {
        let level = self.level_column.as_deref().unwrap_or(LEVEL_COLUMN);
        ProgramSheet::parse(text, level, self.program_column.as_deref().unwrap_or(PROGRAM_COLUMN))
    }
}
