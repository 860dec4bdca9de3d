//! The one error type, split by who has to act.

use std::fmt::{self, Display};

/// Why a request has no answer. The message names the place and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input or the usage is wrong. The command line exits with 2.
    Input(String),
    /// A check failed or a run did not finish. The command line exits with 1.
    Failed(String),
    /// A [`Stop`](crate::Stop) came before there was anything to report. The command line exits with 1.
    Stopped(String),
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Puts the place where the error arose in front of its message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Failed(cause) => Self::Failed(format!("{place}: {cause}")),
            Self::Stopped(cause) => Self::Stopped(format!("{place}: {cause}")),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(message) | Self::Failed(message) | Self::Stopped(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error::Input`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}

/// Builds an [`Error::Failed`] from a format string.
macro_rules! failed {
    ($($message:tt)*) => { $crate::Error::Failed(format!($($message)*)) };
}

/// Returns an [`Error::Input`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::Error::Input(format!($($message)*)));
        }
    };
}

pub(crate) use {failed, invalid, require};

/// None in place of an [`Error::Stopped`].
pub(crate) fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Stopped(_)) => Ok(None),
        other => other.map(Some),
    }
}
