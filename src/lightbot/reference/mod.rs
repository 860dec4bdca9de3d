//! The reference search: it knows every rule, is short enough to audit, and has an interpreter of its own.
//!
//! It writes a program while it runs it. Whenever the run comes to a place that is not written yet, the search tries
//! each symbol there, and lets a copy of the run go on. On the map `0 0* 0*`, with the robot on the left and four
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

mod choices;
mod run;
mod writer;

pub(super) use choices::ReferenceSearch;

use super::search::{Findings, SizeSearch};
use super::table::MAX_WORDS;
use crate::core::{Stop, Stopped};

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
