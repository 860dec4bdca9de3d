//! Reads the TOML spec of an experiment.

use super::experiment::{Experiment, Unit};
use super::kinds::KINDS;
use crate::error::{Result, invalid, require};
use crate::files::sha256;
use crate::input::fields::Fields;
use crate::input::range;
use crate::input::text::{self, MAX_DOCUMENT_BYTES, printable, quote, suggestion};
use serde_json::json;
use std::path::Path;
use std::time::Duration;

const FORMAT: u32 = 1;
const COMMON_KEYS: [&str; 3] = ["format", "kind", "time_limit"];

pub(crate) struct Spec {
    pub name: String,
    pub text: String,
    pub kind: &'static str,
    /// For each unit.
    pub time_limit: Option<Duration>,
    /// A hash of what the spec means. Comments and layout do not change it, and a changed level does.
    pub fingerprint: String,
    pub units: Vec<Unit>,
    pub experiment: Box<dyn Experiment>,
}

impl Spec {
    pub fn read(path: &Path) -> Result<Self> {
        let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = text::read(path, MAX_DOCUMENT_BYTES)?;
        Self::parse(&name, &text, path.parent().unwrap_or(path)).map_err(|error| error.at(text::display_name(path)))
    }

    /// Paths in the spec start from `base`.
    pub fn parse(name: &str, text: &str, base: &Path) -> Result<Self> {
        let every_key: Vec<&str> = KINDS.iter().flat_map(|kind| kind.keys).chain(&COMMON_KEYS).copied().collect();
        let mut fields = Fields::parse(text, &every_key)?;
        fields.check_format(FORMAT)?;
        let Some(wanted) = fields.optional_text("kind")? else {
            fields.allow_only(&every_key)?;
            return Err(invalid!("the key `kind` is missing; {}", suggestion("", KINDS.map(|kind| kind.name))));
        };
        let kind = KINDS.into_iter().find(|kind| kind.name.eq_ignore_ascii_case(wanted.trim()));
        let kind = kind.ok_or_else(|| {
            invalid!("unknown kind {}; {}", quote(&wanted), suggestion(&wanted, KINDS.map(|kind| kind.name)))
        })?;
        fields.allow_only(&[kind.keys, &COMMON_KEYS].concat())?;
        let time_limit =
            fields.optional("time_limit")?.map(range::seconds).transpose().map_err(|error| error.at("`time_limit`"))?;
        let time_limit = time_limit.or(kind.default_time_limit);
        let experiment = (kind.build)(&mut fields, base)?;
        let units = experiment.units();
        require!(!units.is_empty(), "the spec selects nothing to work on");
        let meaning = json!([kind.name, time_limit.map(|limit| limit.as_secs_f64()), experiment.inputs()]);
        Ok(Self {
            name: name.into(),
            text: text.into(),
            kind: kind.name,
            time_limit,
            fingerprint: sha256(meaning.to_string().as_bytes()),
            units,
            experiment,
        })
    }
}
