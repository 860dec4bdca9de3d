//! The `[grid]` table of a spec: the values that each swept setting takes, and every combination of them.

use super::kind::{Kind, Setting};
use super::row::Type;
use crate::core::{Result, invalid, limit, quote, require};
use crate::formats::fields::Fields;
use crate::formats::files::safe_name;
use crate::formats::range;
use std::collections::HashSet;
use toml::Value;

const MAX_POINTS: usize = 10_000;
/// The value that leaves its key out, as for "no limit on passes" or "the level's own slots".
pub(crate) const DEFAULT: &str = "default";

/// The swept keys in the order of the kind's settings, so that their order in the file does not matter.
#[derive(Default)]
pub(super) struct Grid(Vec<(&'static str, Vec<Option<Value>>)>);

/// One value for each swept key. A spec without a grid has one point, with no keys.
pub(super) type GridPoint<'a> = Vec<(&'static str, Option<&'a Value>)>;

impl Grid {
    /// Takes the `grid` key out of a spec's fields.
    pub fn read(spec: &mut Fields, kind: &'static Kind) -> Result<Self> {
        let Some(table) = spec.optional("grid")? else { return Ok(Self::default()) };
        Fields::new(table).and_then(|fields| Self::of(fields, spec, kind)).map_err(|error| error.at("[grid]"))
    }

    fn of(mut fields: Fields, spec: &Fields, kind: &'static Kind) -> Result<Self> {
        for key in kind.selectors.iter().map(String::as_str).chain(["time_limit", "kind", "format"]) {
            require!(fields.get(key).is_none(), "`{key}` does not change the question; put it above the [grid] line");
        }
        require!(!kind.settings.is_empty(), "{} has no key to sweep", kind.full_name());
        fields.allow_only(&kind.settings.iter().map(|setting| &*setting.key).collect::<Vec<_>>())?;
        let mut grid = Self::default();
        let mut points = 1;
        for setting in &kind.settings {
            let key = &*setting.key;
            let Some(listed) = fields.optional::<Value>(key)? else { continue };
            require!(spec.get(key).is_none(), "`{key}` is also set above the [grid] line; keep one of the two");
            let values = values(setting, listed).map_err(|error| error.at(format!("`{key}`")))?;
            points *= values.len();
            limit!(points <= MAX_POINTS, "it is over the limit of {MAX_POINTS} points; split the sweep");
            grid.0.push((key, values));
        }
        Ok(grid)
    }

    /// None if the key is not swept.
    pub fn values(&self, key: &str) -> Option<&[Option<Value>]> {
        self.0.iter().find(|(swept, _)| *swept == key).map(|(_, values)| &values[..])
    }

    /// The last key changes fastest.
    pub fn points(&self) -> Vec<GridPoint<'_>> {
        self.0.iter().fold(vec![Vec::new()], |points, (key, values)| {
            let mut longer = Vec::new();
            for point in &points {
                longer.extend(values.iter().map(|value| [point.as_slice(), &[(*key, value.as_ref())]].concat()));
            }
            longer
        })
    }
}

fn values(setting: &Setting, listed: Value) -> Result<Vec<Option<Value>>> {
    let mut values = Vec::new();
    for item in if let Value::Array(items) = listed { items } else { vec![listed] } {
        match item {
            Value::String(word) if word.trim().eq_ignore_ascii_case(DEFAULT) => values.push(None),
            Value::String(range) if setting.holds == Type::Integer => {
                let numbers = range::parse(&range, 0..=i64::MAX as usize)?.take(MAX_POINTS + 1);
                values.extend(numbers.map(|number| Some(Value::Integer(number as i64))));
            }
            value => values.push(Some(value)),
        }
        limit!(values.len() <= MAX_POINTS, "it is over the limit of {MAX_POINTS} values; split the sweep");
    }
    require!(!values.is_empty(), "the list is empty");
    let mut seen = HashSet::new();
    match values.iter().map(|value| cell(value.as_ref())).find(|cell| !seen.insert(cell.clone())) {
        Some(repeated) => Err(invalid!("the value {} is listed twice", quote(or_default(&repeated)))),
        None => Ok(values),
    }
}

/// A setting's value as a table has it: empty if it is left out, and `12,8` for a list.
pub(super) fn cell(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Array(items)) => items.iter().map(|item| cell(Some(item))).collect::<Vec<_>>().join(","),
        Some(other) => other.to_string(),
    }
}

pub(crate) fn or_default(cell: &str) -> &str {
    if cell.is_empty() { DEFAULT } else { cell }
}

/// Settings with their cells, for people: `slots = 12,8; max_passes = 4`.
pub(crate) fn in_words(settings: &[(String, String)]) -> String {
    settings.iter().map(|(key, cell)| format!("{key} = {}", or_default(cell))).collect::<Vec<_>>().join("; ")
}

/// Settings as the end of a file stem: `.slots-12-8.max_passes-4`. Different points get different tags.
pub(crate) fn tag(settings: &[(String, String)]) -> String {
    let part = |(key, cell): &(String, String)| {
        let is_list = key == "slots" && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        format!(".{key}-{}", safe_name(&or_default(cell).replace(',', if is_list { "-" } else { "," })))
    };
    settings.iter().map(part).collect()
}
