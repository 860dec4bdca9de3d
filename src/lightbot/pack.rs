//! Level packs: the built-in ones, and the TOML format.

use super::level::{Level, LevelText, check_name};
use super::map::Pose;
use super::{import, script};
use crate::error::{Result, invalid, require};
use crate::input::fields::Fields;
use crate::input::text::{normalise, quote};
use std::collections::HashSet;
use std::sync::OnceLock;

const FORMAT: u32 = 1;
const PACK_KEYS: [&str; 3] = ["format", "name", "level"];

pub(crate) const DEFAULT_PACK: &str = "code-hour";
/// The built-in packs by name, as TOML.
pub(crate) const BUILT_IN_PACKS: [(&str, &str); 2] = [
    ("code-hour", include_str!("../../data/code-hour.toml")),
    ("lightbot-2008", include_str!("../../data/lightbot-2008.toml")),
];

/// A named list of levels.
#[derive(Debug, Clone)]
pub struct Pack {
    name: String,
    entries: Vec<Entry>,
    caveat: Option<String>,
}

/// A level, or why our rules cannot play it.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub id: String,
    pub level: Result<Level>,
}

impl Pack {
    /// The built-in pack of that name: `code-hour` or `lightbot-2008`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::built_ins().iter().find(|pack| pack.name.eq_ignore_ascii_case(name)).cloned()
    }

    /// They are read once, as each certificate and each point of a report is held against them.
    pub(crate) fn built_ins() -> &'static [Self] {
        let read = |(name, text)| Pack::parse(text, name).expect("the tests read every built-in pack");
        static PACKS: OnceLock<[Pack; BUILT_IN_PACKS.len()]> = OnceLock::new();
        PACKS.get_or_init(|| BUILT_IN_PACKS.map(read))
    }

    /// Reads a pack in our TOML or in the JSON of haan/Lightbot, which may lie within JavaScript.
    /// `fallback_name` serves where the text names no pack.
    pub fn parse(text: &str, fallback_name: &str) -> Result<Self> {
        let text = normalise(text);
        let imported = |json: Result<serde_json::Value>| {
            json.and_then(|json| Ok((None, import::read_levels(&json)?, Some(import::caveat(&json)))))
        };
        let (name, entries, caveat) = match import::as_json(&text) {
            Some(json) => imported(json)?,
            None => match read_toml(&text) {
                Ok((name, entries)) => (name, entries, None),
                Err(error) => imported(script::levels(&text).ok_or(error)?)?,
            },
        };
        let name = name.unwrap_or_else(|| fallback_name.into());
        check_name(&name).map_err(|error| error.at("pack"))?;
        require!(!entries.is_empty(), "the pack has no level; start each with [[level]]");
        let mut seen = HashSet::new();
        for entry in &entries {
            require!(seen.insert(&entry.id), "two levels have the id {}", quote(&entry.id));
        }
        Ok(Self { name, entries, caveat })
    }

    /// The pack's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The playable levels, in pack order. Levels with elevators are left out.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.entries.iter().filter_map(|entry| entry.level.as_ref().ok())
    }

    /// The level with that id. Letter case matters only where it tells two levels apart.
    pub fn level(&self, id: &str) -> Result<&Level> {
        let exact = self.entries.iter().find(|entry| entry.id == id);
        let lone_alike = || {
            let alike: Vec<_> = self.entries.iter().filter(|entry| entry.id.eq_ignore_ascii_case(id)).collect();
            (alike.len() == 1).then(|| alike[0])
        };
        let entry = exact.or_else(lone_alike).ok_or_else(|| {
            let ids: Vec<_> = self.entries.iter().take(40).map(|entry| entry.id.as_str()).collect();
            let more = if ids.len() < self.entries.len() { ", ..." } else { "" };
            invalid!("pack {} has no level {}; it has {}{more}", self.name, quote(id), ids.join(", "))
        })?;
        entry.level.as_ref().map_err(Clone::clone)
    }

    /// What a result must say of a pack that comes from another game.
    pub(crate) fn caveat(&self) -> Option<&str> {
        self.caveat.as_deref()
    }

    /// The id of every level, playable or not.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.id.as_str())
    }

    /// The levels with these ids. Without ids, every playable level, and why each other one is refused.
    pub(crate) fn choose(&self, ids: Option<&[String]>) -> Result<(Vec<&Level>, Vec<String>)> {
        Ok(match ids {
            Some(ids) => (ids.iter().map(|id| self.level(id)).collect::<Result<_>>()?, Vec::new()),
            None => (self.levels().collect(), self.refusals()),
        })
    }

    /// Why each level that is not playable is refused.
    fn refusals(&self) -> Vec<String> {
        self.entries.iter().filter_map(|entry| Some(entry.level.as_ref().err()?.to_string())).collect()
    }
}

fn read_toml(text: &str) -> Result<(Option<String>, Vec<Entry>)> {
    let mut pack = Fields::parse(text, &PACK_KEYS)?;
    pack.check_format(FORMAT)?;
    pack.allow_only(&PACK_KEYS)?;
    let tables: Vec<toml::Table> = pack.optional("level")?.unwrap_or_default();
    let entries = tables.into_iter().enumerate().map(|(index, table)| {
        let by_number = |error: crate::Error| error.at(format!("level number {}", index + 1));
        let mut fields = Fields::new(table).map_err(by_number)?;
        let id = fields.required_text("id").map_err(by_number)?;
        let level = read_level(&id, fields).map_err(|error| error.at(format!("level {}", quote(&id))))?;
        Ok(Entry { id, level: Ok(level) })
    });
    Ok((pack.optional_text("name")?, entries.collect::<Result<_>>()?))
}

fn read_level(id: &str, mut fields: Fields) -> Result<Level> {
    fields.allow_only(&["id", "slots", "commands", "start", "map"])?;
    Level::try_from(LevelText {
        id: id.into(),
        slots: fields.required("slots")?,
        commands: fields.optional("commands")?.unwrap_or_else(|| "FJLRX".into()),
        start: read_start(fields.required("start")?).map_err(|error| error.at("start"))?,
        map: vec![fields.required("map")?],
    })
}

fn read_start(table: toml::Table) -> Result<Pose> {
    let mut start = Fields::new(table)?;
    start.allow_only(&["row", "col", "facing"])?;
    Ok(Pose {
        row: start.required("row")?,
        col: start.required("col")?,
        facing: start.required_text("facing")?.parse()?,
    })
}
