//! Reads the JSON level files of haan/Lightbot and its descendants.

use super::script;
use crate::core::{Result, invalid, is_comment, quote, require};
use crate::lightbot::Rules;
use crate::lightbot::level::{Level, LevelText};
use crate::lightbot::map::{Facing, Pose};
use crate::lightbot::pack::{DEFAULT_SLOTS, Pack};
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeSet;

/// The built-in pack of the game whose format this is.
pub(crate) const HAAN: &str = "haan";
const OF_HAAN: &str = "These imported levels are all from haan/Lightbot, so they have that game's rules unless others are \
                       named: repeats of up to 99, no procedures and 99 slots.";
const OF_ANY_OTHER: &str = "These imported levels are played by lightlab's rules, which may not be those of their own \
                            game. For the rules of haan/Lightbot, give --slots 99 --repeats 99.";
const KEYS: [&str; 3] = ["direction", "position", "map"];
const TILE_KEYS: [&str; 2] = ["h", "t"];
const MOST_KEYS_NAMED: usize = 8;

/// The levels of a text that opens as JSON does. TOML may also open with `[`.
pub(super) fn as_json(text: &str) -> Option<Result<Value>> {
    let json = text.lines().map(|line| if is_comment(line) { "" } else { line }).join("\n");
    let mut marks = json.chars().filter(|c| !c.is_whitespace());
    let read = || {
        // JavaScript also allows comments, bare keys and a comma at the end of a list.
        let as_script = || script::levels(text).ok()?.filter(|_| json.trim_start().starts_with('['));
        serde_json::from_str(&json).or_else(|cause| as_script().ok_or_else(|| invalid!("not valid JSON: {cause}")))
    };
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | ']'))).then(read)
}

/// The elements of a list, or the value itself if it is not a list.
fn each(json: &Value) -> &[Value] {
    json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice)
}

/// The forks of `game` use the same format with other rules, so only the levels themselves tell whose file it is.
pub(super) fn read_pack(json: &Value, name: &str, game: Option<Pack>) -> Result<Pack> {
    let levels = read_levels(json)?;
    let as_in_game = |level: &Level| {
        let own = game.as_ref()?.levels().find(|own| (own.map(), own.start()) == (level.map(), level.start()))?;
        Some(level.with_slots(own.slot_limits()).ok()?.with_rules(own.rules()))
    };
    let unread = unread_keys(json);
    match levels.iter().map(as_in_game).collect() {
        Some(levels) => Pack::new(name.into(), levels, Some(format!("{OF_HAAN}{unread}"))),
        None => Pack::new(name.into(), levels, Some(format!("{OF_ANY_OTHER}{unread}"))).map(Pack::with_assumed_slots),
    }
}

/// A sentence that names the keys that are not read, with a space before it. It is empty if all are read.
fn unread_keys(json: &Value) -> String {
    let maps = each(json).iter().filter_map(|level| field(level, "map").ok());
    let tiles = maps.flat_map(each).flat_map(each).map(|tile| (tile, &TILE_KEYS[..]));
    let mut unread = BTreeSet::new();
    for (object, known) in each(json).iter().map(|level| (level, &KEYS[..])).chain(tiles) {
        let keys = object.as_object().into_iter().flat_map(|object| object.keys());
        unread.extend(keys.filter(|key| !known.iter().any(|known| key.eq_ignore_ascii_case(known))));
    }
    let named: Vec<String> = unread.iter().take(MOST_KEYS_NAMED).map(|key| quote(key)).collect();
    let more = if unread.len() > named.len() { " and more" } else { "" };
    if named.is_empty() { String::new() } else { format!(" Keys not read: {}{more}.", named.join(", ")) }
}

/// The levels of a file, named 1, 2, 3 and so on.
fn read_levels(json: &Value) -> Result<Vec<Level>> {
    let level = |(json, id): (&Value, usize)| read_level(id, json).map_err(|error| error.at(format!("level {id}")));
    each(json).iter().zip(1..).map(level).collect()
}

fn read_level(id: usize, json: &Value) -> Result<Level> {
    let mut map = Vec::new();
    for (row, tiles) in list(field(json, "map")?, "`map`")?.iter().enumerate() {
        let mut words = Vec::new();
        for (col, tile) in list(tiles, &format!("map row {row}"))?.iter().enumerate() {
            words.push(read_tile(tile).map_err(|error| error.at(format!("map row {row}, col {col}")))?);
        }
        require!(!words.is_empty(), "map row {row} is empty");
        map.push(words.join(" "));
    }
    let position = field(json, "position")?;
    let (x, y) = (number(position, "x")?, number(position, "y")?);
    require!(y < map.len(), "position: y is {y}, but the map has {} rows", map.len());
    let direction = number(json, "direction")?;
    require!(direction < 4, "direction is {direction}, and must be 0 to 3");
    let facing = [Facing::South, Facing::East, Facing::North, Facing::West][direction];
    // `y` counts from the last row.
    let start = Pose { row: map.len() - 1 - y, col: x, facing };
    let slots = DEFAULT_SLOTS.into();
    let commands = "FJLRX".into();
    Level::try_from(LevelText { id: id.to_string(), slots, commands, start, map, rules: Rules::default() })
}

/// The tile as our maps write it.
fn read_tile(tile: &Value) -> Result<String> {
    let height = number(tile, "h")?;
    let kind = field(tile, "t")?;
    match kind.as_str().map(|kind| kind.trim().to_ascii_lowercase()).as_deref() {
        Some("b") => Ok(height.to_string()),
        Some("l") => Ok(format!("{height}*")),
        Some("e") => Ok(format!("{height}^")),
        _ => Err(invalid!("`t` is {}, and must be b, l or e", quote(&kind.to_string()))),
    }
}

fn field<'a>(json: &'a Value, key: &str) -> Result<&'a Value> {
    let found = json.as_object().and_then(|object| object.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)));
    found.map(|(_, value)| value).ok_or_else(|| invalid!("the key `{key}` is missing"))
}

fn list<'a>(json: &'a Value, what: &str) -> Result<&'a Vec<Value>> {
    json.as_array().ok_or_else(|| invalid!("{what} is not a list"))
}

/// A whole number, which some files put in quotes.
fn number(json: &Value, key: &str) -> Result<usize> {
    let value = field(json, key)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let whole = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    whole.parse().map_err(|_| invalid!("`{key}` is {}, which is not a whole number of 0 or more", quote(&text)))
}
