//! Programs of main and up to four procedures, and their text form.

use super::block::{Block, Command, splice};
use super::notation::{Letters, write_blocks};
use crate::core::{Error, Result, require};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::str::FromStr;

/// Main and P1 to P4.
pub(crate) const PROCEDURES: usize = 5;
pub(crate) const PROCEDURE_NAMES: [&str; PROCEDURES] = ["main", "P1", "P2", "P3", "P4"];

/// The blocks of main and P1 to P4. The text form is `main|p1|p2|p3|p4`.
///
/// ```
/// use lightlab::lightbot::Program;
///
/// let program: Program = "P3 | | | forward, light, P3".parse()?;
/// assert_eq!(program.to_string(), "3|||FX3");
/// assert_eq!(program.blocks(), 4);
/// # Ok::<(), lightlab::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Program {
    procedures: [Vec<Block>; PROCEDURES],
}

impl Program {
    /// A program from the blocks of main and of up to four procedures.
    pub fn new<const N: usize>(procedures: [Vec<impl Into<Block>>; N]) -> Self {
        const { assert!(N <= PROCEDURES, "a program has main and up to four procedures") };
        let mut given = procedures.into_iter().map(|blocks| blocks.into_iter().map(Into::into).collect());
        Self { procedures: std::array::from_fn(|_| given.next().unwrap_or_default()) }
    }

    /// The blocks of main, then of P1 and on. The body of a repeat follows it.
    pub fn procedures(&self) -> &[Vec<Block>] {
        &self.procedures
    }

    /// The size of the program. Calls and repeats count as blocks.
    pub fn blocks(&self) -> usize {
        self.procedures.iter().map(Vec::len).sum()
    }

    pub(crate) fn read(text: &str, letters: &Letters) -> Result<Self> {
        let text = text.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '|' | ','));
        let parts = text.split('|').count();
        require!(parts <= PROCEDURES, "a program is main|p1|p2|p3|p4, but this one has {parts} parts");
        let mut program = Self::default();
        for (index, part) in text.split('|').enumerate() {
            program.procedures[index] = letters.parse_blocks(part).map_err(|error| error.at(PROCEDURE_NAMES[index]))?;
        }
        Ok(program)
    }

    /// The program with procedure `n` as procedure `names[n]`.
    pub(super) fn renamed(&self, names: &[usize; PROCEDURES]) -> Self {
        let mut renamed = Self::default();
        let rename = |command: Command| command.callee().map_or(command, |callee| Command::CALLS[names[callee] - 1]);
        for (blocks, &name) in self.procedures.iter().zip(names) {
            renamed.procedures[name].extend(blocks.iter().map(|block| block.map(rename)));
        }
        renamed
    }

    /// The same for all programs that differ only in the names of their procedures.
    pub(crate) fn canonical(&self) -> Self {
        let is_used = |&procedure: &usize| {
            !self.procedures[procedure].is_empty()
                || self.procedures.iter().flatten().any(|block| block.callee() == Some(procedure))
        };
        let used = Vec::from_iter((1..PROCEDURES).filter(is_used));
        let in_order = |order: Vec<&usize>| {
            self.renamed(&std::array::from_fn(|old| {
                order.iter().position(|&&one| one == old).map_or(0, |place| place + 1)
            }))
        };
        used.iter().permutations(used.len()).map(in_order).min().expect("there is an order of the names")
    }

    /// The programs that have one block less. A repeat that is removed leaves its body.
    pub(super) fn with_one_block_removed(&self) -> impl Iterator<Item = Self> {
        let places = (0..PROCEDURES).flat_map(|one| (0..self.procedures[one].len()).map(move |slot| (one, slot)));
        places.map(|(procedure, removed)| {
            let mut shorter = self.clone();
            splice(&mut shorter.procedures[procedure], removed..removed + 1, &[]);
            shorter
        })
    }

    /// Whether it has no coloured block and no break. Its text alone then says which blocks run, and in which order.
    pub(crate) fn is_straight(&self) -> bool {
        !self.procedures.iter().flatten().any(|block| matches!(block, Block::If(..) | Block::Always(Command::Break)))
    }

    /// The procedure that heads the endless loop of a straight program: the first to be called while it is running.
    pub(crate) fn loop_head(&self) -> Option<usize> {
        self.first_reentry(0, &mut [None; PROCEDURES]).filter(|_| self.is_straight())
    }

    /// `is_running` has None for a procedure that has not been called yet.
    fn first_reentry(&self, procedure: usize, is_running: &mut [Option<bool>; PROCEDURES]) -> Option<usize> {
        is_running[procedure] = Some(true);
        let head = self.procedures[procedure].iter().filter_map(|block| block.callee()).find_map(|callee| {
            match is_running[callee] {
                Some(is_running) => is_running.then_some(callee),
                None => self.first_reentry(callee, is_running),
            }
        });
        is_running[procedure] = Some(false);
        head
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Letters::default())
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.procedures.each_ref().map(|blocks| write_blocks(blocks));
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
