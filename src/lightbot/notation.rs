//! Reads blocks as people write them: in our letters, in words, or in the letters of another study.

use super::block::Block;
use super::unsupported;
use crate::core::{Error, Result, invalid, quote, require};
use serde::Serialize;
use std::str::FromStr;

/// Our names for each block. The longest that fits is taken, so that `light` is not read as `L`.
const NAMES: [(Block, &[&str]); 9] = [
    (Block::Forward, &["f", "forward", "walk", "step", "move"]),
    (Block::Jump, &["j", "jump"]),
    (Block::Left, &["l", "left"]),
    (Block::Right, &["r", "right"]),
    (Block::Light, &["x", "light", "bulb", "lamp", "toggle"]),
    (Block::Call1, &["1", "p1", "proc1"]),
    (Block::Call2, &["2", "p2", "proc2"]),
    (Block::Call3, &["3", "p3", "proc3"]),
    (Block::Call4, &["4", "p4", "proc4"]),
];

/// Someone's own names for blocks, parsed from a list such as `W=F,S=X`. They take precedence over ours.
// The longest name comes first, so that it is not read as a shorter one.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(into = "Vec<(String, char)>")]
pub struct Letters(Vec<(String, Block)>);

impl From<Letters> for Vec<(String, char)> {
    fn from(letters: Letters) -> Self {
        letters.0.into_iter().map(|(name, block)| (name, block.letter())).collect()
    }
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut letters: Vec<(String, Block)> = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let malformed = || invalid!("{} is not a letter with our block for it, such as W=F", quote(pair));
            let (theirs, ours) = pair.rsplit_once('=').ok_or_else(malformed)?;
            let theirs = theirs.trim();
            let ours = parse_blocks(ours).map_err(|error| error.at(quote(pair)))?;
            let is_word = !theirs.is_empty() && !theirs.contains(|c: char| c.is_whitespace() || c == '|');
            if !is_word || ours.len() != 1 {
                return Err(malformed());
            }
            require!(letters.iter().all(|(known, _)| known != theirs), "{} is given twice", quote(theirs));
            letters.push((theirs.into(), ours[0]));
        }
        letters.sort_by(|a, b| b.0.len().cmp(&a.0.len()).then(a.cmp(b)));
        Ok(Self(letters))
    }
}

impl Letters {
    /// The block that a text starts with, and its length. Case counts only where it tells two names apart.
    fn first_block(&self, text: &str) -> Option<(Block, usize)> {
        let theirs = || self.0.iter().map(|(name, block)| (name.as_str(), *block));
        let in_any_case =
            |&(name, _): &(&str, Block)| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let ours = NAMES.iter().flat_map(|&(block, names)| names.iter().map(move |&name| (name, block)));
        let of_theirs = theirs().find(|(name, _)| text.starts_with(name)).or_else(|| theirs().find(in_any_case));
        let (name, block) = of_theirs.or_else(|| ours.filter(in_any_case).max_by_key(|(name, _)| name.len()))?;
        Some((block, name.len()))
    }

    /// Reads one procedure.
    pub(crate) fn parse_blocks(&self, text: &str) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        let phrases = text.split(',').flat_map(|item| words(item).zip(std::iter::once("").chain(words(item))));
        for (word, _) in phrases.filter(|&(word, before)| !ends_phrase(before, word)) {
            let mut rest = word;
            while let Some(letter) = rest.chars().next() {
                let Some((block, length)) = self.first_block(rest) else {
                    let place = format!("block {}", blocks.len() + 1);
                    unsupported::refuse(word).and(unsupported::refuse(rest)).map_err(|error| error.at(&place))?;
                    return Err(invalid!(
                        "{place}: cannot read {} in {}; use F J L R X 1 2 3 4, or forward, jump, left, right, light, \
                         P1 to P4",
                        quote(&letter.to_string()),
                        quote(word),
                    ));
                };
                blocks.push(block);
                rest = &rest[length..];
            }
        }
        Ok(blocks)
    }
}

/// Reads one procedure, written in our letters or in words.
pub(crate) fn parse_blocks(text: &str) -> Result<Vec<Block>> {
    Letters::default().parse_blocks(text)
}

fn words(procedure: &str) -> impl Iterator<Item = &str> + Clone {
    procedure.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Whether a word adds nothing to the one before it, as in `move forward`.
fn ends_phrase(before: &str, word: &str) -> bool {
    matches!(
        (&*before.to_ascii_lowercase(), &*word.to_ascii_lowercase()),
        ("move" | "step" | "walk", "forward") | ("toggle", "light" | "lamp" | "bulb") | ("light", "lamp" | "bulb")
    )
}

/// A warning about a word such as `f1`, which other versions of the game write for a call.
pub(crate) fn second_reading(text: &str) -> Option<String> {
    let doubtful = |procedure| {
        // Capitals with nothing between them are our own form.
        let is_spaced = words(procedure).nth(1).is_some();
        words(procedure).find(|word| match word.as_bytes() {
            [first, b'1'..=b'4'] => *first == b'f' || is_spaced && *first == b'F',
            _ => false,
        })
    };
    let word = text.split('|').find_map(doubtful)?;
    let callee = &word[1..];
    Some(format!("warning: `{word}` is read as two blocks, F and {callee}; for the call alone, write P{callee}"))
}
