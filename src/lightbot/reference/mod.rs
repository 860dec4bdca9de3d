//! The reference search: it knows every rule, is short enough to audit, and has an interpreter of its own.
//!
//! It writes a program while it runs it. Whenever the run comes to a place that is not written yet, the search tries
//! each [`Symbol`] there, and lets a copy of the run go on. On the map `0 0* 0*`, with the robot on the left and four
//! blocks to place, one branch is:
//!
//! | Choice | Draft | What the run does next |
//! |---|---|---|
//! | `1` | `1` | It enters P1, and comes to its first slot. |
//! | `F` | `1\|F` | It moves to the middle. |
//! | `X` | `1\|FX` | It switches the first light on. |
//! | `1` | `1\|FX1` | No block is left, so it needs no more choices. It runs P1 again, and wins. |
//!
//! So the search meets every program whose run reaches all its blocks. No smaller program wins (see [`SizeSearch`]),
//! and so it may skip a program that shrinks to a winner. Each numbered rule skips only those. Each lettered rule skips
//! a program for which one of the same size is kept, and is off when every winner is wanted. What takes the place of a
//! skipped program always fits the slots, and takes no more steps and no more passes.
//!
//! Rule 1: every block runs before the win. Deleting all those that do not leaves the run as it is.

mod run;
mod writer;

use super::program::PROCEDURES;
use super::search::{Findings, SizeGoal, SizeSearch};
use super::slots::Slots;
use super::table::{MAX_WORDS, Table};
use super::{Colour, Command, Level};
use crate::core::{Stop, Stopped};

const MAIN: usize = 0;
/// A part fixes the first choices, and leaves about this many ways to place the other blocks.
const WAYS_PER_PART: u64 = 1 << 24;
/// These two bound the number of parts, most of which end at once.
const MAX_PARTS: u64 = 1 << 21;
const MAX_FIXED_CHOICES: u32 = 7;

/// What the search writes at one place. Each but `End` is a block.
#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Always(Command),
    If(Colour, Command),
    /// Opens a repeat with this count.
    Repeat(u8),
    /// Closes the innermost open repeat, or the procedure if none is open.
    End,
}

impl Symbol {
    fn command(self) -> Option<Command> {
        if let Self::Always(command) | Self::If(_, command) = self { Some(command) } else { None }
    }
}

/// What is written so far of main and of each procedure.
type Draft = [Vec<Symbol>; PROCEDURES];

/// The search of one level at one size.
pub(super) struct ReferenceSearch<'a> {
    table: &'a Table,
    slots: Slots,
    max_steps: u64,
    goal: SizeGoal,
    choices: Vec<Symbol>,
    /// How many of the first choices a part's number encodes, as digits from the lowest up.
    fixed_choices: u32,
}

impl<'a> ReferenceSearch<'a> {
    pub fn new(level: &Level, table: &'a Table, goal: SizeGoal) -> Self {
        let slots = level.all_slots();
        // Procedures are numbered in the order in which calls of them are written, and get their names after a win.
        let calls = &Command::CALLS[..slots.of_procedures().len()];
        // The table leaves out the steps that never change anything, and the colours that the robot never has.
        let commands = || table.steps.iter().chain(calls).copied();
        let mut choices = Vec::from_iter(commands().map(Symbol::Always));
        // Rule 2: every break has a colour. Delete any other, with the repeats around it and the blocks after it.
        let breaks = level.offers(Command::Break).then_some(Command::Break);
        for &colour in &table.colours {
            choices.extend(commands().chain(breaks).map(|command| Symbol::If(colour, command)));
        }
        // Rule 3: no count is 1. Put the body in place of such a repeat.
        choices.extend((2..=level.rules().repeats).map(Symbol::Repeat));
        choices.push(Symbol::End);
        let radix = choices.len().max(2) as u64;
        let fixed_choices = (goal.blocks as u32).saturating_sub(WAYS_PER_PART.ilog(radix));
        Self {
            table,
            slots,
            max_steps: level.rules().max_steps.unwrap_or(u64::MAX),
            goal,
            choices,
            fixed_choices: fixed_choices.min(MAX_PARTS.ilog(radix)).min(MAX_FIXED_CHOICES),
        }
    }

    /// Whether a block may have a colour. If not, a procedure runs the same blocks each time.
    fn has_colours(&self) -> bool {
        !self.table.colours.is_empty()
    }
}

impl SizeSearch for ReferenceSearch<'_> {
    fn parts(&self) -> u64 {
        (self.choices.len() as u64).pow(self.fixed_choices)
    }

    fn search(&self, part: u64, stop: &Stop) -> Result<Findings, Stopped> {
        let radix = self.choices.len() as u64;
        let digits = (0..self.fixed_choices).map(|place| (part / radix.pow(place) % radix) as usize);
        let fixed = Vec::from_iter(digits.map(|digit| self.choices[digit]));
        match self.table.words() {
            ..=1 => writer::search::<1>(self, &fixed, stop),
            _ => writer::search::<MAX_WORDS>(self, &fixed, stop),
        }
    }
}
