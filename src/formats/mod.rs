//! The readers of users' files. Each is strict: a file that could mean two things gets a message, and never a guess.

pub(crate) mod csv;
pub(crate) mod graph;
pub(crate) mod published;
pub(crate) mod sheet;
pub(crate) mod text;
