//! How many blocks each procedure of a level holds.

use super::program::PROCEDURES;
use crate::core::{Error, Result, invalid, limit, quote, require};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::ops::Deref;
use std::str::FromStr;

const MAX_SLOTS: usize = 128;
/// Main, P1 and P2.
pub(super) const CLASSIC_PROCEDURES: usize = 3;

/// How many blocks main and P1 to P4 may each hold. It displays as `--slots` takes it: `12,8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Vec<usize>", try_from = "Vec<usize>")]
pub struct Slots([usize; PROCEDURES]);

impl Slots {
    pub(crate) const MOST: Self = Self([MAX_SLOTS; PROCEDURES]);

    /// Slots from the limits of main and of up to four procedures. A procedure with 0 slots is not offered.
    pub fn new(limits: &[usize]) -> Result<Self> {
        require!(
            (1..=PROCEDURES).contains(&limits.len()),
            "slots lists {} limits; give main's, then up to four more, as in 12,8,8",
            limits.len()
        );
        require!(limits[0] > 0, "slots: main needs at least one slot");
        limit!(limits.iter().all(|&limit| limit <= MAX_SLOTS), "slots: the limit is {MAX_SLOTS} for each procedure");
        Ok(Self(std::array::from_fn(|index| limits.get(index).copied().unwrap_or(0))))
    }

    /// The limits, without the zeros at the end.
    pub(crate) fn listed(&self) -> &[usize] {
        &self.0[..=self.0.iter().rposition(|&limit| limit > 0).unwrap_or(0)]
    }

    /// The most blocks that a program can have.
    pub(crate) fn capacity(&self) -> usize {
        self.0.iter().sum()
    }

    /// Whether neither P3 nor P4 is offered.
    pub(crate) fn are_classic(&self) -> bool {
        self.listed().len() <= CLASSIC_PROCEDURES
    }

    /// The limits of the procedures on offer, from the largest down.
    pub(crate) fn of_procedures(&self) -> Vec<usize> {
        self.0[1..].iter().copied().filter(|&limit| limit > 0).sorted().rev().collect()
    }
}

impl Deref for Slots {
    type Target = [usize; PROCEDURES];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl FromStr for Slots {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let limits: std::result::Result<Vec<usize>, _> = text.split(',').map(|limit| limit.trim().parse()).collect();
        Self::new(&limits.map_err(|_| invalid!("{} is not a list of slot limits, such as 12,8,8", quote(text)))?)
    }
}

impl Display for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listed().iter().join(","))
    }
}

/// Stored files and JSON always have the three classic limits.
impl From<Slots> for Vec<usize> {
    fn from(slots: Slots) -> Self {
        slots[..slots.listed().len().max(CLASSIC_PROCEDURES)].into()
    }
}

impl TryFrom<Vec<usize>> for Slots {
    type Error = Error;

    fn try_from(limits: Vec<usize>) -> Result<Self> {
        Self::new(&limits)
    }
}
