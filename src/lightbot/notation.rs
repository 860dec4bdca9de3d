//! Writes blocks, and reads them as people write them: in our letters, in words, or in the letters of another study.

use super::block::{Block, Command};
use super::colour::Colour;
use crate::core::{Error, Result, invalid, quote, require};
use serde::Serialize;
use std::fmt::{Display, Write};
use std::str::FromStr;

/// Our names for each command. The longest that fits is taken, so that `light` is not read as `L`.
const NAMES: [(Command, &[&str]); 10] = [
    (Command::Forward, &["f", "forward", "walk", "step", "move"]),
    (Command::Jump, &["j", "jump"]),
    (Command::Left, &["l", "left"]),
    (Command::Right, &["r", "right"]),
    (Command::Light, &["x", "light", "bulb", "lamp", "toggle"]),
    (Command::Call1, &["1", "p1", "proc1"]),
    (Command::Call2, &["2", "p2", "proc2"]),
    (Command::Call3, &["3", "p3", "proc3"]),
    (Command::Call4, &["4", "p4", "proc4"]),
    (Command::Break, &["b", "break"]),
];

/// Someone's own names for blocks, parsed from a list such as `W=F,S=X`. They take precedence over ours.
// The longest name comes first, so that it is not read as a shorter one.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(into = "Vec<(String, char)>")]
pub struct Letters(Vec<(String, Command)>);

impl From<Letters> for Vec<(String, char)> {
    fn from(letters: Letters) -> Self {
        letters.0.into_iter().map(|(name, command)| (name, command.letter())).collect()
    }
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut letters: Vec<(String, Command)> = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let malformed = || invalid!("{} is not a letter with our block for it, such as W=F", quote(pair));
            let (theirs, ours) = pair.rsplit_once('=').ok_or_else(malformed)?;
            let theirs = theirs.trim();
            let ours = parse_commands(ours).map_err(|error| error.at(quote(pair)))?;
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
    /// The command that a text starts with, and its length. Case counts only where it tells two names apart.
    fn first_command(&self, text: &str) -> Option<(Command, usize)> {
        let theirs = || self.0.iter().map(|(name, command)| (name.as_str(), *command));
        let in_any_case =
            |&(name, _): &(&str, Command)| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let ours = NAMES.iter().flat_map(|&(command, names)| names.iter().map(move |&name| (name, command)));
        let of_theirs = theirs().find(|(name, _)| text.starts_with(name)).or_else(|| theirs().find(in_any_case));
        let (name, command) = of_theirs.or_else(|| ours.filter(in_any_case).max_by_key(|(name, _)| name.len()))?;
        Some((command, name.len()))
    }

    /// What a text starts with, and its length. It is None if that cannot be read.
    fn first_token(&self, text: &str) -> Option<(Token, usize)> {
        let colour = |colour: Colour| {
            let spellings = [colour.name(), &colour.name()[..1]].into_iter();
            let mut before_colon = spellings.filter(|name| text.as_bytes().get(name.len()) == Some(&b':'));
            let name = before_colon.find(|name| text[..name.len()].eq_ignore_ascii_case(name))?;
            Some((Token::Colour(colour), name.len() + 1))
        };
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_count = digits > 0 && text[digits..].starts_with('(');
        let count = || is_count.then(|| (Token::Open(text[..digits].parse().ok()), digits + 1));
        let command = || self.first_command(text).map(|(command, length)| (Token::Command(command), length));
        let close = || text.starts_with(')').then_some((Token::Close, 1));
        Colour::ALL.into_iter().find_map(colour).or_else(count).or_else(command).or_else(close)
    }

    /// Reads one procedure.
    pub(crate) fn parse_blocks(&self, text: &str) -> Result<Vec<Block>> {
        let mut reader = ProcedureReader::default();
        let phrases = text.split(',').flat_map(|item| words(item).zip(std::iter::once("").chain(words(item))));
        for (word, _) in phrases.filter(|&(word, before)| !ends_phrase(before, word)) {
            let mut rest = word;
            while let Some(letter) = rest.chars().next() {
                let unreadable = || at_block(reader.blocks.len(), why_unreadable(letter, word));
                let (token, length) = self.first_token(rest).ok_or_else(unreadable)?;
                reader.take(token)?;
                rest = &rest[length..];
            }
        }
        reader.finish()
    }
}

