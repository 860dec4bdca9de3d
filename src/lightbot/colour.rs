//! The colours of paint and of blocks.

use crate::core::{Error, Result, invalid, quote};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// A colour that the robot can be painted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// `p` in a program, and `P` in a map.
    Pink,
    /// `g` in a program, and `G` in a map.
    Green,
}

impl Colour {
    pub(crate) const ALL: [Self; 2] = [Self::Pink, Self::Green];

    pub(crate) fn name(self) -> &'static str {
        ["pink", "green"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['p', 'g'][self as usize]
    }

    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.letter().eq_ignore_ascii_case(&letter))
    }
}

/// The colours that a level offers for blocks. It parses from their letters, as in `pg`, or from `none`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Colours([bool; Colour::ALL.len()]);

impl Colours {
    /// Whether blocks may have the colour.
    pub fn contains(self, colour: Colour) -> bool {
        self.0[colour as usize]
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Colour> + Clone {
        Colour::ALL.into_iter().filter(move |&colour| self.contains(colour))
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl FromStr for Colours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut colours = Self::default();
        if !text.trim().eq_ignore_ascii_case("none") {
            for letter in text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',') {
                let unknown = || invalid!("{} is not a choice of colours; write p, g, pg or none", quote(text));
                colours.0[Colour::of_letter(letter).ok_or_else(unknown)? as usize] = true;
            }
        }
        Ok(colours)
    }
}

impl From<Colours> for String {
    fn from(colours: Colours) -> Self {
        if colours.is_empty() { "none".into() } else { colours.iter().map(Colour::letter).collect() }
    }
}

impl TryFrom<String> for Colours {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
