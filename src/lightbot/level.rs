//! A level: a map, a start pose, and the slots and commands on offer.

use super::map::{Map, Pose};
use super::program::{Block, PROCEDURE_NAMES, Program, parse_blocks};
use crate::error::{Error, Result, invalid, require};
use crate::input::text::quote;
use serde::{Deserialize, Serialize};

/// The most slots in one procedure.
const MAX_SLOTS: usize = 64;
const MAX_NAME_CHARS: usize = 200;

/// A valid level. Levels come from a [`Pack`](super::Pack).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "LevelText", try_from = "LevelText")]
pub struct Level {
    id: String,
    map: Map,
    start: Pose,
    slots: [usize; 3],
    commands: Vec<Block>,
}

/// A level as files spell it, not yet checked.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelText {
    pub id: String,
    pub slots: Vec<usize>,
    pub commands: String,
    pub start: Pose,
    pub map: Vec<String>,
}

impl Level {
    /// The level's name within its pack.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The slot limits of main, P1 and P2. A procedure with 0 slots is not offered.
    pub fn slots(&self) -> [usize; 3] {
        self.slots
    }

    /// The same level with other limits for main and up to two procedures.
    pub fn with_slots(&self, slots: &[usize]) -> Result<Self> {
        Ok(Self { slots: checked_slots(slots)?, ..self.clone() })
    }

    /// Whether a program for this level may use the block.
    pub fn offers(&self, block: Block) -> bool {
        block.callee().map_or_else(|| self.commands.contains(&block), |callee| self.slots[callee] > 0)
    }

    /// Every block on offer, calls included.
    pub(crate) fn alphabet(&self) -> Vec<Block> {
        let blocks = Block::PRIMITIVES.into_iter().chain([Block::Call1, Block::Call2]);
        blocks.filter(|&block| self.offers(block)).collect()
    }

    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    pub(crate) fn start(&self) -> Pose {
        self.start
    }

    /// The offered slots as `--slots` takes them: `12,8`.
    pub(crate) fn slots_text(&self) -> String {
        self.listed_slots().iter().map(usize::to_string).collect::<Vec<_>>().join(",")
    }

    pub(crate) fn commands_text(&self) -> String {
        self.commands.iter().map(|block| block.letter()).collect()
    }

    fn listed_slots(&self) -> &[usize] {
        &self.slots[..=self.slots.iter().rposition(|&slots| slots > 0).unwrap_or(0)]
    }

    /// Refuses a program that overfills a procedure or uses a block that is not offered.
    pub(crate) fn admit(&self, program: &Program) -> Result<()> {
        for ((blocks, slots), name) in program.procedures().iter().zip(self.slots).zip(PROCEDURE_NAMES) {
            require!(slots > 0 || blocks.is_empty(), "{name} is filled, but the level does not offer it");
            require!(blocks.len() <= slots, "{name} has {} blocks, over its slot limit of {slots}", blocks.len());
            if let Some(slot) = blocks.iter().position(|&block| !self.offers(block)) {
                let offered: String = self.alphabet().iter().map(|block| block.letter()).collect();
                let letter = blocks[slot].letter();
                return Err(invalid!("{name}: block {}: the level does not offer {letter}, only {offered}", slot + 1));
            }
        }
        Ok(())
    }
}

fn checked_slots(slots: &[usize]) -> Result<[usize; 3]> {
    require!(
        (1..=3).contains(&slots.len()),
        "slots lists {} limits; give main's, then up to two more, as in 12,8,8",
        slots.len()
    );
    require!(slots[0] > 0, "slots: main needs at least one slot");
    require!(slots.iter().all(|&limit| limit <= MAX_SLOTS), "slots: the limit is {MAX_SLOTS} for each procedure");
    Ok(std::array::from_fn(|index| slots.get(index).copied().unwrap_or(0)))
}

/// Refuses a level or pack name that could not stand on one line of a table.
pub(super) fn check_name(name: &str) -> Result<()> {
    require!(!name.trim().is_empty(), "the name is empty");
    require!(name.chars().count() <= MAX_NAME_CHARS, "the name is over the limit of {MAX_NAME_CHARS} characters");
    require!(!name.contains(char::is_control), "the name {} holds a control character", quote(name));
    Ok(())
}

impl TryFrom<LevelText> for Level {
    type Error = Error;

    fn try_from(text: LevelText) -> Result<Self> {
        check_name(&text.id)?;
        let map: Map = text.map.join("\n").parse()?;
        let (row, col) = text.start.place();
        let (rows, cols) = (map.rows(), map.cols());
        require!(
            row < rows && col < cols,
            "start: row {row}, col {col} is outside the {rows} x {cols} map; both count from 0"
        );
        require!(map.tile(row, col).is_some(), "start: row {row}, col {col} is a gap");
        require!(!map.lights().is_empty(), "the map has no light; write `*` after a height");
        let mut commands = parse_blocks(&text.commands).map_err(|error| error.at("commands"))?;
        require!(
            commands.iter().all(|block| block.callee().is_none()),
            "commands: calls are offered by `slots`, so list only F, J, L, R and X"
        );
        commands.sort();
        commands.dedup();
        Ok(Self { id: text.id, map, start: text.start, slots: checked_slots(&text.slots)?, commands })
    }
}

impl From<Level> for LevelText {
    fn from(level: Level) -> Self {
        Self {
            slots: level.listed_slots().to_vec(),
            commands: level.commands_text(),
            start: level.start,
            map: level.map.lines(),
            id: level.id,
        }
    }
}
