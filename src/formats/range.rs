//! Ranges of whole numbers, with both ends included, and time limits.

use crate::core::{Result, invalid, is_digits, quote, require};
use std::ops::RangeInclusive;
use std::time::Duration;

/// About thirty years.
const MAX_SECONDS: f64 = 1e9;

/// Reads `1-64`, or `5` alone, with values within `limits`.
pub(crate) fn parse(text: &str, limits: RangeInclusive<usize>) -> Result<RangeInclusive<usize>> {
    let end = |digits: &str| {
        let digits = digits.trim();
        require!(is_digits(digits), "{} is not a range; write both ends, as in \"1-64\"", quote(text));
        let value = digits.parse().ok().filter(|value| limits.contains(value));
        value.ok_or_else(|| invalid!("{} leaves the limits of {} to {}", quote(text), limits.start(), limits.end()))
    };
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let (first, last) = (end(first)?, end(last)?);
    require!(first <= last, "{} is reversed; write \"{last}-{first}\"", quote(text));
    Ok(first..=last)
}

pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let value: f64 = text.trim().parse().map_err(|_| invalid!("give a number of seconds, such as 90 or 0.5"))?;
    require!((0.0..=MAX_SECONDS).contains(&value), "{value} is not a number of seconds from 0 to {MAX_SECONDS}");
    Ok(Duration::from_secs_f64(value))
}