enum Token {
    Command(Command),
    /// A colour with its colon.
    Colour(Colour),
    /// A count with its bracket. None for a count that is too large.
    Open(Option<u8>),
    Close,
}

fn why_unreadable(letter: char, word: &str) -> String {
    let word = quote(word);
    match letter {
        ':' => format!("the `:` in {word} follows no colour; write p: for pink or g: for green, as in g:F"),
        '(' => format!("the `(` in {word} has no count directly before it; write a repeat as 3(FX)"),
        _ => format!(
            "cannot read {} in {word}; use F J L R X B 1 2 3 4, or forward, jump, left, right, light, break, P1 to \
             P4; write a colour as g:F, and a repeat as 3(FX)",
            quote(&letter.to_string())
        ),
    }
}

fn at_block(slot: usize, reason: impl Display) -> Error {
    invalid!("block {}: {reason}", slot + 1)
}

/// Joins the tokens of a procedure into blocks.
#[derive(Default)]
struct ProcedureReader {
    blocks: Vec<Block>,
    /// The colour of the next block.
    colour: Option<Colour>,
    /// The slots and counts of the repeats that have no `)` yet.
    open: Vec<(usize, u8)>,
}

impl ProcedureReader {
    fn take(&mut self, token: Token) -> Result<()> {
        let slot = self.blocks.len();
        match (token, self.colour.take()) {
            (Token::Command(command), None) => self.blocks.push(Block::Always(command)),
            (Token::Command(command), Some(colour)) => self.blocks.push(Block::If(colour, command)),
            (Token::Colour(colour), None) => self.colour = Some(colour),
            (Token::Colour(_), Some(_)) => return Err(at_block(slot, "it has two colours, and may have only one")),
            (Token::Open(_), Some(_)) => {
                return Err(at_block(slot, "a repeat cannot have a colour; colour the blocks of its body"));
            }
            (Token::Close, Some(colour)) => return Err(lone_colour(slot, colour)),
            (Token::Open(Some(count @ 1..)), None) => {
                self.open.push((slot, count));
                self.blocks.push(Block::Repeat { count, length: 0 });
            }
            (Token::Open(_), None) => {
                let reason =
                    format!("a repeat's count must be from 1 to {}, and has all the digits before `(`", u8::MAX);
                return Err(at_block(slot, reason));
            }
            (Token::Close, None) => {
                let unopened = || invalid!("after block {slot}: this `)` closes no repeat");
                let (start, count) = self.open.pop().ok_or_else(unopened)?;
                if start + 1 == slot {
                    return Err(at_block(start, "the repeat has no block between its brackets"));
                }
                self.blocks[start] =
                    Block::Repeat { count, length: u32::try_from(slot - start - 1).unwrap_or(u32::MAX) };
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Vec<Block>> {
        match (self.colour, self.open.last()) {
            (Some(colour), _) => Err(lone_colour(self.blocks.len(), colour)),
            (_, Some(&(start, _))) => Err(at_block(start, "the repeat has no `)`")),
            _ => Ok(self.blocks),
        }
    }
}

fn lone_colour(slot: usize, colour: Colour) -> Error {
    at_block(slot, format!("the colour `{}:` has no command after it", colour.letter()))
}

/// Reads one procedure, written in our letters or in words.
pub(crate) fn parse_blocks(text: &str) -> Result<Vec<Block>> {
    Letters::default().parse_blocks(text)
}

/// Reads a list of commands, which have no colours or repeats.
pub(super) fn parse_commands(text: &str) -> Result<Vec<Command>> {
    let plain = |block| match block {
        Block::Always(command) => Ok(command),
        _ => Err(invalid!("`{block}` is not a plain command; `colours` and `repeats` offer the other blocks")),
    };
    parse_blocks(text)?.into_iter().map(plain).collect()
}

/// One procedure in our letters.
pub(super) fn write_blocks(blocks: &[Block]) -> String {
    let mut text = String::new();
    // The last slot of each repeat that is open.
    let mut last_slots = Vec::new();
    for (slot, &block) in blocks.iter().enumerate() {
        if let Block::Repeat { length, .. } = block {
            // The digit of a call would be read as part of the count.
            text.extend(text.ends_with(|last: char| last.is_ascii_digit()).then_some(' '));
            last_slots.push((slot + length as usize).min(blocks.len() - 1));
        }
        write!(text, "{block}").expect("a string takes any text");
        while last_slots.pop_if(|last| *last <= slot).is_some() {
            text.push(')');
        }
    }
    text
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
