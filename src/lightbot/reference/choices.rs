//! What the search may write on a level, and how many of its choices a part fixes.

use crate::lightbot::program::PROCEDURES;
use crate::lightbot::search::SizeGoal;
use crate::lightbot::slots::Slots;
use crate::lightbot::table::Table;
use crate::lightbot::{Colour, Command, Level};

pub(super) const MAIN: usize = 0;
/// A part fixes the first choices, and leaves about this many ways to place the other blocks.
const WAYS_PER_PART: u64 = 1 << 24;
/// These two bound the number of parts, most of which end at once.
const MAX_PARTS: u64 = 1 << 21;
const MAX_FIXED_CHOICES: u32 = 7;

/// What the search writes at one place. Each but `End` is a block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Always(Command),
    If(Colour, Command),
    /// Opens a repeat with this count.
    Repeat(u8),
    /// Closes the innermost open repeat, or the procedure if none is open.
    End,
}

impl Symbol {
    pub fn command(self) -> Option<Command> {
        if let Self::Always(command) | Self::If(_, command) = self { Some(command) } else { None }
    }
}

/// What is written so far of main and of each procedure.
pub(super) type Draft = [Vec<Symbol>; PROCEDURES];

/// The search of one level at one size.
pub(in crate::lightbot) struct ReferenceSearch<'a> {
    pub table: &'a Table,
    pub slots: Slots,
    pub max_steps: u64,
    pub goal: SizeGoal,
    pub(super) choices: Vec<Symbol>,
    /// How many of the first choices a part's number encodes, as digits from the lowest up.
    pub fixed_choices: u32,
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
    pub fn has_colours(&self) -> bool {
        !self.table.colours.is_empty()
    }
}
