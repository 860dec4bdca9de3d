//! Lightbot: levels, a plain interpreter, and exhaustive searches for the fewest blocks.

pub(crate) mod certificate;
pub(crate) mod correction;
mod engine;
mod fast;
mod import;
pub(crate) mod interpreter;
pub(crate) mod level;
pub(crate) mod map;
pub(crate) mod obstacle;
pub(crate) mod pack;
pub(crate) mod program;
mod reference;
mod script;
pub(crate) mod solve;
pub(crate) mod total;
pub(crate) mod verify;

pub use interpreter::{Ending, Outcome, play};
pub use level::Level;
pub use pack::Pack;
pub use program::{Block, Program};
pub use solve::{Engine, Options, Solution, Verdict, solve};
