//! The one error type. Its variant says who has to act, and its [`ErrorKind`] says what went wrong.

use std::fmt::{self, Display};
use std::io;
use std::ops::Deref;

/// Why a request has no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input or the usage is wrong. The command line exits with 2.
    Input(Message),
    /// A check failed or a run did not finish. The command line exits with 1.
    Failed(Message),
    /// A [`Stop`](crate::Stop) came before there was anything to report. The command line exits with 1.
    Stopped(Message),
}

/// What went wrong, for a program that treats some errors apart from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is past a stated limit.
    OverLimit,
    /// A later release wrote the file.
    NewerFormat,
    /// A file cannot be read or written.
    File(io::ErrorKind),
    /// Another process is running the shard.
    Busy,
    /// More time, or the shards that are missing, would finish the work.
    Unfinished,
    /// A certificate or a published table does not hold.
    CheckFailed,
    /// None of these.
    Other,
}

/// The text of an [`Error`]: the place, if there is one, and then the reason.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Where the reason starts in the text.
    reason_at: usize,
    kind: ErrorKind,
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.message().kind
    }

    /// Where it went wrong, such as `pack.toml: level 3`.
    pub fn place(&self) -> Option<&str> {
        self.message()[..self.message().reason_at].strip_suffix(": ")
    }

    /// The message without its place.
    pub fn reason(&self) -> &str {
        &self.message()[self.message().reason_at..]
    }

    fn message(&self) -> &Message {
        let (Self::Input(message) | Self::Failed(message) | Self::Stopped(message)) = self;
        message
    }

    fn edited(mut self, edit: impl FnOnce(&mut Message)) -> Self {
        let (Self::Input(message) | Self::Failed(message) | Self::Stopped(message)) = &mut self;
        edit(message);
        self
    }

    /// Puts the place where the error arose in front of its message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        let place = format!("{place}: ");
        self.edited(|message| {
            message.text.insert_str(0, &place);
            message.reason_at += place.len();
        })
    }

    /// Puts a remedy after its message.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        self.edited(|message| message.text += &format!("; {hint}"))
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        self.edited(|message| message.kind = kind)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, reason_at: 0, kind: ErrorKind::Other }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error::Input`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*).into()) };
}

/// Builds an [`Error::Failed`] from a format string.
macro_rules! failed {
    ($($message:tt)*) => { $crate::Error::Failed(format!($($message)*).into()) };
}

/// Returns an [`Error::Input`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::core::invalid!($($message)*));
        }
    };
}

/// Returns an [`Error::Input`] of the kind `OverLimit`, unless the input is within a stated limit.
macro_rules! limit {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::core::invalid!($($message)*).of_kind($crate::ErrorKind::OverLimit));
        }
    };
}

pub(crate) use {failed, invalid, limit, require};

/// None in place of an [`Error::Stopped`].
pub(crate) fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Stopped(_)) => Ok(None),
        other => other.map(Some),
    }
}
