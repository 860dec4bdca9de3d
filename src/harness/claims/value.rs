//! What a check can measure, and how a claimed value is read, so that the two compare by value.

use crate::core::{Result, invalid, quote, require};
use crate::formats::board::{self, BoardHints, Notes};
use crate::formats::number::Number;
use crate::lights_out::{Board, Size};
use itertools::Itertools;
use num_bigint::BigUint;

#[derive(Debug, PartialEq)]
pub(super) enum Value {
    Count(BigUint),
    Words(&'static str),
    /// The k of a share 1/2^k. None for a claimed share of any other form.
    Share(Option<u64>),
    Board(Board),
}

/// The kind of value that a check gives.
pub(super) enum ValueKind {
    /// A number in the place of `N` in `form`, or else some words.
    Count { form: &'static str, or: &'static [&'static str] },
    /// One of some fixed phrases.
    Words(&'static [&'static str]),
    /// A share of the boards, such as 1/4.
    Share,
    /// A board of this size.
    Board(Size),
}

pub(super) enum Measured {
    Known(Value),
    /// A number that is proved only to lie within bounds.
    Between(u64, Option<u64>),
    /// The search ran out of time.
    Unknown,
}

pub(super) struct Measurement {
    pub finding: Measured,
    pub evidence: String,
}

impl ValueKind {
    pub fn read(&self, claimed: &str) -> Result<Value> {
        let among = |choices: &[&'static str]| choices.iter().find(|choice| words(choice) == words(claimed)).copied();
        let never = |choices: &[&str]| {
            invalid!("its check could never give {}; write `{}`", quote(claimed), choices.join("` or `"))
        };
        match *self {
            Self::Words(choices) => among(choices).map(Value::Words).ok_or_else(|| never(choices)),
            Self::Count { form, or } => {
                let value = among(or).map(Value::Words).or_else(|| count_in(form, claimed).map(Value::Count));
                value.ok_or_else(|| invalid!("{}, where N is a whole number", never(&[&[form], or].concat())))
            }
            Self::Share => {
                let halvings =
                    Number::parse(claimed).ok_or_else(|| never(&["1/4", "1/2^2", "0.25", "25%"]))?.halvings();
                // A decimal may be rounded, so only a fraction is surely wrong.
                require!(halvings.is_some() || claimed.contains('/'), "{}", never(&["1/2^N"]));
                Ok(Value::Share(halvings))
            }
            Self::Board(size) => {
                let hints = BoardHints { size: Some(size), ..BoardHints::default() };
                let board = board::one(claimed, hints, &mut Notes::default());
                board.map(Value::Board).map_err(|error| error.at(format!("{} is not a {size} board", quote(claimed))))
            }
        }
    }

    pub fn format(&self, finding: &Measured) -> String {
        match (finding, self) {
            (Measured::Known(Value::Count(count)), Self::Count { form, .. }) => form.replace('N', &count.to_string()),
            (Measured::Known(Value::Words(words)), _) => (*words).into(),
            (Measured::Known(Value::Share(Some(halvings))), _) => format!("1/2^{halvings}"),
            (Measured::Known(Value::Board(board)), _) => board.to_string(),
            (Measured::Between(0, Some(high)), _) => format!("at most {high}"),
            (Measured::Between(low, Some(high)), _) => format!("{low} to {high}"),
            (Measured::Between(low, None), _) => format!("at least {low}"),
            _ => "unknown".into(),
        }
    }
}

/// The bounds in a measurement that [`ValueKind::format`] wrote, if it is only bounded.
pub(crate) fn bounds_in(measured: &str) -> Option<(u64, Option<u64>)> {
    match Vec::from_iter(measured.split(' '))[..] {
        ["at", "most", high] => Some((0, Some(high.parse().ok()?))),
        ["at", "least", low] => Some((low.parse().ok()?, None)),
        [low, "to", high] => Some((low.parse().ok()?, Some(high.parse().ok()?))),
        _ => None,
    }
}

/// The words of a text, without case or punctuation.
fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The number that is left of a text without the words of `form` and their singulars.
fn count_in(form: &str, text: &str) -> Option<BigUint> {
    let is_of_form = |word: &&str| {
        let word = word.to_lowercase();
        form.split(' ').any(|own| [own, own.trim_end_matches('s'), own.trim_end_matches("es")].contains(&&*word))
    };
    Number::parse(&text.split_whitespace().filter(|word| !is_of_form(word)).join(" "))?.whole()
}

impl Measured {
    /// Whether the claimed value is the true one. None if what was measured leaves that open.
    pub fn confirms(&self, claimed: &Value) -> Option<bool> {
        match (self, claimed) {
            (Self::Known(value), _) => Some(value == claimed),
            (&Self::Between(low, high), Value::Count(count)) => {
                (*count < low.into() || high.is_some_and(|high| *count > high.into())).then_some(false)
            }
            // The words of a count say that there is no such number, and an upper bound shows that there is.
            (Self::Between(_, Some(_)), Value::Words(_)) => Some(false),
            _ => None,
        }
    }
}

impl Measurement {
    pub fn known(value: Value, evidence: impl Into<String>) -> Self {
        Self { finding: Measured::Known(value), evidence: evidence.into() }
    }

    pub fn between(low: u64, high: Option<u64>, evidence: impl Into<String>) -> Self {
        Self { finding: Measured::Between(low, high), evidence: evidence.into() }
    }

    pub fn unknown(evidence: &str) -> Self {
        Self { finding: Measured::Unknown, evidence: evidence.into() }
    }

    pub fn count(count: impl Into<BigUint>, evidence: impl Into<String>) -> Self {
        Self::known(Value::Count(count.into()), evidence)
    }

    /// The first of the words if it holds, and otherwise the second.
    pub fn either(holds: bool, words: &[&'static str], evidence: impl Into<String>) -> Self {
        Self::known(Value::Words(words[usize::from(!holds)]), evidence)
    }
}
