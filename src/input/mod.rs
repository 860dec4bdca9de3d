//! Reading what people type and save: encodings, TOML keys and number ranges.

pub(crate) mod fields;
pub(crate) mod range;
pub(crate) mod text;
