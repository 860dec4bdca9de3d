//! What a table has proved of each cell.
//!
//! Each kind of row says once, in [`Row::UNCERTAIN`](super::Row::UNCERTAIN), which columns a limit can leave open and
//! what brackets them. Filters, plots, captions, comparisons, b-files and the end of a run all read that.

/// What is known of the quantity that a cell is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// The cell is its value. An empty cell says that it has none, as for the blocks of a level that nothing wins.
    Proved,
    /// Only these bounds are proved.
    Between(u64, Option<u64>),
    /// The cell comes from a sample.
    Sampled,
    /// Nothing is proved.
    Unknown,
    /// A check within the row failed.
    Failed,
}

/// What the name of a column promises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColumnRole {
    /// The quantity itself, as `clicks` does. Where that is not proved, the cell is a bound or is empty.
    Value,
    /// One end of its bracket, as `lower_bound` does. So the cell is always what its name says.
    Bound,
}

/// A column that a limit can leave open.
pub(crate) struct Uncertain<R> {
    pub column: &'static str,
    pub role: ColumnRole,
    pub standing: fn(&R) -> Standing,
}

impl<R> Uncertain<R> {
    pub const fn value(column: &'static str, standing: fn(&R) -> Standing) -> Self {
        Self { column, role: ColumnRole::Value, standing }
    }

    pub const fn bound(column: &'static str, standing: fn(&R) -> Standing) -> Self {
        Self { column, role: ColumnRole::Bound, standing }
    }
}

impl Standing {
    pub fn proved_or(is_proved: bool, otherwise: Self) -> Self {
        if is_proved { Self::Proved } else { otherwise }
    }

    /// For a cell that is either exact or not known at all.
    pub fn known_if(is_known: bool) -> Self {
        Self::proved_or(is_known, Self::Unknown)
    }

    /// For a count that goes up until its search is complete.
    pub fn counted(count: u64, is_complete: bool) -> Self {
        Self::proved_or(is_complete, Self::Between(count, None))
    }

    /// All that is proved, in a few characters: `≥ 9`, `≤ 3` or `165 to 174`. None if there is no bracket.
    pub fn bracket(self) -> Option<String> {
        Some(match self {
            Self::Between(low, None) => format!("≥ {low}"),
            Self::Between(low, Some(high)) if low == high => low.to_string(),
            Self::Between(0, Some(high)) => format!("≤ {high}"),
            Self::Between(low, Some(high)) => format!("{low} to {high}"),
            _ => return None,
        })
    }

    /// How the quantity stands to the number in a cell, if that is one of its bounds.
    pub fn sign(self, cell: &str) -> Option<char> {
        match (self, cell.parse().ok()?) {
            (Self::Between(low, _), number) if number == low => Some('≥'),
            (Self::Between(_, high), number) if Some(number) == high => Some('≤'),
            _ => None,
        }
    }

    /// A cell for a reader who sees no other column: `≤ 7554` for a bound, and `(12)` for a number from a sample.
    pub fn marked(self, cell: &str) -> String {
        match (self.sign(cell), self) {
            (Some(sign), _) => format!("{sign} {cell}"),
            (None, Self::Sampled | Self::Failed) if !cell.is_empty() => format!("({cell})"),
            _ => self.bracket().unwrap_or_else(|| cell.into()),
        }
    }
}
