//! Programs and their text form, `main|p1|p2`.

use crate::error::{Error, Result, invalid, require};
use crate::input::text::quote;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::str::FromStr;

/// The names of the three procedures, by index.
pub(crate) const PROCEDURE_NAMES: [&str; 3] = ["main", "P1", "P2"];

/// One command in one slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Block {
    /// `F`: one tile ahead, if that tile has the same height.
    Forward,
    /// `J`: one tile ahead, if that tile is one higher or any amount lower.
    Jump,
    /// `L`: a quarter turn to the left.
    Left,
    /// `R`: a quarter turn to the right.
    Right,
    /// `X`: toggle the light under the robot.
    Light,
    /// `1`: call P1.
    Call1,
    /// `2`: call P2.
    Call2,
}

impl Block {
    pub(crate) const PRIMITIVES: [Self; 5] = [Self::Forward, Self::Jump, Self::Left, Self::Right, Self::Light];

    /// The block's letter in the text form.
    pub fn letter(self) -> char {
        b"FJLRX12"[self as usize].into()
    }

    /// The index of the procedure that the block calls: 1 or 2.
    pub fn callee(self) -> Option<usize> {
        match self {
            Self::Call1 => Some(1),
            Self::Call2 => Some(2),
            _ => None,
        }
    }
}

/// Words come before letters, so that `light` is not read as `L`.
const SPELLINGS: [(&str, Block); 22] = [
    ("forward", Block::Forward),
    ("walk", Block::Forward),
    ("step", Block::Forward),
    ("move", Block::Forward),
    ("jump", Block::Jump),
    ("left", Block::Left),
    ("right", Block::Right),
    ("light", Block::Light),
    ("bulb", Block::Light),
    ("lamp", Block::Light),
    ("toggle", Block::Light),
    ("proc1", Block::Call1),
    ("proc2", Block::Call2),
    ("p1", Block::Call1),
    ("p2", Block::Call2),
    ("f", Block::Forward),
    ("j", Block::Jump),
    ("l", Block::Left),
    ("r", Block::Right),
    ("x", Block::Light),
    ("1", Block::Call1),
    ("2", Block::Call2),
];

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
        words(procedure).find(|word| matches!(*word, "f1" | "f2") || is_spaced && matches!(*word, "F1" | "F2"))
    };
    let word = text.split('|').find_map(doubtful)?;
    let callee = &word[1..];
    Some(format!("warning: `{word}` is read as two blocks, F and {callee}; for the call alone, write P{callee}"))
}

/// Reads one procedure, written as letters or words.
pub(crate) fn parse_blocks(text: &str) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    let phrases = text.split(',').flat_map(|item| words(item).zip(std::iter::once("").chain(words(item))));
    for (word, _) in phrases.filter(|&(word, before)| !ends_phrase(before, word)) {
        let lower = word.to_ascii_lowercase();
        let mut rest = lower.as_str();
        while !rest.is_empty() {
            let Some((spelling, block)) = SPELLINGS.iter().find(|(name, _)| rest.starts_with(name)) else {
                return Err(invalid!(
                    "block {}: cannot read {} in {}; use F J L R X 1 2, or forward, jump, left, right, light, P1, P2",
                    blocks.len() + 1,
                    quote(&word[word.len() - rest.len()..].chars().take(1).collect::<String>()),
                    quote(word),
                ));
            };
            blocks.push(*block);
            rest = &rest[spelling.len()..];
        }
    }
    Ok(blocks)
}

/// The blocks of main, P1 and P2.
///
/// ```
/// use lightlab::lightbot::Program;
///
/// let program: Program = "P1 | forward, light, P1".parse()?;
/// assert_eq!(program.to_string(), "1|FX1");
/// assert_eq!(program.blocks(), 4);
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Program {
    procedures: [Vec<Block>; 3],
}

impl Program {
    /// A program from the blocks of main, P1 and P2.
    pub fn new(procedures: [Vec<Block>; 3]) -> Self {
        Self { procedures }
    }

    /// The blocks of main, P1 and P2.
    pub fn procedures(&self) -> &[Vec<Block>; 3] {
        &self.procedures
    }

    /// The size of the program. Calls count as blocks.
    pub fn blocks(&self) -> usize {
        self.procedures.iter().map(Vec::len).sum()
    }

    /// The procedure that heads the endless loop: the first to be called while it is running.
    pub(crate) fn loop_head(&self) -> Option<usize> {
        self.first_reentry(0, [true, false, false])
    }

    fn first_reentry(&self, procedure: usize, running: [bool; 3]) -> Option<usize> {
        self.procedures[procedure].iter().filter_map(|block| block.callee()).find_map(|callee| {
            if running[callee] {
                return Some(callee);
            }
            let mut running = running;
            running[callee] = true;
            self.first_reentry(callee, running)
        })
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '|' | ','));
        let parts = text.split('|').count();
        require!(parts <= 3, "a program is main|p1|p2, but this one has {parts} parts");
        let mut program = Self::default();
        for (index, part) in text.split('|').enumerate() {
            program.procedures[index] = parse_blocks(part).map_err(|error| error.at(PROCEDURE_NAMES[index]))?;
        }
        Ok(program)
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts =
            self.procedures.each_ref().map(|blocks| blocks.iter().map(|block| block.letter()).collect::<String>());
        f.pad(parts.join("|").trim_end_matches('|'))
    }
}

impl From<Program> for String {
    fn from(program: Program) -> Self {
        program.to_string()
    }
}

impl TryFrom<String> for Program {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
