//! A pack: a named list of levels.

use super::level::{Level, check_name};
use crate::core::{Result, invalid, quote, require};
use itertools::Itertools;

/// The slots of a level whose file states none: those of the original game.
pub(crate) const DEFAULT_SLOTS: [usize; 3] = [12, 8, 8];
const MAX_IDS_LISTED: usize = 40;

/// A named list of levels.
#[derive(Debug, Clone)]
pub struct Pack {
    name: String,
    levels: Vec<Level>,
    caveat: Option<String>,
    assumes_slots: bool,
}

impl Pack {
    /// A pack that comes from another game has a `caveat`, which results on it must repeat.
    pub(crate) fn new(name: String, levels: Vec<Level>, caveat: Option<String>) -> Result<Self> {
        check_name(&name).map_err(|error| error.at("pack"))?;
        require!(!levels.is_empty(), "the pack has no level; start each with [[level]]");
        if let Some(id) = levels.iter().map(Level::id).duplicates().next() {
            return Err(invalid!("two levels have the id {}", quote(id)));
        }
        Ok(Self { name, levels, caveat, assumes_slots: false })
    }

    /// Marks a pack whose levels have the default slots only because nothing says what their game offers.
    pub(crate) fn with_assumed_slots(self) -> Self {
        Self { assumes_slots: true, ..self }
    }

    /// The pack's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The levels, in pack order.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter()
    }

    /// The level with that id. Letter case matters only where it tells two levels apart.
    pub fn level(&self, id: &str) -> Result<&Level> {
        let in_any_case = || self.levels().filter(|level| level.id().eq_ignore_ascii_case(id)).exactly_one().ok();
        self.levels().find(|level| level.id() == id).or_else(in_any_case).ok_or_else(|| {
            let ids = self.levels().take(MAX_IDS_LISTED).map(Level::id).join(", ");
            let more = if self.levels.len() > MAX_IDS_LISTED { ", ..." } else { "" };
            invalid!("pack {} has no level {}; it has {ids}{more}", self.name, quote(id))
        })
    }

    /// What a result must say of a pack that comes from another game.
    pub(crate) fn caveat(&self) -> Option<String> {
        self.caveat_for(false)
    }

    /// The caveat of an imported pack. For grading it leaves out the default slots, which grading does not use.
    pub(crate) fn caveat_for(&self, is_grading: bool) -> Option<String> {
        let slots = DEFAULT_SLOTS.iter().join(",");
        let with_slots = |caveat| format!("{caveat} The slots {slots} are assumed unless others are named.");
        if is_grading || !self.assumes_slots { self.caveat.clone() } else { self.caveat.as_ref().map(with_slots) }
    }

    pub(crate) fn assumes_slots(&self) -> bool {
        self.assumes_slots
    }

    /// Whether it is imported from a game whose slots and rules are known.
    pub(crate) fn is_of_known_game(&self) -> bool {
        self.caveat.is_some() && !self.assumes_slots
    }

    /// The levels with these ids, or all.
    pub(crate) fn choose(&self, ids: Option<&[String]>) -> Result<Vec<&Level>> {
        ids.map_or_else(|| Ok(self.levels().collect()), |ids| ids.iter().map(|id| self.level(id)).collect())
    }
}
