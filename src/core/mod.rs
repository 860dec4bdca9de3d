//! What every other room uses: errors, the wording of messages, stopping, progress, and work in parts.

mod error;
mod fold;
mod job;
mod monitor;
mod stop;
mod text;
mod threads;

pub use error::{Error, ErrorKind, Message, Result};
pub(crate) use error::{failed, invalid, limit, require, unless_stopped};
#[cfg(test)]
pub(crate) use job::tests::Interrupter;
pub(crate) use job::{Assignment, Job, Keeper, Piece, Position, Stage, StageRole, Tally};
pub(crate) use monitor::Step;
pub use monitor::{Event, Monitor, Progress};
pub use stop::Stop;
pub(crate) use stop::{Poller, Stopped};
pub(crate) use text::*;
pub(crate) use threads::lock;
pub use threads::thread_pool;
