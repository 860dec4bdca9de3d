//! Reading what people type: TOML keys, numbers and ranges.

pub(crate) mod fields;
pub(crate) mod number;
pub(crate) mod range;
pub(crate) mod text;
