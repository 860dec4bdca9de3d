//! Level packs as text: the built-in ones, our TOML format, and the JSON of another version of the game.

pub(crate) mod correction;
pub(crate) mod games;
mod import;
mod script;

pub(crate) use import::HAAN;

use super::fields::Fields;
use crate::core::{Result, normalise, quote, require};
use crate::lightbot::Pack;
use crate::lightbot::level::{Level, LevelText};
use crate::lightbot::map::{Pose, without_arrow};
use crate::lightbot::rules::{RuleChanges, Rules};
use std::sync::OnceLock;

const FORMAT: u32 = 1;
const PACK_KEYS: [&str; 3] = ["format", "name", "level"];
const LEVEL_KEYS: [&str; 5] = ["id", "slots", "commands", "start", "map"];

pub(crate) const DEFAULT_PACK: &str = "code-hour";
/// The built-in packs by name, as TOML.
pub(crate) const BUILT_IN_PACKS: [(&str, &str); 4] = [
    ("code-hour", include_str!("../../../data/code-hour.toml")),
    ("lightbot-2008", include_str!("../../../data/lightbot-2008.toml")),
    ("haan", include_str!("../../../data/haan.toml")),
    ("logicbot", include_str!("../../../data/logicbot.toml")),
];

impl Pack {
    /// The built-in pack of that name: `code-hour`, `lightbot-2008`, `haan` or `logicbot`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::built_ins().iter().find(|pack| pack.name().eq_ignore_ascii_case(name)).cloned()
    }

    /// The built-in packs. They are read once, as each certificate and each point of a report is compared with them.
    pub(crate) fn built_ins() -> &'static [Self] {
        let read = |(name, text)| Pack::parse(text, name).expect("the tests read every built-in pack");
        static PACKS: OnceLock<[Pack; BUILT_IN_PACKS.len()]> = OnceLock::new();
        PACKS.get_or_init(|| BUILT_IN_PACKS.map(read))
    }

    /// Reads a pack in our TOML or in the JSON of haan/Lightbot, which may lie within JavaScript.
    /// `fallback_name` serves where the text names no pack.
    /// A file that has only levels of haan's own game gets the slots and rules of that game.
    pub fn parse(text: &str, fallback_name: &str) -> Result<Self> {
        Self::parse_knowing(text, fallback_name, || Self::built_in(HAAN))
    }

    /// `game` gives the pack whose slots and rules an imported file gets, if it has only levels of that pack.
    pub(super) fn parse_knowing(text: &str, fallback_name: &str, game: fn() -> Option<Self>) -> Result<Self> {
        let text = normalise(text);
        let json = match import::as_json(&text) {
            Some(json) => json?,
            None => match read_toml(&text) {
                Ok((name, levels)) => return Self::new(name.unwrap_or_else(|| fallback_name.into()), levels, None),
                Err(error) => script::levels(&text)?.ok_or(error)?,
            },
        };
        import::read_pack(&json, fallback_name, game())
    }
}

/// The start of a pack in our TOML. The name must be one that needs no escape.
pub(crate) fn header_as_toml(name: &str) -> String {
    format!("format = {FORMAT}\nname = \"{name}\"\n")
}

/// A level in our TOML, to follow the header or another level.
pub(crate) fn level_as_toml(level: &Level) -> String {
    let Pose { row, col, facing } = level.start();
    let id = toml::Value::from(level.id());
    let rules = toml::to_string(&level.rules()).expect("rules are plain data");
    format!(
        "\n[[level]]\nid = {id}\nslots = {:?}\ncommands = \"{}\"\n{rules}\
         start = {{ row = {row}, col = {col}, facing = \"{}\" }}\nmap = \"\"\"\n{}\n\"\"\"\n",
        level.slot_limits(),
        level.commands_text(),
        facing.name(),
        level.map().lines().join("\n")
    )
}

fn read_toml(text: &str) -> Result<(Option<String>, Vec<Level>)> {
    let mut pack = Fields::parse(text, &[&PACK_KEYS[..], &Rules::KEYS].concat())?;
    pack.check_format(FORMAT)?;
    let rules = read_rules(&pack, &PACK_KEYS, Rules::default())?;
    let tables: Vec<toml::Table> = pack.optional("level")?.unwrap_or_default();
    let levels = tables.into_iter().enumerate().map(|(index, table)| {
        let by_number = |error: crate::core::Error| error.at(format!("level number {}", index + 1));
        let mut fields = Fields::new(table).map_err(by_number)?;
        let id = fields.required_text("id").map_err(by_number)?;
        read_level(&id, fields, rules).map_err(|error| error.at(format!("level {}", quote(&id))))
    });
    Ok((pack.optional_text("name")?, levels.collect::<Result<_>>()?))
}

/// The rules of a table, over those that it inherits. It refuses any key but theirs and `others`.
fn read_rules(fields: &Fields, others: &[&str], inherited: Rules) -> Result<Rules> {
    fields.allow_only(&[others, &Rules::KEYS].concat())?;
    // Reading options builds a clap command, which is too slow to do for every level of a large pack.
    if !fields.keys().any(|key| Rules::KEYS.contains(&key)) {
        return Ok(inherited);
    }
    Ok(crate::formats::options::read::<RuleChanges>(fields)?.applied_to(inherited))
}

fn read_level(id: &str, mut fields: Fields, inherited: Rules) -> Result<Level> {
    let rules = read_rules(&fields, &LEVEL_KEYS, inherited)?;
    let (map, arrow) = without_arrow(&fields.required::<String>("map")?)?;
    let given = if arrow.is_some() { fields.optional("start")? } else { Some(fields.required("start")?) };
    let given = given.map(read_start).transpose().map_err(|error| error.at("start"))?;
    if let Some((given, arrow)) = given.zip(arrow) {
        require!(given == arrow, "`start` is {given}, but the arrow on the map is at {arrow}; keep one of the two");
    }
    Level::try_from(LevelText {
        id: id.into(),
        slots: fields.required("slots")?,
        commands: fields.optional("commands")?.unwrap_or_else(|| "FJLRX".into()),
        start: given.or(arrow).expect("one of the two is required"),
        map: vec![map],
        rules,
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
