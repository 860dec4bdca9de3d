//! A pack: a named list of levels.

use super::level::{Level, check_name};
use crate::core::{Result, invalid, quote, require};
use std::collections::HashSet;

/// The slots of a level whose file states none: those of the original game.
pub(crate) const DEFAULT_SLOTS: [usize; 3] = [12, 8, 8];

/// A named list of levels.
#[derive(Debug, Clone)]
pub struct Pack {
    name: String,
    levels: Vec<Level>,
    caveat: Option<String>,
}

impl Pack {
    /// A pack that comes from another game has a `caveat`, which results on it must repeat.
    pub(crate) fn new(name: String, levels: Vec<Level>, caveat: Option<String>) -> Result<Self> {
        check_name(&name).map_err(|error| error.at("pack"))?;
        require!(!levels.is_empty(), "the pack has no level; start each with [[level]]");
        let mut seen = HashSet::new();
        for level in &levels {
            require!(seen.insert(level.id()), "two levels have the id {}", quote(level.id()));
        }
        Ok(Self { name, levels, caveat })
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
        let only_match_in_any_case = || {
            let matches: Vec<_> = self.levels().filter(|level| level.id().eq_ignore_ascii_case(id)).collect();
            (matches.len() == 1).then(|| matches[0])
        };
        self.levels().find(|level| level.id() == id).or_else(only_match_in_any_case).ok_or_else(|| {
            let ids: Vec<_> = self.levels().take(40).map(Level::id).collect();
            let more = if ids.len() < self.levels.len() { ", ..." } else { "" };
            invalid!("pack {} has no level {}; it has {}{more}", self.name, quote(id), ids.join(", "))
        })
    }

    /// What a result must say of a pack that comes from another game.
    pub(crate) fn caveat(&self) -> Option<String> {
        self.caveat_for(false)
    }

    /// The caveat of an imported pack. For grading it leaves out the default slots, which grading does not use.
    pub(crate) fn caveat_for(&self, is_grading: bool) -> Option<String> {
        let slots = DEFAULT_SLOTS.map(|limit| limit.to_string()).join(",");
        let with_slots = |caveat| format!("{caveat} The slots {slots} are assumed unless others are named.");
        if is_grading { self.caveat.clone() } else { self.caveat.as_ref().map(with_slots) }
    }

    /// Whether it comes from a file that states no slots.
    pub(crate) fn is_imported(&self) -> bool {
        self.caveat.is_some()
    }

    /// The levels with these ids, or all.
    pub(crate) fn choose(&self, ids: Option<&[String]>) -> Result<Vec<&Level>> {
        ids.map_or_else(|| Ok(self.levels().collect()), |ids| ids.iter().map(|id| self.level(id)).collect())
    }
}
