//! Reads TOML tables key by key, in any letter case, with errors that name the key.

use crate::core::{ErrorKind, Result, invalid, near_miss, normalise, quote, require, suggestion};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// The keys of one table that have not been taken yet.
#[derive(Debug, Clone)]
pub(crate) struct Fields(Table);

impl Fields {
    /// Parses a document. A title on the first line is skipped, unless it looks like one of
    /// `keys` with its `=` missing.
    pub fn parse(text: &str, keys: &[&str]) -> Result<Self> {
        let mut text = normalise(text);
        let title = text.lines().find(|line| !line.trim().is_empty()).filter(|line| {
            let first_word = line.split([' ', '\t', ':']).find(|word| !word.is_empty());
            !line.contains(['=', '[', '"']) && first_word.is_some_and(|word| near_miss(word, keys).is_none())
        });
        if let Some(title) = title {
            text = text.replacen(title, "", 1);
        }
        let table = text.parse::<Table>().map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start.min(text.len()));
            let index = text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
            let line = quote(text.lines().nth(index).unwrap_or_default().trim());
            invalid!("line {}, {line}: not valid TOML: {}", index + 1, error.message().trim())
        })?;
        Self::new(table)
    }

    pub fn new(table: Table) -> Result<Self> {
        let mut folded = Table::new();
        for (key, value) in table {
            let repeated = folded.insert(key.to_lowercase().replace('-', "_"), value).is_some();
            require!(!repeated, "the key {} is given twice", quote(&key));
        }
        Ok(Self(folded))
    }

    /// Refuses any key outside `known`.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        match self.0.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(invalid!("unknown key {}; {}", quote(key), suggestion(key, known.iter().copied()))),
            None => Ok(()),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn set(&mut self, key: &str, value: Value) {
        self.0.insert(key.into(), value);
    }

    pub fn optional<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let value = self.0.remove(key).map(Value::try_into).transpose();
        value.map_err(|error| invalid!("`{key}`: {}", error.message()))
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| invalid!("the key `{key}` is missing"))
    }

    /// A string, where a bare whole number is as good as a quoted one.
    pub fn optional_text(&mut self, key: &str) -> Result<Option<String>> {
        if let Some(Value::Integer(number)) = self.0.get(key) {
            self.0.insert(key.into(), Value::String(number.to_string()));
        }
        self.optional(key)
    }

    pub fn required_text(&mut self, key: &str) -> Result<String> {
        self.optional_text(key)?.ok_or_else(|| invalid!("the key `{key}` is missing"))
    }

    /// Takes the optional `format` key, and refuses a version that this release does not know.
    pub fn check_format(&mut self, newest: u32) -> Result<()> {
        check_format(self.optional("format")?.unwrap_or(1), newest)
    }
}

/// A value as text, without the quotes of a string.
pub(crate) fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Refuses a file format version that this release does not know.
pub(crate) fn check_format(format: u32, newest: u32) -> Result<()> {
    let unknown =
        || invalid!("it has format {format}, and this lightlab reads formats up to {newest}; use a newer release");
    if (1..=newest).contains(&format) { Ok(()) } else { Err(unknown().of_kind(ErrorKind::NewerFormat)) }
}
