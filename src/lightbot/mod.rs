//! Lightbot: levels, a plain interpreter, and exhaustive searches for the fewest blocks.

mod block;
mod colour;
mod engine;
mod fast;
pub(crate) mod generate;
pub(crate) mod grade;
mod heuristic;
pub(crate) mod interpreter;
pub(crate) mod level;
pub(crate) mod map;
mod naming;
pub(crate) mod notation;
pub(crate) mod obstacle;
pub(crate) mod pack;
pub(crate) mod program;
mod reference;
pub(crate) mod rules;
mod search;
pub(crate) mod slots;
pub(crate) mod solve;
pub(crate) mod space;
pub(crate) mod summary;
mod table;
mod walk;

pub use block::{Block, Command};
pub use colour::{Colour, Colours};
pub use engine::Engine;
pub use interpreter::{Ending, Outcome, play};
pub use level::Level;
pub use pack::Pack;
pub use program::Program;
pub use rules::{Light, Rules};
pub use solve::{Options, Solution, Verdict, solve};
pub use walk::shortest_walk;
